package dev.loadbay.workspace.access;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** The random words that stand for an account. Only their hashes are stored, so each is shown once. */
public record Tokens(Sql sql) {
    private static final String LIVE = " AND (expires_at IS NULL OR expires_at > ?)";

    public enum Kind {
        SESSION(Duration.ofDays(14)),
        API(Duration.ZERO),
        /** Opens the one address that is its label. */
        TICKET(Duration.ofMinutes(1));

        /** Zero for as long as it is not revoked. */
        private final Duration life;

        Kind(Duration life) {
            this.life = life;
        }
    }

    public record ApiToken(String id, String label, String createdAt) {}

    public record IssuedToken(String id, String token) {}

    public record Holder(String account, Kind kind, String label) {}

    public static String randomWord() {
        byte[] bytes = new byte[24];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    static String hash(String token) {
        return DigestUtils.sha256Hex(token);
    }

    public IssuedToken issue(Kind kind, String account, String label) {
        long now = Instant.now().getEpochSecond();
        IssuedToken issued = new IssuedToken(UUID.randomUUID().toString(), randomWord());
        sql.execute("DELETE FROM tokens WHERE expires_at <= ?", now);
        sql.execute(
                "INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?, ?)",
                issued.id(),
                hash(issued.token()),
                kind.name(),
                account,
                label,
                now,
                kind.life.isZero() ? null : now + kind.life.toSeconds());
        return issued;
    }

    public IssuedToken issueForApi(String account, String label) {
        return issue(Kind.API, account, Labels.checked(label, "token", Stream.empty()));
    }

    public Optional<Holder> holderOf(String token) {
        return sql.first(
                "SELECT account, kind, label FROM tokens WHERE hash = ?" + LIVE,
                row -> new Holder(row.getString(1), Kind.valueOf(row.getString(2)), row.getString(3)),
                hash(token),
                Instant.now().getEpochSecond());
    }

    public List<ApiToken> apiTokensOf(String account) {
        return sql.list(
                "SELECT id, label, created_at FROM tokens WHERE account = ? AND kind = ? ORDER BY created_at, id",
                row -> new ApiToken(
                        row.getString(1),
                        row.getString(2),
                        Instant.ofEpochSecond(row.getLong(3)).toString()),
                account,
                Kind.API.name());
    }

    public void revoke(String account, String id) {
        if (sql.execute("DELETE FROM tokens WHERE id = ? AND account = ?", id, account) == 0) {
            throw new Refusal(Code.NOT_FOUND, "You have no such token.");
        }
    }

    public void revokeAll(String account) {
        sql.execute("DELETE FROM tokens WHERE account = ?", account);
    }

    public void signOut(String token) {
        sql.execute("DELETE FROM tokens WHERE hash = ? AND kind = ?", hash(token), Kind.SESSION.name());
    }
}
