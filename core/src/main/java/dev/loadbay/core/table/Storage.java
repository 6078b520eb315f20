package dev.loadbay.core.table;

import dev.loadbay.core.batch.Column;
import dev.loadbay.core.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a kind of database makes of a new column.
 *
 * @param nameLimit the longest name, in bytes
 * @param reservedNames the names that no column may have
 * @param enforcesKeys false if a declared key is only a promise. Then any columns can be the key, and any key may repeat
 * @param rowLimit null if a row may have any size
 */
public record Storage(
        int nameLimit,
        int mostColumns,
        List<String> reservedNames,
        Columns columns,
        boolean enforcesKeys,
        @Nullable RowLimit rowLimit) {

    /** A file takes anything. */
    public static final Storage FILE = new Storage(
            Integer.MAX_VALUE,
            Integer.MAX_VALUE,
            List.of(),
            (name, type, _) -> TableColumn.plain(name, type, type.toString()));

    public Storage(int nameLimit, int mostColumns, List<String> reservedNames, Columns columns) {
        this(nameLimit, mostColumns, reservedNames, columns, true, null);
    }

    /** The size past which a whole row cannot be sent. For any thread. */
    public interface RowLimit {
        boolean isPassedBy(List<DataType> types, List<Column> columns, int row);

        /** Finishes a sentence that starts with "The row". */
        String cause();

        String remedy();
    }

    public interface Columns {
        /** {@code keyWidth} is the number of columns in the key that this one is part of, or 0. */
        TableColumn create(String name, DataType type, int keyWidth);
    }
}
