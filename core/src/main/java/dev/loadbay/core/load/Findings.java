package dev.loadbay.core.load;

import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What only the destination can tell of the rows that it was handed.
 *
 * @param updated the rows that match a stored row, and update it
 * @param skipped the rows that the mode leaves out
 * @param blanked by column, the stored values that an empty cell overwrites
 */
public record Findings(
        List<Refused> refused, long updated, long skipped, Map<String, Long> blanked, List<String> notes) {
    /** Once an import is bound to be refused, it lists this many more bad rows and gives up. */
    public static final int MOST_LISTED = 1000;

    /** How the cause starts for a row that repeats an earlier row's key. Stored rejects are known by it, so it never changes. */
    public static final String REPEATED_KEY = "is a duplicate: the file repeats the key ";

    public static final Findings NONE = new Findings(List.of(), 0, 0, Map.of(), List.of());

    /**
     * Rows that the destination will not take, for one cause. No row is refused twice.
     *
     * @param column the table's column that is at fault, if it is one
     * @param cause finishes a sentence that starts with the value, or with "The row"
     * @param lines in rising order
     */
    public record Refused(@Nullable String column, String cause, String remedy, Longs lines, Detail detail) {}

    /** Words what is particular to one refused row. */
    public interface Detail {
        Detail NONE = (_, _) -> "";

        /** What follows the cause, for the row at this index of the lines. {@code place} names a line. */
        String of(long index, LongFunction<String> place);
    }

    public long refusedRows() {
        return refused.stream().mapToLong(rows -> rows.lines().size()).sum();
    }
}
