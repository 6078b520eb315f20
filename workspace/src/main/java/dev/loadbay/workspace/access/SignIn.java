package dev.loadbay.workspace.access;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.state.StateStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;

/** Finds the account that a password or an identity provider vouches for. */
public record SignIn(Sql sql) {
    private static final Duration FIRST_WAIT = Duration.ofSeconds(15);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);
    private static final Duration FORGOTTEN_AFTER = Duration.ofHours(1);

    /** What an identity provider calls someone. */
    public record Name(String text, boolean isVerifiedEmail) {}

    /**
     * Past its free failures, each further try from a source waits twice as long. A name from one address has few, so that
     * someone elsewhere cannot easily lock its owner out.
     */
    private static Map<String, Integer> freeFailures(String name, String address) {
        return Map.of(
                Tokens.hash("both " + address + " " + name),
                5,
                Tokens.hash("name " + name),
                25,
                Tokens.hash("address " + address),
                100);
    }

    /** {@code address} is where the request came from. */
    public Accounts.Account withPassword(String givenName, String password, String address) {
        String name = Accounts.spelled(givenName);
        Map<String, Integer> sources = freeFailures(name, address);
        // A try counts as failed until it has succeeded, so that many at once get no more than one after another.
        StateStore.inTransaction(sql, () -> sources.forEach(this::countFailure));
        String hash = sql.first(
                        "SELECT password_hash FROM accounts WHERE name = ? AND NOT disabled AND password_hash IS NOT NULL",
                        row -> row.getString(1),
                        name)
                .orElse(null);
        if (!Passwords.matches(password, hash)) {
            throw new Refusal(Code.WRONG_PASSWORD, "The name or the password is wrong.");
        }
        sources.forEach((source, free) -> sql.execute(
                "UPDATE sign_in_attempts SET failures = CASE WHEN ? THEN 0 ELSE failures - 1 END WHERE source = ?",
                free <= 5,
                source));
        return new Accounts(sql).named(name);
    }

    private void countFailure(String source, int free) {
        long now = Instant.now().getEpochSecond();
        sql.execute("DELETE FROM sign_in_attempts WHERE last_at < ?", now - FORGOTTEN_AFTER.toSeconds());
        long wait = sql.first(
                        "SELECT failures, last_at FROM sign_in_attempts WHERE source = ? AND failures >= ?",
                        row -> row.getLong(2)
                                - now
                                + Math.min(
                                        LONGEST_WAIT.toSeconds(),
                                        FIRST_WAIT.toSeconds() << Math.min(20, row.getInt(1) - free)),
                        source,
                        free)
                .orElse(0L);
        if (wait > 0) {
            throw new Refusal(
                    Code.THROTTLED,
                    "There have been too many wrong passwords. Try again in " + Words.count(wait, "second") + ".");
        }
        sql.execute(
                "INSERT INTO sign_in_attempts VALUES (?, 1, ?) ON CONFLICT (source) DO UPDATE SET failures = sign_in_attempts.failures + 1, last_at = excluded.last_at",
                source,
                now);
    }

    /**
     * The account of a provider's subject. At the first sign-in that is the one which an admin has named by its verified
     * e-mail address and given no password, or else a new one, with which nothing is shared.
     */
    public Accounts.Account withSubject(String subject, Supplier<Name> name) {
        Accounts accounts = new Accounts(sql);
        if (accounts.findBy("oidc_subject", subject).isEmpty()) {
            Name given = name.get();
            StateStore.inTransaction(sql, () -> bind(accounts, subject, given));
        }
        Accounts.Account account = accounts.findBy("oidc_subject", subject).orElseThrow();

        if (account.disabled()) {
            throw new Refusal(Code.FORBIDDEN, "This account is disabled. Ask an admin.");
        }
        return account;
    }

    private void bind(Accounts accounts, String subject, Name name) {
        if (accounts.findBy("oidc_subject", subject).isPresent()) {
            return;
        }
        Accounts.Account waiting =
                accounts.findBy("name", Accounts.spelled(name.text())).orElse(null);
        if (waiting != null && (!name.isVerifiedEmail() || waiting.hasPassword() || waiting.usesOidc())) {
            throw new Refusal(
                    Code.FORBIDDEN,
                    "Another account is named " + Words.quoted(name.text()) + ". Ask an admin to remove it.");
        }
        Accounts.Account own = waiting == null ? accounts.add(name.text(), null, false) : waiting;
        sql.execute("UPDATE accounts SET oidc_subject = ? WHERE id = ?", subject, own.id());
    }
}
