package dev.loadbay.workspace;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.workspace.repeats.RepeatCheck;
import dev.loadbay.workspace.state.History;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.RejectedFile;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Imports one file into one table, once, and has it recorded however it ends. */
public final class Importer {
    /** The waits before each further try, after a fault that may pass. */
    private static final List<Duration> PAUSES =
            List.of(Duration.ofMillis(200), Duration.ofSeconds(1), Duration.ofSeconds(4));

    private final Workspace workspace;
    private final Connection connection;
    private final Options options;

    private final String id;
    private final ReportBuilder report;
    private final ImportRecord record;
    private @Nullable ImportPlan started;
    private @Nullable Refusal interruption;
    private boolean mayHaveCommitted;
    private boolean mayBeRepeated;
    private boolean isUnrecorded;
    private Guard guard = Guard.NONE;
    private @Nullable String basis;

    /** Further conditions for an import that nobody watches. They are tried during the table's turn, and may refuse. */
    public interface Guard {
        Guard NONE = new Guard() {};

        default void check(ImportPlan plan) {}

        /** The options by which the table's folder is chosen, or checked if the table exists. */
        default Options forFolder(Target target, Options options) {
            return options;
        }
    }

    private Importer(
            String id,
            Workspace workspace,
            Connection connection,
            String file,
            Options options,
            @Nullable String retryOf,
            Job job) {
        this.id = id;
        this.workspace = workspace;
        this.connection = connection;
        this.options = options;

        report = new ReportBuilder(file, job);
        report.id = id;
        report.mode = Words.of(options.mode());
        record = new ImportRecord(id, workspace, connection, options, retryOf, report);
    }

    public static String newId() {
        return UUID.randomUUID().toString();
    }

    public static Report run(String id, Workspace workspace, Connection connection, FileTask task) {
        return new Importer(id, workspace, connection, task.label(), task.options(), null, task.job())
                .loadOrGiveUp(task);
    }

    /** The same for a job that another server may have begun under this id, or may still be at. It lands once. See {@link Review} for {@code basis}. */
    public static Report runOnce(
            String id,
            Workspace workspace,
            Connection connection,
            FileTask task,
            @Nullable String retryOf,
            @Nullable String basis) {
        Importer importer = new Importer(id, workspace, connection, task.label(), task.options(), retryOf, task.job());
        importer.basis = basis;
        return importer.loadOnce(task);
    }

    /** The same for a file that nobody has looked at. */
    public static Report runGuarded(String id, Workspace workspace, Connection connection, FileTask task, Guard guard) {
        Importer importer = new Importer(id, workspace, connection, task.label(), task.options(), null, task.job());
        importer.guard = guard;
        return importer.loadOnce(task);
    }

    private Report loadOnce(FileTask task) {
        mayBeRepeated = true;
        mayHaveCommitted = record.earlierTry().isPresent();
        return loadOrGiveUp(task);
    }

    /** Under the table's turn, the ledger has the last word on an earlier try. Gives its report if it must not be repeated. */
    private Optional<Report> settleEarlierTry(Destination destination) {
        mayBeRepeated = false;
        if (!workspace.history().has(id)) {
            return Optional.empty();
        }
        if (destination.keepsRecords()
                ? destination.findImport(id).isPresent()
                : record.earlierTry().isPresent()) {
            new Recovery(workspace).settle(workspace.history().get(id), destination);
            return Optional.of(workspace.history().get(id).report());
        }
        mayHaveCommitted = false;
        record.forgetTry();
        return Optional.empty();
    }

    private Report loadOrGiveUp(FileTask task) {
        try (History.Claim _ = workspace.claim(id)) {
            return loadPatiently(task);
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            Refusal refusal = task.job().explain(Refusal.of(failure));
            return committedAfterAll(task.job(), refusal).map(record::end).orElseGet(() -> giveUp(refusal));
        }
    }

    /** A stopped job has no time for further tries, but a new connection may show at once that its commit went through. */
    private Optional<Report> committedAfterAll(Job job, Refusal stop) {
        if (!mayHaveCommitted || started == null || job.reasonToStop() == null) {
            return Optional.empty();
        }
        Job glance = new Job(Job.Listener.SILENT, () -> false, Duration.ofSeconds(1));
        try (Destination destination = connection.open(Destination.Access.READ, options, glance)) {
            var _ = destination.resolve(started.target().name());
            // Without the table's turn, an entry that is missing or partial proves nothing.
            return destination
                    .findImport(id)
                    .filter(entry -> entry.stoppedAfter() == null)
                    .flatMap(_ -> asCommitted(destination, stop));
        } catch (Refusal _) {
            return Optional.empty();
        }
    }

