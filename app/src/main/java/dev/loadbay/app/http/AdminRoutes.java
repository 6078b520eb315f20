package dev.loadbay.app.http;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.workspace.access.Accounts;
import dev.loadbay.workspace.service.ServerLimits;
import dev.loadbay.workspace.state.Settings;
import dev.loadbay.workspace.state.Version;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Users, groups and limits. */
final class AdminRoutes {
    private static final String USER = "/api/users/{id}";
    private static final String GROUP = "/api/groups/{id}";

    /** Without a password the user signs in through the identity provider, and {@code name} is their e-mail address. */
    record NewUser(
            String name,
            @Nullable String password,
            @Nullable Boolean admin) {}

    /** What is absent stays as it is. */
    record UserChange(
            @Nullable Boolean admin,
            @Nullable Boolean disabled,
            @Nullable String password) {}

    record GroupRequest(String name, List<String> members) {}

    /** {@code value} is absent where the default holds. A {@code fixed} one was given to the serve command. */
    record Limit(String name, @Nullable String value, String byDefault, boolean fixed) {}

    /** A page of them, with the version of all. */
    record Limits(List<Limit> items, long total, String version) {}

    record LimitsRequest(Map<String, String> limits) {}

    private AdminRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.get("/api/users", "The users.")
                        .givesPageOf(Accounts.Account.class)
                        .by(call -> Page.of(accounts(call).list(), call)),
                Route.post("/api/users", "Add one. Nothing is shared with them yet.")
                        .takes(NewUser.class)
                        .gives(201, Accounts.Account.class)
                        .by(call -> {
                            NewUser user = call.body(NewUser.class);
                            return accounts(call).add(user.name(), user.password(), Boolean.TRUE.equals(user.admin()));
                        }),
                Route.put(USER, "Make them an admin, disable them, or give them a new password.")
                        .with(Call.VERSION)
                        .takes(UserChange.class)
                        .gives(200, Accounts.Account.class)
                        .by(AdminRoutes::change),
                Route.delete(USER, "Remove them. The history goes on naming them.")
                        .with(Call.VERSION)
                        .does(call -> call.apply(
                                "This user",
                                () -> user(call).version(),
                                () -> accounts(call).remove(call.path("id"), trusted(call)))),
                Route.delete(USER + "/tokens", "Sign them out everywhere, and revoke their API tokens.")
                        .does(call ->
                                call.workspace().tokens().revokeAll(user(call).id())),
                Route.get("/api/groups", "The groups.")
                        .givesPageOf(Accounts.Group.class)
                        .by(call -> Page.of(accounts(call).groups(), call)),
                Route.post("/api/groups", "Add one.")
                        .takes(GroupRequest.class)
                        .gives(201, Accounts.Group.class)
                        .by(call -> saveGroup(call, UUID.randomUUID().toString(), call.body(GroupRequest.class))),
                Route.put(GROUP, "Change its name or its members.")
                        .with(Call.VERSION)
                        .takes(GroupRequest.class)
                        .gives(200, Accounts.Group.class)
                        .by(call -> {
                            GroupRequest wanted = call.body(GroupRequest.class);
                            return call.change(
                                    "This group",
                                    () -> group(call).version(),
                                    () -> saveGroup(call, call.path("id"), wanted));
                        }),
                Route.delete(GROUP, "Remove it, and what it holds in folders.")
                        .with(Call.VERSION)
                        .does(call -> call.apply(
                                "This group",
                                () -> group(call).version(),
                                () -> accounts(call).removeGroup(call.path("id")))),
                Route.get("/api/limits", "The limits on uploads and jobs.")
                        .with(Page.OFFSET, Page.LIMIT)
                        .gives(200, Limits.class)
                        .by(AdminRoutes::limits),
                Route.put("/api/limits", "Set them, by name. Those that are absent go back to their defaults.")
                        .with(Call.VERSION)
                        .takes(LimitsRequest.class)
                        .does(call -> {
                            Map<String, String> limits =
                                    call.body(LimitsRequest.class).limits();
                            var _ = ServerLimits.of(limits);
                            Settings settings = call.workspace().settings();
                            call.apply("A limit", () -> Version.of(settings.all()), () -> settings.replace(limits));
                            call.service().readLimits(call.workspace());
                        }));
    }

    private static Accounts accounts(Call call) {
        return call.workspace().accounts();
    }

    private static Accounts.Account user(Call call) {
        return accounts(call).get(call.path("id"));
    }

    private static Accounts.Group group(Call call) {
        return accounts(call).group(call.path("id"));
    }

    private static Predicate<String> trusted(Call call) {
        Oidc provider = call.site().oidc();
        return subject -> provider != null && provider.hasIssued(subject);
    }

    private static Accounts.Account change(Call call) {
        UserChange change = call.body(UserChange.class);
        return call.change("This user", () -> user(call).version(), () -> {
            Accounts.Account before = user(call);
            if (change.password() != null) {
                accounts(call).setPassword(before.id(), change.password());
            }
            return accounts(call)
                    .update(
                            before.id(),
                            requireNonNullElse(change.admin(), before.admin()),
                            requireNonNullElse(change.disabled(), before.disabled()),
                            trusted(call));
        });
    }

    private static Accounts.Group saveGroup(Call call, String id, GroupRequest group) {
        return accounts(call).saveGroup(id, group.name(), group.members());
    }

    private static Limits limits(Call call) {
        Map<String, String> set = call.workspace().settings().all();
        Map<String, String> fixed = call.service().fixedLimits();
        Page<Limit> page = Page.of(
                ServerLimits.defaults().entrySet().stream()
                        .map(limit -> new Limit(
                                limit.getKey(),
                                (fixed.containsKey(limit.getKey()) ? fixed : set).get(limit.getKey()),
                                limit.getValue(),
                                fixed.containsKey(limit.getKey())))
                        .toList(),
                call);
        return new Limits(page.items(), page.total(), Version.of(set));
    }
}
