package dev.loadbay.workspace;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.Destination.Access;
import dev.loadbay.core.load.Destination.Connector;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableName;
import java.io.IOException;
import java.util.Optional;

/** Runs a file through the pipeline into a load that discards it. Nothing is written, not even history. */
public final class Checker {
    private static final int CHECK_ROWS = 200;
    private static final int INSPECT_ROWS = 20;

    private Checker() {}

    /** Says what an import with the same options would do, and is refused where that would be. */
    public static Report check(Workspace workspace, Connector connector, FileTask task) {
        ReportBuilder report = new ReportBuilder(task.label(), task.job());
        report.previews = true;
        report.mode = Words.of(task.options().find(Option.MODE).orElse(Policies.Mode.APPEND));
        try (Destination destination =
                connector.exists() ? workspace.open(connector, Access.READ, task.options(), task.job()) : null) {
            TableName wanted = task.table(connector.defaultSchema());
            TableName name = destination == null ? wanted : destination.resolve(wanted);
            Target target = new Target(
                    name,
                    destination == null ? null : destination.describe(name).orElse(null),
                    connector.nameLimit(),
                    false);
            report.target = target;
            Admission.checkReplace(target, task.options(), false);
            try (Source source = task.open(target)) {
                Outcome outcome = task.run(source, target, _ -> Load.DISCARDING, RejectLog.NONE, CHECK_ROWS);
                report.outcome = outcome;
                ImportPlan plan = outcome.plan();
                report.undoObstacle = plan == null
                        ? null
                        : Admission.undoObstacle(plan, destination).orElse(null);
                Optional<String> held = destination == null || outcome.refusal() != null
                        ? Optional.empty()
                        : Admission.alreadyImported(task, source.layout(), target, destination);
                held.ifPresent(report.notes::add);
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
            Outcome outcome = task.run(source, Target.FILE, _ -> Load.DISCARDING, RejectLog.NONE, INSPECT_ROWS);
            report.outcome = outcome;
            return outcome.tally() == null ? report.finished() : report.build(Status.DONE, null);
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            boolean asks =
                    failure instanceof Refusal refusal && !refusal.questions().isEmpty();
            return asks ? report.asking((Refusal) failure) : report.refused(failure);
        }
    }
}
