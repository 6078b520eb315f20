package dev.loadbay.core.convert;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.value.NumberParser;
import dev.loadbay.core.value.Traits;

/**
 * Profiles cells and converts none: for text, for the sample, and for a column that is loaded only if it has values.
 * It stops once the column is sure to be text.
 */
class ProfilingConverter extends Converter {
    private final NumberShapes shapes = new NumberShapes();
    private final NumberParser number;
    private final boolean fixedText;
    private long[] unused = {};

    ProfilingConverter(Context context) {
        super(context);
        number = context.classifier().number();
        fixedText = context.fixedText();
    }

    @Override
    Column convert(Cells cells, long[] lines, int rowCount) {
        if (!fixedText && !profile.isSurelyText()) {
            profileAll(cells, lines, rowCount);
        }
        return cells;
    }

    private void profileAll(Cells cells, long[] lines, int rowCount) {
        unused = unused.length < rowCount ? new long[rowCount] : unused;
        for (int row = 0;
                !profile.isSurelyText() && (row = shapes.convert(cells, row, rowCount, unused, false)) < rowCount;
                row++) {
            long traits = cells.isNull(row) ? 0 : observe(cells, lines, row);
            // Whether a digit is 0 or 1 does not follow from its shape, so that must be settled first.
            if ((traits & Traits.CLASSES) == Traits.NUMBER
                    && NumberShapes.isTypical(number)
                    && profile.has(Traits.NOT_YES_OR_NO)) {
                shapes.learn(1);
            }
        }
    }
}
