package dev.loadbay.core.batch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects rows of cells into batches, reusing its arrays. A cell that is not put is NULL. For one thread. */
public final class BatchBuilder {
    private static final int FULL_BYTES = 1 << 19;
    private static final int FULL_CELLS = 1 << 16;

    private final ByteSink bytes = new ByteSink();
    private final long[][] spans;
    private long[] lines = new long[16];
    private List<MalformedRow> malformed = new ArrayList<>();
    private int rowCount;

    public BatchBuilder(int columnCount) {
        spans = new long[columnCount][lines.length];
    }

    /** Starts the next batch, which ends the validity of the last. */
    public void clear() {
        for (long[] column : spans) {
            Arrays.fill(column, 0, Math.min(rowCount + 1, column.length), Cells.NULL);
        }
        bytes.setSize(0);
        malformed = new ArrayList<>();
        rowCount = 0;
    }

    /** Where a cell's bytes can be written in place, before {@link #putWritten}. */
    public ByteSink bytes() {
        return bytes;
    }

    /** Makes a cell of the current row from the bytes written since the sink's size was {@code start}. */
    public void putWritten(int column, CellKind kind, int start) {
        putSpan(column, kind, start, bytes.size() - start);
    }

    /** Makes a cell of the current row from bytes that are in the sink by the time that the batch is built. */
    public void putSpan(int column, CellKind kind, int start, int length) {
        spans[column][rowCount] = Cells.span(kind, start, length);
    }

    public void put(int column, CellKind kind, byte[] source, int start, int length) {
        int at = bytes.size();
        bytes.write(source, start, length);
        putWritten(column, kind, at);
    }

    public void put(int column, CellKind kind, String text) {
        int at = bytes.size();
        bytes.write(text);
        putWritten(column, kind, at);
    }

    public void endRow(long line) {
        lines[rowCount++] = line;
        if (rowCount == lines.length) {
            lines = Arrays.copyOf(lines, rowCount * 2);
            Arrays.setAll(spans, column -> Arrays.copyOf(spans[column], lines.length));
        }
    }

    /** Forgets the cells of the current row. */
    public void dropRow() {
        for (long[] column : spans) {
            column[rowCount] = Cells.NULL;
        }
    }

    public void add(MalformedRow row) {
        malformed.add(row);
    }

    public boolean isFull() {
        return bytes.size() >= FULL_BYTES || (long) (rowCount + malformed.size()) * spans.length >= FULL_CELLS;
    }

    public Batch build(long sequence, double progress) {
        List<Column> columns = new ArrayList<>(spans.length);
        for (long[] column : spans) {
            columns.add(new Cells(bytes.bytes(), column));
        }
        return new Batch(sequence, rowCount, columns, lines, malformed, progress, null);
    }
}
