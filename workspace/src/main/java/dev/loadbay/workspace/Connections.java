package dev.loadbay.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.Option;
import dev.loadbay.workspace.access.Permissions;
import dev.loadbay.workspace.state.Addresses;
import dev.loadbay.workspace.state.SavedConnection;
import dev.loadbay.workspace.state.Version;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the database that a user names, and keeps the saved ones. */
public final class Connections {
    private static final String PASSWORD_VARIABLE = "LOADBAY_PASSWORD";

    private final Workspace workspace;

    Connections(Workspace workspace) {
        this.workspace = workspace;
    }

    /** {@code password} is used if the URL holds none. */
    private Destination.Connector connector(String url, @Nullable String password) {
        return workspace.adapters().connector(url, password, workspace.home());
    }

    /** Takes a saved connection's name or a URL. A URL has the marks and the password of the saved connections that it repeats. */
    public Connection find(String given) {
        Connection found = lookUp(given);
        if (found.connector().file() != null && workspace.sharedState() != null && !workspace.holdsTheFiles()) {
            throw new Refusal(
                    Code.ELSEWHERE,
                    "The database " + found.name()
                            + " is a file on the first server of those that share this state. Use it there, or use a database that all can reach.");
        }
        return found;
    }

    private Connection lookUp(String given) {
        if (given.equals(Connection.WAREHOUSE)) {
            return new Connection(given, connector(given, null), false, false);
        }
        if (!given.contains(":")) {
            SavedConnection saved = saved(given);
            return new Connection(
                    saved.name(), connector(saved.url(), password(saved)), saved.production(), saved.locked());
        }
        Destination.Connector typed = connector(given, null);
        List<SavedConnection> same = list().stream()
                .filter(saved -> saved.url().equals(typed.address()))
                .toList();
        List<SavedConnection> marking = same.isEmpty()
                ? list().stream()
                        .filter(saved -> Addresses.haveSameDatabase(saved.url(), typed.address()))
                        .toList()
                : same;
        String password = typed.password() != null
                ? null
                : same.isEmpty() ? workspace.environment().get(PASSWORD_VARIABLE) : password(same.getFirst());
        SavedConnection strictest = marking.stream()
                .max(Comparator.comparing(SavedConnection::locked).thenComparing(SavedConnection::production))
                .orElse(null);
        return new Connection(
                strictest == null ? typed.address() : strictest.name(),
                connector(given, password),
                marking.stream().anyMatch(SavedConnection::production),
                strictest != null && strictest.locked());
    }

    /** The password in a URL, encrypted; null if it has none. */
    public @Nullable String sealPasswordOf(String url) throws IOException {
        Destination.Connector typed = connector(url, null);
        String password = typed.password();
        return password == null ? null : workspace.secrets().seal(password, typed.address());
    }

    /** An address, with the password that was sealed for it, if one was. */
    public Connection find(String address, @Nullable String sealedPassword) {
        Connection found = find(address);
        return sealedPassword == null
                ? found
                : new Connection(
                        found.name(),
                        connector(address, workspace.secrets().open(sealedPassword, address)),
                        found.production(),
                        found.locked());
    }

    /** The warehouse or a saved connection that the actor may see, and never a URL. Null stands for the warehouse. */
    public Connection named(@Nullable String name) {
        String wanted = requireNonNullElse(name, Connection.WAREHOUSE);
        if (!workspace.actor().admin()
                && visible().stream().noneMatch(seen -> seen.name().equalsIgnoreCase(wanted))) {
            throw Permissions.unseenConnection();
        }
        Connection found = find(
                wanted.equals(Connection.WAREHOUSE) ? wanted : saved(wanted).name());
        return new Connection(
                found.name(),
                found.connector(),
                found.production(),
                found.locked(),
                !workspace.actor().admin());
    }

    /** The warehouse and then the saved ones, as far as the actor may see them. Only an admin is told where they lead. */
    public List<SavedConnection.ListedConnection> visible() {
        return withWarehouse().stream()
                .filter(saved -> workspace.permissions().maySee(saved.name(), saved.url()))
                .map(saved -> workspace.actor().admin()
                        ? saved
                        : new SavedConnection(
                                saved.name(),
                                saved.url().replaceFirst("(?s):.*", ":"),
                                null,
                                null,
                                saved.production(),
                                saved.locked()))
                .map(SavedConnection::listed)
                .toList();
    }

    List<SavedConnection> withWarehouse() {
        SavedConnection warehouse =
                new SavedConnection(Connection.WAREHOUSE, Connection.WAREHOUSE, null, null, false, false);
        return Stream.concat(Stream.of(warehouse), list().stream()).toList();
    }

