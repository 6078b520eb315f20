package dev.loadbay.workspace;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;

/** Where an import, a check or a conversion stands. */
public enum Status {
    RUNNING,
    DONE,
    /** It went in steps and stopped after some of them. */
    PARTIAL,
    /** The table already held the file, and the user had said to do nothing then. */
    SKIPPED,
    /** The file or the request was not acceptable. */
    REFUSED,
    /** Something outside the file went wrong. */
    FAILED,
    /** The database has not been able to say whether it was committed. */
    UNKNOWN,
    CANCELLED,
    UNDONE,
    /** A later import has swapped its rows for its own. */
    SUPERSEDED;

    static Status of(Refusal refusal) {
        return switch (refusal.code()) {
            case CANCELLED -> CANCELLED;
            case UNKNOWN_OUTCOME -> UNKNOWN;
            case BUSY, CONNECTION, PERMISSION, INTERRUPTED, DATABASE, DAMAGED_DATABASE, IO, INTERNAL -> FAILED;
            default -> REFUSED;
        };
    }

    /** Whether rows of the import are in its table. */
    public boolean hasRows() {
        return this == DONE || this == PARTIAL;
    }

    /** The same, or they would be once a later import is undone. */
    public boolean isLoaded() {
        return hasRows() || this == SUPERSEDED;
    }

    @JsonValue
    @Override
    public String toString() {
        return Words.of(this);
    }
}
