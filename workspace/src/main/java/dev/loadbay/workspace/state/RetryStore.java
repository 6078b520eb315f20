package dev.loadbay.workspace.state;

import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Longs;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Which rejected rows each retry has loaded. A rejected row is known by its import and its line. A retry marks its rows
 * before it commits, and they are reopened once it is known to have stored nothing. So no crash lets a row in twice.
 */
public record RetryStore(Sql sql) {
    private static final int MARKED_AT_ONCE = 5000;

    /** Marks the rows that a retry is about to commit, in place of those of an earlier try. */
    public void markLoaded(String importId, String retryId, LongStream lines) {
        reopen(retryId);
        StateStore.durably(
                sql,
                () -> lines.boxed()
                        .gather(Gatherers.windowFixed(MARKED_AT_ONCE))
                        .forEach(part -> StateStore.inTransaction(
                                sql,
                                () -> sql.executeForEach(
                                        "UPDATE rejects SET resolved_by = ?" + RejectStore.OPEN + " AND line = ?",
                                        part.stream()
                                                .map(line -> new @Nullable Object[] {retryId, importId, line})
                                                .toList()))));
    }

    /** Shows again the rows that a retry has marked, unless the history has it as loaded. */
    public void reopen(String retryId) {
        sql.execute(
                "UPDATE rejects SET resolved_by = '' WHERE import_id = (SELECT retry_of FROM imports WHERE id = ? AND NOT loaded) AND resolved_by = ?",
                retryId,
                retryId);
    }

    /** The rows that failed again stay rejects of the first import, with the retry's values and reasons. */
    public void takeFailures(String importId, String retryId) {
        String failed = " WHERE import_id = ? AND NOT loaded";
        String old =
                " FROM rejects earlier WHERE earlier.import_id = ? AND earlier.line = rejects.line AND earlier.resolved_by = ''";
        sql.execute("DELETE FROM rejects" + failed + " AND NOT EXISTS (SELECT 1" + old + ")", retryId, importId);
        sql.execute(
                "UPDATE rejects SET (last_line, row_text, place) = (SELECT earlier.last_line,"
                        + " CASE rejects.cells WHEN '' THEN '' ELSE earlier.row_text END,"
                        + " CASE WHEN earlier.column_index = rejects.column_index THEN earlier.place ELSE rejects.place END"
                        + old + RejectStore.IN_ORDER + " LIMIT 1)" + failed,
                importId,
                retryId);
        sql.execute(
                "DELETE FROM rejects" + RejectStore.OPEN + " AND line IN (SELECT line FROM rejects" + failed + ")",
                importId,
                retryId);
        sql.execute("UPDATE rejects SET import_id = ?" + failed, importId, retryId);
        sql.execute(
                "DELETE FROM rejected_files WHERE import_id = ? AND NOT EXISTS (SELECT 1 FROM rejects WHERE import_id = ?)",
                retryId,
                retryId);
    }

    /** Whether a retry of the import, other than {@code own}, is being loaded or undone, or is still to be settled. */
    public boolean isAnyRunning(String importId, String own) {
        return sql.number(
                        "SELECT count(*) FROM imports WHERE retry_of = ? AND status = 'running' AND id <> ?",
                        importId,
                        own)
                > 0;
    }

    /**
     * An import's rejected rows by their lines, each list in rising order.
     *
     * @param open those that are neither loaded nor discarded
     * @param fixed the open ones that have been changed in place
     * @param held the open ones that wait to be edited or accepted; see {@link StoredReject#isHeld}
     */
    public record Lines(Longs all, Longs open, Longs fixed, Longs held) {}

    public Lines lines(String importId) {
        record Row(long line, boolean open, boolean fixed, boolean held) {}
        Longs.Builder all = new Longs.Builder();
        Longs.Builder open = new Longs.Builder();
        Longs.Builder fixed = new Longs.Builder();
        Longs.Builder held = new Longs.Builder();
        sql.forEachOfMany(
                "SELECT line, max(resolved_by), count(*) FILTER (WHERE fixed), count(*) FILTER (WHERE "
                        + RejectStore.HELD + ") FROM rejects WHERE import_id = " + Sql.literal(importId)
                        + " AND NOT loaded GROUP BY line ORDER BY line",
                row -> new Row(row.getLong(1), row.getString(2).isEmpty(), row.getLong(3) > 0, row.getLong(4) > 0),
                row -> {
                    all.add(row.line());
                    if (row.open()) {
                        open.add(row.line());
                    }
                    if (row.open() && row.fixed()) {
                        fixed.add(row.line());
                    }
                    if (row.open() && row.held()) {
                        held.add(row.line());
                    }
                });
        return new Lines(all.build(), open.build(), fixed.build(), held.build());
    }
}
