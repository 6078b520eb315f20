package dev.loadbay.core.convert;

import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.core.value.NumberParser;
import dev.loadbay.core.value.Traits;
import dev.loadbay.core.value.Units;
import java.math.BigDecimal;

/** What the converters of exact and of floating numbers share: the parse, the profile, the mark and the unit. */
abstract class NumberConverter extends Converter {
    final NumberParser number = new NumberParser();
    final NumberShapes shapes = new NumberShapes();
    final DecimalMark mark;
    final Adjustment adjustment;
    private final int unit;
    private final int mostScale;

    /** {@code mostScale} is the most decimals that the column holds. */
    NumberConverter(Notation notation, int mostScale, Context context) {
        super(context);
        mark = notation.mark();
        unit = notation.unit();
        adjustment = notation.adjustment();
        this.mostScale = mostScale;
    }

    /** Parses a cell into {@link #number}. Returns false once the cell has been settled as NULL or as a misfit. */
    final boolean read(Cells cells, long[] lines, int row, Values output) {
        long span = cells.spans()[row];
        if (span == Cells.NULL) {
            output.setNull(row);
            return false;
        }
        if (!number.parse(cells.bytes(), span)) {
            unparsed(cells, lines, row, output, isCode(cells.bytes(), span) ? Problem.CODE : Problem.NOT_A_NUMBER);
            return false;
        }
        profile.add(
                Cells.is(CellKind.STRING, span) ? Classifier.asString(number.traits()) : number.traits(),
                cells,
                lines,
                row);
        profile.addNumber(number, cells, lines, row);
        if (!number.allows(mark)) {
            reject(output, row, Problem.OTHER_MARK);
            return false;
        }
        // A bare number may stand among amounts of one currency, but 12 among percentages is in doubt.
        if (number.unit() != unit && (number.unit() != Units.NONE || unit == Units.PERCENT)) {
            reject(output, row, Problem.OTHER_UNIT);
            return false;
        }
        return adjustment.isNone() || (number.traits() & Traits.NOT_FINITE) != 0 || adjust(output, row);
    }

    /** Puts the adjusted number in the place of the one that was read. */
    private boolean adjust(Values output, int row) {
        BigDecimal value = adjustment.apply(number.toBigDecimal(mark), mostScale);
        boolean plain = Math.abs((long) value.scale()) <= DataType.Decimal.MAX_PRECISION;
        Cells spelled = Cells.of(CellKind.NUMBER, plain ? value.toPlainString() : value.toString());
        boolean parsed = number.parse(spelled.bytes(), spelled.spans()[0]);
        if (!parsed) {
            reject(output, row, Problem.OUT_OF_RANGE);
        }
        return parsed;
    }

    /** Whether later cells that look like the one last read may skip the parser. */
    final boolean isShapeEnough() {
        return adjustment.isNone() && NumberShapes.isTypical(number);
    }

    /** 1 or -1, for the number that was last read. */
    final int sign() {
        return (number.traits() & Traits.NEGATIVE) == 0 ? 1 : -1;
    }

    private static boolean isCode(byte[] bytes, long span) {
        int start = Cells.start(span);
        return Cells.length(span) > 1
                && (bytes[start] == '0' || bytes[start] == '+')
                && Character.isDigit(bytes[start + 1]);
    }
}
