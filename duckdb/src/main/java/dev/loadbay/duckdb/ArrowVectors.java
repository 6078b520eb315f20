package dev.loadbay.duckdb;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import java.lang.foreign.MemorySegment;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;

/** Copies one column of DuckDB's Arrow results into a batch's column, which it reuses. */
final class ArrowVectors {
    private final DataType type;
    private final CellKind kind;
    private final ByteSink bytes = new ByteSink();
    private Values values = Values.EMPTY;
    private int[] ints = {};
    private long[] longs = {};

    ArrowVectors(DataType type) {
        this.type = type;
        kind = type == DataType.JSON ? CellKind.JSON : type == DataType.BINARY ? CellKind.BINARY : CellKind.STRING;
    }

    Column copy(FieldVector vector, int rowCount) {
        Column column = type.isBytes() ? cells(vector, rowCount) : values(vector, rowCount);
        byte[] valid = bytesOf(vector.getValidityBuffer(), (rowCount + 7) / 8);
        for (int first = 0; first < rowCount; first += Byte.SIZE) {
            for (int nulls = ~valid[first >>> 3] & 0xFF; nulls != 0; nulls &= nulls - 1) {
                int row = first + Integer.numberOfTrailingZeros(nulls);
                if (row < rowCount) {
                    column.setNull(row);
                }
            }
        }
        return column;
    }

    private Cells cells(FieldVector vector, int rowCount) {
        readInts(vector.getOffsetBuffer(), rowCount + 1);
        MemorySegment.copy(
                segment(vector.getDataBuffer()), JAVA_BYTE, 0, bytes.reserve(ints[rowCount]), 0, ints[rowCount]);
        longs = longs.length < rowCount ? new long[rowCount] : longs;
        for (int row = 0; row < rowCount; row++) {
            longs[row] = Cells.span(kind, ints[row], ints[row + 1] - ints[row]);
        }
        return new Cells(bytes.bytes(), longs);
    }

    private Values values(FieldVector vector, int rowCount) {
        values = values.reusedFor(type, rowCount);
        long[] target = values.values();
        ArrowBuf data = vector.getDataBuffer();
        if (type instanceof DataType.Decimal) {
            // Decimals always come out 128 bits wide.
            longs = longs.length < 2 * rowCount ? new long[2 * rowCount] : longs;
            MemorySegment.copy(segment(data), JAVA_LONG.withByteAlignment(1), 0, longs, 0, 2 * rowCount);
            for (int row = 0; row < rowCount; row++) {
                target[row] = longs[2 * row];
            }
            for (int row = 0; row < rowCount && values.isWide(); row++) {
                values.high()[row] = longs[2 * row + 1];
            }
        } else if (type == DataType.BOOLEAN) {
            byte[] bits = bytesOf(data, (rowCount + 7) / 8);
            for (int row = 0; row < rowCount; row++) {
                target[row] = (bits[row >>> 3] >> (row & 7)) & 1;
            }
        } else if (type == DataType.DATE) {
            readInts(data, rowCount);
            for (int row = 0; row < rowCount; row++) {
                target[row] = ints[row];
            }
        } else {
            MemorySegment.copy(segment(data), JAVA_LONG, 0, target, 0, rowCount);
        }
        return values;
    }

    private void readInts(ArrowBuf buffer, int count) {
        ints = ints.length < count ? new int[count] : ints;
        MemorySegment.copy(segment(buffer), JAVA_INT, 0, ints, 0, count);
    }

    private static byte[] bytesOf(ArrowBuf buffer, int count) {
        return segment(buffer).asSlice(0, count).toArray(JAVA_BYTE);
    }

    private static MemorySegment segment(ArrowBuf buffer) {
        return MemorySegment.ofAddress(buffer.memoryAddress()).reinterpret(buffer.capacity());
    }
}
