package dev.loadbay.core.load;

import dev.loadbay.core.table.TableName;
import java.time.Instant;

/**
 * An import as its destination recorded it, in the same transaction as its rows.
 *
 * @param state whether its rows are still in the table
 */
public record LedgerEntry(
        String id,
        TableName table,
        State state,
        String part,
        long size,
        String sha256,
        Instant loadedAt,
        RowCounts rows) {
    public enum State {
        LIVE,
        /** A later import replaced the table's rows. */
        REPLACED,
        UNDONE,
        /** Its table was dropped. */
        DROPPED
    }
}
