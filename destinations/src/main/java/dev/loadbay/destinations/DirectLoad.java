package dev.loadbay.destinations;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.SqlFailures;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.type.DataType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams rows straight into their table. If the database objects to any, the import is done again through staging. */
final class DirectLoad implements Load {
    private final ImportTransaction transaction;
    private final Consumer<Refusal> onObjection;
    private final Database.BulkInsert insert;
    private final SentRows sent = new SentRows();
    private @Nullable Refusal objection;

    DirectLoad(ImportTransaction transaction, Consumer<Refusal> onObjection) {
        this.transaction = transaction;
        this.onObjection = onObjection;
        ImportPlan plan = transaction.plan;

        insert = transaction.database.insert(
                plan.target().name(),
                Database.Field.of(plan),
                transaction.provenance(),
                plan.target().table() == null);
    }

    /** Whether rows can go in as they come. */
    static boolean suits(ImportPlan plan) {
        return !plan.matchesRows()
                && !plan.options().has(Option.COMMIT_EVERY)
                && plan.columns().stream()
                        .map(ColumnPlan::target)
                        .allMatch(column -> column.staging().cast() == null || column.type() == DataType.JSON);
    }

    @Override
    public Writer newWriter() {
        Writer writer = sent.through(insert.newWriter(), transaction.recorder.newKeyWriter());
        return rows -> {
            Encoded encoded = writer.encode(rows);
            return () -> {
                try {
                    if (objection == null) {
                        encoded.write();
                    }
                } catch (Refusal refusal) {
                    note(refusal);
                }
            };
        };
    }

    /** The rest of the file is still read, because a later row may change the plan. */
    private void note(Refusal refusal) {
        if (!SqlFailures.isDeclined(refusal)) {
            throw refusal;
        }
        objection = refusal;
    }

    @Override
    public Findings screen() {
        try {
            long taken = objection == null ? insert.finish() : sent.count();
            if (taken != sent.count()) {
                objection = new Refusal(
                        Code.DATABASE,
                        "The database took " + Words.number(taken) + " of " + Words.count(sent.count(), "row")
                                + ", so nothing is written.");
            }
        } catch (Refusal refusal) {
            note(refusal);
        }
        if (objection != null) {
            onObjection.accept(objection);
            throw new Again();
        }
        return Findings.NONE;
    }

    @Override
    public Findings publish(Findings screened, long tolerated) {
        return new Findings(List.of(), 0, 0, Map.of(), transaction.advanceCounters());
    }

    @Override
    public void commit(RowCounts counts) throws IOException {
        try {
            transaction.commit(counts, sent.checksumOf(counts));
        } catch (Refusal refusal) {
            // A deferred constraint objects only now.
            note(refusal);
            onObjection.accept(refusal);
            throw new Again();
        }
    }

    @Override
    public void close() throws IOException {
        try (transaction) {
            insert.close();
        }
    }
}
