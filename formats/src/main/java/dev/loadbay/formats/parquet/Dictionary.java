package dev.loadbay.formats.parquet;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Swar;

/** Numbers distinct byte strings in the order in which they come. For one thread. */
final class Dictionary {
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    private final ByteSink entries = new ByteSink();

    /** Open addressing, at most half full. A slot has the place of an entry's bytes above its number, or is 0. */
    private long[] slots = new long[64];

    private int count;

    /** The content of the dictionary's page: each entry after its length. */
    ByteSink entries() {
        return entries;
    }

    int count() {
        return count;
    }

    int numberOf(byte[] bytes, long span) {
        int start = Cells.start(span);
        int length = Cells.length(span);
        int mask = slots.length - 1;
        int slot = hash(bytes, start, length) & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            if (isEntry((int) (slots[slot] >>> Integer.SIZE), bytes, start, length)) {
                return (int) slots[slot];
            }
        }
        return add(slot, bytes, span);
    }

    private static int hash(byte[] bytes, int start, int length) {
        long hash = length;
        for (int at = 0; at < length; at += Long.BYTES) {
            long word = Swar.firstBytes(Swar.word(bytes, start + at), Math.min(Long.BYTES, length - at));
            hash = (hash ^ word ^ word >>> Integer.SIZE) * SCATTER;
        }
        return (int) (hash >>> Integer.SIZE);
    }

    private boolean isEntry(int place, byte[] bytes, int start, int length) {
        byte[] known = entries.bytes();
        long difference = lengthOf(place) ^ length;
        for (int at = 0; at < length && difference == 0; at += Long.BYTES) {
            long unequal = Swar.word(known, place + at) ^ Swar.word(bytes, start + at);
            difference = Swar.firstBytes(unequal, Math.min(Long.BYTES, length - at));
        }
        return difference == 0;
    }

    private int lengthOf(int place) {
        return (int) Swar.word(entries.bytes(), place - Integer.BYTES);
    }

    private int add(int slot, byte[] bytes, long span) {
        slots[slot] = (long) (entries.size() + Integer.BYTES) << Integer.SIZE | count;
        PageWriter.writePlain(bytes, span, entries);
        if (++count == slots.length / 2) {
            grow();
        }
        return count - 1;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long entry : old) {
            if (entry != 0) {
                int place = (int) (entry >>> Integer.SIZE);
                int slot = hash(entries.bytes(), place, lengthOf(place));
                while (slots[slot & (slots.length - 1)] != 0) {
                    slot++;
                }
                slots[slot & (slots.length - 1)] = entry;
            }
        }
    }
}
