package dev.loadbay.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * The one opener of DuckDB. A database file takes one writing process at a time, so it is held only while there is
 * work, and an {@link OpenFile} makes Loadbay's processes and threads take turns. No database can download an extension.
 */
public final class DuckDb implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(20);
    private static final int SILENT_ATTEMPTS = 3;
    private static final int BASE_MEBIBYTES = 128;
    private static final int MEBIBYTES_A_THREAD = 192;

    private final Sql sql;
    private final List<Runnable> releases = new ArrayList<>();

    /** A guest leaves the database's settings to the one who opened it. */
    private final boolean isGuest;

    private boolean staysLimited;
    private Consumer<Boolean> ending = _ -> {};

    private DuckDb(DuckDBConnection connection, boolean isGuest, Runnable release) {
        sql = new Sql(connection);
        this.isGuest = isGuest;
        releases.add(release);
    }

    /** An empty database of its own. */
    public static DuckDb inMemory() {
        try {
            return new DuckDb(connect("", false), false, () -> {});
        } catch (SQLException failure) {
            throw Sql.refusal(failure);
        }
    }

    /** An empty database whose memory stays limited. What does not fit goes to temporary files. */
    public static DuckDb spilling(int columnCount) {
        DuckDb database = inMemory();
        database.limitMemory(columnCount);
        database.staysLimited = true;
        return database;
    }

    /** Opens a file, or creates it to write. {@code lockFolder} holds the lock files. */
    public static DuckDb open(Path file, Destination.Access access, Path lockFolder, Duration patience, Job job) {

        if (file.toString().contains(";") || file.toString().contains("?")) {
            throw new Refusal(
                    Code.USAGE, "DuckDB cannot open " + file + ", because its path has a ; or a ?. Move or rename it.");
        }
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            for (int attempt = 0; ; attempt++) {
                DuckDb database = tryOpen(file, access, shared(file, lockFolder));
                if (database != null) {
                    return database;
                }
                if (attempt == SILENT_ATTEMPTS) {
                    job.listener()
                            .notice("Waiting for " + file.getFileName()
                                    + ", which another import or program is using.");
                }
                if (System.nanoTime() - deadline > 0) {
                    throw new Refusal(
                            Code.BUSY,
                            file + " is still in use after " + Words.count(patience.toSeconds(), "second")
                                    + ". Close the program that has it open, or wait longer with --lock-timeout.");
                }
                job.checkpoint();
                Thread.sleep(POLL);
            }
        } catch (SQLException failure) {
            throw Sql.refusal(failure);
        } catch (IOException | InterruptedException failure) {
            throw Refusal.of(failure);
        }
    }

    /** Until it is closed, the file stays open for a moment after each writer, for the next. */
    public static Destination.Connector.Hold hold(Path file, Path lockFolder) {
        return shared(file, lockFolder).hold();
    }

    private static OpenFile shared(Path file, Path lockFolder) {
        return OpenFile.of(
                lockFolder.resolve(UUID.nameUUIDFromBytes(file.toString().getBytes(UTF_8)) + ".lock"));
    }

    /** A user's SQL has the file to itself, because {@link #seal} binds every connection. */
    private static @Nullable DuckDb tryOpen(Path file, Destination.Access access, OpenFile shared)
            throws IOException, SQLException {
        DuckDBConnection own =
                shared.tryOpen(() -> connect(file.toString(), access != Destination.Access.WRITE), access);
        if (own != null) {
            DuckDb owner = new DuckDb(own, false, shared::leave);
            long size = file.toFile().length();
            owner.ending = kept -> shared.shrinkOnClose(
                    kept || file.toFile().length() <= size ? null : () -> connect(file.toString(), false));
            return owner;
        }
        DuckDBConnection joined = access == Destination.Access.READ ? shared.tryJoin() : null;
        return joined == null ? null : new DuckDb(joined, true, shared::leave);
    }

    private static DuckDBConnection connect(String path, boolean readOnly) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("allow_community_extensions", "false");
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        settings.setProperty(DuckDBDriver.DUCKDB_READONLY_PROPERTY, Boolean.toString(readOnly));
        if (path.isEmpty()) {
            settings.setProperty(
                    "temp_directory",
                    Path.of(
                                    System.getProperty("java.io.tmpdir"),
                                    "loadbay-" + Long.toHexString(new Random().nextLong()))
                            .toString());
        }
        return (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:" + path, settings);
    }

    public Sql sql() {
        return sql;
    }

    /**
     * Keeps DuckDB from filling memory with blocks that it has already read or written. It is not for work that must
     * hold an index, or a user's query, in memory.
     */
    public void limitMemory(int columnCount) {
        long mebibytes = BASE_MEBIBYTES
                + (long) Runtime.getRuntime().availableProcessors() * Math.max(MEBIBYTES_A_THREAD, columnCount / 2);
        if (!isGuest && !staysLimited) {
            sql.execute("SET memory_limit = '" + mebibytes + "MiB'");
        }
    }

    /** Says how a transaction has ended. If the last was not kept, the file gives back the room that it took. */
    public void transactionEnded(boolean kept) {
        ending.accept(kept);
    }

    public void liftMemoryLimit() {
        if (!staysLimited) {
            sql.execute("RESET memory_limit");
        }
    }

    /** Keeps the machine's zone out of casts. Setting it takes a while, so it is left to the statements that cast. */
    public void useUtc() {
        sql.execute("SET TimeZone = 'UTC'");
    }

    /** Frees something that DuckDB may use for as long as the connection is open. */
    void afterClose(Runnable release) {
        releases.add(release);
    }

    /** Cuts the database off from all other files until it is closed, so that it can run a user's SQL. */
    public void seal() {
        useUtc();
        sql.execute("SET enable_external_access = false");
        sql.execute("SET lock_configuration = true");
    }

    @Override
    public void close() {
        try {
            sql.close();
        } finally {
            while (!releases.isEmpty()) {
                releases.removeLast().run();
            }
        }
    }
}
