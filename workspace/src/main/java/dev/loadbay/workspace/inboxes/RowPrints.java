package dev.loadbay.workspace.inboxes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.batch.RawRow;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/** Enough of a file's rows, in bounded memory, to tell whether a later file begins with them or repeats some. */
final class RowPrints implements Consumer<RawRow> {
    private static final int MOST_KEPT = 100_000;

    /** The smallest hashes, which are an even sample of a longer file. */
    private final TreeSet<Long> sample = new TreeSet<>();

    private final int[] columns;
    private long count;
    private long inOrder;

    /** Rows count as repeated if they agree in these columns. */
    RowPrints(int[] columns) {
        this.columns = columns;
    }

    @Override
    public void accept(RawRow row) {
        count++;
        inOrder = followedBy(inOrder, row);
        if (sample.add(hash(row, columns)) && sample.size() > MOST_KEPT) {
            sample.pollLast();
        }
    }

    private static long followedBy(long rowsBefore, RawRow row) {
        return 31 * rowsBefore
                + hash(row, IntStream.range(0, row.cells().size()).toArray());
    }

    /** Empty cells at a row's end make no difference, as a later JSON key adds one to every row before it. */
    private static long hash(RawRow row, int[] columns) {
        List<@Nullable String> cells = row.cells();
        StringBuilder text = new StringBuilder();
        for (int column : columns) {
            text.append(column < cells.size() ? requireNonNullElse(cells.get(column), "") : "")
                    .append('\t');
        }
        return MurmurHash3.hash128x64(text.toString().stripTrailing().getBytes(UTF_8))[0];
    }

    /** Takes the rows of the later file. */
    final class Comparison implements Consumer<RawRow> {
        private final int[] sameColumns;
        private long read;
        private long start;
        private long lastKnownLine;
        private long firstRepeat;

        Comparison(int[] sameColumns) {
            this.sameColumns = sameColumns;
        }

        @Override
        public void accept(RawRow row) {
            if (++read <= count) {
                start = followedBy(start, row);
                lastKnownLine = row.line();
            }
            if (firstRepeat == 0 && sameColumns.length > 0 && sample.contains(hash(row, sameColumns))) {
                firstRepeat = row.line();
            }
        }

        /** The line of the earlier file's last row, if this one begins with all its rows. Else 0. */
        long grownAfter() {
            return read >= count && start == inOrder ? lastKnownLine : 0;
        }

        /** The line of a row that the earlier file has too, or 0. */
        long firstRepeat() {
            return firstRepeat;
        }
    }
}
