package dev.loadbay.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.convert.Edits;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.option.Recipe;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.read.Input;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.RejectStore;
import dev.loadbay.workspace.state.RejectedFile;
import dev.loadbay.workspace.state.StoredReject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a user can do with one import's rejects: fix them, load the fixed rows, and save them to a file. */
public final class Rejects {
    /** What may be chosen anew for a retry. The rest is as in the first import. */
    public static final List<Option<?>> RETRY_OPTIONS = List.of(
            Option.YES,
            Option.LABEL,
            Option.AGAIN,
            Option.NULL,
            Option.TYPE,
            Option.TIMEZONE,
            Option.TRIM,
            Option.MAP,
            Option.IF_EMPTY,
            Option.ROUND,
            Option.RENAME);

    private static final int FIXED_AT_ONCE = 2000;
    private static final Pattern DAY_AND_MONTH =
            Pattern.compile("(?s)(\\s*|\\s*\\d{4}[./-])(\\d{1,2})([./-])(\\d{1,2})((?:\\D.*)?)");

    private final Workspace workspace;
    private final HistoryEntry entry;
    private final RejectStore store;
    private final RejectedFile file;

    /** Refuses an import that has no rejects. */
    public Rejects(Workspace workspace, HistoryEntry entry) {
        this.workspace = workspace;
        this.entry = entry;
        store = workspace.rejects();
        file = store.file(entry.id())
                .filter(_ -> store.count(entry.id()) > 0)
                .orElseThrow(() -> new Refusal(Code.NOTHING_TO_FIX, "Import " + entry.id() + " has no rejects."));
    }

    /** Gives the number of rows that it changed, which is never 0. If it is stopped, the rows changed so far stay so. */
    public long fix(Fix fix, Job job) {
        checkLoaded();
        int index = fix.column() == null ? -1 : file.indexOf(fix.column());
        AtomicLong count = new AtomicLong();
        // Where a swap cures some of the bad dates, it leaves the others for another fix.
        boolean onlyCurable = fix.change() instanceof Fix.SwapDayAndMonth
                && fix.line() == null
                && store.countByColumn(entry.id(), RejectSummary.SWAPPABLE).stream()
                        .anyMatch(column -> column.index() == index && column.ofReason() > 0);
        Predicate<StoredReject> isOpen = stored -> stored.reject().index() == index
                && !stored.fixed()
                && (!onlyCurable || stored.reject().reason().equals(RejectSummary.SWAPPABLE));
        // In parts, so that a million fixes do not keep everyone else from the state.
        List<RejectStore.FixedRow> picked = new ArrayList<>();
        Runnable applyPicked = () -> {
            workspace.inTransaction(() -> store.fix(entry.id(), index, picked));
            count.addAndGet(picked.size());
            picked.clear();
        };
        double cells = fix.line() == null ? store.count(entry.id()) : 1;
        AtomicLong seen = new AtomicLong();
        store.forEachRow(entry.id(), fix.line(), stored -> {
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
            if (isPicked(fix, index, stored.getFirst().reject(), stored.stream().anyMatch(isOpen))) {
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
        if (count.get() == 0) {
            throw new Refusal(
                    Code.NOTHING_TO_FIX,
                    "No rejected row is changed by that. To see them: loadbay rejects " + entry.id());
        }
        return count.get();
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
        return fix.line() != null || hasOpenCell;
    }

    private Optional<RejectStore.FixedRow> changed(Fix.Change change, int index, List<Reject> row) {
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
                kinds = given.stream().map(Rejects::kindOf).toList();
            }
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
        return Optional.of(new RejectStore.FixedRow(row.getFirst().row().line(), cells, kinds));
    }

    private static CellKind kindOf(@Nullable String typed) {
        return Cells.kind(Edits.typed(requireNonNullElse(typed, "")).spans()[0]);
    }

    private void checkLoaded() {
        workspace.permissions().requireEntry(Level.EDIT, entry);
        Status status = entry.report().status();
        if (status == Status.SUPERSEDED) {
            throw new Refusal(
                    Code.NOTHING_TO_FIX,
                    "Import " + entry.id() + " has been superseded, so its rejects are not loaded.");
        }
        if (status != Status.DONE) {
            throw new Refusal(
                    Code.NOTHING_TO_FIX,
                    "The status of import " + entry.id() + " is " + status
                            + ", so its rejects are not all that is missing. Correct the file, or import it with --bad-rows skip and then fix the rest.");
        }
    }

    private Upload snapshot() throws IOException {
        String name = entry.report().file().replaceFirst(".+/(?=.)", "");
        Upload snapshot =
                Upload.written("rejects of " + name, name, path -> RejectedRows.writeSnapshot(store, entry.id(), path));
        if (snapshot.size() == 0) {
            snapshot.close();
            throw new Refusal(
                    Code.NOTHING_TO_FIX,
                    "Every row of import " + entry.id()
                            + " is in the table, with NULL in its bad cells. Correct those with --mode update.");
        }
        return snapshot;
    }

    /** Imports the rejected rows, as an import of its own. Those that fail again stay rejects of the first. */
    public Report retry(String id, Connection connection, Options chosen, Job job) {

        checkLoaded();
        Options first = new Options(entry.options());
        Options options = new Options(file.choices())
                .with(
                        Option.RECIPE,
                        Json.write(Recipe.of(first.remembered().only(option -> option.group() != Option.Group.RULES))))
                .with(Option.TABLE, entry.table().toString())
                .with(Option.BAD_ROWS, Words.of(Policies.BadRows.SKIP))
                .with(Option.SKIP_FOOTER, "0");
        try (Upload upload = snapshot()) {
            Input.Part part =
                    new Input.Part(upload.name(), "", "", "", (_, _) -> RejectedRows.toLoad(upload.file(), file));
            return Importer.runOnce(
                    id, workspace, connection, new FileTask(upload, part, chosen.over(options), job), entry.id(), null);
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    /** Writes the rejected rows, with their fixes, as a file that can be corrected and imported as it is. */
    public Report save(Output output, Job job) throws IOException {
        try (Upload upload = snapshot()) {
            return output.export(upload.label(), RejectsFile.toSave(upload.file(), file), job, () -> {});
        }
    }
}
