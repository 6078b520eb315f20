package dev.loadbay.destinations;

import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableName;
import java.util.List;
import java.util.Map;

/**
 * What the ledger keeps in order to undo an import. Its JSON form must stay readable.
 *
 * @param types by loaded column, in file order, the database's name for the type that it was loaded as
 * @param checksum of the loaded columns, as those types
 * @param key the columns by which {@link Finder#KEYS} finds the rows
 * @param formerTypes by column, the type that the import changed
 */
record UndoData(
        Finder finder,
        Map<String, String> types,
        long checksum,
        List<String> key,
        boolean createdTable,
        boolean replacedRows,
        List<String> addedColumns,
        Map<String, String> formerTypes) {

    /** How an import's rows are found again. */
    enum Finder {
        IMPORT_ID,
        /** They are all that the table held afterwards, and must still be. */
        WHOLE_TABLE,
        /** Their keys are kept in a table. */
        KEYS,
        NONE;

        static Finder of(ImportPlan plan) {
            Table table = plan.target().table();
            if (plan.memory().provenance()) {
                return IMPORT_ID;
            }
            boolean keyed = table != null
                    && !table.key().isEmpty()
                    && plan.columns().stream().map(ColumnPlan::name).toList().containsAll(table.key());
            return keyed ? KEYS : table == null || table.rowCount() == 0 || plan.replaces() ? WHOLE_TABLE : NONE;
        }
    }

    /** Holds the rows that a replace removed. */
    static TableName formerRows(String importId) {
        return new TableName(Database.OWN_SCHEMA, "replaced_by_" + importId);
    }

    static TableName keys(String importId) {
        return new TableName(Database.OWN_SCHEMA, "keys_of_" + importId);
    }
}
