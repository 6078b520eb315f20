package dev.loadbay.workspace.state;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Json;
import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.pipeline.RejectLog;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rejects of every import, in file order. One whose row a retry has loaded is hidden for as long as that retry stands. */
public record RejectStore(Sql sql) {
    private static final String OPEN = " WHERE import_id = ? AND resolved_by IS NULL";
    private static final String IN_ORDER = " ORDER BY line, column_index, serial";
    private static final String UNFIXED = "NOT fixed AND NOT loaded";
    /** A reject's kinds are stored as one of these letters each, in the order of {@link CellKind}. */
    private static final String KIND_LETTERS = "-tsnjbe";

    /** {@code file} is asked only if there are rejects. */
    public RejectLog log(String importId, Supplier<@Nullable RejectedFile> file) {
        return new RejectLog() {
            private boolean holdsAny;

            @Override
            public void add(List<Reject> rejects) {
                if (!rejects.isEmpty()) {
                    insert(importId, holdsAny ? null : file.get(), rejects);
                    holdsAny = true;
                }
            }

            @Override
            public void clear() {
                if (holdsAny) {
                    holdsAny = false;
                    delete(importId);
                }
            }
        };
    }

    private void insert(String importId, @Nullable RejectedFile file, List<Reject> rejects) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Reject reject : rejects) {
            RawRow row = reject.row();
            rows.add(new @Nullable Object[] {
                importId,
                row.line(),
                row.lastLine(),
                reject.place(),
                reject.column(),
                reject.index(),
                reject.value(),
                reject.reason(),
                reject.loaded(),
                row.text(),
                Json.write(row.cells()),
                letters(reject.kinds())
            });
        }
        sql.inTransaction(StateStore.BEGIN, () -> {
            if (file != null) {
                sql.execute("INSERT OR REPLACE INTO rejected_files VALUES (?, ?)", importId, Json.write(file));
            }
            sql.executeForEach(
                    "INSERT INTO rejects (import_id, line, last_line, place, column_name, column_index, value, reason, loaded, row_text, cells, kinds) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    rows);
        });
    }

    private static String letters(List<CellKind> kinds) {
        return kinds.stream()
                .map(kind -> String.valueOf(KIND_LETTERS.charAt(kind.ordinal())))
                .collect(joining());
    }

    public void delete(String importId) {
        sql.execute("DELETE FROM rejects WHERE import_id = ?", importId);
        sql.execute("DELETE FROM rejected_files WHERE import_id = ?", importId);
    }

    public Optional<RejectedFile> file(String importId) {
        return sql.first(
                "SELECT entry FROM rejected_files WHERE import_id = ?",
                row -> Json.read(row.getString(1), RejectedFile.class),
                importId);
    }

    public long count(String importId) {
        return sql.number("SELECT count(*) FROM rejects" + OPEN, importId);
    }

    /** Those of the file column at {@code index}, or of whole rows if that is -1. */
    public long count(String importId, int index) {
        return sql.number("SELECT count(*) FROM rejects" + OPEN + " AND column_index = ?", importId, index);
    }

    public void forEach(String importId, long limit, Consumer<StoredReject> action) {
        sql.forEach(
                "SELECT * FROM rejects" + OPEN + IN_ORDER + " LIMIT ?", RejectStore::reject, action, importId, limit);
    }

    /** A null {@code index} stands for all columns. The rejects before the page are skipped in the index alone. */
    public List<StoredReject> page(String importId, @Nullable Integer index, long offset, long limit) {
        return sql.list(
                "SELECT * FROM rejects WHERE serial IN (SELECT serial FROM rejects" + OPEN
                        + " AND (?2 IS NULL OR column_index = ?2)" + IN_ORDER + " LIMIT ?3 OFFSET ?4)" + IN_ORDER,
                RejectStore::reject,
                importId,
                index,
                limit,
                offset);
    }

    /** Gives the rejects of each row that is not in the table, or only of the one at {@code line}. */
    public void forEachRow(String importId, @Nullable Long line, Consumer<List<StoredReject>> action) {
        List<StoredReject> row = new ArrayList<>();
        sql.forEach(
                "SELECT * FROM rejects" + OPEN + " AND NOT loaded AND line BETWEEN ? AND ?" + IN_ORDER,
                RejectStore::reject,
                stored -> {
                    if (!row.isEmpty()
                            && row.getFirst().reject().row().line()
                                    != stored.reject().row().line()) {
                        action.accept(List.copyOf(row));
                        row.clear();
                    }
                    row.add(stored);
                },
                importId,
                requireNonNullElse(line, 0L),
                requireNonNullElse(line, Long.MAX_VALUE));
        if (!row.isEmpty()) {
            action.accept(row);
        }
    }

    /** The rows that are not in the table, and those of them whose every fault has been fixed. */
    public record RowCount(long rows, long fixed) {}

    public RowCount countRows(String importId) {
        return sql.first(
                        "SELECT count(*), total(fixed) FROM (SELECT min(fixed) AS fixed FROM rejects" + OPEN
                                + " AND NOT loaded GROUP BY line)",
                        row -> new RowCount(row.getLong(1), row.getLong(2)),
                        importId)
                .orElseThrow();
    }

    /** A column's rejects. {@code open} of them can be fixed and have not been, and {@code ofReason} of those have the reason asked for. */
    public record ColumnCount(int index, long count, long open, long ofReason) {}

    public List<ColumnCount> countByColumn(String importId, String reason) {
        return sql.list(
                "SELECT column_index, count(*), total(" + UNFIXED + "), total(" + UNFIXED
                        + " AND reason = ?) FROM rejects" + OPEN + " GROUP BY 1 ORDER BY 1",
                row -> new ColumnCount(row.getInt(1), row.getLong(2), row.getLong(3), row.getLong(4)),
                reason,
                importId);
    }

    public record ValueCount(String value, long count) {}

    /** The commonest bad values among a column's first {@code among} that have not been fixed. */
    public List<ValueCount> commonValues(String importId, int index, int among, int limit) {
        String unfixed =
                " FROM rejects WHERE import_id = ?1 AND resolved_by IS NULL AND column_index = ?2 AND " + UNFIXED;
        String value = "trim(coalesce(value, ''))";
        return sql.list(
                "SELECT " + value + ", count(*)" + unfixed + " AND " + value + " IN (SELECT v FROM (SELECT " + value
                        + " AS v" + unfixed
                        + " AND length(v) <= 200 LIMIT ?3) GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT ?4) GROUP BY 1 ORDER BY 2 DESC, 1",
                row -> new ValueCount(row.getString(1), row.getLong(2)),
                importId,
                index,
                among,
                limit);
    }

    /** Gives a row new cells, of which the one at {@code index} has changed, or all if that is -1. */
    public void fix(String importId, long line, int index, List<@Nullable String> cells, List<CellKind> kinds) {
        sql.execute(
                "UPDATE rejects SET cells = ?, kinds = ?, fixed = fixed OR column_index IN (?4, -1) OR ?4 < 0 WHERE line = ?3 AND import_id = ?5 AND resolved_by IS NULL",
                Json.write(cells),
                letters(kinds),
                line,
                index,
                importId);
    }

    /** After a retry, the rows that failed again have its reasons. If it {@code loaded} the others, they are hidden. */
    public void takeRetry(String importId, String retryId, boolean loaded) {
        String old =
                " FROM rejects old WHERE old.import_id = ?1 AND old.line = rejects.line AND old.resolved_by IS NULL";
        sql.execute(
                "UPDATE rejects SET (last_line, row_text, place) = (SELECT last_line, row_text, iif(old.column_index = rejects.column_index, old.place, rejects.place)"
                        + old + " LIMIT 1) WHERE import_id = ?2 AND EXISTS (SELECT 1" + old + ")",
                importId,
                retryId);
        sql.execute(
                "DELETE FROM rejects" + OPEN + " AND line IN (SELECT line FROM rejects WHERE import_id = ?)",
                importId,
                retryId);
        if (loaded) {
            sql.execute("UPDATE rejects SET resolved_by = ?" + OPEN + " AND NOT loaded", retryId, importId);
        }
        sql.execute("UPDATE rejects SET import_id = ? WHERE import_id = ?", importId, retryId);
        delete(retryId);
    }

    /** Shows again the rejects whose rows an undone retry had loaded. */
    public void reopen(String importId, String retryId) {
        sql.execute("UPDATE rejects SET resolved_by = NULL WHERE import_id = ? AND resolved_by = ?", importId, retryId);
    }

    private static StoredReject reject(ResultSet row) throws SQLException {
        RawRow raw = new RawRow(
                row.getLong("line"),
                row.getLong("last_line"),
                row.getString("row_text"),
                Arrays.<@Nullable String>asList(Json.read(row.getString("cells"), String[].class)));
        List<CellKind> kinds = row.getString("kinds")
                .chars()
                .mapToObj(letter -> CellKind.values()[KIND_LETTERS.indexOf(letter)])
                .toList();
        Reject reject = new Reject(
                row.getString("place"),
                row.getString("column_name"),
                row.getInt("column_index"),
                row.getString("value"),
                row.getString("reason"),
                raw,
                kinds,
                row.getBoolean("loaded"));
        return new StoredReject(reject, row.getBoolean("fixed"));
    }
}
