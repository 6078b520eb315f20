package dev.loadbay.workspace.access;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.loadbay.core.Words;

/** What someone may do in a folder. Each includes those before it. */
public enum Level {
    /** Read its tables and flows, with their history and files. */
    VIEW,
    /** Run its flows. */
    RUN,
    /** Import, undo, change its flows, and share it. */
    EDIT;

    public boolean includes(Level other) {
        return compareTo(other) >= 0;
    }

    @JsonValue
    @Override
    public String toString() {
        return Words.of(this);
    }
}
