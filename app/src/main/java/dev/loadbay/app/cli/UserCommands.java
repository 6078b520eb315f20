package dev.loadbay.app.cli;

import dev.loadbay.workspace.access.Accounts;
import dev.loadbay.workspace.access.Tokens;
import java.io.IOException;
import java.util.List;

/** The commands that keep a team's accounts. Whoever can run them has the home, and so needs no account. */
final class UserCommands {
    private static final Command.Switch ADMIN = new Command.Switch(
            "admin", null, null, "Let them manage users, connections and limits, and use every table.");
    private static final Command.Switch NO_PASSWORD = new Command.Switch(
            "no-password",
            null,
            null,
            "For someone who signs in through OIDC, named by their e-mail address, or for a program.");

    private UserCommands() {}

    static List<Command> all() {
        return List.of(
                command(
                        "user add",
                        "NAME",
                        "Add a user, with a password from standard input. The first turns accounts on, and is an admin.",
                        List.of(ADMIN, NO_PASSWORD),
                        "ann --admin",
                        UserCommands::add),
                command("user list", "", "List the users.", List.of(), "", UserCommands::list),
                command(
                        "user password",
                        "NAME",
                        "Give a user a new password, from standard input, and sign them out.",
                        List.of(),
                        "ann",
                        UserCommands::password),
                command(
                        "user token",
                        "NAME LABEL",
                        "Make an API token for a user, and print it.",
                        List.of(),
                        "ann nightly",
                        UserCommands::token),
                command(
                        "user remove",
                        "NAME",
                        "Remove a user and their tokens.",
                        List.of(),
                        "bo",
                        UserCommands::remove));
    }

    private static Command command(
            String name,
            String operand,
            String summary,
            List<Command.Switch> switches,
            String example,
            Command.Action action) {
        return new Command(name, operand, summary, switches, _ -> false, List.of(example), action);
    }

    private static Accounts.Account named(Invocation invocation) {
        return invocation.workspace.accounts().named(invocation.operands().getFirst());
    }

    private static int add(Invocation invocation) throws IOException {
        String password = invocation.has(NO_PASSWORD) ? null : invocation.terminal.readSecret("Password: ");
        invocation.workspace.startWriting();
        Accounts accounts = invocation.workspace.accounts();
        boolean isFirst = !accounts.exist();
        Accounts.Account added =
                accounts.add(invocation.operands().getFirst(), password, isFirst || invocation.has(ADMIN));
        return invocation.done(
                added,
                "Added " + added.name() + (added.admin() ? " as an admin." : ". Nothing is shared with them yet.")
                        + (isFirst
                                ? " The server now asks everyone to sign in, and its link's token no longer works."
                                : ""));
    }

    private static int list(Invocation invocation) {
        List<Accounts.Account> users = invocation.workspace.accounts().list();
        if (invocation.json()) {
            users.forEach(invocation::printJson);
        } else if (users.isEmpty()) {
            invocation.print(
                    "There are no users, so the server is one person's. To turn accounts on: loadbay user add NAME");
        } else {
            TextTable list = new TextTable(100, List.of("Name", "Role", "Signs in with"));
            users.forEach(user -> list.add(List.of(
                    user.name(),
                    user.disabled() ? "disabled" : user.admin() ? "admin" : "user",
                    user.hasPassword() ? "a password" : user.usesOidc() ? "OIDC" : "OIDC or a token")));
            list.print("", invocation::print);
        }
        return Cli.DONE;
    }

    private static int password(Invocation invocation) {
        Accounts.Account user = named(invocation);
        invocation.workspace.accounts().setPassword(user.id(), invocation.terminal.readSecret("New password: "));
        return invocation.done(named(invocation), "Changed the password of " + user.name() + ".");
    }

    private static int token(Invocation invocation) {
        Tokens.IssuedToken issued = invocation
                .workspace
                .tokens()
                .issueForApi(named(invocation).id(), invocation.operands().get(1));
        return invocation.done(issued, issued.token());
    }

    private static int remove(Invocation invocation) {
        Accounts.Account user = named(invocation);
        // Only the server knows its identity provider, and whoever is here can set a password anyway.
        invocation.workspace.accounts().remove(user.id(), _ -> true);
        return invocation.done(user, "Removed " + user.name() + ". The history goes on naming them.");
    }
}
