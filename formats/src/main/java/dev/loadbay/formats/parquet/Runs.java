package dev.loadbay.formats.parquet;

import dev.loadbay.core.batch.Swar;
import dev.loadbay.formats.typed.Damage;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;

/**
 * Reads Parquet's small numbers, which are levels, dictionary indexes and booleans: runs of one repeated number and
 * runs of bit-packed ones. The library's decoder gives them one call at a time, which costs more than all else.
 */
final class Runs {
    private final byte[] bytes;
    private final int end;
    private final int width;
    private int at;
    private long leftInRun;
    private boolean packed;
    private int repeated;
    private long bit;

    /** {@code bytes} has a word of slack after {@code end}. */
    Runs(byte[] bytes, int start, int end, int width) {
        Damage.unless(width >= 0 && width <= Integer.SIZE && end >= 0, "a page has numbers of an impossible width");
        this.bytes = bytes;
        this.end = end;
        this.width = width;
        at = start;
    }

    /** Numbers that are bit-packed from {@code start} on, with no header. */
    static Runs onlyPacked(byte[] bytes, int start, int end, int width) {
        Runs runs = new Runs(bytes, start, end, width);
        runs.packed = true;
        runs.leftInRun = Long.MAX_VALUE;
        runs.bit = 8L * start;
        return runs;
    }

    /** Levels up to {@code highest}. If that is 0, they are not stored. */
    static Runs ofLevels(byte[] bytes, int start, int end, int highest) {
        Runs runs = new Runs(bytes, start, end, BytesUtils.getWidthFromMaxInt(highest));
        runs.leftInRun = highest == 0 ? Long.MAX_VALUE : 0;
        return runs;
    }

    /** Passes over the next {@code count} numbers if they are a run of {@code value}, and says whether it did. */
    boolean skipRun(int value, int count) {
        if (leftInRun == 0) {
            startRun();
        }
        boolean covers = !packed && repeated == value && leftInRun >= count;
        leftInRun -= covers ? count : 0;
        return covers;
    }

    void read(int[] numbers, int count) {
        for (int done = 0; done < count; ) {
            if (leftInRun == 0) {
                startRun();
            }
            int next = done + (int) Math.min(leftInRun, count - done);
            if (packed) {
                unpack(numbers, done, next);
            } else {
                Arrays.fill(numbers, done, next, repeated);
            }
            leftInRun -= next - done;
            done = next;
        }
    }

    private void unpack(int[] numbers, int from, int to) {
        long position = bit;
        bit += (long) (to - from) * width;
        Damage.unless(bit <= 8L * end, "a page ends before its values do");
        long mask = (1L << width) - 1;
        for (int i = from; i < to; i++, position += width) {
            numbers[i] = (int) (Swar.word(bytes, (int) (position >>> 3)) >>> (position & 7) & mask);
        }
    }

    private void startRun() {
        long header = 0;
        for (int shift = 0, part = 0x80; part >= 0x80; shift += 7) {
            Damage.unless(at < end && shift < Integer.SIZE, "a page ends before its values do");
            part = bytes[at++] & 0xFF;
            header |= (long) (part & 0x7F) << shift;
        }
        packed = (header & 1) == 1;
        if (packed) {
            leftInRun = 8 * (header >>> 1);
            bit = 8L * at;
            at = (int) Math.min(end, at + (header >>> 1) * width);
        } else {
            int size = (width + 7) / 8;
            leftInRun = header >>> 1;
            repeated = (int) (Swar.word(bytes, at) & ((1L << (8 * size)) - 1));
            at += size;
            Damage.unless(at <= end, "a page ends before its values do");
        }
    }
}
