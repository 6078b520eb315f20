package dev.loadbay.destinations;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.load.Stamp;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The destination's own record of imports, written in the same transaction as their rows. It is the truth about what
 * was committed, and holds each table's memory: that of its latest import which has not been undone.
 *
 * <p>An entry is <em>untidy</em> while changes that its import made to the table's definition are still to be taken
 * back: after an undo, and from the start where the database cannot roll those back. Then its state is PENDING.
 */
final class Ledger {
    private static final int FORMAT = 1;
    private static final String OF_TABLE = " WHERE schema_name = ? AND table_name = ?";
    private static final String OTHERS = OF_TABLE + " AND state IN ('LIVE', 'REPLACED') AND id <> ?";
    private static final int IDS_IN_A_STATEMENT = 5000;
    private static final String COMMITTED = " AND state <> 'PENDING'";

    private final Database database;
    private final Sql sql;
    private boolean seen;

    Ledger(Database database) {
        this.database = database;
        sql = database.sql();
    }

    TableName name() {
        return database.catalog().own("imports");
    }

    private String table() {
        return database.qualified(name());
    }

    boolean exists() {
        seen = seen
                || (database.catalog().showsRecords()
                        && !database.catalog().columns(name()).isEmpty());
        return seen;
    }

    void create() {
        String text = database.storage().columns().create("", DataType.TEXT, 0).sqlType();
        database.createSchema(name().schema());
        sql.execute("CREATE TABLE IF NOT EXISTS " + table()
                + (" (id VARCHAR(36) NOT NULL PRIMARY KEY, schema_name TEXT, table_name TEXT, state TEXT, part TEXT, size BIGINT,"
                                + " sha256 TEXT, loaded_at TEXT, rows_read BIGINT, inserted BIGINT, updated BIGINT, skipped BIGINT, rejected BIGINT,"
                                + " stopped_after BIGINT, format INTEGER, serial BIGINT, replaced_by TEXT, memory TEXT, undo_data TEXT,"
                                + " undo_until BIGINT, untidy INTEGER)")
                        .replace("TEXT", text)
                + database.tableOptions());
    }

    /** A rollback may have taken the ledger itself back. */
    void rolledBack() {
        seen = false;
    }

    /** Records an import that is about to change its table's definition. */
    void announce(Stamp stamp, ImportPlan plan, UndoData undo) {
        insert(stamp, plan, "PENDING", "", RowCounts.NONE, null, undo);
    }

    /** Records an import, or the further steps of one. */
    void save(Stamp stamp, ImportPlan plan, RowCounts rows, @Nullable Long stoppedAfter, UndoData undo) {
        TableName name = plan.target().name();
        sql.execute("DELETE FROM " + table() + " WHERE id = ?", stamp.id());
        if (undo.createdTable()) {
            forget(name);
        }
        List<String> replaced = plan.replaces()
                ? ids(name, " AND state = 'LIVE'")
                : plan.options().all(Option.SUPERSEDE);
        set(replaced, "state = 'REPLACED', replaced_by = ?", stamp.id());
        insert(stamp, plan, "LIVE", stamp.sha256().get(), rows, stoppedAfter, undo);
    }

    private void insert(
            Stamp stamp,
            ImportPlan plan,
            String state,
            String sha256,
            RowCounts rows,
            @Nullable Long stoppedAfter,
            UndoData undo) {
        TableName name = plan.target().name();
        long undoUntil = stamp.startedAt().getEpochSecond()
                + Duration.ofDays(Math.min(plan.options().get(Option.UNDO_DAYS), 1_000_000))
                        .toSeconds();
        sql.execute(
                "INSERT INTO " + table() + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, " + stoppedAfter
                        + ", ?, ?, NULL, ?, ?, ?, ?)",
                stamp.id(),
                name.schema(),
                name.name(),
                state,
                stamp.part(),
                stamp.size(),
                sha256,
                stamp.startedAt().toString(),
                rows.read(),
                rows.inserted(),
                rows.updated(),
                rows.skipped(),
                rows.rejected(),
                FORMAT,
                sql.number("SELECT coalesce(max(serial), 0) + 1 FROM " + table()),
                Json.write(plan.memory()),
                Json.write(undo),
                undoUntil,
                state.equals("PENDING") ? 1 : 0);
    }

    Optional<LedgerEntry> find(String id) {
        return exists()
                ? sql.first("SELECT * FROM " + table() + " WHERE id = ?" + COMMITTED, Ledger::entry, id)
                : Optional.empty();
    }

    List<LedgerEntry> live(TableName name, long size) {
        String query = "SELECT * FROM " + table() + OF_TABLE + " AND state = 'LIVE' AND size = ? ORDER BY serial";
        return exists() ? sql.list(query, Ledger::entry, name.schema(), name.name(), size) : List.of();
    }

    private static LedgerEntry entry(ResultSet row) throws SQLException {
        checkFormat(row);
        return new LedgerEntry(
                row.getString("id"),
                new TableName(row.getString("schema_name"), row.getString("table_name")),
                LedgerEntry.State.valueOf(row.getString("state")),
                row.getString("part"),
                row.getLong("size"),
                row.getString("sha256"),
                Instant.parse(row.getString("loaded_at")),
                new RowCounts(
                        row.getLong("rows_read"),
                        row.getLong("inserted"),
                        row.getLong("updated"),
                        row.getLong("skipped"),
                        row.getLong("rejected")),
                row.getString("stopped_after") == null ? null : row.getLong("stopped_after"));
    }

