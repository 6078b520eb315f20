package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.SIGNED_IN;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Connections;
import dev.loadbay.workspace.state.SavedConnection;
import dev.loadbay.workspace.state.SavedConnection.ListedConnection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Saved connections. A password goes in, and never comes out. */
final class ConnectionRoutes {
    private static final String ALL = "/api/connections";
    private static final String ONE = ALL + "/{name}";

    /**
     * A connection to save or to try.
     *
     * @param password if it is absent, the one that is stored for the same name and URL stays; the empty string stores none
     * @param passwordVariable an environment variable of the server's that holds it
     */
    record ConnectionRequest(
            String name,
            String url,
            @Nullable String password,
            @Nullable String passwordVariable,
            @Nullable Boolean production,
            @Nullable Boolean locked) {
        SavedConnection wanted() {
            return new SavedConnection(
                    name, url, null, passwordVariable, Boolean.TRUE.equals(production), Boolean.TRUE.equals(locked));
        }

        @Nullable
        String passwordIn(Connections connections) {
            return password == null ? connections.keptPassword(wanted()) : password.isEmpty() ? null : password;
        }
    }

    record Lock(boolean locked) {}

    private ConnectionRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.get(ALL, "The built-in warehouse, and then the saved connections.")
                        .needs(SIGNED_IN)
                        .givesPageOf(ListedConnection.class)
                        .by(call -> Page.of(connections(call).visible(), call)),
                Route.post(ALL, "Save a connection. Replacing one of the same name needs yes.")
                        .with(Call.YES, Call.VERSION)
                        .takes(ConnectionRequest.class)
                        .gives(201, ListedConnection.class)
                        .by(call -> {
                            ConnectionRequest request = request(call);
                            return connections(call)
                                    .add(
                                            request.wanted(),
                                            request.passwordIn(connections(call)),
                                            call.flag(Call.YES),
                                            call.version())
                                    .listed();
                        }),
                Route.post("/api/connection-tests", "Try a connection before it is saved.")
                        .takes(ConnectionRequest.class)
                        .gives(200, Connection.Tested.class)
                        .by(call -> {
                            ConnectionRequest request = request(call);
                            return test(
                                    call,
                                    connections(call).unsaved(request.wanted(), request.passwordIn(connections(call))));
                        }),
                Route.post(ONE + "/test", "Try a saved connection.")
                        .gives(200, Connection.Tested.class)
                        .by(call -> test(call, connections(call).named(call.path("name")))),
                Route.put(ONE + "/lock", "Lock or unlock it. A locked connection allows checks but no changes.")
                        .with(Call.VERSION)
                        .takes(Lock.class)
                        .gives(200, ListedConnection.class)
                        .by(call -> connections(call)
                                .lock(call.path("name"), call.body(Lock.class).locked(), call.version())
                                .listed()),
                Route.delete(ONE, "Forget it and its password. Its database and its history stay.")
                        .with(Call.VERSION)
                        .does(call -> connections(call).remove(call.path("name"), call.version())));
    }

    private static Connections connections(Call call) {
        return call.workspace().connections();
    }

    /** Loadbay's own files hold secrets and other people's uploads, so no connection may lead to one. */
    private static ConnectionRequest request(Call call) throws IOException {
        ConnectionRequest request = call.body(ConnectionRequest.class);
        Path file = connections(call).unsaved(request.wanted(), "").connector().file();
        if (file != null && call.workspace().home().holds(file)) {
            throw new Refusal(
                    Code.FORBIDDEN, "A connection cannot lead into Loadbay's own folder. Keep the database elsewhere.");
        }
        return request;
    }

    private static Connection.Tested test(Call call, Connection connection) {
        return connection.test(call.impatient(), call.service().newJob());
    }
}
