package dev.loadbay.workspace.state;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import java.time.Instant;
import java.util.List;

/** The files that have been sent, or are being sent, to the server. Their bytes are kept apart. */
public record UploadStore(Sql sql) {
    /** {@code size} is what it will be once all of it has arrived. */
    public record Announced(String id, String account, String name, long size) {}

    public void add(Announced upload) {
        sql.execute(
                "INSERT INTO uploads VALUES (?, ?, ?, ?, ?)",
                upload.id(),
                upload.account(),
                upload.name(),
                upload.size(),
                Instant.now().getEpochSecond());
    }

    public Announced get(String id) {
        return sql.first(
                        "SELECT id, account, name, size FROM uploads WHERE id = ?",
                        row -> new Announced(row.getString(1), row.getString(2), row.getString(3), row.getLong(4)),
                        id)
                .orElseThrow(() -> new Refusal(
                        Code.NOT_FOUND, "There is no upload " + Words.quoted(id) + ". Send the file again."));
    }

    public void touch(String id) {
        sql.execute(
                "UPDATE uploads SET touched_at = ? WHERE id = ?", Instant.now().getEpochSecond(), id);
    }

    /** Those that no draft holds and nobody has used since then. */
    public List<String> abandoned(Instant since) {
        return sql.list(
                "SELECT id FROM uploads WHERE touched_at <= ? AND id NOT IN (SELECT upload_id FROM drafts)",
                row -> row.getString(1),
                since.getEpochSecond());
    }

    public void delete(String id) {
        sql.execute("DELETE FROM drafts WHERE upload_id = ?", id);
        sql.execute("DELETE FROM uploads WHERE id = ?", id);
    }
}
