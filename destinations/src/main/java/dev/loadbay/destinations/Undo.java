package dev.loadbay.destinations;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Takes one import back. Its rows go in one transaction, once they are proved unchanged; its columns follow. */
final class Undo {
    private final Database database;
    private final Ledger ledger;
    private final Definitions definitions;
    private final LedgerEntry entry;
    private final Table table;
    private final UndoData data;
    private final ImportedRows rows;
    private long restored;

    Undo(Database database, Ledger ledger, LedgerEntry entry, Table table) {
        this.database = database;
        this.ledger = ledger;
        this.entry = entry;
        this.table = table;
        definitions = new Definitions(database, ledger);
        data = ledger.undoData(entry.id());
        rows = new ImportedRows(database, entry.id(), table.name(), data, entry.rows());
        if (!ledger.keepsUndoData(entry.id())) {
            throw refusal(entry.id(), "the time for which its undo data is kept has passed, or that data was erased");
        }
        if (data.finder() == UndoData.Finder.NONE) {
            throw refusal(
                    entry.id(),
                    "the table has neither a key nor an _import_id column by which to tell its rows from the others");
        }
    }

    static Refusal refusal(String id, String reason) {
        return new Refusal(
                Code.CANNOT_UNDO, "Import " + id + " cannot be undone: " + reason + ". Nothing was changed.");
    }

    Destination.Undone run() {
        boolean isAll = data.createdTable()
                && table.rowCount() == entry.rows().inserted()
                && !ledger.hasOthers(table.name(), entry.id());
        if (!(isAll && definitions.attempt(this::dropTable))) {
            definitions.inTransaction(this::takeRowsBack);
        }
        definitions.tidy(table.name());
        List<String> left = database.catalog().columns(table.name()).stream()
                .map(TableColumn::name)
                .toList();
        List<String> dropped = data.addedColumns().stream()
                .filter(column -> !left.contains(column))
                .toList();
        return new Destination.Undone(entry.rows().inserted(), restored, left.isEmpty(), dropped);
    }

    private void verify() {
        rows.change(table).ifPresent(change -> {
            throw refusal(entry.id(), change);
        });
    }

    private void dropTable() {
        verify();
        new Removal(database, table.name()).checkUnreferenced("TRUE");
        database.sql().execute("DROP TABLE " + database.qualified(table.name()));
        ledger.markUndone(entry.id());
    }

    private void takeRowsBack() {
        verify();
        if (entry.rows().updated() > 0) {
            database.restoring(table, this::restoreUpdated);
            // A time of last change may move on: the row has just been changed.
            checkRestored(
                    UndoData.Kept.UPDATED,
                    column -> !(column.type() instanceof DataType.Timestamp),
                    rows.keysIn(UndoData.Kept.UPDATED),
                    () -> {});
        }
        new Removal(database, table.name()).delete(rows.inserted());
        if (data.removedRows()) {
            checkRestored(
                    UndoData.Kept.REMOVED, _ -> true, "TRUE", () -> database.restoring(table, this::restoreRemoved));
        }
        ledger.markUndone(entry.id());
    }

    /** Refuses if a trigger has made the rows that meet the condition, or that {@code restoring} adds, other than they were. */
    private void checkRestored(
            UndoData.Kept kind, Predicate<TableColumn> compared, String condition, Runnable restoring) {
        if (!table.constraints().hasTriggers()) {
            restoring.run();
            return;
        }
        TableName kept = kind.of(entry.id(), database.catalog());
        List<TableColumn> columns = restorable(kept).stream().filter(compared).toList();
        long others =
                kind == UndoData.Kept.REMOVED ? ImportedRows.checksumOf(database, table.name(), columns, condition) : 0;
        restoring.run();
        if (ImportedRows.checksumOf(database, table.name(), columns, condition) - others
                != ImportedRows.checksumOf(database, kept, columns, "TRUE")) {
            throw refusal(
                    entry.id(),
                    "a trigger would change the rows as they are put back. They are kept in " + kept
                            + "; switch the trigger off and try again");
        }
    }

    private List<TableColumn> restorable(TableName kept) {
        return database.catalog().columns(kept).stream()
                .map(column -> table.column(column.name()).orElse(column))
                .filter(column -> column.filling() != TableColumn.Filling.GENERATED)
                .toList();
    }

    private void restoreUpdated() {
        Map<String, String> values = new LinkedHashMap<>();
        data.updatedColumns().forEach(column -> values.put(column, "s." + Sql.quote(column)));
        String matching = data.key().stream()
                .map(column -> "t." + Sql.quote(column) + " = s." + Sql.quote(column))
                .collect(joining(" AND "));
        if (!values.isEmpty()) {
            long count = database.update(
                    table.name(), UndoData.Kept.UPDATED.of(entry.id(), database.catalog()), values, matching);
            if (count != entry.rows().updated()) {
                throw refusal(entry.id(), "its key no longer finds exactly the rows that it updated");
            }
        }
        restored += entry.rows().updated();
    }

    private void restoreRemoved() {
        TableName removed = UndoData.Kept.REMOVED.of(entry.id(), database.catalog());
        List<String> columns =
                restorable(removed).stream().map(TableColumn::name).toList();
        restored += database.sql()
                .execute(database.insertInto(table.name(), columns) + "SELECT " + Sql.quote("", columns) + " FROM "
                        + database.qualified(removed));
    }
}
