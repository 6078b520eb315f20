package dev.loadbay.destinations;

import dev.loadbay.core.Words;
import dev.loadbay.core.table.TableName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger keeps in order to undo an import. Its JSON form must stay readable.
 *
 * @param types by column that the checksum covers, in its order, the {@link StoredTypes} name of its type then
 * @param checksum of the import's rows; null if it was cut off between two commits
 * @param key the columns by which updated rows are found, and inserted ones under {@link Finder#KEYS}
 * @param updatedColumns the columns that an update may have changed
 * @param removedRows whether it replaced or superseded rows
 * @param formerTypes by column, the type that the import changed
 */
record UndoData(
        Finder finder,
        Map<String, String> types,
        @Nullable Long checksum,
        List<String> key,
        List<String> updatedColumns,
        boolean createdTable,
        boolean removedRows,
        List<String> addedColumns,
        Map<String, String> formerTypes) {
    static final UndoData NONE =
            new UndoData(Finder.NONE, Map.of(), null, List.of(), List.of(), false, false, List.of(), Map.of());

    /** How an import's rows are found again. */
    enum Finder {
        IMPORT_ID,
        /** They are all that the table held afterwards, and must still be. */
        WHOLE_TABLE,
        /** Their keys are kept in a table. */
        KEYS,
        NONE
    }

    /** The tables in which an import keeps rows for its undo. */
    enum Kept {
        /** The keys of the rows that it inserted. */
        KEYS,
        /** The rows that it updated, as they were. */
        UPDATED,
        /** The rows that it replaced or superseded. */
        REMOVED;

        TableName of(String importId, TableName table, Catalog catalog) {
            return catalog.ownFor(table, Words.of(this) + "_" + importId);
        }
    }

    UndoData with(Finder how, @Nullable Long sum) {
        return new UndoData(how, types, sum, key, updatedColumns, createdTable, removedRows, addedColumns, formerTypes);
    }
}
