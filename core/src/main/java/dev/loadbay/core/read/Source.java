package dev.loadbay.core.read;

import dev.loadbay.core.batch.RawRow;
import java.io.IOException;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A table in a file, as batches in file order. A source cuts the file into cells and never interprets their text.
 * It can be scanned any number of times.
 */
public interface Source extends AutoCloseable {
    /** What the file's start shows. It changes only when a reader throws {@link LayoutChanged}. */
    Layout layout();

    /** Starts a read from the first row of data. */
    Scan scan() throws IOException;

    /** The rows above the data, as they are written: any titles, and the header. */
    default List<RawRow> rowsAbove() {
        return List.of();
    }

    /** Picks, by line, the rows that are not to be loaded and count as skipped. Null if there are none. For any thread. */
    default @Nullable LongPredicate skippedLines() {
        return null;
    }

    /** Names a row in a message: "line 4". */
    default String place(long line) {
        return "line " + line;
    }

    /** Names a cell in a message. The column's name is given beside it, so most formats add nothing to the row. */
    default String place(long line, int column) {
        return place(line);
    }

    @Override
    default void close() throws IOException {}
}
