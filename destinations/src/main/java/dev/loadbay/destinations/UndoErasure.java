package dev.loadbay.destinations;

import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.table.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds and drops the undo data that may hold the values of some of a table's imports. */
record UndoErasure(Database database, Ledger ledger, TableName table) {
    /** An import's values may be in the old rows of every later one, up to the one that replaced it. */
    List<String> holders(Predicate<String> chosen) {
        Set<TableName> stored = Set.copyOf(database.catalog().ownTables(table));
        Set<String> awaitedReplacers = new HashSet<>();
        boolean anyIsLive = false;
        List<String> holders = new ArrayList<>();
        for (LedgerEntry entry : ledger.entries(table)) {
            String id = entry.id();
            Predicate<UndoData.Kept> keeps = kind -> stored.contains(kind.of(id, table, database.catalog()));
            boolean keepsOldRows = keeps.test(UndoData.Kept.UPDATED) || keeps.test(UndoData.Kept.REMOVED);
            if (chosen.test(id)
                    ? keepsOldRows || keeps.test(UndoData.Kept.KEYS)
                    : keepsOldRows && (anyIsLive || !awaitedReplacers.isEmpty())) {
                holders.add(id);
            }
            awaitedReplacers.remove(id);
            anyIsLive |= chosen.test(id) && entry.state() == LedgerEntry.State.LIVE;
            if (chosen.test(id) && entry.state() == LedgerEntry.State.REPLACED) {
                awaitedReplacers.add(ledger.replacedBy(id));
            }
        }
        return holders;
    }

    /** The ledger goes first, so that no undo relies on data that is half dropped. */
    void erase(Predicate<String> chosen) {
        List<String> holders = holders(chosen);
        if (database.catalog().columns(table).isEmpty()
                && ledger.exists()
                && ledger.entries(table).stream().map(LedgerEntry::id).allMatch(chosen)) {
            // Another program has dropped the table.
            new Definitions(database, ledger).inTransaction(() -> ledger.forget(table));
        }
        Set<String> untidy = Set.copyOf(ledger.untidy(table));
        List<String> ended = ledger.entries(table).stream()
                .filter(entry ->
                        entry.state() == LedgerEntry.State.UNDONE || entry.state() == LedgerEntry.State.DROPPED)
                .map(LedgerEntry::id)
                .filter(id -> chosen.test(id) && !untidy.contains(id))
                .toList();
        Definitions definitions = new Definitions(database, ledger);
        definitions.inTransaction(() -> {
            ledger.endUndo(holders);
            ledger.blank(table, ended);
        });
        holders.forEach(id -> definitions.inTransaction(() -> definitions.dropKept(id, table)));
    }
}
