package dev.loadbay.core.convert;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.core.value.ValueWriter;
import org.jspecify.annotations.Nullable;

/**
 * Takes one source column to its planned type, for one worker. A column that the file already gives in that type
 * passes untouched. Any other typed column is spelled out and read back, so every conversion is written once.
 */
public final class ColumnConverter {
    private final ColumnProfile profile = new ColumnProfile();
    private final Misfits misfits = new Misfits();
    private final ByteSink spelled = new ByteSink();
    private final @Nullable DataType declared;
    private final @Nullable DataType type;
    private final NullRules nullRules;
    private final Converter converter;

    /**
     * With no {@code type}, the column is only profiled. With {@code fixedText}, it is text whatever it holds, and is not
     * profiled. {@code classifier} may serve all of one worker's columns.
     */
    public ColumnConverter(
            SourceColumn source,
            @Nullable DataType type,
            Notation notation,
            boolean fixedText,
            NullRules nullRules,
            Classifier classifier) {
        this.declared = source.declared();
        this.type = type;
        this.nullRules = nullRules;
        var context = new Converter.Context(profile, misfits, classifier, fixedText);
        converter = type == null ? new ProfilingConverter(context) : Converter.of(type, notation, context);
    }

    /** The converted column, in which misfits are NULL. It may share arrays with {@code input}. */
    public Column convert(Column input, long[] lines, int rowCount) {
        misfits.clear();
        if (declared != null && declared.equals(type) && declared != DataType.TEXT) {
            return input;
        }
        Cells cells =
                input instanceof Values values ? spell(values, requireNonNull(declared), rowCount) : (Cells) input;
        return converter.convert(nullRules.apply(cells, rowCount, type == DataType.TEXT), lines, rowCount);
    }

    private Cells spell(Values values, DataType from, int rowCount) {
        spelled.setSize(0);
        ValueWriter writer = new ValueWriter(spelled, ' ');
        CellKind kind = from.isNumber() ? CellKind.NUMBER : CellKind.TEXT;
        long[] spans = new long[rowCount];
        for (int row = 0; row < rowCount; row++) {
            if (!values.isNull(row)) {
                int start = spelled.size();
                writer.write(from, values, row);
                spans[row] = Cells.span(kind, start, spelled.size() - start);
            }
        }
        return new Cells(spelled.bytes(), spans);
    }

    /** Adds the empty cells of the last converted column to its misfits, after the others. */
    public void requireValues(Column converted, int rowCount) {
        int listed = misfits.count();
        for (int row = 0, next = 0; row < rowCount; row++) {
            if (next < listed && misfits.row(next) == row) {
                next++;
            } else if (converted.isNull(row)) {
                misfits.add(row, Problem.REQUIRED);
            }
        }
    }

    /** The bad cells of the last batch. */
    public Misfits misfits() {
        return misfits;
    }

    /** The profile of every batch so far. */
    public ColumnProfile profile() {
        return profile;
    }
}
