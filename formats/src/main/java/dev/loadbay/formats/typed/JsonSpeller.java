package dev.loadbay.formats.typed;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.read.Limits;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import java.io.IOException;
import tools.jackson.core.JsonGenerator;

/** Spells nested values as JSON cells, with plain values as NDJSON output has them. For one thread. */
public final class JsonSpeller {
    private final JsonRules rules;
    private final ByteSink cell = new ByteSink();
    private final JsonGenerator json;
    private final ByteSink plain = new ByteSink();
    private final ValueWriter writer = new ValueWriter(plain, 'T');
    private final Values narrow = Values.EMPTY.reusedFor(DataType.INTEGER, 1);
    private final Values wide = Values.EMPTY.reusedFor(new DataType.Decimal(DataType.Decimal.MAX_PRECISION, 0), 1);
    private long rowNumber;

    public JsonSpeller(JsonRules rules) throws IOException {
        this.rules = rules;
        json = rules.generator(cell);
    }

    /** Names the row that the next cells belong to, for refusals. */
    public void startRow(long number) {
        rowNumber = number;
    }

    /** Moves the value that has just been spelled into a column, and gives its size. */
    public int endCell(StoredColumn column, int row) throws IOException {
        json.flush();
        int start = column.sink().size();
        cell.writeTo(column.sink());
        cell.setSize(0);
        column.words()[row] = column.writtenSince(start);
        return column.sink().size() - start;
    }

    public void startObject() throws IOException {
        json.writeStartObject();
        checkLimits();
    }

    public void endObject() throws IOException {
        json.writeEndObject();
    }

    public void startArray() throws IOException {
        json.writeStartArray();
        checkLimits();
    }

    public void endArray() throws IOException {
        json.writeEndArray();
    }

    public void key(String name) throws IOException {
        json.writeName(name);
    }

    /** The key of a map, which may be of any plain type. */
    public void key(Meaning meaning, long word, byte[] bytes) throws IOException {
        json.writeName(text(meaning, word, bytes));
    }

    public void nothing() throws IOException {
        json.writeNull();
        checkLimits();
    }

    public void value(Meaning meaning, long word, byte[] bytes) throws IOException {
        String text = text(meaning, word, bytes);
        DataType type = meaning.type();
        // JSON has no NaN or Infinity, so they are strings.
        boolean bare = type == DataType.BOOLEAN
                || (type.isNumber() && Character.isDigit(text.charAt(text.length() - 1)))
                || (type == DataType.JSON && rules.isJson(text));
        value(text, bare);
    }

    /** A string or, if {@code bare}, text that is JSON already. */
    public void value(String text, boolean bare) throws IOException {
        if (bare) {
            json.writeRawValue(text);
        } else {
            json.writeString(text);
        }
        checkLimits();
    }

    private String text(Meaning meaning, long word, byte[] bytes) {
        DataType type = meaning.type();
        Values value = type instanceof DataType.Decimal decimal && decimal.isWide() ? wide : narrow;
        value.values()[0] = word;
        if (meaning instanceof Meaning.Spelled spelled) {
            if (type.isBytes() || !((Meaning.Converted) spelled).put(word, bytes, value, 0)) {
                return spelled.text(word, bytes);
            }
        } else if (type.isBytes()) {
            if (type != DataType.BINARY && !Texts.isUtf8(bytes, word)) {
                throw new Refusal(
                        Code.ENCODING,
                        "A nested value at row " + rowNumber + " has text that is not UTF-8, which JSON cannot hold."
                                + " Export the file again, with that field as bytes.");
            }
            return Cells.text(bytes, word);
        }
        plain.setSize(0);
        writer.write(type, value, 0);
        return plain.toString();
    }

    /** A few bytes can claim a list of billions, so the limits are held while a value is spelled. */
    private void checkLimits() {
        rules.checkDepth(json.streamWriteContext().getNestingDepth());
        if (cell.size() > rules.longestRow()) {
            throw Limits.rowTooLong("row " + rowNumber, rules.longestRow());
        }
    }
}
