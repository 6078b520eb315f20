package dev.loadbay.core.pipeline;

import org.jspecify.annotations.Nullable;

/** The bad cells or rows that share a column and a reason, with the first of them and the way out. */
public record Fault(Reject first, String remedy, long count) {
    /** What faults are grouped by. */
    record Key(@Nullable String column, String reason) {}

    Key key() {
        return new Key(first.column(), first.reason());
    }

    Fault plus(Fault later) {
        return new Fault(first, remedy, count + later.count);
    }
}
