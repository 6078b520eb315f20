package dev.loadbay.core.convert;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;

/** Doubles and reals. A number fits if the nearest one gives back every digit that was written. */
final class FloatingConverter extends NumberConverter {
    private final DataType.Floating type;
    private Values output = Values.EMPTY;

    FloatingConverter(DataType.Floating type, Notation notation, Context context) {
        super(notation, Integer.MAX_VALUE, context);
        this.type = type;
    }

    @Override
    Column convert(Cells cells, long[] lines, int rowCount) {
        output = output.reusedFor(type, rowCount);
        for (int row = 0; (row = shapes.convert(cells, row, rowCount, output.values(), true)) < rowCount; row++) {
            if (read(cells, lines, row, output)) {
                store(row);
            }
        }
        return output;
    }

    private void store(int row) {
        double value = number.toDouble(mark);
        output.values()[row] = Double.doubleToLongBits(type.single() ? (float) value : value);
        boolean kept = type.single() ? number.isKeptBy((float) value, mark) : number.isKeptBy(value, mark);
        if (!kept && !(adjustment.rounds() && Double.isFinite(Double.longBitsToDouble(output.values()[row])))) {
            reject(output, row, Problem.WOULD_ROUND);
        } else if (!type.single() && isShapeEnough()) {
            shapes.learn(sign() * Math.powExact(10L, number.scale(mark)));
        }
    }
}
