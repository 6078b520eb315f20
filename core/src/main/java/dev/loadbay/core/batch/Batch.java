package dev.loadbay.core.batch;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A run of a file's rows, as columns. It is valid until its reader's next batch, and the pipeline may change it.
 *
 * @param sequence its place among the scan's batches, from 0 and without gaps; a batch may have no rows
 * @param lines each row's line, row or record number, which rises strictly through the file
 * @param malformed the bad rows that lay among these; they are not in the columns or the count
 * @param progress the share of the file that has been read with this batch, from 0 to 1
 * @param originals gives a row as it was written, for formats that can
 * @param emptyRows the skipped ones that lay among these
 */
public record Batch(
        long sequence,
        int rowCount,
        List<Column> columns,
        long[] lines,
        List<MalformedRow> malformed,
        double progress,
        @Nullable IntFunction<RawRow> originals,
        EmptyRows emptyRows) {

    public Batch(
            long sequence,
            int rowCount,
            List<Column> columns,
            long[] lines,
            List<MalformedRow> malformed,
            double progress,
            @Nullable IntFunction<RawRow> originals) {
        this(sequence, rowCount, columns, lines, malformed, progress, originals, EmptyRows.NONE);
    }

    /** The part of this batch that lies before a line. */
    public Batch before(long line) {
        if (line == Long.MAX_VALUE) {
            return this;
        }
        int count = rowCount;
        while (count > 0 && lines[count - 1] >= line) {
            count--;
        }
        List<MalformedRow> earlier =
                malformed.stream().filter(bad -> bad.row().line() < line).toList();
        return new Batch(sequence, count, columns, lines, earlier, progress, originals, emptyRows);
    }
}
