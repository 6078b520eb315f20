package dev.loadbay.formats.csv;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import dev.loadbay.formats.text.TextLoad;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Writes UTF-8 with a header, unless the input had none. NULL is an empty field and the empty string is {@code ""}. */
public final class CsvOutput implements FileFormat {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    private final String name;
    private final byte delimiter;

    /** By byte, 1 if a field that has it is quoted. Other separators count too, since they could mislead the next reader. */
    private final byte[] needsQuotes = new byte[256];

    public CsvOutput(String name, char delimiter) {
        this.name = name;
        this.delimiter = (byte) delimiter;
        (delimiter + "\";\t|\r\n").chars().forEach(sign -> needsQuotes[sign] = 1);
    }

    @Override
    public FileKind kind() {
        return FileKind.of(name.toUpperCase(Locale.ROOT), name);
    }

    @Override
    public Load start(ImportPlan plan, Path file, boolean forSpreadsheet) throws IOException {
        List<DataType> types = plan.columns().stream().map(ColumnPlan::type).toList();
        ByteSink header = new ByteSink();
        header.write(forSpreadsheet ? "\uFEFF" : "");
        if (plan.layout().hasHeader() || plan.options().has(Option.COLUMNS)) {
            List<Column> names = plan.columns().stream()
                    .map(column -> plan.options().has(Option.KEEP_NAMES)
                                    && !plan.options().has(Option.RENAME)
                            ? column.source()
                            : column.name())
                    .<Column>map(text -> Cells.of(text.isEmpty() ? CellKind.NULL : CellKind.TEXT, text))
                    .toList();
            new RowSpeller(header, Collections.nCopies(types.size(), DataType.TEXT), forSpreadsheet)
                    .spell(new Rows(1, names));
        }
        return new TextLoad(file, header.toString(), "", "", out -> new RowSpeller(out, types, forSpreadsheet));
    }

    private final class RowSpeller implements TextLoad.Speller {
        private final ByteSink out;
        private final DataType[] types;
        private final boolean guardsFormulas;
        private final ValueWriter values;

        /** Where a row of NULLs gets {@code ""}, which outside text is NULL too, so that it is no empty row; or -1. */
        private final int marked;

        RowSpeller(ByteSink out, List<DataType> types, boolean guardsFormulas) {
            this.out = out;
            this.types = types.toArray(DataType[]::new);
            this.guardsFormulas = guardsFormulas;
            values = new ValueWriter(out, ' ');
            marked = types.stream().map(DataType::isBytes).toList().indexOf(false);
        }

        @Override
        public void spell(Rows rows) {
            Column[] columns = rows.columns().toArray(Column[]::new);
            for (int row = 0; row < rows.count(); row++) {
                for (int i = 0; i < columns.length; i++) {
                    if (!columns[i].isNull(row)) {
                        cell(types[i], columns[i], row);
                    } else if (i == marked && isAllNull(columns, row)) {
                        out.write("\"\"");
                    }
                    out.write(i == columns.length - 1 ? '\n' : delimiter);
                }
            }
        }

        private static boolean isAllNull(Column[] columns, int row) {
            for (Column column : columns) {
                if (!column.isNull(row)) {
                    return false;
                }
            }
            return true;
        }

        private void cell(DataType type, Column column, int row) {
            switch (column) {
                case Values fixed -> values.write(type, fixed, row);
                case Cells cells -> {
                    Cells text = type == DataType.Simple.BINARY ? Cells.of(CellKind.TEXT, cells.text(row)) : cells;
                    long span = text.spans()[type == DataType.Simple.BINARY ? 0 : row];
                    text(text.bytes(), Cells.start(span), Cells.start(span) + Cells.length(span));
                }
            }
        }

        private void text(byte[] bytes, int start, int end) {
            boolean guarded = guardsFormulas && end > start && FORMULA_STARTS.indexOf(bytes[start]) >= 0;
            int marks = 0;
            for (int at = start; at < end; at++) {
                marks |= needsQuotes[bytes[at] & 0xFF];
            }
            // Quotes also keep spaces at the ends.
            if (marks == 0 && !guarded && end > start && bytes[start] != ' ' && bytes[end - 1] != ' ') {
                Swar.copy(bytes, start, out.reserve(end - start), out.size(), end - start);
                out.setSize(out.size() + end - start);
                return;
            }
            out.write('"');
            if (guarded) {
                out.write('\'');
            }
            int copied = start;
            for (int at = start; at < end; at++) {
                if (bytes[at] == '"') {
                    out.write(bytes, copied, at + 1 - copied);
                    copied = at;
                }
            }
            out.write(bytes, copied, end - copied);
            out.write('"');
        }
    }
}
