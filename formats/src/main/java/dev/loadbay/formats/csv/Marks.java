package dev.loadbay.formats.csv;

import dev.loadbay.core.batch.Swar;
import java.util.Arrays;

/** Finds the bytes of a chunk that may end a field: separators, quotes, and control characters up to CR. */
final class Marks {
    private static final int BLOCK = Long.SIZE;
    private static final int ABOVE_CR = '\r' + 1;

    private final long delimiters;
    private final long quotes;
    private int[] places = new int[2 * BLOCK];

    Marks(Dialect dialect) {
        delimiters = dialect.delimiter() * Swar.ONES;
        quotes = dialect.quote() == Dialect.NO_QUOTE ? delimiters : dialect.quote() * Swar.ONES;
    }

    /** The marks' places in order, followed by one at or past {@code length}. The array is reused. */
    int[] find(byte[] bytes, int length) {
        int count = 0;
        for (int block = 0; block < length; block += BLOCK) {
            if (count + 2 * BLOCK > places.length) {
                places = Arrays.copyOf(places, 2 * places.length);
            }
            count = addBlock(bytes, block, count);
        }
        while (count > 0 && places[count - 1] >= length) {
            count--;
        }
        places[count] = length;
        return places;
    }

    private int addBlock(byte[] bytes, int block, int count) {
        long mask = 0;
        for (int offset = 0; offset < BLOCK; offset += Long.BYTES) {
            mask |= Swar.gatherHighBits(marksIn(Swar.word(bytes, block + offset))) << offset;
        }
        int[] found = places;
        int end = count + Long.bitCount(mask);
        // Writing a few places too many is quicker than mispredicting where the loop ends.
        for (int at = count; at < end; at += 4) {
            found[at] = block + Long.numberOfTrailingZeros(mask);
            mask &= mask - 1;
            found[at + 1] = block + Long.numberOfTrailingZeros(mask);
            mask &= mask - 1;
            found[at + 2] = block + Long.numberOfTrailingZeros(mask);
            mask &= mask - 1;
            found[at + 3] = block + Long.numberOfTrailingZeros(mask);
            mask &= mask - 1;
        }
        return end;
    }

    /** Sets the high bit of each mark. Adding 0x7F to seven bits reaches the high bit unless they are all zero. */
    private long marksIn(long word) {
        long low = word & Swar.LOW_BITS;
        long ordinary = ((low ^ delimiters) + Swar.LOW_BITS)
                & ((low ^ quotes) + Swar.LOW_BITS)
                & (low + (0x80 - ABOVE_CR) * Swar.ONES);
        return ~(ordinary | word) & Swar.HIGH_BITS;
    }
}
