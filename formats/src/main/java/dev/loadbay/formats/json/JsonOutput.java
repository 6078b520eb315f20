package dev.loadbay.formats.json;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import dev.loadbay.formats.text.TextLoad;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;

/** Writes an object a line, alone or in an array. Numbers keep every digit; NaN and infinities are strings. */
public final class JsonOutput implements FileFormat {
    private final boolean asArray;

    private JsonOutput(boolean asArray) {
        this.asArray = asArray;
    }

    public static JsonOutput lines() {
        return new JsonOutput(false);
    }

    public static JsonOutput array() {
        return new JsonOutput(true);
    }

    @Override
    public FileKind kind() {
        return asArray ? FileKind.of("JSON", "json") : FileKind.of("JSON lines", "ndjson", "jsonl");
    }

    @Override
    public Load start(ImportPlan plan, Path file, boolean forSpreadsheet) throws IOException {
        JsonFactory factory = JsonFactory.builder().rootValueSeparator("").build();
        Function<ByteSink, TextLoad.Speller> spellers = out -> new RowSpeller(factory, out, plan.columns());
        return asArray ? new TextLoad(file, "[", ",", "\n]\n", spellers) : new TextLoad(file, "", "", "", spellers);
    }

    private final class RowSpeller implements TextLoad.Speller {
        private final JsonFactory factory;
        private final ByteSink out;
        private final DataType[] types;
        private final SerializableString[] keys;
        private final ByteSink value = new ByteSink();
        private final ValueWriter values = new ValueWriter(value, 'T');
        private final char[] digits = new char[64];

        RowSpeller(JsonFactory factory, ByteSink out, List<ColumnPlan> columns) {
            this.factory = factory;
            this.out = out;
            types = columns.stream().map(ColumnPlan::type).toArray(DataType[]::new);
            keys = columns.stream()
                    .map(column -> new SerializedString(column.name()))
                    .toArray(SerializableString[]::new);
        }

        @Override
        public void spell(Rows rows) throws IOException {
            try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), out)) {
                for (int row = 0; row < rows.count(); row++) {
                    json.writeRaw(!asArray ? "" : row == 0 ? "\n" : ",\n");
                    json.writeStartObject();
                    for (int i = 0; i < keys.length; i++) {
                        json.writeName(keys[i]);
                        cell(json, types[i], rows.columns().get(i), row);
                    }
                    json.writeEndObject();
                    json.writeRaw(asArray ? "" : "\n");
                }
            }
        }

        private void cell(JsonGenerator json, DataType type, Column column, int row) throws IOException {
            if (column.isNull(row)) {
                json.writeNull();
            } else if (column instanceof Values fixed) {
                fixed(json, type, fixed, row);
            } else if (type == DataType.Simple.JSON) {
                // A line break in valid JSON is only white space.
                json.writeRawValue(((Cells) column).text(row).replace('\n', ' ').replace('\r', ' '));
            } else if (type == DataType.Simple.BINARY) {
                json.writeString(((Cells) column).text(row));
            } else {
                Cells cells = (Cells) column;
                json.writeUTF8String(cells.bytes(), Cells.start(cells.spans()[row]), Cells.length(cells.spans()[row]));
            }
        }

        private void fixed(JsonGenerator json, DataType type, Values column, int row) throws IOException {
            value.setSize(0);
            values.write(type, column, row);
            boolean finite = !(type instanceof DataType.Floating)
                    || Double.isFinite(Double.longBitsToDouble(column.values()[row]));
            if (finite && (type.isNumber() || type == DataType.Simple.BOOLEAN)) {
                for (int i = 0; i < value.size(); i++) {
                    digits[i] = (char) value.bytes()[i];
                }
                json.writeRawValue(digits, 0, value.size());
            } else {
                json.writeRawUTF8String(value.bytes(), 0, value.size());
            }
        }
    }
}
