package dev.loadbay.formats.typed;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A file whose schema gives each column a type. {@link TypedSource} makes a source of it. */
public interface TypedFile {
    /** A reader ends a batch when its byte strings come to about this much. */
    int BATCH_BYTES = 1 << 22;

    /** A column of the file. */
    record Field(String name, Meaning meaning) {}

    List<Field> fields();

    /** For the report's {@code read} object, starting with {@code format}. */
    Map<String, Object> details();

    /** Starts a read from the first row. */
    Cursor open() throws IOException;

    /** One read of the file. Calls come one at a time, and none after a failure. Damage is thrown as a refusal. */
    interface Cursor extends Closeable {
        /** Fills a column for each field with up to {@code most} rows, and gives their number: 0 only at the end. */
        int read(List<StoredColumn> columns, int most) throws IOException;

        /** The share of the file read so far, from 0 to 1. */
        double progress();
    }
}
