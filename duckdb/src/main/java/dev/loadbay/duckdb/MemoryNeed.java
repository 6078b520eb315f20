package dev.loadbay.duckdb;

import dev.loadbay.core.Sql;
import org.jspecify.annotations.Nullable;

/**
 * How much memory a connection's work needs. DuckDB fills whatever it is allowed with blocks that it has already read or
 * written, so the limit follows the need: the rows in flight, and the indexes and updates, which cannot go to disk.
 */
public final class MemoryNeed {
    /** DuckDB works on this many rows at once, however wide they are. */
    static final int VECTOR_ROWS = 2048;

    private static final long BASE_BYTES = 128 << 20;
    private static final long THREAD_BYTES_A_COLUMN = 512 << 10;

    private static final int STREAMED_VECTORS = 4;
    private static final int INDEX_BYTES_A_ROW = 256;
    private static final int LONGEST_USUAL_KEY = 1024;
    private static final int UPDATE_BYTES_A_CELL = 64;
    /** The limit moves in such steps, and so seldom. */
    private static final long STEP = 32 << 20;

    private final Sql sql;
    /** Null for a guest, who leaves the limit to the one who opened the database. */
    private final @Nullable MemoryShare share;

    private long allowed = MemoryShare.ALL;
    private boolean limited;
    private boolean committing;
    private int columnCount;
    private long rowBytes;
    private long fedRows;
    private long indexCount;
    private long indexedRows;
    private long updatedRows;

    MemoryNeed(Sql sql, @Nullable MemoryShare share) {
        this.sql = sql;
        this.share = share;
    }

    /** From now on, the work is on rows with so many columns. Until this is called, its need is unknown. */
    public synchronized void limit(int columns) {
        limited = true;
        columnCount = Math.max(columnCount, columns);
        ask();
    }

    /** For work whose need is unknown. It gets what the machine can spare. */
    public synchronized void lift() {
        limited = false;
        ask();
    }

    /** For a user's query, which gets this much if the machine can spare it. */
    synchronized void allow(long bytes) {
        allowed = bytes;
        lift();
    }

    /** Whether the machine could spare what was {@linkplain #allow allowed}. */
    synchronized boolean hasAllowance() {
        return share != null && share.granted() == allowed;
    }

    /** The work reads this table, given by its quoted name. */
    public void reads(String table, long rowCount) {
        rowsOf(rowCount == 0 ? 0 : RowWidths.ofTable(sql, table, rowCount));
    }

    /** The work reads these Parquet files, given as a literal or a list of them. */
    public void readsParquet(String files) {
        rowsOf(RowWidths.ofParquet(sql, files));
    }

    private synchronized void rowsOf(long bytes) {
        rowBytes = Math.max(rowBytes, bytes);
        ask();
    }

    /** The rows that are fed go into a table that has these indexes and rows already. */
    public synchronized void indexes(long count, long storedRows) {
        indexCount = Math.max(indexCount, count);
        indexedRows = Math.max(indexedRows, storedRows);
        ask();
    }

    /** The old and the new values of so many more rows will stay in memory until the commit. */
    public synchronized void updates(long rows) {
        updatedRows += rows;
        ask();
    }

    /** A commit may rewrite stored rows that are wider than any that the work has met. */
    synchronized void committing(boolean now) {
        committing = now;
        ask();
    }

    synchronized void fed(int rows, long bytes) {
        fedRows += rows;
        rowsOf(bytes / Math.max(rows, 1));
    }

    /** The bytes of the widest rows that are known. */
    synchronized long rowBytes() {
        return rowBytes;
    }

    synchronized boolean hasWideRows() {
        return rowBytes > RowWidths.NARROW;
    }

    /** Whether the machine has room for the copies that DuckDB makes of a result that it streams. */
    synchronized boolean canStream() {
        return STREAMED_VECTORS * VECTOR_ROWS * rowBytes <= MemoryShare.uncounted();
    }

    private void ask() {
        if (share != null) {
            boolean isKnown = limited && (!committing || hasWideRows());
            share.want(isKnown && !MemoryShare.isChosen() ? Math.ceilDiv(need(share.threads), STEP) * STEP : allowed);
        }
    }

    private long need(int threads) {
        long rowGroups = threads * Math.max(MemoryShare.THREAD_BYTES, columnCount * THREAD_BYTES_A_COLUMN);
        // Each thread has one vector, and two more may be on their way.
        long vectors = (threads + 2L) * VECTOR_ROWS * rowBytes;
        long indexes =
                indexCount * (indexedRows + fedRows) * (INDEX_BYTES_A_ROW + 2 * Math.min(rowBytes, LONGEST_USUAL_KEY));
        long updates = updatedRows * (3 * rowBytes + (long) columnCount * UPDATE_BYTES_A_CELL);
        return BASE_BYTES + Math.max(rowGroups, vectors) + indexes + updates;
    }
}
