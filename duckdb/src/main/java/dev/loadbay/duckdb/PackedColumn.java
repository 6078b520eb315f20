package dev.loadbay.duckdb;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;

/** One column of a batch, packed on its worker's thread so that joining it to a native array is a plain copy. */
final class PackedColumn {
    final ArrowLayout layout;

    /** The bytes of all cells, end to end. */
    final ByteSink bytes = new ByteSink();

    /** Days for a date; for bytes, where each cell starts, and where the last one ends. */
    int[] ints = {};

    /** The values; for a wide decimal, its two halves in turn. */
    long[] longs = {};

    long[] nulls = {};

    PackedColumn(DataType type) {
        layout = ArrowLayout.of(type);
    }

    void pack(Column column, int rowCount) {
        ints = ints.length > rowCount || (layout != ArrowLayout.INT && layout != ArrowLayout.BYTES)
                ? ints
                : new int[rowCount + rowCount / 8 + 1];
        if (column instanceof Values values) {
            packValues(values, rowCount);
        } else {
            packBytes((Cells) column, rowCount);
        }
    }

    private void packValues(Values column, int rowCount) {
        long[] values = column.values();
        nulls = column.nulls();
        if (layout == ArrowLayout.INT) {
            for (int row = 0; row < rowCount; row++) {
                ints[row] = (int) values[row];
            }
        } else if (layout == ArrowLayout.WIDE) {
            longs = longs.length >= 2 * rowCount ? longs : new long[2 * values.length];
            for (int row = 0; row < rowCount; row++) {
                longs[2 * row] = column.isNull(row) ? 0 : values[row];
                longs[2 * row + 1] = column.isNull(row) ? 0 : column.high()[row];
            }
        } else {
            longs = values;
            // DuckDB narrows a short decimal before it looks at NULLs, and refuses one that is out of range.
            for (int row = nextNull(0, rowCount); row < rowCount; row = nextNull(row + 1, rowCount)) {
                values[row] = 0;
            }
        }
    }

    private void packBytes(Cells cells, int rowCount) {
        long[] spans = cells.spans();
        nulls = new long[rowCount / Long.SIZE + 1];
        long size = 0;
        for (int row = 0; row < rowCount; row++) {
            size += Cells.length(spans[row]);
        }
        bytes.setSize(0);
        byte[] target = bytes.reserve(Math.toIntExact(size));
        int at = 0;
        for (int row = 0; row < rowCount; row++) {
            long span = spans[row];
            ints[row] = at;
            if (span == Cells.NULL) {
                nulls[row >>> 6] |= 1L << row;
            }
            Swar.copy(cells.bytes(), Cells.start(span), target, at, Cells.length(span));
            at += Cells.length(span);
        }
        ints[rowCount] = at;
    }

    /** The first NULL row from {@code from} on, or a number that is at least {@code to}. */
    int nextNull(int from, int to) {
        for (int row = from; row < to; row = (row | 63) + 1) {
            long rest = nulls[row >>> 6] >>> row;
            if (rest != 0) {
                return row + Long.numberOfTrailingZeros(rest);
            }
        }
        return to;
    }

    /** About the bytes that these rows take. */
    long byteCount(int from, int count) {
        return (long) count * Long.BYTES + (layout == ArrowLayout.BYTES ? ints[from + count] - ints[from] : 0);
    }
}
