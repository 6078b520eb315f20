package dev.loadbay.destinations;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.Stamp;
import dev.loadbay.core.plan.ImportPlan;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts one import's loads: straight into the table while that may work, and through staging once the database has objected. */
final class Loads {
    private final Database database;
    private final Ledger ledger;
    private final Job job;
    private @Nullable Refusal objection;

    Loads(Database database, Ledger ledger, Job job) {
        this.database = database;
        this.ledger = ledger;
        this.job = job;
    }

    Load start(ImportPlan plan, Stamp stamp) {
        if (objection == null && DirectLoad.suits(plan)) {
            try {
                return start(plan, stamp, this::direct);
            } catch (Refusal refusal) {
                if (objection == null) {
                    throw refusal;
                }
            }
        }
        return staged(plan, stamp);
    }

    /** The database may object at the start, or to any row later. */
    private Load direct(ImportTransaction transaction) {
        try {
            return new DirectLoad(transaction, refusal -> objection = refusal);
        } catch (Refusal refusal) {
            objection = refusal.code() == Code.DATABASE ? refusal : null;
            throw refusal;
        }
    }

    private Load staged(ImportPlan plan, Stamp stamp) {
        try {
            return start(plan, stamp, transaction -> new StagedLoad(transaction, objection != null));
        } catch (Refusal refusal) {
            if (objection == null || refusal.code() != Code.PERMISSION) {
                throw refusal;
            }
            throw new Refusal(
                    objection.code(),
                    objection.getMessage()
                            + "\nNothing is written. To find the rows at fault, this user must be allowed temporary tables.",
                    objection);
        }
    }

    private Load start(ImportPlan plan, Stamp stamp, Function<ImportTransaction, Load> kind) {
        ImportTransaction transaction = new ImportTransaction(database, ledger, plan, stamp, job);
        try {
            transaction.begin();
            return kind.apply(transaction);
        } catch (RuntimeException failure) {
            try (transaction) {
                throw failure;
            } catch (IOException closing) {
                throw Refusal.of(closing);
            }
        }
    }
}
