package dev.loadbay.core.convert;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.table.Bound;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.core.value.ValueWriter;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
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
    private final ByteSink edited = new ByteSink();
    private final Edits edits;
    private final boolean passes;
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
            Edits edits,
            Classifier classifier) {
        this.declared = source.declared();
        this.type = type;
        this.edits = edits;
        passes = declared != null
                && declared.equals(type)
                && declared != DataType.TEXT
                && !edits.changesValues()
                && notation.adjustment().isNone();
        var context = new Converter.Context(profile, misfits, classifier, fixedText);
        converter = type == null ? new ProfilingConverter(context) : Converter.of(type, notation, context);
    }

    /** A converter of a database's own values, which need no profile and have no notation. */
    public static ColumnConverter plain(SourceColumn source, DataType type) {
        return new ColumnConverter(source, type, Notation.PLAIN, true, Edits.NONE, new Classifier());
    }

    /** The converted column, in which misfits are NULL. It may share arrays with {@code input}. */
    public Column convert(Column input, long[] lines, int rowCount) {
        misfits.clear();
        if (passes) {
            return input;
        }
        Cells cells =
                input instanceof Values values ? spell(values, requireNonNull(declared), rowCount) : (Cells) input;
        return converter.convert(edits.apply(cells, rowCount, type == DataType.TEXT, edited), lines, rowCount);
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

    /** The last converted column, in which the values that are out of bounds have become misfits too. */
    public Column bounded(Column converted, int rowCount, List<Bound> bounds) {
        return BoundsCheck.apply(bounds, converted, rowCount, misfits);
    }

    /** Adds the empty cells of the last converted column to its misfits, after the others. */
    public void requireValues(Column converted, int rowCount) {
        BitSet listed = new BitSet();
        IntStream.range(0, misfits.count()).map(misfits::row).forEach(listed::set);
        for (int row = 0; row < rowCount; row++) {
            if (converted.isNull(row) && !listed.get(row)) {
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
