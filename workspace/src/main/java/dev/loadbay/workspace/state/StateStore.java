package dev.loadbay.workspace.state;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;

/**
 * Opens the SQLite database that holds the history, the rejects, the connections and the uploads, and brings it up to date. Processes share it.
 *
 * <p>Every command opens it, and a migration library takes longer to start than a small import takes to run. So a
 * migration is a list of statements here: add one at the end, and never change one that has been released.
 */
public final class StateStore {
    public static final String BEGIN = "BEGIN IMMEDIATE";

    private static final List<List<String>> MIGRATIONS = List.of(
            List.of(
                    """
            CREATE TABLE imports (
                serial INTEGER PRIMARY KEY,
                id TEXT NOT NULL UNIQUE,
                connection TEXT NOT NULL,
                table_name TEXT,
                status TEXT NOT NULL,
                process TEXT NOT NULL,
                entry TEXT NOT NULL)""",
                    "CREATE INDEX imports_of_table ON imports (table_name COLLATE NOCASE)",
                    "CREATE INDEX imports_running ON imports (status) WHERE status = 'running'",
                    """
            CREATE TABLE rejects (
                serial INTEGER PRIMARY KEY,
                import_id TEXT NOT NULL,
                line INTEGER NOT NULL,
                last_line INTEGER NOT NULL,
                place TEXT NOT NULL,
                column_name TEXT,
              column_index INTEGER NOT NULL,
                value TEXT,
                reason TEXT NOT NULL,
                loaded INTEGER NOT NULL,
                row_text TEXT NOT NULL,
                cells TEXT NOT NULL,
              kinds TEXT NOT NULL,
              fixed INTEGER NOT NULL DEFAULT 0,
              resolved_by TEXT)""",
                    "CREATE INDEX rejects_of_import ON rejects (import_id, line)",
                    "CREATE TABLE rejected_files (import_id TEXT PRIMARY KEY, entry TEXT NOT NULL)",
                    "CREATE TABLE connections (name TEXT PRIMARY KEY COLLATE NOCASE, entry TEXT NOT NULL)"),
            List.of(
                    "CREATE INDEX imports_by_origin ON imports (json_extract(entry, '$.retryOf'))",
                    "DROP INDEX rejects_of_import",
                    "CREATE INDEX rejects_in_order ON rejects (import_id, resolved_by, line, column_index)",
                    "CREATE TABLE uploads (id TEXT PRIMARY KEY, name TEXT NOT NULL, size INTEGER NOT NULL, touched_at INTEGER NOT NULL)",
                    """
            CREATE TABLE drafts (
                serial INTEGER PRIMARY KEY,
                id TEXT NOT NULL UNIQUE,
                upload_id TEXT NOT NULL,
                touched_at INTEGER NOT NULL,
                entry TEXT NOT NULL)"""));

    private StateStore() {}

    /** With no {@code file}, the store is empty and in memory. */
    public static Sql open(@Nullable Path file) {
        Properties settings = new Properties();
        settings.setProperty("busy_timeout", "60000");
        settings.setProperty("synchronous", "NORMAL");
        Sql sql;
        try {
            sql = new Sql(JDBC.createConnection("jdbc:sqlite:" + (file == null ? ":memory:" : file.toUri()), settings));
        } catch (SQLException failure) {
            throw Sql.refusal(failure);
        }
        try {
            migrate(sql);
            return sql;
        } catch (RuntimeException failure) {
            sql.close();
            throw failure;
        }
    }

    private static void migrate(Sql sql) {
        if (version(sql) == MIGRATIONS.size()) {
            return;
        }
        sql.inTransaction(BEGIN, () -> {
            MIGRATIONS.stream().skip(version(sql)).flatMap(List::stream).forEach(sql::execute);
            sql.execute("PRAGMA user_version = " + MIGRATIONS.size());
        });
        try {
            sql.execute("PRAGMA journal_mode = WAL");
        } catch (Refusal _) {
            // SQLite does not wait for this lock. It fails only beside another first process, which asks for it too.
        }
    }

    private static long version(Sql sql) {
        long version = sql.number("PRAGMA user_version");
        if (version > MIGRATIONS.size()) {
            throw new Refusal(
                    Code.DATABASE,
                    "A newer Loadbay has used this home. Upgrade this one, or set LOADBAY_HOME to another folder.");
        }
        return version;
    }
}
