package dev.loadbay.core.convert;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;

/** Keeps cells as they are, without a copy.  */
final class TextConverter extends ProfilingConverter {

    private final ByteSink rewritten = new ByteSink();

    TextConverter(Context context) {
        super(context);
    }

    @Override
    Column convert(Cells cells, long[] lines, int rowCount) {
        super.convert(cells, lines, rowCount);
        long[] spans = cells.spans();
        // The kind is a span's top, and the two kinds that are not text come last.
        long lastText = Cells.span(CellKind.BINARY, 0, 0) - 1;
        long below = 0;
        for (int row = 0; row < rowCount; row++) {
            below |= lastText - spans[row];
        }
        return below >= 0 ? cells : rewrite(cells, rowCount);
    }

    private Column rewrite(Cells cells, int rowCount) {
        rewritten.setSize(0);
        long[] spans = new long[rowCount];
        for (int row = 0; row < rowCount; row++) {
            if (Cells.is(CellKind.ERROR, cells.spans()[row])) {
                misfits.add(row, Problem.ERROR_CELL);
            } else if (!cells.isNull(row)) {
                int start = rewritten.size();
                rewritten.write(cells.text(row));
                spans[row] = Cells.span(CellKind.TEXT, start, rewritten.size() - start);
            }
        }
        return new Cells(rewritten.bytes(), spans);
    }
}
