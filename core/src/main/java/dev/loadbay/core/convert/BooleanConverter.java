package dev.loadbay.core.convert;

import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Booleans;
import dev.loadbay.core.value.Traits;

final class BooleanConverter extends Converter {
    private Values output = Values.EMPTY;

    BooleanConverter(Context context) {
        super(context);
    }

    @Override
    Column convert(Cells cells, long[] lines, int rowCount) {
        output = output.reusedFor(DataType.BOOLEAN, rowCount);
        byte[] bytes = cells.bytes();
        long[] spans = cells.spans();
        long[] values = output.values();
        for (int row = 0; row < rowCount; row++) {
            int value = Booleans.strict(bytes, spans[row]);
            if (value != Booleans.NEITHER && Cells.is(CellKind.TEXT, spans[row])) {
                profile.add(Traits.BOOLEAN, cells, lines, row);
            } else if (spans[row] != Cells.NULL && (value = Booleans.lenient(bytes, spans[row])) != Booleans.NEITHER) {
                observe(cells, lines, row);
            } else {
                unparsed(cells, lines, row, output, Problem.NOT_A_BOOLEAN);
            }
            values[row] = value;
        }
        return output;
    }
}
