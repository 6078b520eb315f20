package dev.loadbay.core.convert;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Traits;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.stream.LongStream;

/** Integers and decimals, with every digit kept. */
final class ExactConverter extends NumberConverter {
    private static final long[] POWERS =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private final DataType type;
    private final int scale;
    private final int quickWholeDigits;
    private final long min;
    private final long max;
    private Values output = Values.EMPTY;

    ExactConverter(DataType type, Notation notation, Context context) {
        super(notation, context);
        this.type = type;
        DataType.Whole range = type instanceof DataType.Whole whole ? whole : DataType.INTEGER;
        min = range.min();
        max = range.max();
        scale = type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
        quickWholeDigits = type instanceof DataType.Decimal decimal ? decimal.wholeDigits() : 19;
    }

    @Override
    Column convert(Cells cells, long[] lines, int rowCount) {
        Values output = this.output.reusedFor(type, rowCount);
        this.output = output;
        long[] values = output.values();
        for (int row = 0; row < rowCount; row++) {
            if (!read(cells, lines, row, output)) {
                continue;
            }
            int shift = scale - number.scale(mark);
            boolean quick = (number.traits() & (Traits.NOT_FINITE | Traits.EXPONENT | Traits.BARE_EXPONENT)) == 0
                    && shift >= 0
                    && shift < POWERS.length
                    && number.isSmall()
                    && number.wholeDigits(mark) <= quickWholeDigits;
            if (!quick) {
                convertSlowly(row);
                continue;
            }
            long value = number.unscaled() * POWERS[shift];
            values[row] = value;
            if (output.isWide()) {
                output.high()[row] = Math.multiplyHigh(number.unscaled(), POWERS[shift]);
            } else if (value < min || value > max) {
                reject(output, row, Problem.OUT_OF_RANGE);
            }
        }
        return output;
    }

    private void convertSlowly(int row) {
        if ((number.traits() & Traits.NOT_FINITE) != 0) {
            reject(output, row, Problem.NOT_A_NUMBER);
        } else if ((number.traits() & Traits.BARE_EXPONENT) != 0 && type instanceof DataType.Whole) {
            reject(output, row, Problem.CODE);
        } else if (number.neededScale(mark) > scale) {
            reject(output, row, Problem.WOULD_ROUND);
        } else if (number.wholeDigits(mark) > quickWholeDigits) {
            reject(output, row, Problem.OUT_OF_RANGE);
        } else {
            BigInteger unscaled = number.toBigDecimal(mark)
                    .setScale(scale, RoundingMode.UNNECESSARY)
                    .unscaledValue();
            output.setUnscaled(row, unscaled);
            long value = unscaled.longValue();
            if (!output.isWide() && (unscaled.bitLength() >= Long.SIZE || value < min || value > max)) {
                reject(output, row, Problem.OUT_OF_RANGE);
            }
        }
    }
}
