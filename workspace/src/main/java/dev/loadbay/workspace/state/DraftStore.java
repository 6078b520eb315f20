package dev.loadbay.workspace.state;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** One account's drafts by id, in the order in which they were started. */
public record DraftStore(Sql sql, String account) {
    public Map<String, Draft> all() {
        Map<String, Draft> drafts = new LinkedHashMap<>();
        sql.forEach(
                "SELECT id, entry FROM drafts WHERE account = ? ORDER BY serial",
                row -> Map.entry(row.getString(1), Json.read(row.getString(2), Draft.class)),
                found -> drafts.put(found.getKey(), found.getValue()),
                account);
        return drafts;
    }

    public Draft get(String id) {
        return sql.first(
                        "SELECT entry FROM drafts WHERE id = ? AND account = ?",
                        row -> Json.read(row.getString(1), Draft.class),
                        id,
                        account)
                .orElseThrow(() -> new Refusal(
                        Code.NOT_FOUND, "There is no draft " + Words.quoted(id) + ". It may have been closed."));
    }

    public void save(String id, Draft draft) {
        sql.execute(
                "INSERT INTO drafts (id, account, upload_id, touched_at, entry) VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
                        + " SET upload_id = excluded.upload_id, touched_at = excluded.touched_at, entry = excluded.entry",
                id,
                account,
                draft.upload(),
                Instant.now().getEpochSecond(),
                Json.write(draft));
    }

    public boolean holds(String upload) {
        return sql.number("SELECT count(*) FROM drafts WHERE upload_id = ?", upload) > 0;
    }

    public void delete(String id) {
        sql.execute("DELETE FROM drafts WHERE id = ?", id);
    }

    /** Whoever's they are. */
    public void deleteUntouched(Instant since) {
        sql.execute("DELETE FROM drafts WHERE touched_at <= ?", since.getEpochSecond());
    }
}