    /** Records a file that could not even be opened. */
    public static Report refused(
            String id,
            Workspace workspace,
            Connection connection,
            String file,
            Options options,
            Refusal refusal,
            Job job) {
        return new Importer(id, workspace, connection, file, options, null, job).giveUp(refusal);
    }

    /** The same for a file that Loadbay has, and keeps as the original if it was received. */
    public static Report refused(
            String id,
            Workspace workspace,
            Connection connection,
            Upload upload,
            Options options,
            Refusal refusal,
            Job job) {
        Importer importer = new Importer(id, workspace, connection, upload.label(), options, null, job);
        importer.record.takeIn(upload, "");
        return importer.giveUp(refusal);
    }

    private Report loadPatiently(FileTask task) throws IOException {

        record.takeIn(task.upload(), task.part().entry());
        workspace.startWriting();
        connection.checkMayWrite(
                options.mode() == Policies.Mode.REPLACE ? "replace all rows of a table in it" : "write to it",
                options.has(Option.YES));
        for (Iterator<Duration> pauses = PAUSES.iterator(); ; ) {
            try {
                return openAndLoad(task);
            } catch (Refusal refusal) {
                boolean mayPass = refusal.code() == Code.INTERRUPTED
                        || (refusal.code() == Code.CONNECTION && interruption != null);
                if (!mayPass || !pauses.hasNext() || task.job().reasonToStop() != null) {
                    throw refusal;
                }
                interruption = refusal.code() == Code.INTERRUPTED ? refusal : interruption;
                task.job()
                        .listener()
                        .notice(String.valueOf(refusal.getMessage()).replace("Try again.", "Trying again."));
                task.job().pause(pauses.next());
            }
        }
    }

    /** A load that has filled the disk gives it back on closing, and only then can the history say so. */
    private Report openAndLoad(FileTask task) throws IOException {
        Report ended;
        try (Destination destination = connection.open(Destination.Access.WRITE, options, task.job())) {
            ended = load(task, destination);
        }
        return isUnrecorded ? record.end(ended) : ended;
    }

    private Report load(FileTask given, Destination destination) throws IOException {
        Target target = Admission.target(given, destination, Destination.Access.WRITE);
        Optional<Report> earlier = mayBeRepeated ? settleEarlierTry(destination) : Optional.empty();
        if (earlier.isPresent()) {
            return earlier.get();
        }
        if (mayHaveCommitted) {
            // The table's turn is ours again, so the lost transaction has ended one way or the other.
            Optional<Report> committed = asCommitted(destination, interruption);
            if (committed.isPresent()) {
                return record.end(committed.get());
            }
        }
        if (started != null) {
            record.forgetTry();
        }
        record.aimAt(
                target,
                workspace.permissions().renewed().requireImport(connection, target, guard.forFolder(target, options)));
        record.keepOriginal();
        report.aimAt(target, options);
        Admission.checkBasis(target, basis);
        new Recovery(workspace).in(connection, destination);

        FileTask chosen = given.with(new Retries(workspace).superseding(options, destination));
        record.runWith(chosen.options());
        report.superseded = Admission.supersededRows(chosen.options(), destination);
        report.notes.clear();
        Admission.costOfNoLedger(destination, options).ifPresent(report.notes::add);
        try (Source source = given.open(target)) {
            record.rejectsOf = source instanceof RejectsFile saved ? saved.importId() : null;
            Retry retry = Retry.of(workspace, connection, destination, target, chosen, source, report.notes::add);
            FileTask task = retry == null ? chosen.forSource(source) : retry.task();
            report.aimAt(target, task.options());
            Admission.checkMode(target, task.options(), true);
            Optional<String> held = retry == null
                    ? Admission.alreadyImported(
                            task,
                            source.layout(),
                            target,
                            Admission.importsLike(task, workspace, connection, destination, target))
                    : begin(retry);
            if (held.isPresent()) {
                report.notes.add(held.get());
                record.sha256 = task.upload().sha256();
                return record.end(report.build(Status.SKIPPED, null));
            }
            FileTask admitted = retry == null ? begin(task, source, target, destination) : task;
            Report ended = pipe(admitted, source, target, destination, retry);
            isUnrecorded = !record.tryToEnd(ended);
            return ended;
        }
    }

