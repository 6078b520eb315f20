package dev.loadbay.workspace.state;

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

    public void forEach(String importId, long limit, Consumer<StoredReject> action) {
        sql.forEach(
                "SELECT * FROM rejects" + OPEN + " ORDER BY line, serial LIMIT ?",
                RejectStore::reject,
                action,
                importId,
                limit);
    }

    /** Gives the rejects of each row that is not in the table. */
    public void forEachRow(String importId, Consumer<List<Reject>> action) {
        List<Reject> row = new ArrayList<>();
        forEach(importId, Long.MAX_VALUE, stored -> {
            if (!row.isEmpty()
                    && row.getFirst().row().line() != stored.reject().row().line()) {
                action.accept(List.copyOf(row));
                row.clear();
            }
            if (!stored.reject().loaded()) {
                row.add(stored.reject());
            }
        });
        if (!row.isEmpty()) {
            action.accept(row);
        }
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
