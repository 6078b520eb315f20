package dev.loadbay.workspace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change to rejected rows.
 *
 * @param line only this row; null for all
 * @param column a header or a column's name; null if the change is to a whole row
 * @param from only cells that hold this value. With neither this nor a line, only the column's bad cells
 */
public record Fix(
        @Nullable Long line,
        @Nullable String column,
        @Nullable String from,
        Change change) {
    public sealed interface Change {}

    /** The empty string stands for NULL. */
    public record Value(String text) implements Change {}

    /** Reads dates in the other order than their column's. */
    public record SwapDayAndMonth() implements Change {}

    /** All of a row's cells, for one that did not fit the file's columns. */
    public record WholeRow(List<@Nullable String> cells) implements Change {}
}
