package dev.loadbay.app.cli;

import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.state.SavedConnection;
import dev.loadbay.workspace.state.Version;
import java.util.List;

/** The commands that keep saved connections. */
final class ConnectionCommands {
    static final Command.Switch PRODUCTION =
            new Command.Switch("production", null, null, "Ask before every change to this database.");
    static final Command.Switch LOCKED =
            new Command.Switch("locked", null, null, "Allow checks but no changes, until it is unlocked.");
    static final Command.Switch PASSWORD_STDIN = new Command.Switch(
            "password-stdin", null, null, "Read the password from standard input, and store it encrypted.");
    static final Command.Switch PASSWORD_ENV = new Command.Switch(
            "password-env", null, "VARIABLE", "Store no password, and take it from this variable at each use.");

    private ConnectionCommands() {}

    static int add(Invocation invocation) {
        String password = invocation.has(PASSWORD_STDIN) ? invocation.terminal.readSecret("Password: ") : null;
        SavedConnection wanted = new SavedConnection(
                invocation.operands().get(0),
                invocation.operands().get(1),
                null,
                invocation.value(PASSWORD_ENV).orElse(null),
                invocation.has(PRODUCTION),
                invocation.has(LOCKED));
        SavedConnection saved = invocation.confirming(
                confirmed -> invocation.workspace.connections().add(wanted, password, confirmed, Version.ANY));
        return show(
                invocation,
                saved,
                "Saved " + saved.name() + " as " + saved.url() + ". To try it: loadbay connection test "
                        + saved.name());
    }

    static int list(Invocation invocation) {
        List<SavedConnection.ListedConnection> saved = invocation.workspace.connections().list().stream()
                .map(SavedConnection::listed)
                .toList();
        if (invocation.json()) {
            saved.forEach(invocation::printJson);
        } else if (saved.isEmpty()) {
            invocation.print("There are no saved connections. Save one with: loadbay connection add NAME URL");
        } else {
            TextTable list = new TextTable(200, List.of("Name", "URL", "Password", "Marks"));
            saved.forEach(entry -> list.add(List.of(
                    entry.name(),
                    entry.url(),
                    entry.password(),
                    ((entry.production() ? "production " : "") + (entry.locked() ? "locked" : "")).strip())));
            list.print("", invocation::print);
        }
        return Cli.DONE;
    }

    static int test(Invocation invocation) {
        Connection.Tested tested = invocation
                .workspace
                .connections()
                .find(invocation.operands().getFirst())
                .test(invocation.options, invocation.newJob(""));
        if (invocation.json()) {
            invocation.printJson(tested);
        } else {
            invocation.print(
                    tested.exists()
                            ? tested.name() + " answers: " + tested.server() + ". Tables go into " + tested.schema()
                                    + " by default."
                            : "There is no database at " + tested.url() + " yet. The first import creates it.");
            if (!tested.keepsLedger()) {
                invocation.print(
                        "This user may not create Loadbay's ledger there, so imports cannot be undone and tables remember no recipe.");
            }
        }
        return Cli.DONE;
    }

    static int lock(Invocation invocation, boolean locked) {
        SavedConnection saved =
                invocation.workspace.connections().lock(invocation.operands().getFirst(), locked, Version.ANY);
        return show(invocation, saved, (locked ? "Locked " : "Unlocked ") + saved.name() + ".");
    }

    static int remove(Invocation invocation) {
        SavedConnection removed =
                invocation.workspace.connections().remove(invocation.operands().getFirst(), Version.ANY);
        return show(invocation, removed, "Removed " + removed.name() + ". Its database and its history stay.");
    }

    private static int show(Invocation invocation, SavedConnection connection, String sentence) {
        return invocation.done(connection.listed(), sentence);
    }
}
