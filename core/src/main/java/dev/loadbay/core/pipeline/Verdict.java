package dev.loadbay.core.pipeline;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.option.Allowance;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.TableRules;
import dev.loadbay.core.table.Table;

/** What only the whole file can show, judged before the commit. */
final class Verdict {
    private static final int SHRINK_FACTOR = 10;

    private Verdict() {}

    /** Refuses a plan that cannot work, whatever the rows hold. */
    static void checkPlan(ImportPlan plan) {
        // Whether an upsert has new rows is for the destination to find out.
        if (!plan.updatesRows()) {
            plan.lackOfRequired().ifPresent(refusal -> {
                throw refusal;
            });
        }
    }

    /** How many more rows may be refused before the import is. */
    static long tolerance(ImportPlan plan, Tally tally) {
        return plan.badRows() == Policies.BadRows.STOP
                ? -tally.rejected
                : plan.options()
                        .find(Option.MAX_REJECTS)
                        .map(limit -> limit.of(tally.counts().read()) - tally.rejected - tally.patched)
                        .orElse((long) Integer.MAX_VALUE);
    }

    static void checkRows(ImportPlan plan, Tally tally, boolean complete) {
        RowCounts counts = tally.counts();
        if (counts.rejected() + tally.patched > 0) {
            checkBadRows(plan, tally, complete);
        }
        if (plan.columns().isEmpty()) {
            throw new Refusal(Code.EMPTY_FILE, "The file has no columns to load.");
        }
        TableRules.checkNullLimits(plan, tally.storedNulls, tally.stored);
        Table table = plan.target().table();
        if (table != null
                && plan.replaces()
                && counts.inserted() * SHRINK_FACTOR < table.rowCount()
                && !plan.options().has(Option.ALLOW_SHRINK)) {
            throw new Question(
                            Code.SHRINK,
                            "Replacing would shrink " + table.name() + " from " + Words.count(table.rowCount(), "row")
                                    + " to " + Words.number(counts.inserted()) + ".",
                            Option.ALLOW_SHRINK.answer("go ahead"))
                    .refusal();
        }
    }

    private static void checkBadRows(ImportPlan plan, Tally tally, boolean complete) {
        long bad = tally.rejected + tally.patched;
        String share = complete
                ? Words.number(bad) + " of " + Words.count(tally.counts().read(), "row") + (bad == 1 ? " is" : " are")
                        + " bad"
                : "More than " + Words.number(Findings.MOST_LISTED) + " rows are bad";
        Allowance limit = plan.options().find(Option.MAX_REJECTS).orElse(null);
        String outcome;
        if (plan.badRows() == Policies.BadRows.STOP) {
            outcome = share + ", so nothing is written. To load the good rows, use --bad-rows skip.";
        } else if (limit != null && limit.isExceededBy(bad, tally.counts().read())) {
            outcome = share + ", which is past --max-rejects " + limit + ", so nothing is written.";
        } else if (tally.stored == 0) {
            outcome = "The file has no good row, so nothing is written.";
        } else {
            return;
        }
        Fault first = tally.faults().getFirst();
        throw new Refusal(Code.BAD_ROWS, first.first().sentence() + " " + first.remedy() + "\n" + outcome);
    }
}
