package dev.loadbay.duckdb;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** One column of an Arrow array in native memory, which grows as rows are appended and is reused. */
final class NativeColumn {
    private final ArrowLayout layout;
    private final Arena arena;
    private MemorySegment validity = MemorySegment.NULL;
    private MemorySegment values = MemorySegment.NULL;
    private MemorySegment bytes = MemorySegment.NULL;
    private int[] offsets = {};
    private int byteCount;
    private long nullCount;

    NativeColumn(ArrowLayout layout, Arena arena) {
        this.layout = layout;
        this.arena = arena;
    }

    void clear() {
        byteCount = 0;
        nullCount = 0;
        validity.fill((byte) -1);
    }

    /** Makes room for {@code capacity} rows, keeping the content. */
    void reserve(int capacity) {
        long known = validity.byteSize();
        validity = grown(validity, capacity / Byte.SIZE + 1);
        validity.asSlice(known).fill((byte) -1);
        values = grown(
                values,
                switch (layout) {
                    case BITS -> capacity / Byte.SIZE + 1;
                    case INT, BYTES -> (capacity + 1L) * Integer.BYTES;
                    case LONG -> (long) capacity * Long.BYTES;
                    case WIDE -> 2L * capacity * Long.BYTES;
                });
    }

    private MemorySegment grown(MemorySegment segment, long size) {
        return size <= segment.byteSize()
                ? segment
                : arena.allocate(size, 2 * Long.BYTES).copyFrom(segment);
    }

    /** Puts {@code count} rows of {@code source}, from {@code from}, at row {@code at}. */
    void append(PackedColumn source, int from, int count, int at) {
        for (int row = source.nextNull(from, from + count);
                row < from + count;
                row = source.nextNull(row + 1, from + count)) {
            int bit = at + row - from;
            validity.set(JAVA_BYTE, bit >>> 3, (byte) (validity.get(JAVA_BYTE, bit >>> 3) & ~(1 << (bit & 7))));
            nullCount++;
        }
        switch (layout) {
            case BITS -> appendBits(source.longs, from, count, at);
            case INT -> MemorySegment.copy(source.ints, from, values, JAVA_INT, (long) at * Integer.BYTES, count);
            case LONG -> MemorySegment.copy(source.longs, from, values, JAVA_LONG, (long) at * Long.BYTES, count);
            case WIDE -> MemorySegment.copy(source.longs, 2 * from, values, JAVA_LONG, 2L * at * Long.BYTES, 2 * count);
            case BYTES -> appendBytes(source, from, count, at);
        }
    }

    private void appendBits(long[] flags, int from, int count, int at) {
        byte[] packed = new byte[((at & 7) + count + 7) >>> 3];
        packed[0] = (byte) (values.get(JAVA_BYTE, at >>> 3) & ((1 << (at & 7)) - 1));
        for (int i = 0, bit = at & 7; i < count; i++, bit++) {
            packed[bit >>> 3] |= (byte) (flags[from + i] << (bit & 7));
        }
        MemorySegment.copy(packed, 0, values, JAVA_BYTE, at >>> 3, packed.length);
    }

    private void appendBytes(PackedColumn source, int from, int count, int at) {
        int start = source.ints[from];
        int size = source.ints[from + count] - start;
        if (byteCount + size >= bytes.byteSize()) {
            // Room for the rows to come at this batch's average size, within reason, saves most regrowth.
            long expected = Math.min(values.byteSize() / Integer.BYTES * size / count, NativeArray.FULL_BYTES);
            bytes = grown(bytes, Math.max(expected + expected / 8, (byteCount + size) * 3L / 2 + 1));
        }
        MemorySegment.copy(source.bytes.bytes(), start, bytes, JAVA_BYTE, byteCount, size);
        offsets = offsets.length > count ? offsets : new int[count + 1];
        int shift = byteCount - start;
        for (int i = 0; i <= count; i++) {
            offsets[i] = source.ints[from + i] + shift;
        }
        MemorySegment.copy(offsets, 0, values, JAVA_INT, (long) at * Integer.BYTES, count + 1);
        byteCount += size;
    }

    long nullCount() {
        return nullCount;
    }

    /** The addresses of its buffers, in Arrow's order. */
    long[] buffers() {
        return layout == ArrowLayout.BYTES
                ? new long[] {validity.address(), values.address(), bytes.address()}
                : new long[] {validity.address(), values.address()};
    }
}
