package dev.loadbay.app.cli;

import dev.loadbay.app.BuiltIn;
import dev.loadbay.workspace.Adapters;
import dev.loadbay.workspace.Home;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.state.SharedState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens the workspaces of one process, on the home and the state that its environment names. */
record Workspaces(Home home, @Nullable SharedState shared, Adapters adapters, Map<String, String> environment)
        implements AutoCloseable {
    static final String STATE = "LOADBAY_STATE";

    static Workspaces of(Map<String, String> environment, Adapters adapters) {
        String url = environment.getOrDefault(STATE, "");
        return new Workspaces(
                Home.of(environment),
                url.isEmpty()
                        ? null
                        : new SharedState(BuiltIn.stateDatabase(url, environment.get("LOADBAY_STATE_PASSWORD"))),
                adapters,
                environment);
    }

    Workspace open() {
        return new Workspace(home, shared, adapters, environment);
    }

    @Override
    public void close() {
        if (shared != null) {
            shared.close();
        }
    }
}
