package dev.loadbay.core.load;

import dev.loadbay.core.table.TableName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An import as its destination recorded it, in the same transaction as its rows.
 *
 * @param state whether its rows are still in the table
 * @param stoppedAfter the last line that was committed, if the import went in steps and did not finish
 */
public record LedgerEntry(
        String id,
        TableName table,
        State state,
        String part,
        long size,
        String sha256,
        Instant loadedAt,
        RowCounts rows,
        @Nullable Long stoppedAfter) {
    public enum State {
        LIVE,
        /** A later import replaced or superseded them. */
        REPLACED,
        UNDONE,
        /** Its table was dropped. */
        DROPPED
    }
}
