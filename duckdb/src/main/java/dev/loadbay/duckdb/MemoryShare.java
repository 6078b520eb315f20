package dev.loadbay.duckdb;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.SqlFailures;
import dev.loadbay.core.option.Parsers;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.duckdb.DuckDBConnection;

/**
 * One database's part of the memory that all of this process's DuckDB databases may have together. Left alone, each
 * would take 80% of the machine's. When they want more than there is, the modest ones get theirs and the others equal parts.
 */
final class MemoryShare implements AutoCloseable {
    static final long ALL = Long.MAX_VALUE;
    /** What each of DuckDB's threads needs to write ordinary rows. */
    static final long THREAD_BYTES = 192 << 20;

    private static final long LEAST = 32 << 20;
    private static final long RUNTIME_BYTES = 128 << 20;
    private static final double DUCKDB_DEFAULT_PART = 0.8;
    /** The rest is for rows on their way in and out, and for what the allocator has not yet given back. */
    private static final double COUNTED_PART = 0.7;

    private static final String CHOSEN =
            System.getenv().getOrDefault(SqlFailures.DUCKDB_MEMORY, "").strip();
    private static final List<MemoryShare> OPEN = new ArrayList<>();
    private static long total;

    final int threads;
    private final DuckDBConnection first;
    private final Sql control;
    private long wanted = ALL;
    private long granted;

    /** Takes over a database's first connection, which stays idle so that the limit can change while the others work. */
    MemoryShare(DuckDBConnection first) {
        this.first = first;
        control = new Sql(first);
        try {
            threads = join();
        } catch (Refusal refusal) {
            control.close();
            throw refusal;
        }
    }

    /** Gives the threads that the memory allows. */
    private int join() {
        synchronized (OPEN) {
            total = total == 0 ? total(control) : total;
            int cores = Runtime.getRuntime().availableProcessors();
            int most = Math.clamp(total / THREAD_BYTES, 1, cores);
            if (most < cores) {
                control.execute("SET threads = " + most);
            }
            OPEN.add(this);
            divide();
            return most;
        }
    }

    DuckDBConnection newConnection() throws SQLException {
        return first.duplicate();
    }

    /** A new database's own limit tells the machine's memory, or the container's. */
    private static long total(Sql fresh) {
        if (isChosen()) {
            try {
                return Parsers.size(CHOSEN);
            } catch (IllegalArgumentException wrong) {
                throw new Refusal(Code.USAGE, SqlFailures.DUCKDB_MEMORY + " must be a size such as 2GiB.", wrong);
            }
        }
        long machine = (long)
                (fresh.number("SELECT parse_formatted_bytes(current_setting('memory_limit'))") / DUCKDB_DEFAULT_PART);
        long heap = Math.min(Runtime.getRuntime().maxMemory(), machine / 2);
        return (long) ((machine - heap - RUNTIME_BYTES) * COUNTED_PART);
    }

    /** Whether the user has set the total. Work may then take all of it, whatever it seems to need. */
    static boolean isChosen() {
        return !CHOSEN.isEmpty();
    }

    /** The room beside the databases' limits. */
    static long uncounted() {
        synchronized (OPEN) {
            return (long) (total / COUNTED_PART) - total;
        }
    }

    long granted() {
        synchronized (OPEN) {
            return granted;
        }
    }

    void want(long bytes) {
        synchronized (OPEN) {
            wanted = bytes;
            divide();
        }
    }

    /** Takes back what the last piece of work has set. */
    void reset() {
        control.execute("RESET checkpoint_threshold");
        want(ALL);
    }

    private static void divide() {
        OPEN.sort(Comparator.comparingLong(share -> share.wanted));
        // One that cannot shrink keeps what it has, and the second round takes that from the others.
        long kept = 0;
        List<MemoryShare> yielding = new ArrayList<>(OPEN);
        for (int before = -1; before != yielding.size(); ) {
            before = yielding.size();
            long left = total - kept;
            int count = before;
            for (MemoryShare share : List.copyOf(yielding)) {
                long part = Math.min(share.wanted, Math.max(LEAST, left / count--));
                left -= part;
                if (!share.tryToSet(part)) {
                    kept += share.granted;
                    yielding.remove(share);
                    break;
                }
            }
        }
    }

    /** It fails if more than that is in use and cannot go to disk, or if the database has failed for good. */
    private boolean tryToSet(long bytes) {
        try {
            if (bytes != granted) {
                control.execute("SET memory_limit = '" + bytes + "B'");
                granted = bytes;
            }
            return true;
        } catch (Refusal _) {
            return false;
        }
    }

    /** Closes the first connection, and so the database if it has no other. */
    @Override
    public void close() {

        synchronized (OPEN) {
            OPEN.remove(this);
        }
        try {
            control.close();
        } finally {
            synchronized (OPEN) {
                divide();
            }
        }
    }
}
