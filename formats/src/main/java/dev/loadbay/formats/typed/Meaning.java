package dev.loadbay.formats.typed;

import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;

/**
 * What the stored values of a typed file's field stand for. A stored value is one long, its <em>word</em>: a whole
 * number, the bits of a double, or the span of a byte string in an array that comes with it.
 */
public interface Meaning {
    Meaning BOOLEAN = new AsStored(DataType.BOOLEAN);
    Meaning INTEGER = new AsStored(DataType.INTEGER);
    Meaning DOUBLE = new AsStored(DataType.DOUBLE);
    Meaning DATE = new AsStored(DataType.DATE);
    Meaning BINARY = new AsStored(DataType.BINARY);

    /** A nested value that its reader has spelled with a {@link JsonSpeller}. */
    Meaning NESTED = new AsStored(DataType.JSON);

    Meaning TEXT = new Claimed(DataType.TEXT);
    Meaning JSON = new Claimed(DataType.JSON);

    /** The column's type, as long as every value fits it. */
    DataType type();

    /** The word is the value as a batch holds it. */
    record AsStored(DataType type) implements Meaning {}

    /** Bytes that the file calls text or JSON, which has to be checked. */
    record Claimed(DataType type) implements Meaning {}

    /** A value that Loadbay has no type for, and keeps as text. */
    interface Spelled extends Meaning {
        /** Loses nothing of the value. */
        String text(long word, byte[] bytes);
    }

    /** A value of a fixed-size type that is stored another way, and is kept as text where that type cannot hold it. */
    interface Converted extends Spelled {
        /** Returns false if the type cannot hold the value whole. */
        boolean put(long word, byte[] bytes, Values column, int row);
    }
}