    private FileTask begin(FileTask task, Source source, Target target, Destination destination) throws IOException {
        FileTask admitted =
                new RepeatCheck(workspace, connection, destination, target).admit(task, source, report.notes::add);
        if (!admitted.equals(task)) {
            record.runWith(admitted.options());
        }
        record.begin();
        return admitted;
    }

    /** Once it has begun, nothing else changes the rejects, so only then are its rows chosen. */
    private Optional<String> begin(Retry retry) throws IOException {
        record.retry(retry.importId());
        record.begin();
        return retry.select(report.notes::add);
    }

    private Report pipe(FileTask task, Source source, Target target, Destination destination, @Nullable Retry retry)
            throws IOException {
        Upload upload = task.upload();
        CompletableFuture<String> hash = upload.startHashing();
        record.keepCopyIfAsked(upload);
        Supplier<String> atCommit = () -> {
            String whole = upload.sha256();
            mayHaveCommitted = destination.keepsRecords();
            return whole;
        };
        Load.Starter loads = plan -> {
            guard.check(plan);
            started = plan;
            return destination.load(
                    plan, record.stamp(task.partOfFile(plan.layout().details()), atCommit));
        };
        RejectLog rejects = workspace
                .rejects()
                .log(id, workspace.home().folder(), () -> started == null ? null : RejectedFile.of(started));
        Outcome outcome = task.run(
                source,
                target,
                retry == null ? loads : retry.loads(id, loads),
                retry == null ? rejects : retry.log(rejects),
                Tuning.withPreview(0));
        report.outcome = outcome;
        record.sha256 = hash.state() == Future.State.SUCCESS ? hash.resultNow() : null;
        Refusal refusal = outcome.refusal();
        if (refusal == null) {
            report.undoObstacle = Admission.undoObstacle(requireNonNull(outcome.plan()), destination, id)
                    .orElse(null);
            return report.finished();
        }
        if (refusal.code() == Code.INTERRUPTED) {
            throw refusal;
        }
        return (mayHaveCommitted ? asCommitted(destination, refusal) : Optional.<Report>empty()).orElseGet(() -> {
            if (refusal.code() != Code.BAD_ROWS) {
                workspace.rejects().delete(id);
            }
            return report.finished();
        });
    }

    /** The report on what the ledger holds of this import, if it holds anything. */
    private Optional<Report> asCommitted(Destination destination, @Nullable Refusal stop) {
        Optional<LedgerEntry> committed = destination.findImport(id);
        mayHaveCommitted = committed.isPresent();
        if (committed.isPresent()) {
            report.undoObstacle = Admission.undoObstacle(requireNonNull(started), destination, id)
                    .orElse(null);
        }
        return committed.map(entry -> report.build(entry.stoppedAfter() == null ? Status.DONE : Status.PARTIAL, null)
                .committed(entry, stop));
    }

    private Report giveUp(Refusal refusal) {
        if (refusal.code() != Code.FORBIDDEN) {
            try {
                record.keepOriginal();
            } catch (IOException | RuntimeException failure) {
                return giveUp(Refusal.of(failure));
            }
        }
        if (!mayHaveCommitted) {
            if (started != null) {
                workspace.rejects().delete(id);
            }
            return record.end(report.refused(refusal));
        }
        if (mayBeRepeated) {
            // The earlier try's entry stays as it is, for the recovery to settle.
            return record.earlierTry()
                    .map(HistoryEntry::report)
                    .filter(known -> known.status().isLoaded())
                    .orElseGet(() -> unknown(refusal));
        }
        return record.endUnsettled(unknown(refusal));
    }

    private Report unknown(Refusal refusal) {
        return report.refused(new Refusal(
                Code.UNKNOWN_OUTCOME,
                "The import may have been committed, but the database cannot be asked. "
                        + String.valueOf(refusal.getMessage()).replace(" Nothing was changed.", "")
                        + "\nThe history is settled once it answers again. Importing the file again is safe: it is not loaded twice.",
                refusal));
    }
}
