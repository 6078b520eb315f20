package dev.loadbay.workspace;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.workspace.repeats.RepeatCheck;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs a file through the pipeline into a load that keeps nothing. Nothing is written, not even history. */
public final class Checker {
    private static final int CHECK_ROWS = 200;
    private static final int GLANCE_ROWS = 30;
    private static final int INSPECT_ROWS = 20;

    /** A file up to this size is read whole in the time of a glance. */
    private static final long SMALL_FILE = 1 << 19;

    private Checker() {}

    /** Says what an import with the same options would do, and is refused where that would be. */
    public static Report check(Workspace workspace, Connection connection, FileTask task) {
        return check(workspace, connection, task, true, new ReportBuilder(task.label(), task.job()), _ -> {});
    }

    /**
     * A check with the file's rows beside it. Unless it is {@code thorough}, it reads only the start of a large file,
     * and does not ask the database about the rows.
     */
    public static Review review(Workspace workspace, Connection connection, FileTask task, boolean thorough) {
        ReportBuilder builder = new ReportBuilder(task.label(), task.job());
        builder.listsSample = false;
        ReviewBuilder review = new ReviewBuilder(task, builder);
        return review.build(check(workspace, connection, task, thorough, builder, review::see), workspace);
    }

    private static Report check(
            Workspace workspace,
            Connection connection,
            FileTask given,
            boolean thorough,
            ReportBuilder report,
            Consumer<Source> afterRun) {
        report.previews = true;
        Options options = given.options();
        report.mode = Words.of(options.mode());
        Destination.Connector connector = connection.connector();
        // A database that is not there yet is needed only to look for keys that repeat.
        boolean opens =
                connector.exists() || Target.FILE.withRecipe(options).has(Option.KEY) || options.has(Option.SUPERSEDE);
        try (Destination destination = opens ? connection.open(Destination.Access.READ, options, given.job()) : null) {
            Target target = destination == null
                    ? new Target(
                            given.table(connector.defaultSchema(), connector.storage()),
                            null,
                            connector.storage(),
                            false)
                    : Admission.target(given, destination, Destination.Access.READ);
            workspace.permissions().requireImport(connection, target, options);
            report.aimAt(target, options);
            try (Source source = given.open(target)) {
                FileTask chosen = destination == null
                        ? given
                        : given.with(new Retries(workspace).superseding(options, destination));
                Retry retry = Retry.of(workspace, connection, destination, target, chosen, source, report.notes::add);
                FileTask task = retry == null ? chosen.forSource(source) : retry.task();
                report.aimAt(target, task.options());
                Admission.checkMode(target, task.options(), false);
                Optional<String> noneLeft = retry == null ? Optional.empty() : retry.select(report.notes::add);
                if (noneLeft.isPresent()) {
                    report.notes.add(noneLeft.get());
                    return report.build(Status.SKIPPED, null);
                }
                Outcome outcome = task.run(
                        source,
                        target,
                        plan -> destination == null || !thorough ? Load.DISCARDING : destination.rehearse(plan),
                        RejectLog.NONE,
                        thorough || task.upload().size() <= SMALL_FILE
                                ? Tuning.withPreview(CHECK_ROWS)
                                : Tuning.glance(GLANCE_ROWS));
                report.outcome = outcome;
                afterRun.accept(source);
                ImportPlan plan = outcome.plan();
                if (plan != null) {
                    report.undoObstacle =
                            Admission.undoObstacle(plan, destination, null).orElse(null);
                }
                if (plan == null || destination == null || outcome.tally() == null || !thorough) {
                    return report.finished();
                }
                report.bookkeeping.addAll(destination.bookkeeping(plan));
                report.superseded = Admission.supersededRows(task.options(), destination);
                Admission.costOfNoLedger(destination, options).ifPresent(report.notes::add);
                Optional<String> held = outcome.refusal() != null || retry != null
                        ? Optional.empty()
                        : Admission.alreadyImported(
                                task,
                                source.layout(),
                                target,
                                Admission.importsLike(task, workspace, connection, destination, target));
                held.ifPresent(report.notes::add);
                if (outcome.refusal() == null && retry == null && held.isEmpty()) {
                    var _ = new RepeatCheck(workspace, connection, destination, target)
                            .admit(task, source, report.notes::add);
                }
                return held.isPresent() ? report.build(Status.SKIPPED, null) : report.finished();
            }
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            return report.refused(failure);
        }
    }

    /** Says how the file reads. Questions and bad rows are listed, and only a file that cannot be read is refused. */
    public static Report inspect(FileTask task) {
        ReportBuilder report = new ReportBuilder(task.label(), task.job());
        report.previews = true;
        try (Source source = task.open(Target.FILE)) {
            Outcome outcome = task.run(
                    source, Target.FILE, _ -> Load.DISCARDING, RejectLog.NONE, Tuning.withPreview(INSPECT_ROWS));
            report.outcome = outcome;
            return outcome.tally() == null ? report.finished() : report.build(Status.DONE, null);
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            boolean asks =
                    failure instanceof Refusal refusal && !refusal.questions().isEmpty();
            return asks ? report.asking((Refusal) failure) : report.refused(failure);
        }
    }
}
