package dev.loadbay.core.pipeline;

import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.read.Layout;
import java.util.ArrayList;
import java.util.List;

/** The last rows of a grid, where people put notes and totals: the last full row, and the sparse ones after it. */
final class Tail {
    /** {@code malformed} says that the row could not be cut into the file's columns. */
    record Row(RawRow raw, boolean malformed) {
        boolean isSparse(int width) {
            return malformed
                    ? raw.cells().size() < width
                    : width > 1 && raw.filledCells().size() == 1;
        }
    }

    static final int MOST_NOTES = 20;

    private final List<Row> rows = new ArrayList<>();

    /** The rows at the end of one batch that may belong to the file's tail. */
    static List<Row> of(Batch batch, Layout layout) {
        Originals originals = new Originals(batch, layout);
        List<Row> found = new ArrayList<>();
        int row = batch.rowCount() - 1;
        int bad = batch.malformed().size() - 1;
        while ((row >= 0 || bad >= 0)
                && found.size() <= MOST_NOTES
                && (found.isEmpty() || found.getLast().isSparse(layout.columns().size()))) {
            boolean badIsLater =
                    bad >= 0 && (row < 0 || batch.malformed().get(bad).row().line() > batch.lines()[row]);
            found.add(
                    badIsLater
                            ? new Row(batch.malformed().get(bad--).row(), true)
                            : new Row(originals.row(row--), false));
        }
        return found.reversed();
    }

    void add(List<Row> later, int width) {
        if (!later.isEmpty() && !later.getFirst().isSparse(width)) {
            rows.clear();
        }
        rows.addAll(later);
        rows.subList(0, Math.max(0, rows.size() - MOST_NOTES - 1)).clear();
    }

    List<Row> rows() {
        return rows;
    }
}
