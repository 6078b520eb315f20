package dev.loadbay.destinations;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.Stamp;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.TableRules;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.table.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A SQL database as a destination. Loading, the ledger and undo are written here once, over a {@link Database}. */
public final class SqlDestination implements Destination {
    private final Database database;
    private final Sql sql;
    private final Ledger ledger;

    public SqlDestination(Database database) {
        this.database = database;
        sql = database.sql();
        ledger = new Ledger(database);
    }

    @Override
    public TableName resolve(TableName name) {
        if (name.schema().equalsIgnoreCase(Database.OWN_SCHEMA)) {
            throw new Refusal(
                    Code.USAGE, "The schema " + Database.OWN_SCHEMA + " holds Loadbay's own records. Name another.");
        }
        return database.resolve(name);
    }

    @Override
    public Map<TableName, Long> tables() {
        Map<TableName, Long> tables = new LinkedHashMap<>();
        database.tables().stream()
                .filter(name -> !name.schema().equals(Database.OWN_SCHEMA))
                .forEach(name -> tables.put(name, rowCount(name)));
        return tables;
    }

    private long rowCount(TableName name) {
        return sql.number("SELECT count(*) FROM " + database.qualified(name));
    }

    @Override
    public Optional<Table> describe(TableName name) {
        if (!database.tables().contains(name)) {
            return Optional.empty();
        }
        List<TableColumn> columns = database.columns(name);
        TableMemory memory = ledger.memory(name);
        if (memory.provenance()
                && !columns.stream().map(TableColumn::name).toList().containsAll(Provenance.COLUMNS)) {
            // Someone has put another table in the place of Loadbay's.
            memory = TableMemory.NONE;
        }
        return Optional.of(new Table(
                name,
                columns,
                database.key(name),
                rowCount(name),
                memory.created() ? onlyNulls(name, columns) : Set.of(),
                memory));
    }

    /** Looks at one row first, which clears nearly every column without a scan. */
    private Set<String> onlyNulls(TableName name, List<TableColumn> columns) {
        List<String> empty = columns.stream().map(TableColumn::name).toList();
        for (String rows :
                List.of("(SELECT * FROM " + database.qualified(name) + " LIMIT 1) AS t", database.qualified(name))) {
            List<String> suspects = empty;
            String counts = suspects.stream()
                    .map(column -> "count(" + Sql.quote(column) + ")")
                    .collect(joining(", "));
            empty = suspects.isEmpty()
                    ? suspects
                    : sql.first("SELECT " + counts + " FROM " + rows, row -> withCountZero(suspects, row))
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

    @Override
    public List<LedgerEntry> liveImports(TableName name, long fileSize) {
        return ledger.live(name, fileSize);
    }

    @Override
    public Optional<LedgerEntry> findImport(String id) {
        return ledger.find(id);
    }

    @Override
    public Load load(ImportPlan plan, Stamp stamp) {
        return new SqlLoad(database, ledger, plan, stamp);
    }

    @Override
    public Optional<String> undoObstacle(ImportPlan plan) {
        boolean findable = UndoData.Finder.of(plan) != UndoData.Finder.NONE;
        return findable
                ? Optional.empty()
                : Optional.of(
                        "the table has other rows, and neither an _import_id column nor a key that the file fills");
    }

    @Override
    public Undone undo(String id) {
        return sql.inTransaction("BEGIN", () -> {
            LedgerEntry entry = ledger.find(id).orElseThrow(() -> Undo.refusal(id, "the database has no record of it"));
            Table table = switch (entry.state()) {
                case LIVE -> describe(entry.table()).orElseThrow(() -> Undo.refusal(id, "its table has been dropped"));
                case DROPPED -> throw Undo.refusal(id, "its table has been dropped");
                case UNDONE -> throw Undo.refusal(id, "it has been undone already");
                case REPLACED ->
                    throw Undo.refusal(
                            id, "import " + ledger.replacedBy(id) + " has replaced its rows. Undo that one first");
            };
            TableRules.checkMayRemoveRows(table, "undo");
            Undone undone = new Undo(database, ledger, entry, table).run();
            ledger.purge();
            return undone;
        });
    }

    @Override
    public void drop(TableName name) {
        sql.inTransaction("BEGIN", () -> {
            ledger.forget(name);
            ledger.purge();
            return sql.execute("DROP TABLE " + database.qualified(name));
        });
    }

    @Override
    public Source read(Table table) {
        return database.select(table.name(), List.of(), "TRUE", table.rowCount());
    }

    @Override
    public Source query(String query) {
        return database.query(query);
    }

    @Override
    public void close() {
        database.close();
    }
}
