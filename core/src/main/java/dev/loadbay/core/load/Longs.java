package dev.loadbay.core.load;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.LongStream;

/** A list of numbers, such as the lines of refused rows, that takes little memory however long it is. */
public final class Longs {
    private final MemorySegment values;

    private Longs(MemorySegment values) {
        this.values = values;
    }

    public static final class Builder {
        private final Spool spool = new Spool();
        private final ByteBuffer one = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder());

        public void add(long value) {
            spool.write(one.putLong(0, value).array());
        }

        public long size() {
            return spool.size() / Long.BYTES;
        }

        public Longs build() {
            return new Longs(spool.finish());
        }
    }

    public long size() {
        return values.byteSize() / Long.BYTES;
    }

    public long get(long index) {
        return values.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, index);
    }

    public LongStream stream(long from, long to) {
        return LongStream.range(from, to).map(this::get);
    }

    /** In a rising list, the index of the first number that is not below {@code value}, or else the size. */
    public long indexFrom(long value) {
        long low = 0;
        for (long high = size(); low < high; ) {
            long middle = (low + high) >>> 1;
            if (get(middle) < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** For a rising list. */
    public boolean contains(long value) {
        long index = indexFrom(value);
        return index < size() && get(index) == value;
    }
}
