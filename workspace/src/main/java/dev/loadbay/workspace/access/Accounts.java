package dev.loadbay.workspace.access;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.state.StateStore;
import dev.loadbay.workspace.state.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The people who may sign in, and their groups. A home that has no account is one person's. */
public record Accounts(Sql sql) {
    private static final String COLUMNS =
            "SELECT id, name, admin, disabled, password_hash IS NOT NULL, oidc_subject IS NOT NULL FROM accounts";

    /** Names are kept in lower case. */
    public record Account(
            String id,
            String name,
            boolean admin,
            boolean disabled,
            boolean hasPassword,
            boolean usesOidc,
            String version) {
        public Actor actor() {
            return new Actor(id, name, admin);
        }
    }

    /** {@code members} are accounts' ids. */
    public record Group(String id, String name, List<String> members, String version) {
        Group(String id, String name, List<String> members) {
            this(id, name, members, Version.of(name, members));
        }
    }

    private static Account account(ResultSet row) throws SQLException {
        return new Account(
                row.getString(1),
                row.getString(2),
                row.getBoolean(3),
                row.getBoolean(4),
                row.getBoolean(5),
                row.getBoolean(6),
                Version.of(row.getBoolean(3), row.getBoolean(4), row.getBoolean(5)));
    }

    static String spelled(String name) {
        return Normalizer.normalize(name.strip(), Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replace('\0', ' ');
    }

    public boolean exist() {
        return sql.first("SELECT 1 FROM accounts LIMIT 1", _ -> true).isPresent();
    }

    public List<Account> list() {
        return sql.list(COLUMNS + " ORDER BY name", Accounts::account);
    }

    Optional<Account> findBy(String column, String value) {
        return sql.first(COLUMNS + " WHERE " + column + " = ?", Accounts::account, value);
    }

    public Account get(String id) {
        return findBy("id", id).orElseThrow(() -> new Refusal(Code.NOT_FOUND, "There is no such user."));
    }

    public Account named(String name) {
        return findBy("name", spelled(name))
                .orElseThrow(() -> new Refusal(Code.NOT_FOUND, "There is no user " + Words.quoted(name) + "."));
    }

    /** Whoever has this id now, if they may still act. The empty id is the owner's. */
    public Optional<Actor> actor(String id) {
        return id.isEmpty()
                ? Optional.of(Actor.owner())
                : findBy("id", id).filter(account -> !account.disabled()).map(Account::actor);
    }

    /** Without a password the account is for OIDC or for tokens. The first is an admin, and takes over the owner's uploads. */
    public Account add(String name, @Nullable String password, boolean admin) {
        String id = UUID.randomUUID().toString();
        String hash = password == null ? null : Passwords.hash(password);
        change(() -> {
            String checked =
                    Labels.checked(spelled(name), "user", list().stream().map(Account::name));
            sql.execute("INSERT INTO accounts VALUES (?, ?, ?, FALSE, ?, NULL)", id, checked, admin, hash);
            sql.execute(
                    "UPDATE uploads SET account = ? WHERE account = '' AND id IN (SELECT upload_id FROM drafts)", id);
            sql.execute("UPDATE drafts SET account = ? WHERE account = ''", id);
        });
        return get(id);
    }

    /**
     * Disabling ends every sign-in and API token for good.
     *
     * @param isTrusted whether the identity provider that is in use vouches for a stored subject
     */
    public Account update(String id, boolean admin, boolean disabled, Predicate<String> isTrusted) {
        change(() -> {
            Account before = get(id);
            if (!admin || disabled) {
                requireOtherAdmin(before, isTrusted);
            }
            // Also on enabling, since a sign-in may have ended after the account was disabled.
            if (disabled || before.disabled()) {
                new Tokens(sql).revokeAll(id);
            }
            sql.execute("UPDATE accounts SET admin = ?, disabled = ? WHERE id = ?", admin, disabled, id);
        });
        return get(id);
    }

    /** An invitation that nobody has taken up is no way in, and neither is a token, which opens only the API. */
    private void requireOtherAdmin(Account leaving, Predicate<String> isTrusted) {
        boolean isInUse = leaving.hasPassword()
                || leaving.usesOidc()
                || !new Tokens(sql).apiTokensOf(leaving.id()).isEmpty();
        if (leaving.admin()
                && !leaving.disabled()
                && isInUse
                && !sql.list(
                                "SELECT password_hash IS NOT NULL, coalesce(oidc_subject, '') FROM accounts WHERE admin AND NOT disabled AND id <> ?",
                                row -> row.getBoolean(1)
                                        || (!row.getString(2).isEmpty() && isTrusted.test(row.getString(2))),
                                leaving.id())
                        .contains(true)) {
            throw new Refusal(
                    Code.LAST_ADMIN,
                    "No other admin can sign in. Make one first, and give them a password or have them sign in once.");
        }
    }

    /** Signs the account out everywhere. Its API tokens stay. */
    public void setPassword(String id, String password) {
        String hash = Passwords.hash(password);
        change(() -> {
            sql.execute("UPDATE accounts SET password_hash = ? WHERE id = ?", hash, get(id).id());
            sql.execute("DELETE FROM tokens WHERE account = ? AND kind <> ?", id, Tokens.Kind.API.name());
        });
    }

    /** The history goes on naming them. See {@link #update} for {@code isTrusted}. */
    public void remove(String id, Predicate<String> isTrusted) {
        change(() -> {
            requireOtherAdmin(get(id), isTrusted);
            sql.execute("DELETE FROM accounts WHERE id = ?", get(id).id());
            sql.execute("DELETE FROM grants WHERE holder = ?", id);
            List.of("memberships", "tokens", "drafts")
                    .forEach(table -> sql.execute("DELETE FROM " + table + " WHERE account = ?", id));
        });
    }

    private void change(Runnable work) {
        StateStore.inTransaction(sql, () -> {
            work.run();
            if (sql.number("SELECT count(*) FROM accounts WHERE admin AND NOT disabled") == 0) {
                throw new Refusal(
                        Code.LAST_ADMIN, "There must be an admin who can sign in. Make one first, with --admin.");
            }
        });
    }

    public List<Group> groups() {
        return sql
                .list(
                        "SELECT id, name FROM account_groups ORDER BY lower(name)",
                        row -> Map.entry(row.getString(1), row.getString(2)))
                .stream()
                .map(group -> new Group(
                        group.getKey(),
                        group.getValue(),
                        sql.list(
                                "SELECT account FROM memberships WHERE group_id = ? ORDER BY account",
                                row -> row.getString(1),
                                group.getKey())))
                .toList();
    }

    public Group group(String id) {
        return groups().stream()
                .filter(group -> group.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new Refusal(Code.NOT_FOUND, "There is no such group."));
    }

    public Group saveGroup(String id, String name, List<String> members) {
        StateStore.inTransaction(sql, () -> {
            String checked = Labels.checked(
                    name,
                    "group",
                    groups().stream().filter(other -> !other.id().equals(id)).map(Group::name));
            sql.execute(
                    "INSERT INTO account_groups VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name",
                    id,
                    checked);
            sql.execute("DELETE FROM memberships WHERE group_id = ?", id);
            Set.copyOf(members)
                    .forEach(member -> sql.execute(
                            "INSERT INTO memberships VALUES (?, ?)",
                            id,
                            get(member).id()));
        });
        return group(id);
    }

    public void removeGroup(String id) {
        StateStore.inTransaction(sql, () -> {
            sql.execute("DELETE FROM account_groups WHERE id = ?", group(id).id());
            sql.execute("DELETE FROM memberships WHERE group_id = ?", id);
            sql.execute("DELETE FROM grants WHERE holder = ?", id);
        });
    }
}
