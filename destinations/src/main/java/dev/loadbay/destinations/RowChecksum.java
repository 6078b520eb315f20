package dev.loadbay.destinations;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.batch.Values;
import java.util.Arrays;

/**
 * A checksum of rows that does not depend on their order, by which undo knows that they are unchanged. Ledgers store
 * it, so its arithmetic must never change.
 */
final class RowChecksum {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private long[] rowHashes = {};

    /** The sum of the rows' hashes. The sums of batches add up to that of a table. */
    long of(Rows rows) {
        int count = rows.count();
        rowHashes = rowHashes.length < count ? new long[count + count / 8] : rowHashes;
        Arrays.fill(rowHashes, 0, count, 0);
        for (int i = 0; i < rows.columns().size(); i++) {
            long weight = mix(i + 1) | 1;
            if (rows.columns().get(i) instanceof Values values) {
                add(values, weight, count);
            } else {
                add((Cells) rows.columns().get(i), weight, count);
            }
        }
        long sum = 0;
        for (int row = 0; row < count; row++) {
            sum += mix(rowHashes[row]);
        }
        return sum;
    }

    private void add(Values column, long weight, int count) {
        long[] values = column.values();
        long[] hashes = rowHashes;
        for (int row = 0; row < count; row++) {
            hashes[row] += term(values[row], weight);
        }
        for (int row = 0; row < count && column.isWide(); row++) {
            hashes[row] += column.isNull(row) ? 0 : mix(column.high()[row]) * weight;
        }
        // A NULL adds nothing. Taking the few back out keeps the loop above free of branches.
        for (int first = 0; first < count; first += Long.SIZE) {
            for (long nulls = column.nulls()[first / Long.SIZE]; nulls != 0; nulls &= nulls - 1) {
                int row = first + Long.numberOfTrailingZeros(nulls);
                if (row < count) {
                    hashes[row] -= term(values[row], weight);
                }
            }
        }
    }

    private static long term(long value, long weight) {
        // Some databases drop the sign of a floating zero.
        long bits = value == Long.MIN_VALUE ? 0 : value;
        return (bits ^ (bits >>> 32) ^ GOLDEN) * weight;
    }

    private void add(Cells column, long weight, int count) {
        byte[] bytes = column.bytes();
        for (int row = 0; row < count; row++) {
            long span = column.spans()[row];
            int at = Cells.start(span);
            int left = Cells.length(span);
            long hash = left;
            for (; left > Long.BYTES; left -= Long.BYTES, at += Long.BYTES) {
                hash = Long.rotateLeft(hash * GOLDEN, 29) ^ Swar.word(bytes, at);
            }
            long last = left == 0 ? 0 : Swar.firstBytes(Swar.word(bytes, at), left);
            rowHashes[row] += span == Cells.NULL ? 0 : term(Long.rotateLeft(hash * GOLDEN, 29) ^ last, weight);
        }
    }

    private static long mix(long value) {
        long mixed = (value ^ (value >>> 31)) * GOLDEN;
        return (mixed ^ (mixed >>> 29)) * GOLDEN;
    }
}
