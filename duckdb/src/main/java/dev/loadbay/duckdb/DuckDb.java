package dev.loadbay.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.DatabaseFile;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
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
    private static final long MOST_LOGGED_BYTES = 32 << 20;

    /** What a new file is written as, so that the DuckDB that most people have can open it. A file keeps the version that it has. */
    static final String STORAGE_VERSION = "v1.4.0";

    private final Sql sql;
    private final List<Runnable> releases = new ArrayList<>();

    private final MemoryNeed memory;

    private Consumer<Boolean> ending = _ -> {};
    private @Nullable OpenFile owned;

    private DuckDb(DuckDBConnection connection, @Nullable Path file, @Nullable MemoryShare share, Runnable release) {
        sql = new Sql(connection, file == null ? null : new DatabaseFile(file), LostError::causeOf);
        memory = new MemoryNeed(sql, share);
        releases.add(release);
    }

    /** An empty database of its own. */
    public static DuckDb inMemory() {
        Scratch spill = new Scratch();
        try {
            Properties settings = settings();
            settings.setProperty("temp_directory", spill.newFile().toString());
            MemoryShare share = new MemoryShare(connect("", settings));
            return new DuckDb(share.newConnection(), null, share, () -> {
                try {
                    share.close();
                } finally {
                    remove(spill);
                }
            });
        } catch (IOException | SQLException | Refusal failure) {
            remove(spill);
            throw failure instanceof SQLException refused ? Sql.refusal(refused) : Refusal.of(failure);
        }
    }

    private static void remove(Scratch spill) {
        try {
            spill.close();
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    /** An empty database whose memory stays limited. What does not fit goes to temporary files. */
    public static DuckDb spilling(int columnCount) {
        DuckDb database = inMemory();
        database.memory.limit(columnCount);
        return database;
    }

    /** Opens a file, or creates it to write. {@code lockFolder} holds the lock files. */
    public static DuckDb open(Path file, Destination.Access access, Path lockFolder, Duration patience, Job job) {
        return open(file, access, access != Destination.Access.WRITE, lockFolder, patience, job);
    }

    /** Opens a file to write, and lets no reader join. */
    static DuckDb openAlone(Path file, Path lockFolder, Duration patience, Job job) {
        return open(file, Destination.Access.QUERY, false, lockFolder, patience, job);
    }

    private static DuckDb open(
            Path file, Destination.Access access, boolean readOnly, Path lockFolder, Duration patience, Job job) {
        if (file.toString().contains(";") || file.toString().contains("?")) {
            throw new Refusal(
                    Code.USAGE, "DuckDB cannot open " + file + ", because its path has a ; or a ?. Move or rename it.");
        }
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            for (int attempt = 0; ; attempt++) {
                DuckDb database = tryOpen(file, access, readOnly, shared(file, lockFolder));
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
            throw new DatabaseFile(file).refusal(failure);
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
    private static @Nullable DuckDb tryOpen(Path file, Destination.Access access, boolean readOnly, OpenFile shared)
            throws IOException, SQLException {
        DuckDBConnection own = shared.tryOpen(() -> connect(file, readOnly), access);
        if (own != null) {
            DuckDb owner = new DuckDb(own, file, shared.memory(), shared::leave);
            owner.owned = shared;
            long size = file.toFile().length();
            owner.ending = kept ->
                    shared.shrinkOnClose(kept || file.toFile().length() <= size ? null : () -> connect(file, false));
            return owner;
        }
        DuckDBConnection joined = access == Destination.Access.READ ? shared.tryJoin() : null;
        return joined == null ? null : new DuckDb(joined, file, null, shared::leave);
    }

    /** The file's lock must be held. */
    private static DuckDBConnection connect(Path file, boolean readOnly) throws SQLException {
        Properties settings = settings();
        settings.setProperty(DuckDBDriver.DUCKDB_READONLY_PROPERTY, Boolean.toString(readOnly));
        // A commit whose checkpoint fails, as for lack of memory, must not live on in the log.
        settings.setProperty("auto_checkpoint_skip_wal_threshold", "0");
        boolean isNew = Files.notExists(file);
        if (isNew) {
            // Only then, as it also changes the form in which Select gets a parsed query.
            settings.setProperty("storage_compatibility_version", STORAGE_VERSION);
        }
        try {
            DuckDBConnection connection = connect(file.toString(), settings);
            if (!readOnly) {
                SideFiles.clear(file);
            }
            return connection;
        } catch (SQLException failure) {
            // DuckDB would never open the start of a file that it had no room to create.
            if (isNew && Refusal.meansFullDisk(failure.getMessage())) {
                var _ = file.toFile().delete();
            }
            throw failure;
        }
    }

    private static Properties settings() {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("allow_community_extensions", "false");
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        return settings;
    }

    private static DuckDBConnection connect(String path, Properties settings) throws SQLException {
        return (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:" + path, settings);
    }

    public Sql sql() {
        return sql;
    }

    public MemoryNeed memory() {
        return memory;
    }

    /**
     * Comes before a commit. DuckDB judges a transaction's size without its texts, and would copy wide rows to its log in
     * memory that it does not count. So many of those go straight to the file, as large transactions do.
     */
    public void beforeCommit() {
        memory.committing(true);

        String held = "'OVERFLOW_STRINGS'" + (memory.hasWideRows() ? ", 'IN_MEMORY_TABLE', 'ALLOCATOR'" : "");
        if (sql.number("SELECT sum(memory_usage_bytes + temporary_storage_bytes) FROM duckdb_memory() WHERE tag IN ("
                        + held + ")")
                > MOST_LOGGED_BYTES) {
            skipLog();
        }
    }

    /** From now on, each commit is a checkpoint. */
    void skipLog() {
        sql.execute("SET checkpoint_threshold = '1B'");
    }

    /** Says how a transaction has ended. If the last was not kept, the file gives back the room that it took. */
    public void transactionEnded(boolean kept) {
        ending.accept(kept);
        memory.committing(false);
    }

    /** Keeps the machine's zone out of casts. Setting it takes a while, so it is left to the statements that cast. */
    public void useUtc() {
        sql.execute("SET TimeZone = 'UTC'");
    }

    /** For one who has the file alone. Loadbay's other processes still wait until {@link #close}. */
    void closeButKeepLock() {
        sql.close();
        requireNonNull(owned).disconnect();
    }

    /** Frees something that DuckDB may use for as long as the connection is open. */
    void afterClose(Runnable release) {
        releases.add(release);
    }

    /** Cuts the database off from all other files until it is closed, so that it can run a user's SQL. */
    public void seal() {
        useUtc();
        sql.execute("SET enable_external_access = false");
        // Only for MemoryShare: a user's SQL is one SELECT.
        sql.execute("SET allowed_configs = ['memory_limit']");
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
