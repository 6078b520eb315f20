package dev.loadbay.destinations.sqlite;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.DatabaseFile;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.table.Storage;
import dev.loadbay.destinations.SqlDestination;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.sqlite.JDBC;
import org.sqlite.SQLiteOpenMode;

/** A SQLite file. */
public record SqliteConnector(Path file) implements Destination.Connector {
    @Override
    public String address() {
        return "sqlite:" + file;
    }

    @Override
    public Storage storage() {
        return SqliteTypes.STORAGE;
    }

    @Override
    public boolean exists() {
        return Files.exists(file);
    }

    @Override
    public Destination open(Destination.Access access, Duration patience, Job job) {
        boolean inMemory = access != Destination.Access.WRITE && !exists();
        if (!inMemory && !Files.isDirectory(requireNonNull(file.getParent()))) {
            throw new Refusal(Code.NOT_FOUND, "There is no folder " + file.getParent() + " for the database.");
        }
        Sql sql = connect(inMemory);
        return SqlDestination.over(sql::close, () -> new SqliteDatabase(sql, access, patience), patience, job);
    }

    /** Fills the free pages with zeros. A VACUUM could renumber the rowids of the user's tables. */
    @Override
    public boolean clearFreeSpace(Duration patience, Job job) {
        try (Sql sql = connect(false)) {
            sql.execute("PRAGMA busy_timeout = " + Math.min(patience.toMillis(), Integer.MAX_VALUE));
            sql.execute("PRAGMA secure_delete = ON");
            sql.inTransaction("BEGIN IMMEDIATE", () -> {
                sql.execute(
                        "CREATE TABLE _loadbay_zeros AS WITH RECURSIVE pages (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM pages LIMIT "
                                + sql.number("PRAGMA freelist_count") + ") SELECT zeroblob("
                                + sql.number("PRAGMA page_size") + ") FROM pages");
                sql.execute("DROP TABLE _loadbay_zeros");
            });
            if (sql.number("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
                throw new Refusal(Code.BUSY, "Another program is reading " + file + ", so its log cannot be emptied.");
            }
        }
        return true;
    }

    /** A reader too opens the file for writing, since it may have to roll back what a killed writer left. */
    private Sql connect(boolean inMemory) {
        Properties settings = new Properties();
        // The driver already lets one thread at a time use a connection.
        settings.setProperty(
                "open_mode",
                Integer.toString(SQLiteOpenMode.READWRITE.flag
                        | SQLiteOpenMode.CREATE.flag
                        | SQLiteOpenMode.OPEN_URI.flag
                        | SQLiteOpenMode.NOMUTEX.flag));
        settings.setProperty("foreign_keys", "true");
        settings.setProperty("jdbc.get_generated_keys", "false");
        // A deleted row leaves no bytes in a page that stays in use. It costs no further write.
        settings.setProperty("secure_delete", "FAST");
        DatabaseFile named = new DatabaseFile(file);
        try {
            return new Sql(
                    JDBC.createConnection("jdbc:sqlite:" + (inMemory ? ":memory:" : file.toUri()), settings), named);
        } catch (SQLException failure) {
            throw named.refusal(failure);
        }
    }
}
