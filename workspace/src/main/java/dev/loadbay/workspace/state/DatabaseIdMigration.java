package dev.loadbay.workspace.state;

import dev.loadbay.core.Sql;
import java.util.List;

/** The part of migration 2 that SQL cannot do: it gives imports and placements their database's id. */
final class DatabaseIdMigration {
    /**
     * A table had a folder for each address of its database, and now has one. A placement from before its latest creation
     * or drop is of an earlier table. One that was only ever moved has no time, and holds if no other does.
     */
    private static final String CURRENT_FOLDERS = """
            SELECT database_id, table_name, max(since),
                (SELECT q.folder FROM placements q
                 WHERE q.database_id = p.database_id AND q.table_name = p.table_name AND (q.since = 0 OR NOT EXISTS (
                    SELECT 1 FROM placements r WHERE r.database_id = q.database_id AND r.table_name = q.table_name AND r.since > q.since))
                 ORDER BY q.folder = '', q.since DESC, q.connection LIMIT 1)
            FROM placements p GROUP BY database_id, table_name HAVING count(*) > 1""";

    private record Placement(String databaseId, String table, long since, String folder) {}

    private DatabaseIdMigration() {}

    static void run(Sql sql) {
        for (String table : List.of("imports", "placements")) {
            for (String address : sql.list("SELECT DISTINCT connection FROM " + table, row -> row.getString(1))) {
                sql.execute(
                        "UPDATE " + table + " SET database_id = ? WHERE connection = ?",
                        Addresses.databaseId(address),
                        address);
            }
        }
        String ofTable = " WHERE database_id = ? AND table_name = ?";
        for (Placement current : sql.list(
                CURRENT_FOLDERS,
                row -> new Placement(row.getString(1), row.getString(2), row.getLong(3), row.getString(4)))) {
            sql.execute(
                    "DELETE FROM placements" + ofTable + " AND folder <> ?",
                    current.databaseId(),
                    current.table(),
                    current.folder());
            sql.execute(
                    "UPDATE placements SET since = ?" + ofTable,
                    current.since(),
                    current.databaseId(),
                    current.table());
        }
    }
}
