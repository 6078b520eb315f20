package dev.loadbay.core.batch;

import dev.loadbay.core.Words;
import java.util.Optional;
import java.util.function.LongFunction;

/** The empty rows that a source skipped although they have the table's shape, and so may have been rows of NULLs. */
public record EmptyRows(long count, long firstLine) {
    public static final EmptyRows NONE = new EmptyRows(0, Long.MAX_VALUE);

    public EmptyRows plus(EmptyRows other) {
        return new EmptyRows(count + other.count, Math.min(firstLine, other.firstLine));
    }

    public Optional<String> note(LongFunction<String> place) {
        return count == 0
                ? Optional.empty()
                : Optional.of("Skipped " + Words.count(count, "empty row") + (count == 1 ? ", at " : ", the first at ")
                        + place.apply(firstLine) + ".");
    }
}
