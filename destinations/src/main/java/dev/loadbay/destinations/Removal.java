package dev.loadbay.destinations;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deletes rows, but never those that other rows refer to: that would fail, or cascade beyond what undo can restore. */
record Removal(Database database, TableName table) {
    /** {@code condition} is on {@code t}. */
    void checkUnreferenced(String condition) {
        checkUnreferenced(condition, "", "");
    }

    private void checkUnreferenced(String condition, String parentLock, String childLock) {
        for (Constraints.Reference reference : database.catalog().referencesTo(table)) {
            long count = countReferring(reference, condition, condition, parentLock, childLock);
            if (count > 0) {
                throw new Refusal(
                        Code.REFERENCED,
                        "This would remove rows of " + table + " that " + Words.count(count, "row") + " of "
                                + reference.child() + (count == 1 ? " refers" : " refer")
                                + " to. Nothing was changed. Remove those first, or change rows in place with --mode upsert.");
            }
        }
    }

    /** Counts the rows that refer to those which meet the condition, but for the table's own that meet {@code exempt}. */
    long countReferring(
            Constraints.Reference reference, String condition, String exempt, String parentLock, String childLock) {
        // The parent is the table or one of its partitions.
        String referring = "SELECT count(*) FROM " + database.qualified(reference.child()) + " AS t WHERE ("
                + Sql.quote("t.", reference.columns()) + ") IN (SELECT "
                + Sql.quote("t.", reference.parentColumns()) + " FROM " + database.qualified(reference.parent())
                + " AS t WHERE " + condition + parentLock + ")";
        long count = database.countAll(referring + childLock);
        return count > 0 && (reference.isWithinTable() || reference.child().equals(table))
                ? count - database.sql().number(referring + " AND " + exempt + childLock)
                : count;
    }

    void delete(String condition) {
        checkUnreferenced(condition, database.forChange(), database.forShare());
        database.delete(table, condition);
    }

    /**
     * Conditions on {@code t} for the rows that an import replaces or supersedes. Refuses what cannot be superseded.
     *
     * @param locks whether the open transaction is about to remove them
     */
    static List<String> conditions(Database database, Ledger ledger, ImportPlan plan, boolean locks) {
        Table table = plan.target().table();
        if (plan.replaces()) {
            return table == null ? List.of() : List.of("TRUE");
        }
        return plan.options().all(Option.SUPERSEDE).stream()
                .map(id -> superseded(database, ledger, id, table, locks))
                .toList();
    }

    private static String superseded(
            Database database, Ledger ledger, String id, @Nullable Table table, boolean locks) {
        if (!database.catalog().allowsRecords()) {
            throw refusal(id, "Loadbay cannot write its ledger in this database");
        }
        LedgerEntry entry = ledger.find(id)
                .filter(found -> found.state() == LedgerEntry.State.LIVE)
                .orElse(null);
        if (entry == null || table == null || !entry.table().equals(table.name())) {
            throw refusal(id, "its rows are not in this table");
        }
        if (entry.rows().updated() > 0) {
            throw refusal(id, "it updated rows that were there before it. Undo it, and then import this file");
        }
        UndoData data = ledger.undoData(id);
        if (data.finder() == UndoData.Finder.NONE
                || (data.finder() == UndoData.Finder.KEYS && !ledger.keepsUndoData(id))) {
            throw refusal(id, "nothing tells its rows from the table's others");
        }
        ImportedRows rows = new ImportedRows(database, id, table.name(), data, entry.rows());
        (locks ? rows.forChange() : rows).change(table).ifPresent(change -> {
            throw refusal(id, change);
        });
        return rows.inserted();
    }

    private static Refusal refusal(String id, String reason) {
        return new Refusal(
                Code.CANNOT_UNDO, "Import " + id + " cannot be superseded: " + reason + ". Nothing was changed.");
    }
}
