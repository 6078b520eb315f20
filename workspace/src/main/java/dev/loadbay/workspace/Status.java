package dev.loadbay.workspace;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;

/** Where an import, a check or a conversion stands. */
public enum Status {
    RUNNING,
    DONE,
    /** The table already held the file, and the user had said to do nothing then. */
    SKIPPED,
    /** The file or the request was not acceptable. */
    REFUSED,
    /** Something outside the file went wrong. */
    FAILED,
    CANCELLED,
    UNDONE;

    static Status of(Refusal refusal) {
        return switch (refusal.code()) {
            case CANCELLED -> CANCELLED;
            case BUSY, DATABASE, IO, INTERNAL -> FAILED;
            default -> REFUSED;
        };
    }

    @JsonValue
    @Override
    public String toString() {
        return Words.of(this);
    }
}
