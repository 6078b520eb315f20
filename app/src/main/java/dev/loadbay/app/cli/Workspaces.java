package dev.loadbay.app.cli;

import dev.loadbay.app.Catalog;
import dev.loadbay.workspace.Home;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.state.SharedState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens the workspaces of one process, on the home and the state that its environment names. */
record Workspaces(Home home, @Nullable SharedState shared, Map<String, String> environment) implements AutoCloseable {
    static final String STATE = "LOADBAY_STATE";

    static Workspaces of(Map<String, String> environment) {
        String url = environment.getOrDefault(STATE, "");
        return new Workspaces(
                Home.of(environment),
                url.isEmpty()
                        ? null
                        : new SharedState(Catalog.stateDatabase(url, environment.get("LOADBAY_STATE_PASSWORD"))),
                environment);
    }

    Workspace open() {
        return new Workspace(home, shared, (url, password) -> Catalog.connector(url, password, home), environment);
    }

    @Override
    public void close() {
        if (shared != null) {
            shared.close();
        }
    }
}
