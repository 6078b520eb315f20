package dev.loadbay.app.cli;

import dev.loadbay.core.Words;
import dev.loadbay.workspace.StateMove;
import dev.loadbay.workspace.Workspace;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The command that moves a home's state to PostgreSQL. */
final class StateCommand {
    record Moved(String state, long rows) {}

    private StateCommand() {}

    static Command command() {
        return new Command(
                "state move",
                "URL",
                "Move this home's history, rejects, connections and accounts to an empty PostgreSQL database.",
                List.of(),
                _ -> false,
                List.of("postgresql://loadbay@db.example.com/loadbay"),
                StateCommand::move);
    }

    private static int move(Invocation invocation) throws IOException {
        String url = invocation.operands().getFirst();
        Map<String, String> environment = new HashMap<>(invocation.terminal.environment());
        environment.put(Workspaces.STATE, url);
        try (Workspaces moved = Workspaces.of(environment, invocation.workspace.adapters());
                Workspace target = moved.open()) {
            String address = moved.adapters().connector(url, null, moved.home()).address();
            long rows = StateMove.run(target, address);
            return invocation.done(
                    new Moved(address, rows),
                    "Moved " + Words.count(rows, "record") + ". From now on, set " + Workspaces.STATE + "=" + address);
        }
    }
}
