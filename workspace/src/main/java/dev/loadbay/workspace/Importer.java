package dev.loadbay.workspace;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.Destination.Access;
import dev.loadbay.core.load.Destination.Connector;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.Stamp;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Imports one file into one table, and records it in the history however it ends. */
public final class Importer {

    private final Workspace workspace;
    private final Connector connector;
    private final Options options;
    private final ReportBuilder report;
    private final String id = UUID.randomUUID().toString();
    private final Instant startedAt = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private long size;
    private @Nullable String sha256;
    private @Nullable Path original;

    private Importer(Workspace workspace, Connector connector, String file, Options options, Job job) {
        this.workspace = workspace;
        this.connector = connector;
        this.options = options;
        report = new ReportBuilder(file, job);
        report.id = id;
        report.mode = Words.of(options.find(Option.MODE).orElse(Policies.Mode.APPEND));
    }

    public static Report run(Workspace workspace, Connector connector, FileTask task) {
        Importer importer = new Importer(workspace, connector, task.label(), task.options(), task.job());
        try {
            return importer.load(task);
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            return importer.record(importer.report.refused(failure));
        }
    }

    /** Records a file that could not even be opened. */
    public static Report refused(
            Workspace workspace, Connector connector, String file, Options options, Refusal refusal, Job job) {
        Importer importer = new Importer(workspace, connector, file, options, job);
        return importer.record(importer.report.refused(refusal));
    }

    private Report load(FileTask task) throws IOException {
        size = task.upload().size();
        workspace.startWriting();
        TableName wanted = task.table(connector.defaultSchema());
        try (Destination destination = workspace.open(connector, Access.WRITE, options, task.job())) {
            TableName name = destination.resolve(wanted);
            Target target = new Target(name, destination.describe(name).orElse(null), connector.nameLimit(), false);
            report.target = target;
            workspace.recover(connector, destination);
            Admission.checkReplace(target, options, true);
            try (Source source = task.open(target)) {
                Optional<String> held = Admission.alreadyImported(task, source.layout(), target, destination);
                if (held.isPresent()) {
                    report.notes.add(held.get());
                    sha256 = task.upload().sha256();
                    return record(report.build(Status.SKIPPED, null));
                }
                workspace.history().save(entry(report.build(Status.RUNNING, null)));
                return record(pipe(task, source, target, destination));
            }
        }
    }

    private Report pipe(FileTask task, Source source, Target target, Destination destination) throws IOException {
        Upload upload = task.upload();
        CompletableFuture<String> hash = upload.startHashing();
        if (options.has(Option.KEEP)) {
            keep(upload);
        }
        String fileName = task.part().entry().isEmpty()
                ? upload.name()
                : upload.name() + "/" + task.part().entry();
        Load.Starter loads = plan -> destination.load(
                plan, new Stamp(id, fileName, task.partOfFile(plan.layout()), size, upload::sha256, startedAt));
        Outcome outcome = task.run(source, target, loads, workspace.rejects().log(id), 0);
        report.outcome = outcome;
        sha256 = hash.state() == Future.State.SUCCESS ? hash.resultNow() : null;
        Refusal refusal = outcome.refusal();
        if (refusal == null) {
            report.undoObstacle = Admission.undoObstacle(requireNonNull(outcome.plan()), destination)
                    .orElse(null);
        } else if (refusal.code() != Code.BAD_ROWS) {
            workspace.rejects().delete(id);
        }
        return report.finished();
    }

    private void keep(Upload upload) throws IOException {
        Path copy = workspace.home().original(upload.sha256());
        if (!Files.exists(copy)) {
            Path partial =
                    Files.createDirectories(requireNonNull(copy.getParent())).resolve(id + ".partial");
            try {
                Files.move(Files.copy(upload.file(), partial), copy, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        }
        original = copy;
    }

    /** The report stands even if the history cannot take it: the ledger has the truth, and settles the entry later. */
    private Report record(Report ended) {
        try {
            workspace.startWriting();
            workspace.history().save(entry(ended));
        } catch (IOException | RuntimeException failure) {
            report.job()
                    .listener()
                    .notice("The history could not be written. "
                            + Refusal.of(failure).getMessage());
        }
        return ended;
    }

    private HistoryEntry entry(Report current) {
        Options inForce = report.target == null ? options : report.target.withRecipe(options);
        return new HistoryEntry(
                current,
                connector.address(),
                options.find(Option.LABEL).orElse(null),
                System.getProperty("user.name"),
                startedAt.toString(),
                size,
                sha256,
                original == null ? null : original.toString(),
                inForce.values());
    }
}
