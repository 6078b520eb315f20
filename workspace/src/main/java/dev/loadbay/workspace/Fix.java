package dev.loadbay.workspace;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.state.Version;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A change to rejected rows.
 *
 * @param line only this row; null for all
 * @param column a header or a column's name; null if the change is to a whole row
 * @param from only cells that hold this value. With neither this nor a line, only the column's bad cells that
 *     have not been fixed
 * @param repeats only the rows that repeat a key, and have been neither edited nor accepted
 * @param seen the cells of the row at {@code line} as they were read; null if it is wanted whatever has happened since
 */
public record Fix(
        @Nullable Long line,
        @Nullable String column,
        @Nullable String from,
        boolean repeats,
        Change change,
        @Nullable List<@Nullable String> seen) {
    /** Empty unless there is exactly one change, and the rows and cells are picked in a way that suits it. */
    public static Optional<Fix> ofOne(
            @Nullable Long line,
            @Nullable String column,
            @Nullable String from,
            boolean repeats,
            List<Change> changes) {
        return changes.size() == 1
                ? Optional.of(new Fix(line, column, from, repeats, changes.getFirst(), null))
                        .filter(Fix::isComplete)
                : Optional.empty();
    }

    public Fix madeFrom(@Nullable List<@Nullable String> cells) {
        if (cells != null && line == null) {
            throw new Refusal(Code.USAGE, "seen is for one row, so give its line.");
        }
        return new Fix(line, column, from, repeats, change, cells);
    }

    /** Refuses to overwrite a value that was not seen. {@code index} is the changed cell's, or -1 for the whole row. */
    void checkSeen(List<@Nullable String> cells, int index) {
        if (seen != null && !(index < 0 ? seen.equals(cells) : Objects.equals(at(seen, index), at(cells, index)))) {
            throw Version.conflict("Line " + line, "changed");
        }
    }

    private static @Nullable String at(List<@Nullable String> cells, int index) {
        return index < cells.size() ? cells.get(index) : null;
    }

    private boolean isComplete() {
        return switch (change) {
            case Value _, SwapDayAndMonth _ -> column != null;
            case WholeRow _ -> line != null && column == null && from == null;
            case Accept _ -> (line != null || repeats) && column == null && from == null;
            case Discard _ -> column != null || from == null;
            case Restore _ -> column == null && from == null && !repeats;
        };
    }

    public sealed interface Change {}

    /** The empty string stands for NULL. */
    public record Value(String text) implements Change {}

    /** Reads dates in the other order than their column's. */
    public record SwapDayAndMonth() implements Change {}

    /** All of a row's cells, for one that did not fit the file's columns. */
    public record WholeRow(List<@Nullable String> cells) implements Change {}

    /** Lets a row that repeats a key be loaded as it is. */
    public record Accept() implements Change {}

    /** Sets rows aside, so that nothing loads them. */
    public record Discard() implements Change {}

    /** Brings discarded rows back. */
    public record Restore() implements Change {}
}
