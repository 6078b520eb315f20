package dev.loadbay.app.cli;

import dev.loadbay.core.Background;
import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.Adapters;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;

/** Runs one command line. The exit status is 0 for done, 1 for refused or failed, and 2 for wrong usage. */
public final class Cli {
    static final int DONE = 0;
    static final int REFUSED = 1;
    static final int WRONG_USAGE = 2;

    private final Terminal terminal;
    private final Adapters adapters;

    public Cli(Terminal terminal, Adapters adapters) {
        this.adapters = adapters;
        this.terminal = terminal;
    }

    public int run(List<String> arguments) {
        try {
            int status = dispatch(arguments);
            return terminal.out().checkError() ? REFUSED : status;
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            return refuse(terminal, Refusal.of(failure), arguments);

        } finally {
            terminal.out().flush();
        }
    }

    static int refuse(Terminal terminal, Refusal refusal, List<String> arguments) {
        new Progress(terminal, "").failed(refusal);
        if (arguments.contains("--json")) {
            terminal.out().println(Json.write(Map.of("error", Report.Failure.of(refusal))));
        }
        terminal.tell("Error: " + refusal.getMessage());
        return refusal.code() == Code.USAGE ? WRONG_USAGE : REFUSED;
    }

    /** Lists the commands that start with this word, such as connection. */
    private int listGroup(String verb, boolean asked) {
        List<Command> group = Commands.all().stream()
                .filter(known -> known.words().getFirst().equals(verb))
                .toList();
        if (group.isEmpty()) {
            throw new Refusal(
                    Code.USAGE,
                    "There is no command " + Words.quoted(Command.withoutPassword(verb)) + ". See loadbay --help.");
        }
        (asked ? terminal.out() : terminal.err()).print("Usage: loadbay COMMAND [OPTIONS]\n\n" + Help.list(group));
        return asked ? DONE : WRONG_USAGE;
    }

    private int dispatch(List<String> arguments) throws IOException {
        String verb = arguments.isEmpty() ? "" : arguments.getFirst();
        if (verb.equals("help") && arguments.size() > 1) {
            return dispatch(Stream.concat(arguments.stream().skip(1), Stream.of("--help"))
                    .toList());
        }
        if (List.of("", "help", "--help", "-h").contains(verb)) {
            (verb.isEmpty() ? terminal.err() : terminal.out()).print(Help.overview());
            return verb.isEmpty() ? WRONG_USAGE : DONE;
        }
        if (verb.equals("--version")) {
            terminal.out().println("Loadbay " + Cli.class.getPackage().getImplementationVersion());
            return DONE;
        }
        if (verb.equals("--complete")) {
            List<String> fitting = Completion.of(arguments.subList(1, arguments.size()), adapters);
            fitting.forEach(terminal.out()::println);
            return fitting.isEmpty() ? REFUSED : DONE;
        }
        Command command = Commands.namedBy(arguments).orElse(null);
        if (command == null) {
            return listGroup(verb, arguments.contains("--help") || arguments.contains("-h"));
        }
        CommandLine parsed = command.parse(arguments.subList(command.words().size(), arguments.size()));
        if (parsed.hasOption(Command.Switch.HELP.name())) {
            terminal.out().print(Help.of(command, adapters));
            return DONE;
        }
        CompletableFuture<Void> cleared = Background.run("scratch", Scratch::clearAbandoned);
        try (Workspaces workspaces = Workspaces.of(terminal.environment(), adapters);
                Workspace workspace = workspaces.open()) {
            Invocation invocation = new Invocation(parsed, terminal, workspaces, workspace);
            try {
                return command.action().run(invocation);
            } finally {
                invocation.endProgress();
            }
        } finally {
            cleared.join();
        }
    }
}
