package dev.loadbay.formats.avro;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.read.Limits;
import dev.loadbay.formats.typed.Damage;
import dev.loadbay.formats.typed.JsonSpeller;
import dev.loadbay.formats.typed.Meaning;
import dev.loadbay.formats.typed.StoredColumn;
import java.io.IOException;
import java.util.IdentityHashMap;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;

/** Reads single Avro values: plain ones as the words of {@link Meaning}, and nested ones as JSON. For one thread. */
final class ValueReader {
    private final JsonSpeller json;
    private final int longestRow;
    private final IdentityHashMap<Schema, Meaning> meanings = new IdentityHashMap<>();
    private final ByteSink nestedBytes = new ByteSink();
    private long rowNumber;
    private long rowSize;

    ValueReader(JsonSpeller json, int longestRow) {
        this.json = json;
        this.longestRow = longestRow;
    }

    void startRow(long number) {
        json.startRow(number);
        rowNumber = number;
        rowSize = 0;
    }

    /** The bytes of this row's byte strings so far. */
    long rowSize() {
        return rowSize;
    }

    void read(BinaryDecoder in, Schema schema, StoredColumn column, int row) throws IOException {
        int start = column.sink().size();
        switch (schema.getType()) {
            case NULL -> column.setNull(row);
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE -> column.words()[row] = number(in, schema);
            case STRING, BYTES, FIXED, ENUM -> {
                copyBytes(in, schema, column.sink());
                column.words()[row] = column.writtenSince(start);
            }
            case RECORD, ARRAY, MAP, UNION -> readNested(in, schema, column, row);
        }
    }

    private void readNested(BinaryDecoder in, Schema schema, StoredColumn column, int row) throws IOException {
        Schema actual = schema.isUnion() ? schema.getTypes().get(in.readIndex()) : schema;
        if (actual.getType() == Schema.Type.NULL) {
            column.setNull(row);
        } else {
            long before = rowSize;
            spell(in, actual);
            rowSize = before + json.endCell(column, row);
        }
    }

    private static long number(BinaryDecoder in, Schema schema) throws IOException {
        return switch (schema.getType()) {
            case BOOLEAN -> in.readBoolean() ? 1 : 0;
            case INT -> in.readInt();
            case LONG -> in.readLong();
            default ->
                Double.doubleToRawLongBits(schema.getType() == Schema.Type.FLOAT ? in.readFloat() : in.readDouble());
        };
    }

    private void copyBytes(BinaryDecoder in, Schema schema, ByteSink sink) throws IOException {
        if (schema.getType() == Schema.Type.ENUM) {
            String label = schema.getEnumSymbols().get(in.readEnum());
            rowSize += label.length();
            sink.write(label);
        } else {
            copyBytes(in, schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : in.readLong(), sink);
        }
    }

    private void copyBytes(BinaryDecoder in, long length, ByteSink sink) throws IOException {
        Damage.unless(length >= 0, "a value has a negative length");
        if (length > longestRow - rowSize) {
            // Only a value that is really there is too long. Otherwise its length is damage.
            in.inputStream().readNBytes(longestRow);
            Damage.unless(length <= longestRow || !in.isEnd(), "a value is longer than its block");
            throw Limits.rowTooLong("row " + rowNumber, longestRow);
        }
        rowSize += length;
        in.readFixed(sink.reserve((int) length), sink.size(), (int) length);
        sink.setSize(sink.size() + (int) length);
    }

    private void spell(BinaryDecoder in, Schema schema) throws IOException {
        switch (schema.getType()) {
            case NULL -> json.nothing();
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE ->
                json.value(meaning(schema), number(in, schema), nestedBytes.bytes());
            case STRING, BYTES, FIXED, ENUM -> {
                nestedBytes.setSize(0);
                copyBytes(in, schema, nestedBytes);
                json.value(meaning(schema), nestedSpan(meaning(schema)), nestedBytes.bytes());
            }
            case UNION -> spell(in, schema.getTypes().get(in.readIndex()));
            case RECORD -> {
                json.startObject();
                for (Schema.Field field : schema.getFields()) {
                    json.key(field.name());
                    spell(in, field.schema());
                }
                json.endObject();
            }
            case ARRAY -> {
                json.startArray();
                for (long left = blockCount(in); left > 0; left = left > 1 ? left - 1 : blockCount(in)) {
                    spell(in, schema.getElementType());
                }
                json.endArray();
            }
            case MAP -> {
                json.startObject();
                for (long left = blockCount(in); left > 0; left = left > 1 ? left - 1 : blockCount(in)) {
                    nestedBytes.setSize(0);
                    copyBytes(in, in.readLong(), nestedBytes);
                    json.key(Meaning.TEXT, nestedSpan(Meaning.TEXT), nestedBytes.bytes());
                    spell(in, schema.getValueType());
                }
                json.endObject();
            }
        }
    }

    /** Arrays and maps come in blocks. A negative count is followed by the block's size. */
    private static long blockCount(BinaryDecoder in) throws IOException {
        long count = in.readLong();
        if (count < 0) {
            in.readLong();
        }
        return Math.absExact(count);
    }

    private long nestedSpan(Meaning meaning) {
        return Cells.span(StoredColumn.kindOf(meaning), 0, nestedBytes.size());
    }

    private Meaning meaning(Schema schema) {
        return meanings.computeIfAbsent(schema, Meanings::meaning);
    }
}
