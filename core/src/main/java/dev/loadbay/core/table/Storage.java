package dev.loadbay.core.table;

import dev.loadbay.core.type.DataType;
import java.util.List;

/**
 * What a kind of database makes of a new column.
 *
 * @param nameLimit the longest name, in bytes
 * @param reservedNames the names that no column may have
 */
public record Storage(int nameLimit, int mostColumns, List<String> reservedNames, Columns columns) {
    /** A file takes anything. */
    public static final Storage FILE = new Storage(
            Integer.MAX_VALUE,
            Integer.MAX_VALUE,
            List.of(),
            (name, type, _) -> TableColumn.plain(name, type, type.toString()));

    public interface Columns {
        /** {@code keyWidth} is the number of columns in the key that this one is part of, or 0. */
        TableColumn create(String name, DataType type, int keyWidth);
    }
}
