package dev.loadbay.destinations;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.table.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Puts together what the catalog, the ledger and the rows themselves say of a table. */
record Tables(Database database, Ledger ledger) {
    long rowCount(TableName name) {
        try {
            return database.reading(() -> database.sql().number("SELECT count(*) FROM " + database.qualified(name)));
        } catch (Refusal refusal) {
            if (refusal.code() != Code.PERMISSION) {
                throw refusal;
            }
            return Table.UNCOUNTED;
        }
    }

    Optional<Table> describe(TableName name) {
        List<TableColumn> columns = database.catalog().columns(name);
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        TableMemory memory = ledger.memory(name);
        if (memory.provenance()
                && !columns.stream().map(TableColumn::name).toList().containsAll(Provenance.COLUMNS)) {
            // Someone has put another table in the place of Loadbay's.
            memory = TableMemory.NONE;
        }
        long rowCount = rowCount(name);
        Set<String> onlyNulls = memory.created() && rowCount != Table.UNCOUNTED
                ? database.reading(() -> onlyNulls(name, columns))
                : Set.of();
        return Optional.of(new Table(name, columns, database.catalog().constraints(name), rowCount, onlyNulls, memory));
    }

    /** Looks at one row first, which clears nearly every column without a scan. */
    private Set<String> onlyNulls(TableName name, List<TableColumn> columns) {
        List<String> empty = columns.stream().map(TableColumn::name).toList();
        // A star would leave out MySQL's invisible columns.
        String first = "(SELECT " + Sql.quote("", empty) + " FROM " + database.qualified(name) + " LIMIT 1) AS t";
        for (String rows : List.of(first, database.qualified(name))) {
            List<String> suspects = empty;
            String counts = suspects.stream()
                    .map(column -> "count(" + Sql.quote(column) + ")")
                    .collect(joining(", "));
            empty = suspects.isEmpty()
                    ? suspects
                    : database.sql()
                            .first("SELECT " + counts + " FROM " + rows, row -> withCountZero(suspects, row))
                            .orElseThrow();
        }
        return Set.copyOf(empty);
    }

    private static List<String> withCountZero(List<String> columns, ResultSet counts) throws SQLException {
        List<String> empty = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            if (counts.getLong(i + 1) == 0) {
                empty.add(columns.get(i));
            }
        }
        return empty;
    }

    /** Whether someone has deleted all of an import's rows, as far as that can be known. */
    boolean isGone(LedgerEntry entry, Table table) {
        UndoData data = ledger.undoData(entry.id());
        ImportedRows rows = new ImportedRows(database, entry.id(), table.name(), data, entry.rows());
        boolean findable = switch (data.finder()) {
            // An update gives a row the id of its own import.
            case IMPORT_ID ->
                table.memory().provenance()
                        && ledger.others(table.name(), entry.id()).stream()
                                .allMatch(other -> other.updatedColumns().isEmpty());
            case KEYS ->
                ledger.keepsUndoData(entry.id())
                        && rows.hidden(UndoData.Kept.KEYS).isEmpty()
                        && data.key().stream()
                                .allMatch(column -> table.column(column).isPresent());
            case WHOLE_TABLE, NONE -> false;
        };
        if (findable && table.rowCount() != Table.UNCOUNTED) {
            return entry.rows().inserted() > 0 && rows.count("") == 0;
        }
        return data.finder() == UndoData.Finder.IMPORT_ID && !table.memory().provenance();
    }
}
