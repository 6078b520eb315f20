package dev.loadbay.workspace;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Fault;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.pipeline.Tally;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.value.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what becomes known of one file, so that a refusal at any point reports all that was learned before it. */
final class ReportBuilder {
    private static final int MOST_FAULTS = 100;

    private final String file;
    private final Job job;
    private @Nullable Refusal open;

    @Nullable
    String id;

    @Nullable
    Target target;

    @Nullable
    String mode;

    @Nullable
    String output;

    @Nullable
    Outcome outcome;

    @Nullable
    String undoObstacle;

    /** The stored rows that the import supersedes. */
    long superseded;

    final List<String> bookkeeping = new ArrayList<>();
    final List<String> notes = new ArrayList<>();

    /** Whether the work only looks, so that its counts are what would happen. */
    boolean previews;

    boolean listsSample = true;

    ReportBuilder(String file, Job job) {
        this.file = file;
        this.job = job;
    }

    void aimAt(Target table, Options chosen) {
        target = table;
        mode = Words.of(table.withRecipe(chosen).mode());
    }

    Job job() {
        return job;
    }

    /** The report on work that has done all it can while these questions are open. */
    Report asking(Refusal questions) {
        open = questions;
        return build(Status.DONE, null);
    }

    /** The report on the pipeline's outcome. */
    Report finished() {
        Refusal refusal = requireNonNull(outcome).refusal();
        return refusal == null ? build(Status.DONE, null) : refused(refusal);
    }

    Report refused(Throwable failure) {
        Refusal refusal = Refusal.of(failure);
        job.listener().failed(refusal);
        return build(Status.of(refusal), refusal);
    }

    Report build(Status status, @Nullable Refusal refusal) {
        ImportPlan plan = outcome == null ? null : outcome.plan();
        Tally tally = outcome == null ? null : outcome.tally();
        RowCounts rows = tally == null ? RowCounts.NONE : tally.counts();
        if (status != Status.DONE && !previews) {
            rows = new RowCounts(rows.read(), 0, 0, rows.read() - rows.rejected(), rows.rejected());
        }
        Long before = target == null
                        || target.isFile()
                        || (target.table() != null && target.table().rowCount() == Table.UNCOUNTED)
                ? null
                : (Long) (target.table() == null ? 0 : target.table().rowCount());
        boolean writes = status == Status.DONE && plan != null;
        Long after = before == null || !writes
                ? before
                : (Long) ((requireNonNull(plan).replaces() ? 0 : before - superseded) + rows.inserted());
        Refusal asking = refusal != null ? refusal : outcome == null ? open : outcome.refusal();
        return new Report(
                file,
                id,
                status,
                target == null || target.isFile() ? null : target.name().toString(),
                mode,
                output,
                outcome == null ? Map.of() : outcome.layout().details(),
                plan == null
                        ? List.of()
                        : IntStream.range(0, plan.columns().size())
                                .mapToObj(i -> column(plan.columns().get(i), tally, i))
                                .toList(),
                rows,
                before,
                after,
                null,
                plan == null || !(writes || previews)
                        ? List.of()
                        : Stream.concat(plan.changes().stream(), bookkeeping.stream())
                                .toList(),
                Stream.concat(outcome == null ? Stream.empty() : outcome.notes().stream(), notes.stream())
                        .toList(),
                asking == null ? List.of() : Report.Asked.in(asking),
                tally == null
                        ? List.of()
                        : tally.faults().stream()
                                .limit(MOST_FAULTS)
                                .map(ReportBuilder::problem)
                                .toList(),
                previews && listsSample && outcome != null ? outcome.sample().values() : null,
                undoObstacle,
                job.elapsed().toMillis() / 1000.0,
                refusal == null ? null : Report.Failure.of(refusal));
    }

    private static Report.Column column(ColumnPlan column, @Nullable Tally tally, int index) {
        Notation notation = column.notation();
        return new Report.Column(
                column.source(),
                column.name(),
                column.type().toString(),
                notation.order() == null ? null : Words.of(notation.order()),
                notation.mark() == DecimalMark.POINT ? null : Words.of(notation.mark()),
                notation.unit() == Units.NONE ? null : Units.sign(notation.unit()),
                tally == null ? 0 : tally.validCells(index),
                tally == null ? 0 : tally.emptyCells(index),
                tally == null ? 0 : tally.badCells(index),
                tally == null ? null : tally.blanked().get(column.name()));
    }

    private static Report.Problem problem(Fault fault) {
        Reject first = fault.first();
        String value = first.value() == null ? null : Words.shortened(first.value(), 200);
        return new Report.Problem(
                first.column(),
                fault.cause(),
                fault.count(),
                first.row().line(),
                value,
                first.sentence(),
                fault.remedy(),
                fault.remedies());
    }
}
