package dev.loadbay.workspace.state;

import dev.loadbay.core.pipeline.Reject;
import org.jspecify.annotations.Nullable;

/**
 * A reject as it is kept. Its row's cells have the fixes that were made since; its value and its row's text do not.
 *
 * @param fixed whether this cell, or this whole row, has been given a new value
 */
public record StoredReject(Reject reject, boolean fixed) {
    /** The new value of a fixed cell. */
    public @Nullable String fix() {
        return reject.index() < 0 ? null : reject.row().cells().get(reject.index());
    }

    /** Whether the row repeats a key and has been neither edited nor accepted. Tried alone, it would overwrite the row that it repeats. */
    public boolean isHeld() {
        return !fixed && reject.repeatsKey();
    }
}
