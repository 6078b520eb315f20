package dev.loadbay.app.cli;

import static java.util.stream.Collectors.joining;

import dev.loadbay.app.Catalog;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.Output;
import dev.loadbay.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** One run of a command: what the user typed, and what it works with. */
final class Invocation {
    private static final long LISTED_BY_DEFAULT = 50;

    final Terminal terminal;
    final Workspace workspace;
    final Options options;
    private final CommandLine parsed;
    private @Nullable Progress progress;

    Invocation(CommandLine parsed, Terminal terminal, Workspace workspace) {
        this.parsed = parsed;
        this.terminal = terminal;
        this.workspace = workspace;
        Options chosen = Options.NONE;
        for (var given : parsed.getOptions()) {
            for (Option<?> option : Option.all()) {
                chosen =
                        option.name().equals(given.getLongOpt()) ? chosen.with(option, given.getValue("true")) : chosen;
            }
        }
        options = chosen;
    }

    List<String> operands() {
        return parsed.getArgList();
    }

    boolean has(Command.Switch given) {
        return parsed.hasOption(given.name());
    }

    Optional<String> value(Command.Switch given) {
        return Optional.ofNullable(parsed.getOptionValues(given.name())).map(values -> values[values.length - 1]);
    }

    boolean json() {
        return has(Command.Switch.JSON);
    }

    long limit() {
        String limit =
                value(Command.Switch.LIMIT).orElse(Long.toString(json() ? Integer.MAX_VALUE : LISTED_BY_DEFAULT));
        if (!limit.matches("\\d{1,18}")) {
            throw new Refusal(Code.USAGE, "--limit cannot be " + Words.quoted(limit) + ": use a whole number.");
        }
        return Long.parseLong(limit);
    }

    Destination.Connector connector() {
        return workspace.connector(value(Command.Switch.CONNECTION).orElse(Catalog.WAREHOUSE));
    }

    /** Starts the clock and the progress bar for one piece of work. */
    Job newJob(String label) {
        endProgress();
        progress = new Progress(terminal, label);
        return new Job(progress, terminal.cancelled(), options.get(Option.TIME_LIMIT));
    }

    void endProgress() {
        if (progress != null) {
            progress.clear();
        }
    }

    /** Where {@code --to} and {@code --for-spreadsheet} say to write. No {@code file} means standard output. */
    Output output(@Nullable Path file, @Nullable String fallback) {
        String ending = file == null ? "" : String.valueOf(file.getFileName()).replaceFirst("^[^.]*$|.*\\.", "");
        String name = value(Command.Switch.TO)
                .orElse(ending.isEmpty() && fallback != null ? fallback : ending)
                .toLowerCase(Locale.ROOT);
        FileFormat format = Catalog.outputs().stream()
                .filter(candidate -> candidate.names().contains(name))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Code.USAGE,
                        (name.isEmpty()
                                        ? "Name the format"
                                        : "Loadbay does not write " + Words.quoted(name) + ". Name a format")
                                + " with --to: "
                                + Catalog.outputs().stream()
                                        .map(known -> known.names().getFirst())
                                        .collect(joining(", "))
                                + "."));
        return new Output(format, has(Command.Switch.FOR_SPREADSHEET), file, terminal.out());
    }

    @Nullable
    Path outputFile() {
        return value(Command.Switch.OUTPUT)
                .filter(name -> !name.equals("-"))
                .map(Path::of)
                .orElse(null);
    }

    /** Prints a line of the result, with nothing in it that could steer a terminal. */
    void print(String line) {
        terminal.out().println(Words.printable(line));
    }

    void printJson(Object value) {
        terminal.out().println(Json.write(value));
    }
}
