package dev.loadbay.formats.typed;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a batch's column of one field's stored values. Each worker has its own, and it owns what it returns. */
final class FieldReader {
    private static final long[] NARROW = {};

    private final Meaning meaning;
    private final DataType type;
    private final JsonRules rules;
    private final ByteSink spelled = new ByteSink();
    private Values converted = Values.EMPTY;

    /** {@code type} is the meaning's own, or the one that a value has widened it to. */
    FieldReader(Meaning meaning, DataType type, JsonRules rules) {
        this.meaning = meaning;
        this.type = type;
        this.rules = rules;
    }

    /** The column, or null if its type cannot hold one of the values. */
    @Nullable
    Column read(StoredColumn stored, int count) {
        if (meaning instanceof Meaning.Converted conversion && type != DataType.TEXT) {
            return convert(conversion, stored, count);
        }
        if (meaning instanceof Meaning.Spelled spelling) {
            return spell(spelling, stored, count);
        }
        if (!type.isBytes()) {
            return new Values(stored.words(), NARROW, stored.nulls());
        }
        Cells cells = new Cells(stored.bytes(), stored.words());
        if (!type.equals(meaning.type())) {
            relabel(cells.spans(), count);
            return cells;
        }
        return meaning instanceof Meaning.Claimed && !isAsClaimed(cells, count) ? null : cells;
    }

    /** The type that holds all of these values, for which {@link #read} gave null. */
    DataType wider(StoredColumn stored, int count) {
        boolean isText = meaning instanceof Meaning.Spelled || Texts.areUtf8(stored.bytes(), stored.words(), count);
        return isText ? DataType.TEXT : DataType.BINARY;
    }

    private @Nullable Column convert(Meaning.Converted conversion, StoredColumn stored, int count) {
        converted = converted.reusedFor(type, count);
        long[] words = stored.words();
        byte[] bytes = stored.bytes();
        for (int row = 0; row < count; row++) {
            if (stored.isNull(row)) {
                converted.setNull(row);
            } else if (!conversion.put(words[row], bytes, converted, row)) {
                return null;
            }
        }
        return converted;
    }

    private Column spell(Meaning.Spelled spelling, StoredColumn stored, int count) {
        CellKind kind = meaning.type().isNumber() ? CellKind.NUMBER : CellKind.TEXT;
        long[] words = stored.words();
        spelled.setSize(0);
        for (int row = 0; row < count; row++) {
            if (!stored.isNull(row)) {
                int start = spelled.size();
                spelled.write(spelling.text(words[row], stored.bytes()));
                words[row] = Cells.span(kind, start, spelled.size() - start);
            }
        }
        return new Cells(spelled.bytes(), words);
    }

    private void relabel(long[] spans, int count) {
        CellKind kind = type == DataType.BINARY ? CellKind.BINARY : CellKind.STRING;
        for (int row = 0; row < count; row++) {
            if (spans[row] != Cells.NULL) {
                spans[row] = Cells.span(kind, Cells.start(spans[row]), Cells.length(spans[row]));
            }
        }
    }

    private boolean isAsClaimed(Cells cells, int count) {
        return Texts.areUtf8(cells.bytes(), cells.spans(), count)
                && (type != DataType.JSON
                        || IntStream.range(0, count)
                                .allMatch(row -> cells.isNull(row) || rules.isJson(cells.text(row))));
    }
}
