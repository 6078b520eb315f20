package dev.loadbay.duckdb;

import dev.loadbay.core.type.DataType;
import java.lang.foreign.Arena;
import java.util.List;

/**
 * The rows that DuckDB takes in one piece. It stores a piece of exactly one row group as it is, whereas it copies
 * smaller ones together first, so batches are joined up to that size here.
 */
final class NativeArray {
    static final int FULL_ROWS = 122_880;
    static final long FULL_BYTES = 24 << 20;

    private static final int MOST_BUFFERS = 3;

    final int id;
    private final List<NativeColumn> columns;
    private final long[] children;
    private final long childList;
    private final long bufferLists;
    private int capacity;
    private int rowCount;
    private long byteCount;

    NativeArray(int id, List<DataType> types, Arena arena) {
        this.id = id;
        columns = types.stream()
                .map(type -> new NativeColumn(ArrowLayout.of(type), arena))
                .toList();
        children = types.stream()
                .mapToLong(_ -> CStructs.allocate(arena, CStructs.ARRAY_FIELDS))
                .toArray();
        childList = CStructs.allocate(arena, children);
        bufferLists = CStructs.allocate(arena, MOST_BUFFERS * (types.size() + 1));
    }

    void clear() {
        rowCount = 0;
        byteCount = 0;
        columns.forEach(NativeColumn::clear);
    }

    /** Appends as many of the rows from {@code from} to {@code to} as fit, and gives how many that is. */
    int append(List<PackedColumn> source, int from, int to) {
        int count = Math.min(to - from, FULL_ROWS - rowCount);
        if (rowCount + count > capacity) {
            // A small file gets what it needs. A second batch shows a large one, which gets all that it can fill.
            long bytes = source.stream()
                    .mapToLong(column -> column.byteCount(from, count))
                    .sum();
            long full = Math.min(FULL_ROWS, Math.max(FULL_BYTES * count / bytes + 2L * count, capacity * 3L / 2));
            capacity = (int) Math.max(rowCount + count, id == 0 && rowCount == 0 ? 0 : full);

            columns.forEach(column -> column.reserve(capacity));
        }
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(source.get(i), from, count, rowCount);
            byteCount += source.get(i).byteCount(from, count);
        }
        rowCount += count;
        return count;
    }

    int rowCount() {
        return rowCount;
    }

    long byteCount() {
        return byteCount;
    }

    boolean isFull() {
        return rowCount == FULL_ROWS || byteCount >= FULL_BYTES;
    }

    /** Describes the rows in the ArrowArray struct at {@code target}. */
    void export(long target, long release) {
        for (int i = 0; i < children.length; i++) {
            long[] buffers = columns.get(i).buffers();
            long list = bufferLists + (i + 1L) * MOST_BUFFERS * Long.BYTES;
            CStructs.write(list, 0, buffers);
            CStructs.write(
                    children[i],
                    0,
                    CStructs.array(rowCount, columns.get(i).nullCount(), buffers.length, list, 0, 0, release, -1));
        }
        CStructs.write(target, 0, CStructs.array(rowCount, 0, 1, bufferLists, children.length, childList, release, id));
    }
}
