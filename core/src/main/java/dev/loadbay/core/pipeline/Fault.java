package dev.loadbay.core.pipeline;

import dev.loadbay.core.Question;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bad cells or rows that share a column and a cause, with the first of them, and the way out in words and as choices. */
public record Fault(Reject first, String cause, String remedy, List<Question.Answer> remedies, long count) {
    /** What faults are grouped by. */
    record Key(@Nullable String column, String cause) {}

    Key key() {
        return new Key(first.column(), cause);
    }

    Fault plus(Fault later) {
        return new Fault(first, cause, remedy, remedies, count + later.count);
    }
}
