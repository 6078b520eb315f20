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
    private static final long INEXACT = Traits.NOT_FINITE | Traits.EXPONENT | Traits.BARE_EXPONENT;

    private final DataType type;
    private final int scale;
    private final int wholeDigits;
    private final DataType.Whole range;
    private Values output = Values.EMPTY;

    ExactConverter(DataType type, Notation notation, Context context) {
        super(notation, type instanceof DataType.Decimal sized ? sized.scale() : 0, context);
        this.type = type;
        range = type instanceof DataType.Whole whole ? whole : DataType.INTEGER;
        scale = type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
        wholeDigits = type instanceof DataType.Decimal decimal ? decimal.wholeDigits() : 19;
    }

    @Override
    Column convert(Cells cells, long[] lines, int rowCount) {
        output = output.reusedFor(type, rowCount);
        for (int row = 0; row < rowCount; row++) {
            int from = row;
            row = shapes.convert(cells, from, rowCount, output.values(), false);
            for (int known = from; output.isWide() && known < row; known++) {
                output.high()[known] = output.values()[known] >> 63;
            }
            if (row < rowCount && read(cells, lines, row, output)) {
                store(row);
            }
        }
        return output;
    }

    private void store(int row) {
        int shift = scale - number.scale(mark);
        if ((number.traits() & INEXACT) != 0
                || shift < 0
                || shift >= POWERS.length
                || !number.isSmall()
                || number.wholeDigits(mark) > wholeDigits) {
            storeSlowly(row);
            return;
        }
        long value = number.unscaled() * POWERS[shift];
        output.values()[row] = value;
        if (output.isWide()) {
            output.high()[row] = Math.multiplyHigh(number.unscaled(), POWERS[shift]);
        } else if (!range.contains(value)) {
            reject(output, row, Problem.OUT_OF_RANGE);
            return;
        }
        int digits = number.writtenDigits() + shift;
        if (isShapeEnough() && digits < POWERS.length && range.contains(sign() * (POWERS[digits] - 1))) {
            shapes.learn(sign() * POWERS[shift]);
        }
    }

    private void storeSlowly(int row) {
        if ((number.traits() & Traits.NOT_FINITE) != 0) {
            reject(output, row, Problem.NOT_A_NUMBER);
        } else if ((number.traits() & Traits.BARE_EXPONENT) != 0 && type instanceof DataType.Whole) {
            reject(output, row, Problem.CODE);
        } else if (number.neededScale(mark) > scale) {
            reject(output, row, Problem.WOULD_ROUND);
        } else if (number.wholeDigits(mark) > wholeDigits) {
            reject(output, row, Problem.OUT_OF_RANGE);
        } else {
            BigInteger unscaled = number.toBigDecimal(mark)
                    .setScale(scale, RoundingMode.UNNECESSARY)
                    .unscaledValue();
            output.setUnscaled(row, unscaled);
            if (!output.isWide() && (unscaled.bitLength() >= Long.SIZE || !range.contains(unscaled.longValue()))) {
                reject(output, row, Problem.OUT_OF_RANGE);
            }
        }
    }
}
