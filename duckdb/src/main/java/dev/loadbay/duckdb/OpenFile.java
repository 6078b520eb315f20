package dev.loadbay.duckdb;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Refusal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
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

    private final Path lockFile;
    private @Nullable FileChannel lock;
    private @Nullable DuckDBConnection first;
    private boolean admitsGuests;
    private int users;

    private OpenFile(Path lockFile) {
        this.lockFile = lockFile;
    }

    static OpenFile of(Path lockFile) {
        return BY_LOCK_FILE.computeIfAbsent(lockFile, OpenFile::new);
    }

    /** A connection for one who finds the file idle, else null. It is the caller's to close, and then to {@link #leave}. */
    synchronized @Nullable DuckDBConnection tryOpen(Connecting connecting, boolean sharing)
            throws IOException, SQLException {
        if (users > 0) {
            return null;
        }
        users = 1;
        DuckDBConnection own = null;
        try {
            Files.createDirectories(requireNonNull(lockFile.getParent()));
            lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() != null) {
                first = connecting.connect();
                admitsGuests = sharing;
                own = first.duplicate();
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

    /** The same for a reader who finds it open. */
    synchronized @Nullable DuckDBConnection tryJoin() throws SQLException {
        if (first == null || !admitsGuests) {
            return null;
        }
        DuckDBConnection own = first.duplicate();
        users++;
        return own;
    }

    synchronized void leave() {
        if (--users == 0) {
            try (FileChannel _ = lock;
                    DuckDBConnection _ = first) {
                lock = null;
                first = null;
            } catch (IOException | SQLException failure) {
                throw Refusal.of(failure);
            }
        }
    }
}
