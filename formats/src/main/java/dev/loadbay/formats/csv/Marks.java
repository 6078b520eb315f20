package dev.loadbay.formats.csv;

import dev.loadbay.core.batch.Swar;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/** Finds the bytes of a chunk that may end a field: separators, quotes, and control characters up to CR. */
final class Marks {
    private static final int BLOCK = Long.SIZE;
    private static final int ABOVE_CR = '\r' + 1;

    /** As many bytes as stay in the fastest cache between the two steps. */
    private static final int TILE = 1 << 12;

    private static final int MANY = 1 << 20;

    private final long delimiters;
    private final long quotes;
    private final long[] words = new long[TILE / Long.BYTES];
    private int[] places = new int[1];

    Marks(Dialect dialect) {
        delimiters = dialect.delimiter() * Swar.ONES;
        quotes = dialect.quote() == Dialect.NO_QUOTE ? delimiters : dialect.quote() * Swar.ONES;
    }

    /** The marks' places in order, followed by {@code length}. The array is reused. */
    int[] find(byte[] bytes, int length) {
        LongBuffer text = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        int count = 0;
        for (int start = 0; start < length; start += TILE) {
            int wordCount = Math.ceilDiv(Math.min(TILE, length - start), BLOCK) * (BLOCK / Long.BYTES);
            if (count + TILE + BLOCK > places.length) {
                places = Arrays.copyOf(places, roomFor(count, start, length) + 2 * TILE);
            }
            text.get(words, 0, wordCount);
            toMasks(wordCount);
            count = addPlaces(start, wordCount, count);
        }
        while (count > 0 && places[count - 1] >= length) {
            count--;
        }
        places[count] = length;
        return places;
    }

    /** Doubling would keep copies of a huge row's marks, so their number is foreseen from those found so far. */
    private static int roomFor(int count, int scanned, int length) {
        long wanted = count < MANY ? 2L * count : count / 8 + (long) count * length / scanned;
        return (int) Math.min(wanted, length);
    }

    /**
     * Turns each word into eight bits, set for its marks. Adding 0x7F to seven bits reaches the high bit unless they
     * are all zero. The JIT makes vector instructions of a loop as plain as this one.
     */
    private void toMasks(int wordCount) {
        long[] words = this.words;
        for (int i = 0; i < wordCount; i++) {
            long low = words[i] & Swar.LOW_BITS;
            long ordinary = ((low ^ delimiters) + Swar.LOW_BITS)
                    & ((low ^ quotes) + Swar.LOW_BITS)
                    & (low + (0x80 - ABOVE_CR) * Swar.ONES);
            words[i] = Swar.gatherHighBits(~(ordinary | words[i]) & Swar.HIGH_BITS);
        }
    }

    private int addPlaces(int start, int wordCount, int count) {
        long[] masks = words;
        int[] found = places;
        int end = count;
        for (int first = 0; first < wordCount; first += Long.BYTES) {
            long mask = 0;
            for (int i = 0; i < Long.BYTES; i++) {
                mask |= masks[first + i] << (Byte.SIZE * i);
            }
            int at = end;
            end += Long.bitCount(mask);
            // Writing a few places too many is quicker than mispredicting where the loop ends.
            for (int base = start + first * Long.BYTES; at < end; at += 4) {
                found[at] = base + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                found[at + 1] = base + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                found[at + 2] = base + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                found[at + 3] = base + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
            }
        }
        return end;
    }
}
