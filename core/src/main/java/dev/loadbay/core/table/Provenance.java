package dev.loadbay.core.table;

import dev.loadbay.core.type.DataType;
import java.util.List;
import java.util.Locale;

/** The columns that say which import wrote a row. */
public final class Provenance {
    public static final String SOURCE_FILE = "_source_file";
    public static final String LOADED_AT = "_loaded_at";
    public static final String IMPORT_ID = "_import_id";
    public static final List<String> COLUMNS = List.of(SOURCE_FILE, LOADED_AT, IMPORT_ID);

    private Provenance() {}

    public static boolean isColumn(String name) {
        return COLUMNS.contains(name.toLowerCase(Locale.ROOT));
    }

    public static DataType typeOf(String column) {
        // A UUID rather than text, because a database stores a fixed-size constant several times as fast.
        return column.equals(LOADED_AT)
                ? DataType.TIMESTAMPTZ
                : column.equals(IMPORT_ID) ? DataType.UUID : DataType.TEXT;
    }
}
