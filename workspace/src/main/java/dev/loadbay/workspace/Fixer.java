package dev.loadbay.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.convert.Edits;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.workspace.state.FixStore;
import dev.loadbay.workspace.state.RejectStore;
import dev.loadbay.workspace.state.RejectedFile;
import dev.loadbay.workspace.state.StoredReject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Applies a {@link Fix} to the stored rejects of an import. */
final class Fixer {
    private static final int FIXED_AT_ONCE = 2000;
    private static final Pattern DAY_AND_MONTH =
            Pattern.compile("(?s)(\\s*|\\s*\\d{4}[./-])(\\d{1,2})([./-])(\\d{1,2})((?:\\D.*)?)");

    private final Workspace workspace;
    private final String importId;
    private final RejectStore store;
    private final FixStore fixes;
    private final RejectedFile file;

    Fixer(Workspace workspace, String importId, RejectedFile file) {
        this.workspace = workspace;
        this.importId = importId;
        this.file = file;
        store = workspace.rejects();
        fixes = new FixStore(workspace.state(), importId);
    }

    /** Gives the number of rows that it changed. */
    long apply(Fix fix, Job job) {
        if (fix.line() == null) {
            return applyInParts(fix, job);
        }
        // Two people may fix different cells of one row at the same time.
        AtomicLong count = new AtomicLong();
        workspace.inTransaction(() -> count.set(applyInParts(fix, job)));
        return count.get();
    }

    private long applyInParts(Fix fix, Job job) {
        if (fix.change() instanceof Fix.Restore) {
            long discarded = fixes.countDiscarded(fix.line());
            write(() -> fixes.restore(fix.line()));
            return discarded;
        }

        int index = fix.column() == null ? -1 : file.indexOf(fix.column());
        AtomicLong count = new AtomicLong();
        // Where a swap cures some of the bad dates, it leaves the others for another fix.
        boolean onlyCurable = fix.change() instanceof Fix.SwapDayAndMonth
                && fix.line() == null
                && store.countByColumn(importId, RejectSummary.SWAPPABLE).stream()
                        .anyMatch(column -> column.index() == index && column.ofReason() > 0);
        Predicate<StoredReject> isOpen = stored -> stored.reject().index() == index
                && !stored.fixed()
                && !stored.isHeld()
                && (!onlyCurable || stored.reject().reason().equals(RejectSummary.SWAPPABLE));
        // In parts, so that a million fixes do not keep everyone else from the state.
        List<FixStore.FixedRow> picked = new ArrayList<>();
        Runnable applyPicked = () -> {
            write(
                    fix.change() instanceof Fix.Discard
                            ? () -> fixes.discard(picked)
                            : () -> fixes.fix(index, fix.line() != null || fix.repeats(), picked));
            count.addAndGet(picked.size());
            picked.clear();
        };
        double cells = fix.line() == null ? store.count(importId) : 1;
        AtomicLong seen = new AtomicLong();
        store.forEachRow(importId, fix.line(), stored -> {
            Refusal stop = job.reasonToStop();
            if (stop != null) {
                throw count.get() == 0
                        ? stop
                        : new Refusal(
                                stop.code(),
                                "The fix was stopped after " + Words.count(count.get(), "row")
                                        + ", which keep their new values. Run it again for the rest.");
            }
            job.listener().progress(seen.addAndGet(stored.size()) / cells);
            fix.checkSeen(stored.getFirst().reject().row().cells(), index);
            boolean needsHeld = fix.repeats() || fix.change() instanceof Fix.Accept;
            if ((!needsHeld || stored.stream().anyMatch(StoredReject::isHeld))
                    && isPicked(
                            fix,
                            index,
                            stored.getFirst().reject(),
                            stored.stream().anyMatch(isOpen))) {
                changed(
                                fix.change(),
                                index,
                                stored.stream().map(StoredReject::reject).toList())
                        .ifPresent(picked::add);
            }
            if (picked.size() == FIXED_AT_ONCE) {
                applyPicked.run();
            }
        });
        applyPicked.run();
        return count.get();
    }

    /** A running retry has read the rows already, so it would load or put back their earlier values. */
    private void write(Runnable change) {
        workspace.inTransaction(() -> {
            new Retries(workspace).checkNoneRuns(importId, "", Code.BUSY);
            change.run();
        });
    }

    private static boolean isPicked(Fix fix, int index, Reject first, boolean hasOpenCell) {
        RawRow raw = first.row();
        if (index >= 0 && first.kinds().isEmpty()) {
            if (fix.line() != null) {
                throw new Refusal(
                        Code.USAGE,
                        "Line " + raw.line()
                                + " does not fit the file's columns. Give all of its values with --cells.");
            }
            return false;
        }
        String from = fix.from();
        if (from != null) {
            return requireNonNullElse(index < raw.cells().size() ? raw.cells().get(index) : null, "")
                    .strip()
                    .equals(from.strip());
        }
        return fix.line() != null || fix.repeats() || index < 0 || hasOpenCell;
    }

    private Optional<FixStore.FixedRow> changed(Fix.Change change, int index, List<Reject> row) {
        int width = file.headers().size();
        List<@Nullable String> cells = new ArrayList<>(row.getFirst().row().cells());
        cells.addAll(Collections.nCopies(Math.max(0, width - cells.size()), null));
        List<CellKind> kinds = new ArrayList<>(row.getFirst().kinds());
        switch (change) {
            case Fix.WholeRow(List<@Nullable String> given) -> {
                if (given.size() != width) {
                    throw new Refusal(
                            Code.USAGE,
                            "--cells has " + Words.count(given.size(), "value") + ", and the file has "
                                    + Words.count(width, "column") + ".");
                }
                cells = given;
                kinds = given.stream().map(Fixer::kindOf).toList();
            }
            case Fix.Accept _, Fix.Discard _, Fix.Restore _ -> {}
            case Fix.Value(String text) -> {
                cells.set(index, text.isEmpty() ? null : text);
                kinds.set(index, kindOf(text));
            }
            case Fix.SwapDayAndMonth() -> {
                // From the value that was refused, so that a second swap does not swap it back.
                Reject bad = row.stream()
                        .filter(reject -> reject.index() == index)
                        .findFirst()
                        .orElse(null);
                Matcher date =
                        DAY_AND_MONTH.matcher(requireNonNullElse(bad == null ? cells.get(index) : bad.value(), ""));
                if (!date.matches()) {
                    return Optional.empty();
                }
                cells.set(index, date.group(1) + date.group(4) + date.group(3) + date.group(2) + date.group(5));
            }
        }
        return Optional.of(new FixStore.FixedRow(row.getFirst().row().line(), cells, kinds));
    }

    private static CellKind kindOf(@Nullable String typed) {
        return Cells.kind(Edits.typed(requireNonNullElse(typed, "")).spans()[0]);
    }
}
