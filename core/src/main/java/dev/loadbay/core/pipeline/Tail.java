package dev.loadbay.core.pipeline;

import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.read.Layout;
import java.util.ArrayList;
import java.util.List;

/** The last rows of a grid, where people put notes and totals: the last row of plain data, and the sparse rows and summaries after it. */
final class Tail {
    /** {@code malformed} says that the row could not be cut into the file's columns. */
    record Row(RawRow raw, boolean malformed) {
        /** Whether it is too short for the table, has one value, or has a label and no more than one value. */
        boolean isSparse(int width) {
            List<String> filled = raw.filledCells();
            if (malformed) {
                return raw.cells().size() < width || isLabelled();
            }
            boolean isPair = filled.size() == 2 && (width > 2 ? isLabelled() : text().endsWith(":"));
            return width > 1 && (filled.size() == 1 || isPair);
        }

        private boolean mayCloseTable(int width) {
            return isSparse(width) || Summary.isAny(raw);
        }

        /** "Source: the census", or "Source:" and then another cell. */
        boolean isLabelled() {
            return text().endsWith(":") || text().contains(": ");
        }

        /** Its first value. */
        String text() {
            List<String> filled = raw.filledCells();
            return filled.isEmpty() ? "" : filled.getFirst();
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
                && (found.isEmpty()
                        || found.getLast().mayCloseTable(layout.columns().size()))) {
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
        if (!later.isEmpty() && !later.getFirst().mayCloseTable(width)) {
            rows.clear();
        }
        rows.addAll(later);
        rows.subList(0, Math.max(0, rows.size() - MOST_NOTES - 1)).clear();
    }

    List<Row> rows() {
        return rows;
    }

    List<Row> fromLastFullRow(int width) {
        int first = Math.max(0, rows.size() - 1);
        while (first > 0 && rows.get(first).isSparse(width)) {
            first--;
        }
        return rows.subList(first, rows.size());
    }
}
