package dev.loadbay.core.pipeline;

import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.EmptyRows;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Allowance;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Planner;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * One read of the whole file under one plan, into one load. While the plan is a guess, each batch's profile is checked
 * against it. At the first contradiction the load is dropped, and the rest of the file is only profiled.
 */
final class Pass implements AutoCloseable {

    private final Pipeline.Setup setup;
    private final Planner planner;
    private final List<ColumnProfile> profiles;
    private final ImportPlan plan;
    private final long endLine;
    private final Load load;
    private final Findings findings;
    private final long mostRejects;
    private volatile boolean loading = true;
    private boolean contradicted;
    private volatile boolean listing;
    private boolean asking;
    private boolean complete = true;

    final Tally tally;
    final Tail tail = new Tail();
    EmptyRows emptyRows = EmptyRows.NONE;
    final Sample sample;

    /** Rows from {@code endLine} on are left out. What the pass sees is added to {@code profiles}. */
    Pass(
            Pipeline.Setup setup,
            Planner planner,
            List<ColumnProfile> profiles,
            ImportPlan plan,
            long endLine,
            Load load,
            Findings findings) {
        this.findings = findings;
        this.setup = setup;
        this.planner = planner;
        this.profiles = profiles;
        this.plan = plan;
        this.endLine = endLine;
        this.load = load;
        tally = new Tally(plan.columns().size());
        sample = new Sample(setup.tuning().previewRows());
        listing = keepsRejects();
        asking = !plan.questions().isEmpty();
        Allowance allowed = plan.options()
                .find(Option.MAX_REJECTS)
                .filter(limit -> !limit.percent())
                .orElse(null);
        mostRejects = plan.badRows() == Policies.BadRows.STOP
                ? 0
                : allowed == null ? Long.MAX_VALUE : allowed.amount().longValue();
    }

    void run() throws IOException {
        setup.rejects().clear();
        Workers.run(setup.source(), setup.tuning().threads(), setup.job(), () -> {
            BatchConverter converter = new BatchConverter(setup.source(), plan, findings);
            Load.Writer writer = load.newWriter();
            return batch -> prepare(batch.before(endLine), converter, writer);
        });
    }

    private Workers.Step prepare(Batch whole, BatchConverter converter, Load.Writer writer) throws IOException {
        Batch batch = plan.intake().take(whole);
        List<Tail.Row> lastRows = plan.layout().isGrid() ? Tail.of(batch, plan.layout()) : List.of();
        BatchConverter.Converted converted = converter.convert(batch, listing, sample.roomForFailing());
        Load.Encoded encoded = loading && converted.rows().count() > 0 ? writer.encode(converted.rows()) : () -> {};
        return () -> {
            if (converter.mergeInto(profiles) && !contradicted) {
                ImportPlan revised = planner.plan(profiles);
                contradicted = !revised.conversions().equals(plan.conversions());
                asking = !revised.questions().isEmpty();
            }
            tally.add(converted.tally());
            tally.skipped += whole.rowCount()
                    - batch.rowCount()
                    + whole.malformed().size()
                    - batch.malformed().size();
            emptyRows = emptyRows.plus(whole.emptyRows());
            tail.add(lastRows, plan.layout().columns().size());
            sample.add(plan, converted);
            setup.rejects().add(listing ? converted.rejects() : List.of());
            setup.job().listener().progress(batch.progress());
            // A check goes on to the end, so that it can count the rows to insert and to update.
            if (loading
                    && (contradicted
                            || (tally.rejected > mostRejects && setup.tuning().previewRows() == 0))) {
                loading = false;
                load.close();
            } else if (loading) {
                encoded.write();
            }
            boolean hopeless = tally.rejected - Findings.MOST_LISTED > mostRejects;
            if (contradicted || hopeless) {
                listing = false;
            }
            // A check counts every bad row, and the bad rows of a wrong or doubtful plan may not be bad.
            complete = !hopeless || !keepsRejects() || contradicted || asking;
            complete &= !setup.tuning().glances()
                    || tally.counts().read() <= setup.tuning().previewRows();
            return complete;
        };
    }

    private boolean keepsRejects() {
        return !setup.rejects().equals(RejectLog.NONE);
    }

    /** Whether the file showed that the plan was wrong, so that the counts mean nothing. */
    boolean isContradicted() {
        return contradicted;
    }

    /** False if the pass only glanced, or met so many bad rows that it gave up before the end. */
    boolean isComplete() {
        return complete;
    }

    /** Empty if it was dropped. */
    Optional<Load> load() {
        return loading ? Optional.of(load) : Optional.empty();
    }

    @Override
    public void close() throws IOException {
        load.close();
    }
}