    /** One that is about to be saved, as {@link #add} takes it. */
    public Connection unsaved(SavedConnection wanted, @Nullable String password) {
        return new Connection(
                wanted.name(), connector(wanted.url(), password == null ? password(wanted) : password), false, false);
    }

    /** The stored password of the connection that {@code wanted} replaces, provided that it is for the same address. */
    public @Nullable String keptPassword(SavedConnection wanted) {
        String address = connector(wanted.url(), null).address();
        return list().stream()
                .filter(saved -> saved.name().equalsIgnoreCase(wanted.name())
                        && saved.url().equals(address))
                .filter(saved -> saved.sealedPassword() != null && wanted.passwordVariable() == null)
                .findFirst()
                .map(this::password)
                .orElse(null);
    }

    private @Nullable String password(SavedConnection saved) {
        String variable = saved.passwordVariable();
        if (variable != null && !workspace.environment().containsKey(variable)) {
            throw new Refusal(
                    Code.CONNECTION,
                    "The connection " + saved.name() + " takes its password from $" + variable + ", which is not set.");
        }
        String sealed = saved.sealedPassword();
        return sealed != null
                ? workspace.secrets().open(sealed, saved.url())
                : workspace.environment().get(requireNonNullElse(variable, PASSWORD_VARIABLE));
    }

    public List<SavedConnection> list() {
        return workspace.listConnections();
    }

    public SavedConnection saved(String name) {
        List<SavedConnection> all = list();
        // A mistyped URL may hold a password, so only what could be a name is repeated.
        return all.stream()
                .filter(saved -> saved.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Code.NOT_FOUND,
                        "There is no " + (isName(name) ? "connection " + Words.quoted(name) : "such connection") + ". "
                                + (all.isEmpty()
                                        ? "None is saved"
                                        : "The saved ones are "
                                                + Words.quotedList(all.stream()
                                                        .map(SavedConnection::name)
                                                        .toList()))
                                + ". -c also takes a URL, such as postgresql://USER@HOST/DATABASE or sqlite:PATH."));
    }

    public Optional<SavedConnection> withName(String name) {
        return list().stream()
                .filter(saved -> saved.name().equalsIgnoreCase(name))
                .findFirst();
    }

    private static boolean isName(String text) {
        return text.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,63}");
    }

    /** {@code wanted} has its URL as the user typed it, and no sealed password yet. */
    public SavedConnection add(SavedConnection wanted, @Nullable String password, boolean overwrites, Version version) {
        String name = wanted.name();
        if (!isName(name) || name.equalsIgnoreCase(Connection.WAREHOUSE)) {
            throw new Refusal(
                    Code.USAGE,
                    "A connection's name is made of letters, digits, dots, dashes and underscores, and is not "
                            + Connection.WAREHOUSE + ".");
        }
        SavedConnection saved = sealed(wanted, password);
        return change(name, version, () -> {
            withName(name).ifPresent(before -> {
                if (!overwrites) {
                    throw new Question(
                                    Code.CONFIRM,
                                    "There is a connection " + name + " already.",
                                    Option.YES.answer("replace it"))
                            .refusal();
                }
                workspace.folders().followAddress(before.url(), saved.url());
            });
            workspace.savedConnections().save(saved);
            return saved;
        });
    }

    private SavedConnection sealed(SavedConnection wanted, @Nullable String password) {
        Destination.Connector connector = connector(wanted.url(), password);
        String secret = connector.password();
        if (secret != null && wanted.passwordVariable() != null) {
            throw new Refusal(Code.USAGE, "Give a password or --password-env, not both.");
        }
        try {
            workspace.startWriting();
            workspace.checkSecretKey();
            return new SavedConnection(
                    wanted.name(),
                    connector.address(),
                    secret == null ? null : workspace.secrets().seal(secret, connector.address()),
                    wanted.passwordVariable(),
                    wanted.production(),
                    wanted.locked());
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    private SavedConnection change(String name, Version version, Supplier<SavedConnection> change) {
        return version.change(
                workspace.state(),
                "The connection " + name,
                () -> withName(name).map(SavedConnection::version).orElse(Version.NONE),
                change);
    }

    public SavedConnection lock(String name, boolean locked, Version version) {
        return change(name, version, () -> {
            SavedConnection saved = saved(name);
            workspace
                    .savedConnections()
                    .save(new SavedConnection(
                            saved.name(),
                            saved.url(),
                            saved.sealedPassword(),
                            saved.passwordVariable(),
                            saved.production(),
                            locked));
            return saved(name);
        });
    }

    public SavedConnection remove(String name, Version version) {
        return change(name, version, () -> {
            SavedConnection saved = saved(name);
            workspace.savedConnections().delete(saved.name());
            workspace.folders().closeTo(saved.name());
            return saved;
        });
    }
}
