package dev.loadbay.workspace.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.DatabaseFile;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/**
 * Opens the database that holds what Loadbay remembers, and brings it up to date. Processes share it. Its SQL, here and
 * in the stores, is what SQLite and PostgreSQL have in common.
 *
 * <p>Every command opens it, and a migration library takes longer to start than a small import takes to run. So a
 * migration is a numbered script beside this class: add the next, and never change one that has been released.
 */
public final class StateStore {
    private static final int VERSION = 2;
    private static final ScopedValue<Sql> IN_TRANSACTION = ScopedValue.newInstance();

    private StateStore() {}

    /** Runs work in a transaction that no other of these overlaps. Inside one, the work is a part of that. */
    public static void inTransaction(Sql sql, Runnable work) {
        if (IN_TRANSACTION.isBound() && IN_TRANSACTION.get().equals(sql)) {
            work.run();
            return;
        }
        sql.inTransaction(isSqlite(sql) ? "BEGIN IMMEDIATE" : "BEGIN", () -> {
            if (!isSqlite(sql)) {
                sql.execute("SELECT pg_advisory_xact_lock(hashtext('loadbay state'))");
            }
            ScopedValue.where(IN_TRANSACTION, sql).run(work);
        });
    }

    /** Runs work whose commits outlast a power cut, which SQLite's latest ones otherwise need not. */
    static void durably(Sql sql, Runnable work) {
        if (!isSqlite(sql)) {
            work.run();
            return;
        }
        sql.execute("PRAGMA synchronous = FULL");
        try {
            work.run();
        } finally {
            sql.execute("PRAGMA synchronous = NORMAL");
        }
    }

    static boolean isSqlite(Sql sql) {
        return sql.pool() == null;
    }

    /** With no {@code file}, the store is empty and in memory. */
    public static Sql open(@Nullable Path file) {
        if (file == null) {
            return connect(":memory:", null);
        }
        DatabaseFile named = new DatabaseFile(
                file,
                "It holds the history, the rejects, the connections and the accounts, but no table's rows. Put a backup in its place, or move it away with its -wal and -shm files to start without those.");
        try {
            if (!Files.exists(file)) {
                create(named);
            }
            if (named.lacksFirstPage()) {
                throw named.cutOff();
            }
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
        return connect(file.toUri().toString(), named);
    }

    /** The file appears whole, so an empty one is always a damaged one. */
    private static void create(DatabaseFile state) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Path draft = scratch.beside(state.file());
            connect(draft.toUri().toString(), state).close();
            try {
                Files.createLink(state.file(), draft);
            } catch (FileSystemException _) {
                // The disk has no links, or the file is there by now, which this finds too.
                Files.move(draft, state.file());
            }
        } catch (FileAlreadyExistsException _) {
            // Another process came first.
        }
    }

    private static Sql connect(String place, @Nullable DatabaseFile file) {
        Sql sql;
        try {
            sql = new Sql(JDBC.createConnection("jdbc:sqlite:" + place, settings()), file);
        } catch (SQLException failure) {
            throw file == null ? Sql.refusal(failure) : file.refusal(failure);
        }
        try {
            migrate(sql);
            return sql;
        } catch (RuntimeException failure) {
            sql.close();
            throw failure;
        }
    }

    /** Connections to a store that {@link #open} has brought up to date. */
    public static DataSource dataSource(Path file) {
        SQLiteDataSource source = new SQLiteDataSource(new SQLiteConfig(settings()));
        source.setUrl("jdbc:sqlite:" + file.toUri());
        return source;
    }

    private static Properties settings() {
        Properties settings = new Properties();
        settings.setProperty("busy_timeout", "60000");
        settings.setProperty("synchronous", "NORMAL");
        return settings;
    }

    static void migrate(Sql sql) {
        if (version(sql) == VERSION) {
            return;
        }
        if (isSqlite(sql)) {
            // Deleted rejects give their room back. That is set before the first table, with nothing yet worth a sync.
            List.of("synchronous = OFF", "auto_vacuum = FULL", "synchronous = NORMAL")
                    .forEach(setting -> sql.execute("PRAGMA " + setting));
        }
        inTransaction(sql, () -> {
            if (!isSqlite(sql)) {
                sql.execute("CREATE SCHEMA IF NOT EXISTS " + SharedState.SCHEMA);
            }
            sql.execute("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)");
            for (long next = version(sql) + 1; next <= VERSION; next++) {
                script(
                                next,
                                isSqlite(sql)
                                        ? "INTEGER PRIMARY KEY"
                                        : "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY")
                        .forEach(sql::execute);
                if (next == 2) {
                    DatabaseIdMigration.run(sql);
                }
                sql.execute("INSERT INTO migrations VALUES (?)", next);
            }
        });
        if (isSqlite(sql)) {
            sql.execute("PRAGMA journal_mode = WAL");
        }
    }

    private static List<String> script(long version, String serialKey) {
        try (InputStream script = requireNonNull(StateStore.class.getResourceAsStream(version + ".sql"))) {
            return List.of(new String(script.readAllBytes(), UTF_8)
                    .replace("SERIAL_KEY", serialKey)
                    .split(";\n"));
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    private static long version(Sql sql) {
        boolean hasAny = sql.number(
                        isSqlite(sql)
                                ? "SELECT count(*) FROM sqlite_schema WHERE name = 'migrations'"
                                : "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'migrations'")
                > 0;
        long version = hasAny ? sql.number("SELECT coalesce(max(version), 0) FROM migrations") : 0;
        if (version > VERSION) {
            throw new Refusal(
                    Code.DATABASE,
                    "A newer Loadbay has used this home. Upgrade this one, or set LOADBAY_HOME to another folder.");
        }
        return version;
    }
}