    private static void checkFormat(ResultSet row) throws SQLException {
        if (row.getInt("format") > FORMAT) {
            throw new Refusal(Code.DATABASE, "A newer Loadbay has written to this table. Upgrade this one.");
        }
    }

    TableMemory memory(TableName name) {
        String query = "SELECT memory, state, format FROM " + table() + OF_TABLE + COMMITTED
                + " AND state <> 'DROPPED' ORDER BY state = 'UNDONE', serial DESC LIMIT 1";
        Sql.RowReader<TableMemory> reader = row -> {
            checkFormat(row);
            TableMemory memory = Json.read(row.getString("memory"), TableMemory.class);
            return row.getString("state").equals("UNDONE")
                    ? TableMemory.blank(memory.created(), memory.provenance())
                    : memory;
        };
        return exists()
                ? sql.first(query, reader, name.schema(), name.name()).orElse(TableMemory.NONE)
                : TableMemory.NONE;
    }

    UndoData undoData(String id) {
        return sql.first(
                        "SELECT undo_data FROM " + table() + " WHERE id = ?",
                        row -> Json.read(row.getString(1), UndoData.class),
                        id)
                .orElseThrow();
    }

    boolean keepsUndoData(String id) {
        return sql.number("SELECT undo_until FROM " + table() + " WHERE id = ?", id)
                > Instant.now().getEpochSecond();
    }

    /** Whether the table has imports beside this one that have not been undone. */
    boolean hasOthers(TableName name, String id) {
        return sql.number("SELECT count(*) FROM " + table() + OTHERS, name.schema(), name.name(), id) > 0;
    }

    /** What those did to the table. */
    List<UndoData> others(TableName name, String id) {
        return sql.list(
                "SELECT undo_data FROM " + table() + OTHERS,
                row -> Json.read(row.getString(1), UndoData.class),
                name.schema(),
                name.name(),
                id);
    }

    String replacedBy(String id) {
        return sql.first("SELECT replaced_by FROM " + table() + " WHERE id = ?", row -> row.getString(1), id)
                .orElseThrow();
    }

    void markUndone(String id) {
        List<String> replaced = sql.list(
                "SELECT id FROM " + table() + " WHERE replaced_by = ? AND state = 'REPLACED'",
                row -> row.getString(1),
                id);
        set(replaced, "state = ?, replaced_by = NULL", "LIVE");
        set(List.of(id), "state = ?, undo_until = 0, untidy = 1", "UNDONE");
    }

    List<String> untidy(TableName name) {
        return database.catalog().allowsRecords() && exists() ? ids(name, " AND untidy = 1") : List.of();
    }

    void markTidy(String id) {
        sql.execute("DELETE FROM " + table() + " WHERE id = ? AND state = 'PENDING'", id);
        set(List.of(id), "untidy = ?", 0);
    }

    /** Ends the table's entries, so that a later table of its name starts with none. */
    void forget(TableName name) {
        set(ids(name, " AND state <> 'DROPPED'" + COMMITTED), "state = ?, undo_until = 0, untidy = 0", "DROPPED");
    }

    /** The table's entries, oldest first. */
    List<LedgerEntry> entries(TableName name) {
        String query = "SELECT * FROM " + table() + OF_TABLE + COMMITTED + " ORDER BY serial";
        return exists() ? sql.list(query, Ledger::entry, name.schema(), name.name()) : List.of();
    }

    void endUndo(List<String> ids) {
        set(ids, "undo_until = ?", 0);
    }

    /** Removes the recipe and the columns' names from entries that are undone or dropped, and tidy. */
    void blank(TableName name, List<String> ids) {
        TableMemory memory = memory(name);
        set(ids, "memory = ?", Json.write(TableMemory.blank(memory.created(), memory.provenance())));
        set(ids, "undo_data = ?", Json.write(UndoData.NONE));
        set(ids, "part = ?", "");
    }

    /** Of these imports, the ones whose undo data is of no more use. */
    List<String> expired(Collection<String> ids) {
        String query = "SELECT id FROM " + table() + " WHERE undo_until <= ?" + COMMITTED;
        return sql.list(query, row -> row.getString(1), Instant.now().getEpochSecond()).stream()
                .filter(ids::contains)
                .toList();
    }

    List<String> ids(TableName name) {
        return ids(name, "");
    }

    private List<String> ids(TableName name, String condition) {
        return sql.list(
                "SELECT id FROM " + table() + OF_TABLE + condition + " ORDER BY serial DESC",
                row -> row.getString(1),
                name.schema(),
                name.name());
    }

    /** Entries are changed by id alone, because MySQL would lock every entry that a wider statement looks at. */
    private void set(List<String> ids, String assignments, Object value) {
        for (int from = 0; from < ids.size(); from += IDS_IN_A_STATEMENT) {
            String listed = ids.stream()
                    .skip(from)
                    .limit(IDS_IN_A_STATEMENT)
                    .map(Sql::literal)
                    .collect(joining(", "));
            sql.execute("UPDATE " + table() + " SET " + assignments + " WHERE id IN (" + listed + ")", value);
        }
    }
}
