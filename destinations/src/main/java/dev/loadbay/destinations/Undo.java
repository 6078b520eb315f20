package dev.loadbay.destinations;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.SqlFailures;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Takes one import's rows back in the open transaction, once they are proved unchanged. */
final class Undo {
    private final Database database;
    private final Ledger ledger;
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
        data = ledger.undoData(entry.id());
        rows = new ImportedRows(database, entry.id(), table.name(), data, entry.rows()).forChange();
        if (!ledger.keepsUndoData(entry.id())) {
            throw refusal(entry.id(), "the time for which its undo data is kept has passed, or that data was erased");
        }
        if (data.finder() == UndoData.Finder.NONE) {
            throw refusal(
                    entry.id(),
                    "the table has neither a key nor an _import_id column by which to tell its rows from the others");
        }
        rows.hidden(UndoData.Kept.UPDATED)
                .or(() -> rows.hidden(UndoData.Kept.REMOVED))
                .ifPresent(reason -> {
                    throw refusal(entry.id(), reason);
                });
    }

    static Refusal refusal(String id, String reason) {
        return new Refusal(
                Code.CANNOT_UNDO, "Import " + id + " cannot be undone: " + reason + ". Nothing was changed.");
    }

    /** Whether the import made the table and, as far as is known, all that it holds. */
    boolean isWholeTable() {
        return data.createdTable()
                && table.rowCount() == entry.rows().inserted()
                && !ledger.hasOthers(table.name(), entry.id());
    }

    /** Drops the table, which is quicker than emptying it, if that is still so. Other writers must be locked out. */
    void dropIfWholeTable() {
        if (database.countAll("SELECT count(*) FROM " + database.qualified(table.name()))
                == entry.rows().inserted()) {
            verify();
            new Removal(database, table.name()).checkUnreferenced("TRUE");
            database.dropTable(table.name());
            ledger.markUndone(entry.id());
        }
    }

    private void verify() {
        rows.change(table).ifPresent(change -> {
            throw refusal(entry.id(), change);
        });
    }

    /** Gives the number of rows that it put back. */
    long takeRowsBack() {
        verify();
        database.beforeChanging(table);

        if (entry.rows().updated() > 0) {
            database.catalog().referencesTo(table.name()).forEach(this::checkUnnamed);
            restore(this::restoreUpdated);
            // A time of last change may move on: the row has just been changed.
            checkRestored(
                    UndoData.Kept.UPDATED,
                    column -> !(column.type() instanceof DataType.Timestamp),
                    rows.keysIn(UndoData.Kept.UPDATED),
                    () -> {});
        }
        new Removal(database, table.name()).delete(rows.inserted());
        if (data.removedRows()) {
            checkRestored(UndoData.Kept.REMOVED, _ -> true, "TRUE", () -> restore(this::restoreRemoved));
        }
        ledger.markUndone(entry.id());
        return restored;
    }

    private void restore(Runnable statements) {
        try {
            database.restoring(table, statements);
        } catch (Refusal refusal) {
            throw refusal.getCause() instanceof SQLException failure && SqlFailures.isViolation(failure)
                    ? refusal(
                            entry.id(),
                            "rows that it would put back no longer fit the table's keys and rules, because of changes since ("
                                    + SqlFailures.message(failure) + ")")
                    : refusal;
        }
    }

    /** Refuses to put back a value whose successor other rows have come to refer to: that would fail, or change them. */
    private void checkUnnamed(Constraints.Reference reference) {
        String differs = reference.parentColumns().stream()
                .filter(data.updatedColumns()::contains)
                .map(column -> "(" + same(column) + ") IS NOT TRUE")
                .collect(joining(" OR "));
        String changing = " FROM " + database.qualified(table.name()) + " AS t JOIN "
                + database.qualified(rows.kept(UndoData.Kept.UPDATED)) + " AS s ON " + sameKey() + " WHERE " + differs;
        if (differs.isEmpty() || database.sql().number("SELECT count(*)" + changing) == 0) {
            return;
        }
        String key = Sql.quote("t.", data.key());
        long count = new Removal(database, table.name())
                .countReferring(
                        reference,
                        "(" + key + ") IN (SELECT " + key + changing + ")",
                        "(" + rows.inserted() + " OR " + rows.keysIn(UndoData.Kept.UPDATED) + ")",
                        database.forChange(),
                        database.forShare());
        if (count > 0) {
            throw new Refusal(
                    Code.REFERENCED,
                    "This would change values of " + table.name() + " that " + Words.count(count, "row") + " of "
                            + reference.child() + (count == 1 ? " refers" : " refer")
                            + " to. Nothing was changed. Change or remove those first.");
        }
    }

    /** The condition that a row {@code t} and a kept row {@code s} have the same key. */
    private String sameKey() {
        return data.key().stream().map(Undo::same).collect(joining(" AND "));
    }

    private static String same(String column) {
        return "t." + Sql.quote(column) + " = s." + Sql.quote(column);
    }

    /** Refuses if a trigger has made the rows that meet the condition, or that {@code restoring} adds, other than they were. */
    private void checkRestored(
            UndoData.Kept kind, Predicate<TableColumn> compared, String condition, Runnable restoring) {
        if (!table.constraints().hasTriggers()) {
            restoring.run();
            return;
        }
        TableName kept = rows.kept(kind);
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
        if (!values.isEmpty()) {
            long count = database.update(table.name(), rows.kept(UndoData.Kept.UPDATED), values, sameKey());
            if (count != entry.rows().updated()) {
                throw refusal(entry.id(), "its key no longer finds exactly the rows that it updated");
            }
        }
        restored += entry.rows().updated();
    }

    private void restoreRemoved() {
        TableName removed = rows.kept(UndoData.Kept.REMOVED);
        List<String> columns =
                restorable(removed).stream().map(TableColumn::name).toList();
        restored += database.sql()
                .execute(database.insertInto(table.name(), columns) + "SELECT " + Sql.quote("", columns) + " FROM "
                        + database.qualified(removed));
    }
}
