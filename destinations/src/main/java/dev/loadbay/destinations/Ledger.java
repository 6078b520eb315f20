package dev.loadbay.destinations;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.load.LedgerEntry.State;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.load.Stamp;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.table.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The destination's own record of imports, written in the same transaction as their rows. It is the truth about what
 * was committed, and holds each table's memory: that of its latest import which has not been undone.
 */
final class Ledger {
    private static final int FORMAT = 1;
    private static final TableName NAME = new TableName(Database.OWN_SCHEMA, "imports");
    private static final String ENTRY =
            "id, schema_name, table_name, state, part, size, sha256, loaded_at, rows_read, inserted, updated, skipped, rejected, format";
    private static final String OF_TABLE = " WHERE schema_name = ? AND table_name = ?";
    private static final String STANDING = " AND state IN ('LIVE', 'REPLACED')";

    private final Database database;
    private final Sql sql;
    private final String table;

    Ledger(Database database) {
        this.database = database;
        sql = database.sql();
        table = database.qualified(NAME);
    }

    private boolean exists() {
        return database.tables().contains(NAME);
    }

    /** Creates the ledger if need be. Returns whether it was there. */
    boolean prepare() {
        if (exists()) {
            return true;
        }
        sql.execute(database.createSchema(NAME.schema()));
        sql.execute("CREATE TABLE " + table
                + " (id TEXT NOT NULL, schema_name TEXT, table_name TEXT, state TEXT, part TEXT, size BIGINT,"
                + " sha256 TEXT, loaded_at TEXT, rows_read BIGINT, inserted BIGINT, updated BIGINT, skipped BIGINT, rejected BIGINT,"
                + " format INTEGER, serial BIGINT, replaced_by TEXT, memory TEXT, undo_data TEXT, undo_until BIGINT)");
        return false;
    }

    void add(Stamp stamp, ImportPlan plan, RowCounts rows, UndoData undo) {
        TableName name = plan.target().name();
        if (undo.replacedRows()) {
            sql.execute(
                    "UPDATE " + table + " SET state = 'REPLACED', replaced_by = ?" + OF_TABLE + " AND state = 'LIVE'",
                    stamp.id(),
                    name.schema(),
                    name.name());
        }
        long undoUntil = stamp.startedAt().getEpochSecond()
                + Duration.ofDays(Math.min(plan.options().get(Option.UNDO_DAYS), 1_000_000))
                        .toSeconds();
        sql.execute(
                "INSERT INTO " + table
                        + " SELECT ?, ?, ?, 'LIVE', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(max(serial), 0) + 1, NULL, ?, ?, ? FROM "
                        + table,
                stamp.id(),
                name.schema(),
                name.name(),
                stamp.part(),
                stamp.size(),
                stamp.sha256().get(),
                stamp.startedAt().toString(),
                rows.read(),
                rows.inserted(),
                rows.updated(),
                rows.skipped(),
                rows.rejected(),
                FORMAT,
                Json.write(plan.memory()),
                Json.write(undo),
                undoUntil);
    }

    Optional<LedgerEntry> find(String id) {
        return exists()
                ? sql.first("SELECT " + ENTRY + " FROM " + table + " WHERE id = ?", Ledger::entry, id)
                : Optional.empty();
    }

    List<LedgerEntry> live(TableName name, long size) {
        String query =
                "SELECT " + ENTRY + " FROM " + table + OF_TABLE + " AND state = 'LIVE' AND size = ? ORDER BY serial";
        return exists() ? sql.list(query, Ledger::entry, name.schema(), name.name(), size) : List.of();
    }

    private static LedgerEntry entry(ResultSet row) throws SQLException {
        checkFormat(row);
        return new LedgerEntry(
                row.getString("id"),
                new TableName(row.getString("schema_name"), row.getString("table_name")),
                State.valueOf(row.getString("state")),
                row.getString("part"),
                row.getLong("size"),
                row.getString("sha256"),
                Instant.parse(row.getString("loaded_at")),
                new RowCounts(
                        row.getLong("rows_read"),
                        row.getLong("inserted"),
                        row.getLong("updated"),
                        row.getLong("skipped"),
                        row.getLong("rejected")));
    }

    private static void checkFormat(ResultSet row) throws SQLException {
        if (row.getInt("format") > FORMAT) {
            throw new Refusal(Code.DATABASE, "A newer Loadbay has written to this table. Upgrade this one.");
        }
    }

    TableMemory memory(TableName name) {
        String query = "SELECT memory, state, format FROM " + table + OF_TABLE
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

    /** Empty once the time for undo has passed. */
    Optional<UndoData> undoData(String id) {
        return sql.first(
                "SELECT undo_data FROM " + table + " WHERE id = ? AND undo_until > ?",
                Ledger::undoData,
                id,
                Instant.now().getEpochSecond());
    }

    /** What the table's other imports, which have not been undone, did to it. */
    List<UndoData> others(TableName name, String id) {
        return sql.list(
                "SELECT undo_data FROM " + table + OF_TABLE + STANDING + " AND id <> ?",
                Ledger::undoData,
                name.schema(),
                name.name(),
                id);
    }

    private static UndoData undoData(ResultSet row) throws SQLException {
        return Json.read(row.getString(1), UndoData.class);
    }

    String replacedBy(String id) {
        return sql.first("SELECT replaced_by FROM " + table + " WHERE id = ?", row -> row.getString(1), id)
                .orElseThrow();
    }

    void markUndone(String id) {
        sql.execute(
                "UPDATE " + table
                        + " SET state = 'LIVE', replaced_by = NULL WHERE replaced_by = ? AND state = 'REPLACED'",
                id);
        sql.execute("UPDATE " + table + " SET state = 'UNDONE', undo_until = 0 WHERE id = ?", id);
    }

    /** Ends the table's entries, so that a later table of its name starts with none. */
    void forget(TableName name) {
        if (exists()) {
            sql.execute(
                    "UPDATE " + table + " SET state = 'DROPPED', undo_until = 0" + OF_TABLE + " AND state <> 'DROPPED'",
                    name.schema(),
                    name.name());
        }
    }

    /** Drops the tables of undo data that no import can use any longer. */
    void purge() {
        List<TableName> kept = database.tables().stream()
                .filter(name -> name.schema().equals(NAME.schema()) && !name.equals(NAME))
                .toList();
        if (!kept.isEmpty()) {
            sql
                    .list(
                            "SELECT id FROM " + table + " WHERE undo_until <= ?",
                            row -> row.getString(1),
                            Instant.now().getEpochSecond())
                    .stream()
                    .flatMap(id -> Stream.of(UndoData.formerRows(id), UndoData.keys(id)))
                    .filter(Set.copyOf(kept)::contains)
                    .forEach(name -> sql.execute("DROP TABLE " + database.qualified(name)));
        }
    }
}
