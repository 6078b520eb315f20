package dev.loadbay.formats.excel;

import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Limits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of one row, spelled for the pipeline. A reader fills it again for each row. */
final class SheetRow {
    private final ByteSink bytes = new ByteSink();
    private final int longest;
    private long[] spans = new long[64];
    private int number;
    private int firstColumn = Integer.MAX_VALUE;
    private int lastColumn = -1;

    SheetRow(Options options) {
        longest = Limits.rowSize(options);
    }

    /** Empties it, to become the row of this number. */
    void start(int number) {
        this.number = number;
        Arrays.fill(spans, 0, lastColumn + 1, Cells.NULL);
        bytes.setSize(0);
        firstColumn = Integer.MAX_VALUE;
        lastColumn = -1;
    }

    /** Where a cell's bytes are written, before {@link #putWritten}. */
    ByteSink bytes() {
        return bytes;
    }

    /** Makes a cell from the bytes written since the sink's size was {@code start}. */
    void putWritten(int column, CellKind kind, int start) {
        if (column >= spans.length || spans[column] != Cells.NULL || bytes.size() > longest) {
            makeRoom(column);
        }
        spans[column] = Cells.span(kind, start, bytes.size() - start);
        firstColumn = Math.min(firstColumn, column);
        lastColumn = Math.max(lastColumn, column);
    }

    /** Keeps the row from being empty, though the cell has no value. */
    void putNull(int column) {
        putWritten(column, CellKind.TEXT, bytes.size());
        spans[column] = Cells.NULL;
    }

    private void makeRoom(int column) {
        if (bytes.size() > longest) {
            throw Limits.rowTooLong("row " + number, longest);
        }
        if (column >= Area.MOST_COLUMNS) {
            throw Refusals.damaged("row " + number + " has a cell beyond the last column, XFD");
        }
        if (column < spans.length) {
            throw Refusals.damaged("cell " + Area.letters(column) + number + " has two values");
        }
        spans = Arrays.copyOf(spans, Math.min(2 * column, Area.MOST_COLUMNS));
    }

    void put(int column, CellKind kind, String text) {
        int start = bytes.size();
        bytes.write(text);
        putWritten(column, kind, start);
    }

    int number() {
        return number;
    }

    boolean isEmpty() {
        return lastColumn < 0;
    }

    int firstColumn() {
        return firstColumn;
    }

    int lastColumn() {
        return lastColumn;
    }

    long span(int column) {
        return column <= lastColumn ? spans[column] : Cells.NULL;
    }

    @Nullable
    String text(int column) {
        return span(column) == Cells.NULL ? null : Cells.text(bytes.bytes(), spans[column]);
    }

    /** Adds this row to a batch whose first column is the sheet's column {@code offset}. */
    void addTo(BatchBuilder batch, int offset) {
        ByteSink target = batch.bytes();
        for (int column = firstColumn; column <= lastColumn; column++) {
            long span = spans[column];
            if (span != Cells.NULL) {
                int start = target.size();
                int length = Cells.length(span);
                Swar.copy(bytes.bytes(), Cells.start(span), target.reserve(length), start, length);
                target.setSize(start + length);
                batch.putWritten(column - offset, Cells.kind(span), start);
            }
        }
        batch.endRow(number);
    }
}
