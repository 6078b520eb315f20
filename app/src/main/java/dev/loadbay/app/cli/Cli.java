package dev.loadbay.app.cli;

import static java.util.stream.Collectors.joining;

import dev.loadbay.app.Catalog;
import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.Home;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Runs one command line. The exit status is 0 for done, 1 for refused or failed, and 2 for wrong usage. */
public final class Cli {
    static final int DONE = 0;
    static final int REFUSED = 1;
    static final int WRONG_USAGE = 2;

    private final Terminal terminal;

    public Cli(Terminal terminal) {
        this.terminal = terminal;
    }

    public int run(List<String> arguments) {
        try {
            int status = dispatch(arguments);
            return terminal.out().checkError() ? REFUSED : status;
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            Refusal refusal = Refusal.of(failure);
            new Progress(terminal, "").failed(refusal);
            if (arguments.contains("--json")) {
                terminal.out().println(Json.write(Map.of("error", Report.Failure.of(refusal))));
            }
            terminal.tell("Error: " + refusal.getMessage());
            return refusal.code() == Code.USAGE ? WRONG_USAGE : REFUSED;
        } finally {
            terminal.out().flush();
        }
    }

    private int dispatch(List<String> arguments) throws IOException {
        String verb = arguments.isEmpty() ? "" : arguments.getFirst();
        if (verb.equals("help") && arguments.size() > 1) {
            return dispatch(List.of(arguments.get(1), "--help"));
        }
        if (List.of("", "help", "--help", "-h").contains(verb)) {
            (verb.isEmpty() ? terminal.err() : terminal.out()).print(overview());
            return verb.isEmpty() ? WRONG_USAGE : DONE;
        }
        if (verb.equals("--version")) {
            terminal.out().println("Loadbay " + Cli.class.getPackage().getImplementationVersion());
            return DONE;
        }
        Command command = Commands.all().stream()
                .filter(known -> known.name().equals(verb))
                .findFirst()
                .orElseThrow(() ->
                        new Refusal(Code.USAGE, "There is no command " + Words.quoted(verb) + ". See loadbay --help."));
        CommandLine line = new CommandLine(command.spec());
        ParseResult parsed;
        try {
            parsed = line.parseArgs(arguments.subList(1, arguments.size()).toArray(String[]::new));
        } catch (ParameterException wrong) {
            throw new Refusal(Code.USAGE, wrong.getMessage() + ". See loadbay " + verb + " --help.", wrong);
        }
        if (parsed.isUsageHelpRequested()) {
            line.setSeparator(" ").usage(terminal.out(), CommandLine.Help.Ansi.OFF);
            return DONE;
        }
        Home home = Home.of(terminal.environment());
        try (Workspace workspace = new Workspace(home, connection -> Catalog.connector(connection, home))) {
            Invocation invocation = new Invocation(command, parsed, terminal, workspace);
            try {
                return command.action().run(invocation);
            } finally {
                invocation.endProgress();
            }
        }
    }

    private static String overview() {
        String verbs = Commands.all().stream()
                .map(command -> String.format(
                        Locale.ROOT, "  %-17s %s%n", command.name() + " " + command.operand(), command.summary()))
                .collect(joining());
        return """
                Usage: loadbay COMMAND [OPTIONS]

                Gets a file into a database table correctly, the first time.

                %s
                Examples:
                  loadbay import orders.csv
                  loadbay sql 'select count(*) from orders'
                  loadbay import --help

                State lives in $LOADBAY_HOME, by default in your data folder.
                """.formatted(verbs);
    }
}
