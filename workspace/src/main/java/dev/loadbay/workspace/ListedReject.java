package dev.loadbay.workspace;

import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.workspace.state.StoredReject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bad cell or row, for people and programs. Components are added but never renamed or removed.
 *
 * @param index the column's place in the file, or -1 if the fault is the whole row's
 * @param row the row as it was in the file
 * @param cells the row's values, with any fixes
 * @param loaded whether the row was stored all the same, with NULL in this cell
 * @param fix the new value of a fixed cell; absent if that is NULL
 * @param held whether the row repeats a key, and is not loaded until it is edited or accepted
 */
public record ListedReject(
        long line,
        String place,
        @Nullable String column,
        int index,
        @Nullable String value,
        String reason,
        String row,
        List<@Nullable String> cells,
        boolean loaded,
        boolean fixed,
        @Nullable String fix,
        boolean held) {

    public static ListedReject of(StoredReject stored) {
        Reject reject = stored.reject();
        return new ListedReject(
                reject.row().line(),
                reject.place(),
                reject.column(),
                reject.index(),
                reject.value(),
                reject.reason(),
                reject.row().text(),
                reject.row().cells(),
                reject.loaded(),
                stored.fixed(),
                stored.fixed() ? stored.fix() : null,
                stored.isHeld());
    }
}
