package dev.loadbay.workspace.state;

import dev.loadbay.core.Json;
import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.pipeline.RejectLog;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rejects of every import, in file order. */
public final class RejectStore {
    private final Sql sql;

    public RejectStore(Sql sql) {
        this.sql = sql;
    }

    public RejectLog log(String importId) {
        return new RejectLog() {
            private boolean holdsAny;

            @Override
            public void add(List<Reject> rejects) {
                if (!rejects.isEmpty()) {
                    holdsAny = true;
                    insert(importId, rejects);
                }
            }

            @Override
            public void clear() {
                if (holdsAny) {
                    delete(importId);
                }
            }
        };
    }

    private void insert(String importId, List<Reject> rejects) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Reject reject : rejects) {
            RawRow row = reject.row();
            rows.add(new @Nullable Object[] {
                importId,
                row.line(),
                row.lastLine(),
                reject.place(),
                reject.column(),
                reject.value(),
                reject.reason(),
                reject.loaded(),
                row.text(),
                Json.write(row.cells())
            });
        }
        sql.inTransaction(StateStore.BEGIN, () -> {
            sql.executeForEach(
                    "INSERT INTO rejects (import_id, line, last_line, place, column_name, value, reason, loaded, row_text, cells) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    rows);
            return rows;
        });
    }

    public void delete(String importId) {
        sql.execute("DELETE FROM rejects WHERE import_id = ?", importId);
    }

    public long count(String importId) {
        return sql.number("SELECT count(*) FROM rejects WHERE import_id = ?", importId);
    }

    public void forEach(String importId, long limit, Consumer<Reject> action) {
        sql.forEach(
                "SELECT * FROM rejects WHERE import_id = ? ORDER BY serial LIMIT ?",
                RejectStore::reject,
                action,
                importId,
                limit);
    }

    private static Reject reject(ResultSet row) throws SQLException {
        RawRow raw = new RawRow(
                row.getLong("line"),
                row.getLong("last_line"),
                row.getString("row_text"),
                Arrays.<@Nullable String>asList(Json.read(row.getString("cells"), String[].class)));
        return new Reject(
                row.getString("place"),
                row.getString("column_name"),
                row.getString("value"),
                row.getString("reason"),
                raw,
                row.getBoolean("loaded"));
    }
}
