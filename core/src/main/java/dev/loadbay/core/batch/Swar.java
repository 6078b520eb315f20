package dev.loadbay.core.batch;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Works on eight bytes at a time, held in a long with the first byte lowest ("SIMD within a register"). */
public final class Swar {
    public static final long ONES = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;
    public static final long LOW_BITS = ~HIGH_BITS;
    public static final long ZERO_DIGITS = '0' * ONES;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Swar() {}

    public static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    public static void putWord(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    /** The word whose first bytes are this ASCII text. */
    public static long wordOf(String ascii) {
        return word(Arrays.copyOf(ascii.getBytes(US_ASCII), Long.BYTES), 0);
    }

    /** Keeps the first {@code count} bytes, 1 to 8, and clears the rest. */
    public static long firstBytes(long word, int count) {
        return word & -1L >>> (Long.SIZE - 8 * count);
    }

    /** Sets the high bit of each byte that is above 9. Applied to {@code word ^ ZERO_DIGITS}, it finds non-digits. */
    public static long aboveNine(long word) {
        return (((word & LOW_BITS) + 0x76 * ONES) | word) & HIGH_BITS;
    }

    /** Sets the high bit of the first byte that is below {@code bound}, at most 128, and perhaps of later ones. */
    public static long firstBelow(long word, int bound) {
        return (word - bound * ONES) & ~word & HIGH_BITS;
    }

    /** The number that eight digit values spell, by joining neighbours into pairs, fours and eights. */
    public static long joinDigits(long digits) {
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /** The reverse: the eight digit values of a number below 100,000,000, by splitting it into fours, pairs and ones. */
    public static long splitDigits(long number) {
        long fours = (number / 10_000) | ((number % 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | ((fours - 100 * hundreds) << 16);
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | ((pairs - 10 * tens) << 8);
    }

    /** Packs the high bits of the eight bytes, all that the word may hold, into one byte. */
    public static long gatherHighBits(long highBits) {
        return (highBits * 0x0002040810204081L) >>> 56;
    }

    /** Copies bytes a word at a time. Both arrays need a word of slack, and the target's is overwritten. */
    public static void copy(byte[] source, int start, byte[] target, int at, int length) {
        if (length > 4 * Long.BYTES) {
            System.arraycopy(source, start, target, at, length);
            return;
        }
        for (int offset = 0; offset < length; offset += Long.BYTES) {
            putWord(target, at + offset, word(source, start + offset));
        }
    }

    /** The index of the first byte from {@code from} that is not ASCII, or {@code to} if there is none. */
    public static int skipAscii(byte[] bytes, int from, int to) {
        int at = from;
        for (; at + 2 * Long.BYTES <= to; at += 2 * Long.BYTES) {
            long first = word(bytes, at) & HIGH_BITS;
            long second = word(bytes, at + Long.BYTES) & HIGH_BITS;
            if ((first | second) != 0) {
                return at + Long.numberOfTrailingZeros(gatherHighBits(first) | gatherHighBits(second) << 8);
            }
        }
        while (at < to && bytes[at] >= 0) {
            at++;
        }
        return at;
    }
}
