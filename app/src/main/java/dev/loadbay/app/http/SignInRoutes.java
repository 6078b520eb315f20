package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.SIGNED_IN;
import static dev.loadbay.app.http.Route.Need.WAY_IN;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.access.Accounts;
import dev.loadbay.workspace.access.Actor;
import dev.loadbay.workspace.access.Tokens;
import java.util.List;
import java.util.Optional;

/** Signing in and out, the first admin, and what someone keeps for themselves: their password and their API tokens. */
final class SignInRoutes {
    record WaysIn(boolean oidc) {}

    record Credentials(String name, String password) {}

    /** {@code team} is false for as long as the server has no accounts. */
    record Me(String name, boolean admin, boolean mayUpload, boolean team, boolean hasPassword) {}

    record PasswordChange(String current, String password) {}

    record NewToken(String label) {}

    private SignInRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.get("/api/sign-in", "The ways to sign in besides a password.")
                        .needs(WAY_IN)
                        .gives(200, WaysIn.class)
                        .by(call -> new WaysIn(call.site().oidc() != null)),
                Route.post("/api/sign-in", "Sign in with a password. Wrong ones are throttled.")
                        .needs(WAY_IN)
                        .takes(Credentials.class)
                        .gives(201, Tokens.IssuedToken.class)
                        .by(call -> {
                            Credentials given = call.body(Credentials.class);
                            return session(call, verify(call, given.name(), given.password()));
                        }),
                Route.post("/api/sign-in/oidc", "Start to sign in through the identity provider.")
                        .needs(WAY_IN)
                        .gives(200, Oidc.OidcStart.class)
                        .by(call -> oidc(call).start(call.site().baseUrl(call.http()))),
                Route.put("/api/sign-in/oidc", "Finish that, with what the provider sent back.")
                        .needs(WAY_IN)
                        .takes(Oidc.OidcReturn.class)
                        .gives(201, Tokens.IssuedToken.class)
                        .by(call -> {
                            Oidc.Identity identity = oidc(call)
                                    .finish(
                                            call.body(Oidc.OidcReturn.class),
                                            call.site().baseUrl(call.http()));
                            return session(
                                    call, call.workspace().signIn().withSubject(identity.subject(), identity.name()));
                        }),
                Route.delete("/api/sign-in", "Sign out.")
                        .needs(SIGNED_IN)
                        .does(call -> call.workspace().tokens().signOut(Gate.bearer(call.http()))),
                Route.post(
                                "/api/setup",
                                "Create the first admin, and sign them in. From then on the link's token no longer works.")
                        .takes(Credentials.class)
                        .gives(201, Tokens.IssuedToken.class)
                        .by(SignInRoutes::setUp),
                Route.get("/api/me", "Who the caller is.")
                        .needs(SIGNED_IN)
                        .gives(200, Me.class)
                        .by(SignInRoutes::me),
                Route.put("/api/me/password", "Change the caller's password. It signs them out elsewhere.")
                        .needs(SIGNED_IN)
                        .takes(PasswordChange.class)
                        .gives(200, Tokens.IssuedToken.class)
                        .by(call -> {
                            PasswordChange change = call.body(PasswordChange.class);
                            Accounts.Account account =
                                    verify(call, call.workspace().actor().name(), change.current());
                            call.workspace().accounts().setPassword(account.id(), change.password());
                            return session(call, account);
                        }),
                Route.get("/api/tokens", "The caller's API tokens.")
                        .needs(SIGNED_IN)
                        .givesPageOf(Tokens.ApiToken.class)
                        .by(call -> Page.of(call.workspace().tokens().apiTokensOf(account(call)), call)),
                Route.post("/api/tokens", "Make one. It may do what the caller may, and is shown only now.")
                        .needs(SIGNED_IN)
                        .takes(NewToken.class)
                        .gives(201, Tokens.IssuedToken.class)
                        .by(call -> call.workspace()
                                .tokens()
                                .issueForApi(
                                        call.workspace()
                                                .accounts()
                                                .get(account(call))
                                                .id(),
                                        call.body(NewToken.class).label())),
                Route.delete("/api/tokens/{id}", "Revoke one.")
                        .needs(SIGNED_IN)
                        .does(call -> call.workspace().tokens().revoke(account(call), call.path("id"))));
    }

    private static String account(Call call) {
        return call.workspace().actor().account();
    }

    private static Accounts.Account verify(Call call, String name, String password) {
        return call.workspace()
                .signIn()
                .withPassword(name, password, call.site().clientAddress(call.http()));
    }

    private static Tokens.IssuedToken session(Call call, Accounts.Account account) {
        return call.workspace().tokens().issue(Tokens.Kind.SESSION, account.id(), "");
    }

    private static Oidc oidc(Call call) {
        return Optional.ofNullable(call.site().oidc())
                .orElseThrow(() -> new Refusal(Code.NOT_FOUND, "This server has no identity provider."));
    }

    private static Tokens.IssuedToken setUp(Call call) {
        if (call.workspace().accounts().exist()) {
            throw new Refusal(Code.NAME_TAKEN, "This server has its first admin already. Add others as users.");
        }
        Credentials first = call.body(Credentials.class);
        return session(call, call.workspace().accounts().add(first.name(), first.password(), true));
    }

    private static Me me(Call call) {
        Actor actor = call.workspace().actor();
        boolean team = !actor.account().isEmpty();
        return new Me(
                actor.name(),
                actor.admin(),
                call.permissions().mayUpload(),
                team,
                team && call.workspace().accounts().get(actor.account()).hasPassword());
    }
}
