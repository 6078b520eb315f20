package dev.loadbay.core.pipeline;

import dev.loadbay.core.Words;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.load.Findings;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a row is bad. A row has one for each bad cell.
 *
 * @param place the cell or row as messages name it
 * @param column null if the fault is the whole row's
 * @param index the column's place in the file; -1 if it has none
 * @param reason finishes a sentence that starts with the value, or with "The row"
 * @param kinds what the file says of each of the row's cells; empty if it could not be cut into the file's columns
 * @param loaded whether the row was stored all the same, with NULL in this cell
 */
public record Reject(
        String place,
        @Nullable String column,
        int index,
        @Nullable String value,
        String reason,
        RawRow row,
        List<CellKind> kinds,
        boolean loaded) {
    /** The sentence that names the place, the column, the value and the fault. */
    public String sentence() {
        String where = place.substring(0, 1).toUpperCase(Locale.ROOT) + place.substring(1);
        if (column == null) {
            return where + " " + reason + ": " + Words.quoted(row.text()) + ".";
        }
        return where + ", column " + Words.quoted(column) + ": " + (value == null ? "the cell" : Words.quoted(value))
                + " " + reason + ".";
    }

    /** Whether the row is bad because an earlier row of its file has the same key. */
    public boolean repeatsKey() {
        return reason.startsWith(Findings.REPEATED_KEY);
    }
}
