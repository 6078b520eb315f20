package dev.loadbay.core.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives a batch's rows as they were in the file. It must be asked before the batch's bad cells are cleared. */
record Originals(Batch batch, Layout layout) {
    RawRow row(int row) {
        IntFunction<RawRow> originals = batch.originals();
        RawRow written = originals == null ? null : originals.apply(row);
        if (written != null && layout.isGrid()) {
            return written;
        }
        List<@Nullable String> cells = new ArrayList<>();
        for (int column = 0; column < layout.columns().size(); column++) {
            cells.add(cell(column, row));
        }
        return written == null
                ? RawRow.of(batch.lines()[row], cells)
                : new RawRow(written.line(), written.lastLine(), written.text(), cells);
    }

    @Nullable
    String cell(int column, int row) {
        return ValueWriter.text(typeOf(column), batch.columns().get(column), row);
    }

    List<CellKind> kinds(int row) {
        return IntStream.range(0, layout.columns().size())
                .mapToObj(column -> batch.columns().get(column) instanceof Cells cells
                        ? Cells.kind(cells.spans()[row])
                        : typeOf(column).isNumber() ? CellKind.NUMBER : CellKind.TEXT)
                .toList();
    }

    private DataType typeOf(int column) {
        boolean inFile = column < layout.columns().size();
        return requireNonNullElse(inFile ? layout.columns().get(column).declared() : null, DataType.TEXT);
    }
}
