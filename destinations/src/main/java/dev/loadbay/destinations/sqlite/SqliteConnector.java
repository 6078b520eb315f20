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

    /** A reader too opens the file for writing, since it may have to roll back what a killed writer left. */
    @Override
    public Destination open(Destination.Access access, Duration patience, Job job) {
        boolean inMemory = access != Destination.Access.WRITE && !exists();
        if (!inMemory && !Files.isDirectory(requireNonNull(file.getParent()))) {
            throw new Refusal(Code.NOT_FOUND, "There is no folder " + file.getParent() + " for the database.");
        }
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
        DatabaseFile named = new DatabaseFile(file);
        try {
            Sql sql = new Sql(
                    JDBC.createConnection("jdbc:sqlite:" + (inMemory ? ":memory:" : file.toUri()), settings), named);
            return SqlDestination.over(sql::close, () -> new SqliteDatabase(sql, access, patience), patience, job);
        } catch (SQLException failure) {
            throw named.refusal(failure);
        }
    }
}
