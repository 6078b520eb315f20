package dev.loadbay.workspace.state;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** The drafts by id, in the order in which they were started. */
public record DraftStore(Sql sql) {
    public Map<String, Draft> all() {
        Map<String, Draft> drafts = new LinkedHashMap<>();
        sql.forEach(
                "SELECT id, entry FROM drafts ORDER BY serial",
                row -> Map.entry(row.getString(1), Json.read(row.getString(2), Draft.class)),
                found -> drafts.put(found.getKey(), found.getValue()));
        return drafts;
    }

    public Draft get(String id) {
        return sql.first("SELECT entry FROM drafts WHERE id = ?", row -> Json.read(row.getString(1), Draft.class), id)
                .orElseThrow(() -> new Refusal(
                        Code.NOT_FOUND, "There is no draft " + Words.quoted(id) + ". It may have been closed."));
    }

    public void save(String id, Draft draft) {
        sql.execute(
                "INSERT INTO drafts (id, upload_id, touched_at, entry) VALUES (?1, ?2, ?3, ?4)"
                        + " ON CONFLICT (id) DO UPDATE SET upload_id = ?2, touched_at = ?3, entry = ?4",
                id,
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

    public void deleteUntouched(Instant since) {
        sql.execute("DELETE FROM drafts WHERE touched_at <= ?", since.getEpochSecond());
    }
}
