package dev.loadbay.core.convert;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.value.NumberParser;
import dev.loadbay.core.value.Traits;

/**
 * The fast path for numbers. A cell's <em>shape</em> is its text with the digits blanked out, as in {@code -#,###.##},
 * and nearly all that {@link NumberParser} finds out follows from it. So only the first cell of each shape is parsed
 * and profiled. The others cost one look-up and the joining of their digits. For one column, on one thread.
 */
final class NumberShapes {
    /** More digits than this may not survive a double, which the profile must then hear of. */
    private static final int MOST_DIGITS = 15;

    private static final int SLOT_BITS = 7;
    private static final int HEAD = 0;
    private static final int TAIL = 1;
    private static final int FORM = 2;
    private static final int FACTOR = 3;
    private static final int SLOT_SIZE = 4;
    private static final long[] POWERS = {1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000};
    private static final long VARYING = Traits.EXPONENT | Traits.BARE_EXPONENT | Traits.NOT_FINITE;

    private final long[] slots = new long[SLOT_SIZE << SLOT_BITS];

    /** The commonest shapes, one word of nothing but digits, need no look-up. These are the known ones, by length. */
    private final long[] wholeForms = new long[2 * Long.BYTES + 1];

    private long wholeFactor;

    /** The shape of the last cell that was not known. */
    private final long[] missed = new long[FACTOR];

    /**
     * Gives each row from {@code from} on its digits times its shape's factor, or, if {@code divides}, the bits of the
     * double that is their quotient. Returns the first row that is NULL or of an unknown shape, or else {@code to}.
     */
    int convert(Cells cells, int from, int to, long[] values, boolean divides) {
        byte[] bytes = cells.bytes();
        long[] spans = cells.spans();
        long[] slots = this.slots;
        for (int row = from; row < to; row++) {
            long span = spans[row];
            int length = Cells.length(span);
            if (length == 0 || length > 2 * Long.BYTES) {
                missed[FORM] = 0;
                return row;
            }
            long present = Swar.firstBytes(-1, Math.min(length, Long.BYTES));
            long word = (Swar.word(bytes, Cells.start(span)) ^ Swar.ZERO_DIGITS) & present;
            if (Swar.aboveNine(word) == 0
                    && (word & 0xFF) != 0
                    && Cells.withoutStart(span) == wholeForms[length]
                    && !divides) {
                values[row] = Swar.joinDigits(word << (Long.SIZE - 8 * length)) * wholeFactor;
                continue;
            }
            long digits = digitBytes(word, present);
            long head = (word & ~digits) | zeroIfFirst(word, digits);
            long value = join(word, digits);
            long tail = 0;
            if (length > Long.BYTES) {
                present = Swar.firstBytes(-1, length - Long.BYTES);
                word = (Swar.word(bytes, Cells.start(span) + Long.BYTES) ^ Swar.ZERO_DIGITS) & present;
                tail = digits == 0 ? word : word & ~digitBytes(word, present);
                digits = digitBytes(word, present);
                value = value * POWERS[Long.bitCount(digits) >>> 3] + join(word, digits);
            }
            long form = Cells.withoutStart(span);
            int slot = slot(head, tail, form);
            if (((slots[slot + HEAD] ^ head) | (slots[slot + TAIL] ^ tail) | (slots[slot + FORM] ^ form)) != 0) {
                missed[HEAD] = head;
                missed[TAIL] = tail;
                missed[FORM] = form;
                return row;
            }
            values[row] = divides
                    ? Double.doubleToRawLongBits(value / (double) slots[slot + FACTOR])
                    : value * slots[slot + FACTOR];
        }
        return to;
    }

    /** All bits of each byte that is a digit. */
    private static long digitBytes(long values, long present) {
        return ~((Swar.aboveNine(values) >>> 7) * 0xFF) & present;
    }

    /** A 1 in the first digit's byte if that digit is 0, since 0123 is a code and 1123 a number. */
    private static long zeroIfFirst(long values, long digits) {
        return Long.lowestOneBit(digits) & ~(((values & digits) + Swar.LOW_BITS) >>> 7);
    }

    private static long join(long values, long digits) {
        return Swar.joinDigits(Long.compress(values, digits) << -Long.bitCount(digits));
    }

    private static int slot(long head, long tail, long form) {
        return (int) (((head + 3 * tail + (form >>> 25)) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS))
                * SLOT_SIZE;
    }

    /** Whether the number that {@code number} has just parsed can stand for all others of its shape. */
    static boolean isTypical(NumberParser number) {
        return (number.traits() & (Traits.PLAINLY_NUMBER | VARYING)) == Traits.PLAINLY_NUMBER
                && number.writtenDigits() > 0
                && number.writtenDigits() <= MOST_DIGITS;
    }

    /** Learns the shape at which {@link #convert} last stopped. That cell must be typical, and in the profile. */
    void learn(long factor) {
        if (missed[FORM] != 0) {
            int slot = slot(missed[HEAD], missed[TAIL], missed[FORM]);
            System.arraycopy(missed, 0, slots, slot, missed.length);
            slots[slot + FACTOR] = factor;
            if (missed[HEAD] == 0 && Cells.length(missed[FORM]) <= Long.BYTES) {
                wholeForms[Cells.length(missed[FORM])] = missed[FORM];
                wholeFactor = factor;
            }
        }
    }
}
