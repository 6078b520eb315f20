package dev.loadbay.core.convert;

import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.core.value.Traits;

/**
 * Turns one column's cells into one type, and profiles them in the same parse. This is the only place where a value
 * changes. A cell that does not fit becomes NULL and is listed as a misfit. Each worker has its own converters, and
 * each owns the column that it returns until its next call.
 *
 * <p>Every subclass has its own loop, so that the JIT compiles each with one parser inlined.
 */
abstract class Converter {
    final ColumnProfile profile;
    final Misfits misfits;
    private final Classifier classifier;

    /** What all converters of one worker's column share. */
    record Context(ColumnProfile profile, Misfits misfits, Classifier classifier, boolean fixedText) {}

    Converter(Context context) {
        profile = context.profile();
        misfits = context.misfits();
        classifier = context.classifier();
    }

    static Converter of(DataType type, Notation notation, Context context) {
        if (type.isBytes()) {
            return type == DataType.TEXT ? new TextConverter(context) : new CheckedTextConverter(type, context);
        }
        if (type instanceof DataType.Floating floating) {
            return new FloatingConverter(floating, notation, context);
        }
        if (type.isNumber()) {
            return new ExactConverter(type, notation, context);
        }
        return type == DataType.BOOLEAN ? new BooleanConverter(context) : new MomentConverter(type, notation, context);
    }

    abstract Column convert(Cells cells, long[] lines, int rowCount);

    /** Profiles a cell of any sort, the slow way, and gives its traits. */
    final long observe(Cells cells, long[] lines, int row) {
        long traits = classifier.traits(cells.bytes(), cells.spans()[row]);
        profile.add(traits, cells, lines, row);
        if ((traits & Traits.NUMBER) != 0) {
            profile.addNumber(classifier.number(), cells, lines, row);
        }
        return traits;
    }

    /** Settles a cell that this converter's parser did not take: NULL if it is blank, else a misfit. */
    final void unparsed(Cells cells, long[] lines, int row, Column output, Problem problem) {
        output.setNull(row);
        long span = cells.spans()[row];
        if (span != Cells.NULL) {
            observe(cells, lines, row);
            if (Cells.is(CellKind.ERROR, span)) {
                misfits.add(row, Problem.ERROR_CELL);
            } else if (Cells.length(Cells.trimmed(cells.bytes(), span)) > 0) {
                misfits.add(row, problem);
            }
        }
    }

    final void reject(Column output, int row, Problem problem) {
        output.setNull(row);
        misfits.add(row, problem);
    }
}
