package dev.loadbay.destinations;

import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.Longs;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes rows through a staging table, in order to match them, to find the refused ones, or to commit them in steps. */
final class StagedLoad implements Load {
    private static final int LINES_IN_A_SEARCH = 100_000;

    private final ImportTransaction transaction;
    private final ImportPlan plan;
    private final Staging staging;
    private final Screening screening;
    private final Publisher publisher;
    private final boolean hopeful;
    private SentRows sent = new SentRows();
    private boolean published;

    /** {@code expectsRefusals} says that the database has already objected to these rows. */
    StagedLoad(ImportTransaction transaction, boolean expectsRefusals) {
        this.transaction = transaction;
        plan = transaction.plan;
        staging = new Staging(transaction.database, plan);
        screening = new Screening(transaction.database, plan, staging, List.of(), true, transaction.job);
        publisher = new Publisher(
                transaction.database, plan, staging, screening, transaction.recorder, transaction.provenance());
        Table table = plan.target().table();
        // Screening can wait for the database to object, unless it would not, or as with a foreign key only at the
        // commit.
        hopeful = !expectsRefusals
                && (table == null || table.constraints().references().isEmpty())
                && transaction.database.hasSavepoints()
                && !plan.options().has(Option.COMMIT_EVERY)
                && (table == null || !plan.matchesRows() || table.isUnique(plan.key()));
    }

    @Override
    public Load recount() {
        sent = new SentRows();
        return Load.showing(sent::through);
    }

    @Override
    public Writer newWriter() {
        return sent.through(staging.newWriter());
    }

    @Override
    public Findings screen() {
        screening.screenMatches();
        published = hopeful && publishAll();
        if (!published) {
            screening.screenRules();
        }
        return screening.findings();
    }

    private boolean publishAll() {
        return publisher.attempt("TRUE", staging.rowCount()).isEmpty();
    }

    @Override
    public Findings publish(Findings screened, long tolerated) throws IOException {
        Table table = plan.target().table();
        boolean refersToItself = table != null && table.constraints().refersToItself();
        RefusalSearch search = new RefusalSearch(publisher, refersToItself, transaction.job);
        Optional<Long> step = plan.options().find(Option.COMMIT_EVERY);
        if (!published && (step.isPresent() || !publishAll())) {
            // What fails without any row is no row's fault.
            publisher.publish("FALSE", 0);
            inSteps(search, step, tolerated - screened.refusedRows(), refersToItself);
        }
        List<Findings.Refused> refused = Stream.concat(screened.refused().stream(), search.refused().stream())
                .toList();
        return new Findings(refused, publisher.updated(), screened.skipped(), Map.of(), transaction.advanceCounters());
    }

    private void inSteps(RefusalSearch search, Optional<Long> step, long tolerated, boolean allAtOnce)
            throws IOException {
        long most = tolerated + Findings.MOST_LISTED + 1;
        long size = step.orElse(allAtOnce ? Math.max(1, staging.rowCount()) : LINES_IN_A_SEARCH);
        long done = 0;
        for (Longs lines = staging.linesAfter(0, size); lines.size() > 0 && search.count() < most; ) {
            search.publish(lines, most);
            done += lines.size();
            long last = lines.get(lines.size() - 1);
            if (step.isPresent() && search.count() > tolerated) {
                return;
            }
            if (step.isPresent() && done < staging.rowCount()) {
                transaction.commitStep(
                        RowCounts.of(publisher.inserted(), publisher.updated(), 0, search.count()), last);
            }
            transaction.job.listener().progress(done / (double) staging.rowCount());
            lines = staging.linesAfter(last, size);
        }
    }

    @Override
    public void commit(RowCounts counts) throws IOException {
        if (counts.inserted() != publisher.inserted()) {
            throw new IllegalStateException("Counted " + counts + ", but inserted " + publisher.inserted());
        }
        transaction.commit(counts, sent.checksumOf(counts));
    }

    @Override
    public void close() throws IOException {
        try (transaction) {
            staging.close();
        }
    }
}
