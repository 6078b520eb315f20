package dev.loadbay.app.cli;

import static java.util.Objects.requireNonNull;

import dev.loadbay.app.cli.Command.Switch;
import dev.loadbay.core.Background;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Input;
import dev.loadbay.workspace.Checker;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.FileTask;
import dev.loadbay.workspace.Importer;
import dev.loadbay.workspace.Output;
import dev.loadbay.workspace.Rejects;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Reversal;
import dev.loadbay.workspace.SavedRejects;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.state.History;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The commands that take files. Each file is its own job, and a refused one does not stop the others. */
final class FileCommands {
    /** Reports on a file that could not be opened. */
    private interface Unopened {
        Report report(String file, Refusal refusal, Job job);
    }

    private final Invocation invocation;
    private final Options options;
    private final Function<FileTask, Report> work;
    private final Unopened unopened;
    private final BiConsumer<ReportPrinter, Report> printer;
    private int status = Cli.DONE;
    private boolean first = true;
    private boolean toldOfStop;

    private FileCommands(
            Invocation invocation,
            Options options,
            Function<FileTask, Report> work,
            Unopened unopened,
            BiConsumer<ReportPrinter, Report> printer) {
        this.invocation = invocation;
        this.options = options;
        this.work = work;
        this.unopened = unopened;
        this.printer = printer;
    }

    /** The connection and the options of an import or a check. An import that is superseded supplies what is not given. */
    private record Aim(Connection connection, Options options) {
        /** Does the work where the task belongs: saved rejects go to their import's table. */
        Function<FileTask, Report> following(Invocation invocation, BiFunction<Connection, FileTask, Report> work) {
            return task -> {
                SavedRejects.Aim aim = new SavedRejects(invocation.workspace)
                        .follow(connection, invocation.has(Switch.CONNECTION), task);
                return work.apply(aim.connection(), aim.task());
            };
        }

        static Aim of(Invocation invocation) {
            List<String> ids = invocation.options.all(Option.SUPERSEDE);
            if (ids.isEmpty()) {
                return new Aim(invocation.connection(), invocation.options);
            }
            HistoryEntry earlier = invocation.workspace.entry(ids.getFirst(), invocation.newJob(""));
            return new Aim(
                    invocation.connectionOf(earlier),
                    new Reversal(invocation.workspace).superseding(invocation.options));
        }
    }

    static int importFiles(Invocation invocation) throws IOException {
        var _ = Background.run("prepare", History::prepare);
        Aim aim = Aim.of(invocation);
        Workspace workspace = invocation.workspace;
        if (invocation.operands().size() > 1) {
            FileTask.refuseReplacingInTurn(aim.options());
        }
        return new FileCommands(
                        invocation,
                        aim.options(),
                        aim.following(
                                invocation,
                                (connection, task) -> Importer.run(Importer.newId(), workspace, connection, task)),
                        (file, refusal, job) -> Importer.refused(
                                Importer.newId(), workspace, aim.connection(), file, aim.options(), refusal, job),
                        (printer, report) -> printer.imported(
                                report, () -> Rejects.listedUnder(workspace, requireNonNull(report.id()))))
                .run();
    }

    static int check(Invocation invocation) throws IOException {
        Aim aim = Aim.of(invocation);
        return new FileCommands(
                        invocation,
                        aim.options(),
                        aim.following(
                                invocation,
                                (connection, task) -> Checker.check(invocation.workspace, connection, task)),
                        Report::refused,
                        ReportPrinter::checked)
                .run();
    }

    static int inspect(Invocation invocation) throws IOException {
        return new FileCommands(
                        invocation, invocation.options, Checker::inspect, Report::refused, ReportPrinter::inspected)
                .run();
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
                    : folder.resolve(task.renamed(chosen.format().kind().ending()));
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
        return new FileCommands(invocation, invocation.options, work, Report::refused, ReportPrinter::converted).run();
    }

    private static String identity(Path file) {
        return file.toAbsolutePath().normalize().toString();
    }

    private int run() throws IOException {
        // It would be printed and kept in the history, with any password that it holds.
        if (invocation.operands().stream().anyMatch(file -> file.matches("(?s)\\w{2,}://.*"))) {
            throw new Refusal(
                    Code.USAGE,
                    "A URL is not a file. Put -c before a database's URL; download any other file first, or pipe it in as -.");
        }
        for (String file : invocation.operands()) {
            if (invocation.terminal.cancelled().getAsBoolean()) {
                return stopBefore(file);
            }
            Job job = invocation.newJob(file);
            try (Upload upload = file.equals("-")
                            ? Upload.spooled("-", "stdin", invocation.terminal.in(), job)
                            : Upload.of(Path.of(file), job);
                    Input input = invocation.workspace.open(upload, options, job)) {
                FileTask.checkParts(input.parts(), options);
                for (Input.Part part : input.parts()) {
                    if (invocation.terminal.cancelled().getAsBoolean()) {
                        return stopBefore(new FileTask(upload, part, options, job).label());
                    }
                    show(runAsking(upload, part));
                }

            } catch (IOException | RuntimeException failure) {
                boolean cancelled = invocation.terminal.cancelled().getAsBoolean();
                show(unopened.report(file, cancelled ? Job.cancellation() : Refusal.of(failure), job));
            }
        }
        return status;
    }

    /** Says where Ctrl-C has stopped the command, unless the last report has. */
    private int stopBefore(String file) {
        if (!toldOfStop) {
            show(Report.refused(file, Job.cancellation(), Job.unattended()));
        }
        return Cli.REFUSED;
    }

    private Report runAsking(Upload upload, Input.Part part) {
        return invocation.asking(
                options,
                answered -> work.apply(new FileTask(upload, part, answered, invocation.newJob(part.fileName()))));
    }

    private void show(Report report) {
        invocation.endProgress();
        if (!first && !invocation.json()) {
            invocation.print("");
        }
        first = false;
        toldOfStop = report.status() == Status.CANCELLED;
        status = Math.max(status, invocation.show(report, printer));
    }
}
