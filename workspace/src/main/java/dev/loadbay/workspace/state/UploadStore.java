package dev.loadbay.workspace.state;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.files.Multipart;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files that have been sent, or are being sent, to the server. Their bytes are kept apart. */
public record UploadStore(Sql sql) {
    private static final String ANNOUNCED = "SELECT id, account, name, size, object_key FROM uploads";

    /**
     * A file that is to come.
     *
     * @param size what it will be once all of it has arrived
     * @param key where it is in the bucket; null for one on disk
     */
    public record Announced(
            String id,
            String account,
            String name,
            long size,
            @Nullable String key) {}

    public void add(Announced upload, boolean isKept) {
        sql.execute(
                "INSERT INTO uploads (id, account, name, size, touched_at, object_key) VALUES (?, ?, ?, ?, ?, ?)",
                upload.id(),
                upload.account(),
                upload.name(),
                upload.size(),
                Instant.now().getEpochSecond(),
                upload.key());
        if (isKept) {
            markKept(upload.id());
        }
    }

    public Announced get(String id) {
        return sql.first(ANNOUNCED + " WHERE id = ?", UploadStore::announced, id)
                .orElseThrow(() -> missing(id));
    }

    /** Whoever's they are. */
    public List<Announced> list() {
        return sql.list(ANNOUNCED, UploadStore::announced);
    }

    private static Announced announced(ResultSet row) throws SQLException {
        return new Announced(row.getString(1), row.getString(2), row.getString(3), row.getLong(4), row.getString(5));
    }

    private static Refusal missing(String id) {
        return new Refusal(Code.NOT_FOUND, "There is no upload " + Words.quoted(id) + ". Send the file again.");
    }

    public void touch(String id) {
        sql.execute(
                "UPDATE uploads SET touched_at = ? WHERE id = ?", Instant.now().getEpochSecond(), id);
    }

    /** Makes it an empty upload that waits for its link, and is not abandoned before that expires. */
    public void awaitLink(String id, String key, long maxSize, Instant expires) {
        sql.execute("DELETE FROM upload_parts WHERE upload_id = ?", id);
        sql.execute(
                "UPDATE uploads SET link_key = ?, size = ?, touched_at = ?, multipart = NULL, whole = FALSE, kept = NULL WHERE id = ?",
                key,
                maxSize,
                expires.getEpochSecond(),
                id);
    }

    public Optional<String> linkKeyOf(String id) {
        return sql.first(
                "SELECT link_key FROM uploads WHERE id = ? AND link_key IS NOT NULL", row -> row.getString(1), id);
    }

    /** True for the one caller who is first. */
    public boolean useLink(String id, long size) {
        return sql.execute(
                        "UPDATE uploads SET link_key = NULL, size = ? WHERE id = ? AND link_key IS NOT NULL", size, id)
                > 0;
    }

    public void begin(String id, String multipart) {
        sql.execute("UPDATE uploads SET multipart = ? WHERE id = ?", multipart, id);
    }

    public Optional<String> multipartOf(String id) {
        return sql.first(
                "SELECT multipart FROM uploads WHERE id = ? AND multipart IS NOT NULL", row -> row.getString(1), id);
    }

    public boolean hasMultipart(String multipart) {
        return sql.number("SELECT count(*) FROM uploads WHERE multipart = ?", multipart) > 0;
    }

    /** In order. */
    public List<Multipart.Piece> pieces(String id) {
        return sql.list(
                "SELECT number, size, tag FROM upload_parts WHERE upload_id = ? ORDER BY number",
                row -> new Multipart.Piece(row.getInt(1), row.getLong(2), row.getString(3)),
                id);
    }

    /** A piece takes the place only of a shorter one. */
    public void note(String id, Multipart.Piece piece) {
        sql.execute(
                "INSERT INTO upload_parts VALUES (?, ?, ?, ?) ON CONFLICT (upload_id, number) DO UPDATE SET size = excluded.size, tag = excluded.tag WHERE excluded.size > upload_parts.size",
                id,
                piece.number(),
                piece.size(),
                piece.tag());
        touch(id);
    }

    public void forget(String id, Multipart.Piece piece) {
        sql.execute("DELETE FROM upload_parts WHERE upload_id = ? AND number = ?", id, piece.number());
    }

    public void markWhole(String id) {
        sql.execute("UPDATE uploads SET whole = TRUE, multipart = NULL WHERE id = ?", id);
        sql.execute("DELETE FROM upload_parts WHERE upload_id = ?", id);
    }

    public boolean isWhole(String id) {
        return sql.number("SELECT count(*) FROM uploads WHERE id = ? AND whole", id) > 0;
    }

    /** Makes its bytes outlive it. Refuses if they have been given up. */
    public void markKept(String id) {
        if (sql.execute("UPDATE uploads SET kept = TRUE WHERE id = ? AND kept IS NOT FALSE", id) == 0) {
            throw missing(id);
        }
    }

    /** Whether its bytes may be deleted, after which no import can keep them. */
    public boolean giveUp(String id) {
        return sql.execute("UPDATE uploads SET kept = FALSE WHERE id = ? AND kept IS NOT TRUE", id) > 0;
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
        sql.execute("DELETE FROM upload_parts WHERE upload_id = ?", id);
        sql.execute("DELETE FROM uploads WHERE id = ?", id);
    }
}
