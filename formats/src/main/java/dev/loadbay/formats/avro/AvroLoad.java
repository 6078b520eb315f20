package dev.loadbay.formats.avro;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.type.DataType;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/** Each batch becomes a block, which its worker packs with deflate: the one codec that every reader must have. */
final class AvroLoad implements Load {
    private final DataType[] types;
    private final OutputStream file;
    private final BinaryEncoder framing;
    private final byte[] marker = new byte[DataFileConstants.SYNC_SIZE];

    AvroLoad(List<ColumnPlan> columns, Path path) throws IOException {
        types = columns.stream().map(ColumnPlan::type).toArray(DataType[]::new);
        String schema = schema(columns).toString();
        // The same rows give the same file.
        new Random(schema.hashCode()).nextBytes(marker);
        file = new BufferedOutputStream(Files.newOutputStream(path));
        framing = EncoderFactory.get().directBinaryEncoder(file, null);
        framing.writeFixed(DataFileConstants.MAGIC);
        framing.writeLong(2);
        for (String text :
                List.of(DataFileConstants.SCHEMA, schema, DataFileConstants.CODEC, DataFileConstants.DEFLATE_CODEC)) {
            framing.writeString(text);
        }
        framing.writeLong(0);
        framing.writeFixed(marker);
    }

    private static Schema schema(List<ColumnPlan> columns) {
        List<Schema.Field> fields = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (ColumnPlan column : columns) {
            String stem = column.name().replaceAll("[^A-Za-z0-9_]", "_").replaceFirst("^(?![A-Za-z_])", "_");
            String name = stem;
            for (int number = 2; !taken.add(name); number++) {
                name = stem + "_" + number;
            }
            Schema nullable = Schema.createUnion(Schema.create(Schema.Type.NULL), schema(column.type()));
            fields.add(new Schema.Field(name, nullable, null, Schema.Field.NULL_DEFAULT_VALUE));
            if (!name.equals(column.name())) {
                fields.getLast().addProp(AvroFile.COLUMN_NAME, column.name());
            }
        }
        return Schema.createRecord("Row", null, null, false, fields);
    }

    private static Schema schema(DataType type) {
        Schema number = Schema.create(Schema.Type.LONG);
        Schema text = Schema.create(Schema.Type.STRING);
        Schema bytes = Schema.create(Schema.Type.BYTES);
        return switch (type) {
            case DataType.Whole _ -> number;
            case DataType.Decimal decimal ->
                LogicalTypes.decimal(decimal.precision(), decimal.scale()).addToSchema(bytes);
            case DataType.Floating _ -> Schema.create(Schema.Type.DOUBLE);
            case DataType.Timestamp timestamp ->
                (timestamp.zoned() ? LogicalTypes.timestampMicros() : LogicalTypes.localTimestampMicros())
                        .addToSchema(number);
            case DataType.Simple.BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
            case DataType.Simple.DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
            case DataType.Simple.TIME -> LogicalTypes.timeMicros().addToSchema(number);
            case DataType.Simple.BINARY -> bytes;
            case DataType.Simple.JSON -> {
                text.addProp(Meanings.SQL_TYPE, "JSON");
                yield text;
            }
            default -> text;
        };
    }

    @Override
    public Writer newWriter() {
        ByteSink packed = new ByteSink();
        return rows -> {
            packed.setSize(0);
            try (Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
                    OutputStream block = new DeflaterOutputStream(packed, deflater, 1 << 16)) {
                BinaryEncoder out =
                        new EncoderFactory().configureBufferSize(1 << 16).binaryEncoder(block, null);
                for (int row = 0; row < rows.count(); row++) {
                    encodeRow(rows.columns(), row, out);
                }
                out.flush();
            }
            return () -> {
                framing.writeLong(rows.count());
                framing.writeBytes(packed.bytes(), 0, packed.size());
                framing.writeFixed(marker);
            };
        };
    }

    private void encodeRow(List<Column> columns, int row, BinaryEncoder out) throws IOException {
        for (int i = 0; i < types.length; i++) {
            Column column = columns.get(i);
            if (column.isNull(row)) {
                out.writeIndex(0);
                continue;
            }
            out.writeIndex(1);
            if (column instanceof Cells cells) {
                long span = cells.spans()[row];
                out.writeBytes(cells.bytes(), Cells.start(span), Cells.length(span));
            } else {
                encode(types[i], (Values) column, row, out);
            }
        }
    }

    private static void encode(DataType type, Values column, int row, BinaryEncoder out) throws IOException {
        long value = column.values()[row];
        if (type instanceof DataType.Decimal) {
            out.writeBytes(column.unscaled(row).toByteArray());
        } else if (type instanceof DataType.Floating) {
            out.writeDouble(Double.longBitsToDouble(value));
        } else if (type == DataType.BOOLEAN) {
            out.writeBoolean(value != 0);
        } else {
            out.writeLong(value);
        }
    }

    @Override
    public void commit(RowCounts counts) throws IOException {
        file.close();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
