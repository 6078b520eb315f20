package dev.loadbay.app.cli;

import dev.loadbay.app.Catalog;
import dev.loadbay.app.cli.Command.Switch;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.read.Input;
import dev.loadbay.workspace.Checker;
import dev.loadbay.workspace.FileTask;
import dev.loadbay.workspace.Importer;
import dev.loadbay.workspace.Output;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The commands that take files. Each file is its own job, and a refused one does not stop the others. */
final class FileCommands {
    /** Reports on a file that could not be opened. */
    private interface Unopened {
        Report report(String file, Refusal refusal, Job job);
    }

    private final Invocation invocation;
    private final Function<FileTask, Report> work;
    private final Unopened unopened;
    private final BiConsumer<ReportPrinter, Report> printer;
    private int status = Cli.DONE;
    private boolean first = true;

    private FileCommands(
            Invocation invocation,
            Function<FileTask, Report> work,
            Unopened unopened,
            BiConsumer<ReportPrinter, Report> printer) {
        this.invocation = invocation;
        this.work = work;
        this.unopened = unopened;
        this.printer = printer;
    }

    static int importFiles(Invocation invocation) throws IOException {
        Destination.Connector connector = invocation.connector();
        Workspace workspace = invocation.workspace;
        if (invocation.operands().size() > 1) {
            refuseReplacingInTurn(invocation.options);
        }
        return new FileCommands(
                        invocation,
                        task -> Importer.run(workspace, connector, task),
                        (file, refusal, job) ->
                                Importer.refused(workspace, connector, file, invocation.options, refusal, job),
                        ReportPrinter::imported)
                .run();
    }

    static int check(Invocation invocation) throws IOException {
        Destination.Connector connector = invocation.connector();
        return new FileCommands(
                        invocation,
                        task -> Checker.check(invocation.workspace, connector, task),
                        Report::refused,
                        ReportPrinter::checked)
                .run();
    }

    static int inspect(Invocation invocation) throws IOException {
        return new FileCommands(invocation, Checker::inspect, Report::refused, ReportPrinter::inspected).run();
    }

    static int convert(Invocation invocation) throws IOException {
        Path folder = invocation.value(Switch.OUTPUT_DIR).map(Path::of).orElse(null);
        if (invocation.has(Switch.OUTPUT) == (folder != null)
                || (folder == null && invocation.operands().size() > 1)) {
            throw new Refusal(
                    Code.USAGE, "Give --output FILE for one file, or --output-dir DIR and --to FORMAT for any number.");
        }
        Output chosen = invocation.output(invocation.outputFile(), null);
        if (folder != null) {
            Files.createDirectories(folder);
        } else if (chosen.file() == null && invocation.json()) {
            throw new Refusal(
                    Code.USAGE,
                    "The rows and the --json report cannot both go to standard output. Give --output a file.");
        }
        // Writing one file twice, or over an input that is still to be read, would lose rows.
        Set<String> taken = invocation.operands().stream()
                .map(file -> identity(Path.of(file)))
                .collect(Collectors.toCollection(HashSet::new));
        Function<FileTask, Report> work = task -> {
            Path file = folder == null
                    ? chosen.file()
                    : folder.resolve(task.renamed(chosen.format().names().getFirst()));
            if (file != null && taken.contains(identity(file))) {
                Refusal clash = new Refusal(
                        Code.IO,
                        file
                                + " is also an input, or the output of another file or sheet. Convert this one apart, or to another --output-dir.");
                return Report.refused(task.label(), clash, task.job());
            }
            Report report = new Output(chosen.format(), chosen.forSpreadsheet(), file, chosen.stream()).convert(task);
            if (file != null && report.error() == null) {
                taken.add(identity(file));
            }
            return report;
        };
        return new FileCommands(invocation, work, Report::refused, ReportPrinter::converted).run();
    }

    private static String identity(Path file) {
        return file.toAbsolutePath().normalize().toString();
    }

    private static void refuseReplacingInTurn(Options options) {
        if (options.has(Option.TABLE) && options.find(Option.MODE).orElse(null) == Policies.Mode.REPLACE) {
            throw new Refusal(
                    Code.USAGE,
                    "Each file would replace the one before it. Replace with the first file, then append the others.");
        }
    }

    private int run() throws IOException {
        for (String file : invocation.operands()) {
            if (invocation.terminal.cancelled().getAsBoolean()) {
                return Cli.REFUSED;
            }
            Job job = invocation.newJob(file);
            try (Upload upload = file.equals("-")
                            ? Upload.spooled("-", "stdin", invocation.terminal.in(), job)
                            : Upload.of(Path.of(file), job);
                    Input input = Catalog.inputs().open(upload.file(), upload.name(), invocation.options, job)) {
                if (input.parts().stream().map(Input.Part::entry).distinct().count() > 1) {
                    refuseReplacingInTurn(invocation.options);
                }
                input.parts().stream()
                        .takeWhile(_ -> !invocation.terminal.cancelled().getAsBoolean())
                        .forEach(part -> show(runAsking(upload, part)));
            } catch (IOException | RuntimeException failure) {
                boolean cancelled = invocation.terminal.cancelled().getAsBoolean();
                show(unopened.report(file, cancelled ? Job.cancellation() : Refusal.of(failure), job));
            }
        }
        return status;
    }

    /** On a terminal, asks the first open question and starts again with its answer. */
    private Report runAsking(Upload upload, Input.Part part) {
        for (Options options = invocation.options; ; ) {
            Report report = work.apply(new FileTask(upload, part, options, invocation.newJob(part.fileName())));
            invocation.endProgress();
            if (report.error() == null
                    || report.questions().isEmpty()
                    || !invocation.terminal.canAsk()
                    || invocation.json()) {
                return report;
            }
            Report.Asked question = report.questions().getFirst();
            Optional<Question.Answer> answer =
                    invocation.terminal.ask(report.file() + ": " + question.text(), question.answers());
            if (answer.isEmpty()) {
                return report;
            }
            options = options.with(answer.get());
        }
    }

    private void show(Report report) {
        invocation.endProgress();
        if (invocation.json()) {
            invocation.printJson(report);
        } else {
            if (!first) {
                invocation.print("");
            }
            printer.accept(new ReportPrinter(invocation), report);
        }
        first = false;
        Report.Failure error = report.error();
        if (error != null) {
            invocation.terminal.tell("Error: " + report.file() + ": " + error.message());
            status = Math.max(status, error.code().equals(Code.USAGE.id()) ? Cli.WRONG_USAGE : Cli.REFUSED);
        }
        invocation.terminal.out().flush();
    }
}
