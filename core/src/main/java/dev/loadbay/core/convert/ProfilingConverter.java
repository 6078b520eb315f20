package dev.loadbay.core.convert;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;

/** Profiles every cell and converts none: for the sample, and for a column that is not loaded unless it has values. */
final class ProfilingConverter extends Converter {
    ProfilingConverter(Context context) {
        super(context);
    }

    @Override
    Column convert(Cells cells, long[] lines, int rowCount) {
        for (int row = 0; row < rowCount; row++) {
            observe(cells, lines, row);
        }
        return cells;
    }
}
