package dev.loadbay.workspace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change to rejected rows.
 *
 * @param line only this row; null for all
 * @param column a header or a column's name; null if the change is to a whole row
 * @param from only cells that hold this value. With neither this nor a line, only the column's bad cells that
 *     have not been fixed
 */
public record Fix(
        @Nullable Long line,
        @Nullable String column,
        @Nullable String from,
        Change change) {
    /** A whole row needs its line and nothing else. Any other change needs a column. */
    public boolean isComplete() {
        return change instanceof WholeRow ? line != null && column == null && from == null : column != null;
    }

    public sealed interface Change {}

    /** The empty string stands for NULL. */
    public record Value(String text) implements Change {}

    /** Reads dates in the other order than their column's. */
    public record SwapDayAndMonth() implements Change {}

    /** All of a row's cells, for one that did not fit the file's columns. */
    public record WholeRow(List<@Nullable String> cells) implements Change {}
}
