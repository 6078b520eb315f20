package dev.loadbay.app.http;

import dev.loadbay.workspace.inboxes.Inboxes;
import dev.loadbay.workspace.inboxes.NewInbox;
import java.util.List;

/** Inboxes, which are the admins'. */
final class InboxRoutes {
    private static final String ALL = "/api/inboxes";
    private static final String ONE = ALL + "/{name}";

    private InboxRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.get(ALL, "The inboxes, each with its last round.")
                        .givesPageOf(Inboxes.ListedInbox.class)
                        .by(call -> Page.of(inboxes(call).list(), call)),
                Route.post(
                                ALL,
                                "Watch a folder, or change the inbox of that name. A refusal with the code host_key gives the fingerprint to confirm.")
                        .with(Call.YES, Call.VERSION)
                        .takes(NewInbox.class)
                        .gives(201, Inboxes.ListedInbox.class)
                        .by(call -> inboxes(call).add(call.body(NewInbox.class), call.flag(Call.YES), call.version())),
                Route.post(ONE + "/rounds", "Start a round now, unless one is running.")
                        .gives(202, Inboxes.ListedInbox.class)
                        .by(call -> inboxes(call).hasten(call.path("name"))),
                Route.delete(ONE, "Stop watching. Its files, its table and its history stay.")
                        .with(Call.VERSION)
                        .does(call -> inboxes(call).remove(call.path("name"), call.version())));
    }

    private static Inboxes inboxes(Call call) {
        return new Inboxes(call.workspace());
    }
}
