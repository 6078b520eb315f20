package dev.loadbay.formats.parquet;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Swar;
import java.util.Arrays;

/** Numbers distinct byte strings in the order in which they come. For one thread. */
final class Dictionary {
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    private final ByteSink entries = new ByteSink();

    /** Open addressing, at most half full. A slot has an entry's hash in its upper half, and its number plus 1 below. */
    private long[] slots = new long[64];

    /** Where each entry starts, with its length. */
    private int[] starts = new int[slots.length / 2];

    private int count;

    /** The content of the dictionary's page. */
    ByteSink entries() {
        return entries;
    }

    int count() {
        return count;
    }

    int numberOf(byte[] bytes, long span) {
        int start = Cells.start(span);
        int length = Cells.length(span);
        int hash = hash(bytes, start, length);
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            int number = (int) slots[slot] - 1;
            if ((int) (slots[slot] >>> Integer.SIZE) == hash && isEntry(number, bytes, start, length)) {
                return number;
            }
        }
        return add(slot, hash, bytes, span);
    }

    private static int hash(byte[] bytes, int start, int length) {
        long hash = length;
        for (int at = 0; at < length; at += Long.BYTES) {
            long word = Swar.firstBytes(Swar.word(bytes, start + at), Math.min(Long.BYTES, length - at));
            hash = (hash ^ word ^ word >>> Integer.SIZE) * SCATTER;
        }
        return (int) (hash >>> Integer.SIZE);
    }

    private boolean isEntry(int number, byte[] bytes, int start, int length) {
        byte[] known = entries.bytes();
        int from = starts[number] + Integer.BYTES;
        return (int) Swar.word(known, starts[number]) == length
                && Arrays.equals(known, from, from + length, bytes, start, start + length);
    }

    private int add(int slot, int hash, byte[] bytes, long span) {
        starts[count++] = entries.size();
        slots[slot] = (long) hash << Integer.SIZE | count;
        PageWriter.writePlain(bytes, span, entries);
        if (count == starts.length) {
            grow();
        }
        return count - 1;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        starts = Arrays.copyOf(starts, old.length);
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> Integer.SIZE);
                while (slots[slot & (slots.length - 1)] != 0) {
                    slot++;
                }
                slots[slot & (slots.length - 1)] = entry;
            }
        }
    }
}
