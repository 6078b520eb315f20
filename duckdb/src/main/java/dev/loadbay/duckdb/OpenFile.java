package dev.loadbay.duckdb;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Destination;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * A database file that this process has open, with the lock file that makes Loadbay's other processes wait. It stays
 * open for as long as it has a user. Readers join whoever has it open, so that a long import holds up no preview.
 */
final class OpenFile {
    interface Connecting {
        DuckDBConnection connect() throws SQLException;
    }

    /** Closing any channel to a lock file would release the whole process's lock on it, so threads meet here first. */
    private static final Map<Path, OpenFile> BY_LOCK_FILE = new ConcurrentHashMap<>();

    /** How long it stays open for one writer after another. Then whoever else is waiting gets a chance. */
    private static final Duration STINT = Duration.ofSeconds(2);

    private static final Duration CHANCE = Duration.ofMillis(30);

    private final Path lockFile;
    private @Nullable FileChannel lock;
    private @Nullable MemoryShare database;
    private Destination.Access access = Destination.Access.READ;
    private int users;
    private int holds;
    private boolean mayLinger;
    private long stints;
    private @Nullable Connecting shrinking;
    private long notBefore = System.nanoTime();

    private OpenFile(Path lockFile) {
        this.lockFile = lockFile;
    }

    static OpenFile of(Path lockFile) {
        return BY_LOCK_FILE.computeIfAbsent(lockFile, OpenFile::new);
    }

    /** A connection for one who finds the file idle, else null. It is the caller's to close, and then to {@link #leave}. */
    synchronized @Nullable DuckDBConnection tryOpen(Connecting connecting, Destination.Access wanted)
            throws IOException, SQLException {
        boolean writes = wanted == Destination.Access.WRITE;
        if (users > 0 || (writes && System.nanoTime() - notBefore < 0)) {
            return null;
        }
        if (database != null && wanted != Destination.Access.QUERY) {
            return takeOver(database);
        }
        closeIfIdle();
        users = 1;
        DuckDBConnection own = null;
        try {
            Files.createDirectories(requireNonNull(lockFile.getParent()));
            lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() != null) {
                database = new MemoryShare(connecting.connect());
                access = wanted;
                own = database.newConnection();
                if (writes && holds > 0) {
                    startStint();
                }
            }
        } catch (SQLException failure) {
            if (!String.valueOf(failure.getMessage())
                    .matches("(?s).*(Could not set lock|being used by another process).*")) {
                throw failure;
            }
        } finally {
            if (own == null) {
                leave();
            }
        }
        return own;
    }

    private DuckDBConnection takeOver(MemoryShare open) throws SQLException {
        open.reset();
        DuckDBConnection own = open.newConnection();
        users = 1;
        return own;
    }

    private void startStint() {
        mayLinger = true;
        long stint = ++stints;
        CompletableFuture.delayedExecutor(STINT.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> endStint(stint));
    }

    private synchronized void endStint(long stint) {
        if (stint == stints) {
            mayLinger = false;
            closeIfIdle();
        }
    }

    synchronized Destination.Connector.Hold hold() {
        holds++;
        return () -> {
            synchronized (this) {
                holds--;
                endStint(stints);
            }
        };
    }

    /** The same for a reader who finds it open. */
    synchronized @Nullable DuckDBConnection tryJoin() throws SQLException {
        if (database == null || access == Destination.Access.QUERY) {
            return null;
        }
        DuckDBConnection own = database.newConnection();
        users++;
        return own;
    }

    synchronized MemoryShare memory() {
        return requireNonNull(database);
    }

    synchronized void disconnect() {
        memory().close();
    }

    synchronized void leave() {
        if (--users == 0 && !mayLinger) {
            closeIfIdle();
        }
    }

    /** With a way to connect, the file gives back its unused end when it is closed. With null, it does not. */
    synchronized void shrinkOnClose(@Nullable Connecting connecting) {
        shrinking = connecting;
    }

    /** DuckDB cuts off the blocks of a failed load only at a checkpoint after a new start. They may have filled the disk. */
    private void shrink() {
        Connecting connecting = shrinking;
        shrinking = null;
        if (connecting != null) {
            try (Sql sql = new Sql(connecting.connect())) {
                sql.execute("PRAGMA force_checkpoint");
                sql.execute("CHECKPOINT");
            } catch (SQLException | Refusal _) {
                // The blocks stay, and the next load uses them.
            }
        }
    }

    private void closeIfIdle() {
        if (users == 0) {
            boolean endsStint = holds > 0 && database != null;
            mayLinger = false;
            try (FileChannel _ = lock) {
                try (MemoryShare _ = database) {
                    lock = null;
                    database = null;
                }
                shrink();
            } catch (IOException failure) {
                throw Refusal.of(failure);
            }
            notBefore = System.nanoTime() + (endsStint ? CHANCE.toNanos() : 0);
        }
    }
}
