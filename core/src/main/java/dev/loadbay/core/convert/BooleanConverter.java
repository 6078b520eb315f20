package dev.loadbay.core.convert;

import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Booleans;
import dev.loadbay.core.value.Traits;

final class BooleanConverter extends Converter {
    private Values output = Values.EMPTY;

    /** By value, the last other spelling that was profiled, such as "t" or "Yes": its bytes, and its kind and length. */
    private final long[] knownWords = new long[2];

    private final long[] knownForms = new long[2];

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
            } else if (spans[row] == Cells.NULL) {
                output.setNull(row);
            } else {
                value = otherSpelling(cells, lines, row);
            }
            values[row] = value;
        }
        return output;
    }

    private int otherSpelling(Cells cells, long[] lines, int row) {
        long span = cells.spans()[row];
        int length = Cells.length(span);
        boolean isOneWord = length > 0 && length <= Long.BYTES;
        long word = isOneWord ? Swar.firstBytes(Swar.word(cells.bytes(), Cells.start(span)), length) : 0;
        int value = word == knownWords[1] ? 1 : 0;
        if (word == knownWords[value] && Cells.withoutStart(span) == knownForms[value]) {
            return value;
        }
        value = Booleans.lenient(cells.bytes(), span);
        if (value == Booleans.NEITHER) {
            unparsed(cells, lines, row, output, Problem.NOT_A_BOOLEAN);
            return value;
        }
        observe(cells, lines, row);
        if (isOneWord) {
            knownWords[value] = word;
            knownForms[value] = Cells.withoutStart(span);
        }
        return value;
    }
}
