package dev.loadbay.app.cli;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Output;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** One run of a command: what the user typed, and what it works with. */
final class Invocation {
    private static final long LISTED_BY_DEFAULT = 50;

    final Terminal terminal;
    final Workspaces workspaces;
    final Workspace workspace;
    final Options options;
    private final CommandLine parsed;
    private @Nullable Progress progress;

    Invocation(CommandLine parsed, Terminal terminal, Workspaces workspaces, Workspace workspace) throws IOException {
        this.workspaces = workspaces;
        this.parsed = parsed;
        this.terminal = terminal;
        this.workspace = workspace;
        Options chosen = Options.NONE;
        for (var given : parsed.getOptions()) {
            for (Option<?> option : Option.all()) {
                chosen = option.name().equals(given.getLongOpt())
                        ? chosen.with(option, textOf(option, given.getValue("true")))
                        : chosen;
            }
        }
        options = chosen;
    }

    /** A recipe is named by its file here, and travels as that file's text. */
    private static String textOf(Option<?> option, String given) throws IOException {
        return option.equals(Option.RECIPE) ? Files.readString(Path.of(given)) : given;
    }

    List<String> operands() {
        return parsed.getArgList();
    }

    /** Each option's name and value, as they were typed. A flag's value is true. */
    List<Map.Entry<String, String>> inOrder() {
        return Stream.of(parsed.getOptions())
                .map(given -> Map.entry(given.getLongOpt(), given.getValue("true")))
                .toList();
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
        return number(Command.Switch.LIMIT).orElse(json() ? Integer.MAX_VALUE : LISTED_BY_DEFAULT);
    }

    Optional<Long> number(Command.Switch given) {
        return value(given).map(text -> {
            if (!text.matches("\\d{1,18}")) {
                throw new Refusal(
                        Code.USAGE, "--" + given.name() + " cannot be " + Words.quoted(text) + ": use a whole number.");
            }
            return Long.parseLong(text);
        });
    }

    Connection connection() {
        return workspace.connections().find(value(Command.Switch.CONNECTION).orElse(Connection.WAREHOUSE));
    }

    /** The import that the operand names. */
    HistoryEntry entry() {
        return workspace.entry(operands().getFirst(), newJob(""));
    }

    Connection connectionOf(HistoryEntry entry) {
        return workspace.connectionOf(entry, value(Command.Switch.CONNECTION).orElse(null));
    }

    /** Runs work that asks for --yes if it needs it. On a terminal the user is asked, and it is run again. */
    <T> T confirming(Function<Boolean, T> work) {
        try {
            return work.apply(has(Command.Switch.YES));
        } catch (Refusal refusal) {
            List<Question> asked = refusal.questions();
            if (asked.isEmpty()
                    || !terminal.canAsk()
                    || json()
                    || terminal.ask(asked.getFirst().text(), asked.getFirst().answers())
                            .isEmpty()) {
                throw refusal;
            }
            return work.apply(true);
        }
    }

    /** Runs work and, on a terminal, asks its first open question and starts it again with the answer. */
    Report asking(Options given, Function<Options, Report> work) {
        return asking(given, Options::with, work);
    }

    <T> Report asking(T given, BiFunction<T, Question.Answer, T> withAnswer, Function<T, Report> work) {
        for (T answered = given; ; ) {
            Report report = work.apply(answered);
            endProgress();
            if (report.error() == null || report.questions().isEmpty() || !terminal.canAsk() || json()) {
                return report;
            }
            Report.Asked question = report.questions().getFirst();
            Optional<Question.Answer> answer = terminal.ask(report.file() + ": " + question.text(), question.answers());
            if (answer.isEmpty()) {
                return report;
            }
            answered = withAnswer.apply(answered, answer.get());
        }
    }

    /** Prints a report and its error, and gives the exit status. */
    int show(Report report, BiConsumer<ReportPrinter, Report> printer) {
        endProgress();
        if (json()) {
            printJson(report);
        } else {
            printer.accept(new ReportPrinter(this), report);
        }
        Report.Failure error = report.error();
        if (error != null) {
            boolean isOfOtherFile = error.code().equals(Code.DAMAGED_DATABASE.id());
            terminal.tell("Error: " + (isOfOtherFile ? "" : report.file() + ": ") + error.message());
        }
        terminal.out().flush();
        return error == null ? Cli.DONE : error.code().equals(Code.USAGE.id()) ? Cli.WRONG_USAGE : Cli.REFUSED;
    }

    /** Starts the clock and the progress bar for one piece of work. */
    Job newJob(String label) {
        endProgress();
        progress = new Progress(terminal, label);
        Job job = new Job(progress, terminal.cancelled(), options.get(Option.TIME_LIMIT));
        terminal.running().set(job);
        return job;
    }

    void endProgress() {
        terminal.running().set(null);
        if (progress != null) {
            progress.clear();
        }
    }

    /** Where {@code --to} and {@code --for-spreadsheet} say to write. No {@code file} means standard output. */
    Output output(@Nullable Path file, @Nullable String fallback) {
        String ending = file == null ? "" : String.valueOf(file.getFileName()).replaceFirst("^[^.]*$|.*\\.", "");
        String name = value(Command.Switch.TO).orElse(ending.isEmpty() && fallback != null ? fallback : ending);
        return new Output(workspace.adapters().output(name), has(Command.Switch.FOR_SPREADSHEET), file, terminal.out());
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

    /** Prints a result, as JSON or as a sentence, and gives the exit status. */
    int done(Object result, String sentence) {
        if (json()) {
            printJson(result);
        } else {
            print(sentence);
        }
        return Cli.DONE;
    }

    void printJson(Object value) {
        terminal.out().println(Json.write(value));
    }
}
