package dev.loadbay.formats.typed;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One batch of a field's stored values, which a format's reader fills. See {@link Meaning} for what a word is. */
public final class StoredColumn {
    private final long[] words;
    private final long[] nulls;
    private final ByteSink copies = new ByteSink();
    private final CellKind kind;
    private byte @Nullable [] borrowed;

    StoredColumn(Meaning meaning, int capacity) {
        words = new long[capacity];
        nulls = new long[capacity / Long.SIZE + 1];
        kind = kindOf(meaning);
    }

    /** The kind that the spans of such a field must have, so that a batch can take them as they are. */
    public static CellKind kindOf(Meaning meaning) {
        DataType type = meaning.type();
        return type == DataType.JSON ? CellKind.JSON : type == DataType.BINARY ? CellKind.BINARY : CellKind.STRING;
    }

    void clear() {
        Arrays.fill(nulls, 0);
        copies.setSize(0);
        borrowed = null;
    }

    /** A word for each row that a batch can have. */
    public long[] words() {
        return words;
    }

    public void setNull(int row) {
        words[row] = Cells.NULL;
        nulls[row >>> 6] |= 1L << row;
    }

    boolean isNull(int row) {
        return (nulls[row >>> 6] & 1L << row) != 0;
    }

    long[] nulls() {
        return nulls;
    }

    /** Lets the spans point into an array that nobody changes any more, and that ends with {@link Cells#SLACK}. */
    public void borrow(byte[] bytes) {
        borrowed = bytes;
    }

    /** Where byte strings are written, unless they are borrowed. */
    public ByteSink sink() {
        return copies;
    }

    /** The span of what has been written since the sink's size was {@code start}. */
    public long writtenSince(int start) {
        return Cells.span(kind, start, copies.size() - start);
    }

    byte[] bytes() {
        return borrowed == null ? copies.bytes() : borrowed;
    }
}
