package dev.loadbay.workspace.state;

import dev.loadbay.core.Json;
import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.CellKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user does to one import's rejected rows. */
public record FixStore(Sql sql, String importId) {
    /** Stands in {@code resolved_by} in the place of a retry's id. */
    private static final String DISCARDED = "discarded";

    /** A row's new cells. */
    public record FixedRow(long line, List<@Nullable String> cells, List<CellKind> kinds) {}

    /**
     * Gives rows new cells, of which the one at {@code index} has changed, or all if that is -1. A change to another
     * column than a repeated key's counts for that fault only if the row was {@code singledOut}.
     */
    public void fix(int index, boolean singledOut, List<FixedRow> rows) {
        sql.executeForEach(
                "UPDATE rejects SET cells = ?, kinds = ?, fixed = fixed OR ? OR column_index = ? OR CASE WHEN "
                        + RejectStore.HELD + " THEN ? ELSE column_index = -1 END" + RejectStore.OPEN + " AND line = ?",
                rows.stream()
                        .map(row -> new @Nullable Object[] {
                            Json.write(row.cells()),
                            RejectStore.letters(row.kinds()),
                            index < 0,
                            index,
                            singledOut,
                            importId,
                            row.line()
                        })
                        .toList());
    }

    public void discard(List<FixedRow> rows) {
        sql.executeForEach(
                "UPDATE rejects SET resolved_by = ?" + RejectStore.OPEN + " AND line = ?",
                rows.stream()
                        .map(row -> new @Nullable Object[] {DISCARDED, importId, row.line()})
                        .toList());
    }

    /** A null {@code line} stands for all, here and in {@link #restore}. */
    public long countDiscarded(@Nullable Long line) {
        return sql.number("SELECT count(DISTINCT line) FROM rejects" + discarded(line), importId, DISCARDED);
    }

    public void restore(@Nullable Long line) {
        sql.execute("UPDATE rejects SET resolved_by = ''" + discarded(line), importId, DISCARDED);
    }

    private static String discarded(@Nullable Long line) {
        return " WHERE import_id = ? AND resolved_by = ?" + (line == null ? "" : " AND line = " + line);
    }
}
