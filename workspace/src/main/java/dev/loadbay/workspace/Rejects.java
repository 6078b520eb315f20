package dev.loadbay.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.read.Input;
import dev.loadbay.workspace.access.Level;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.RejectStore;
import dev.loadbay.workspace.state.RejectedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** What a user can do with one import's rejects: fix them, load the fixed rows, and save them to a file. */
public final class Rejects {
    /** What may be chosen anew for a retry. The rest is as in the first import. */
    public static final List<Option<?>> RETRY_OPTIONS = List.of(
            Option.YES,
            Option.LABEL,
            Option.AGAIN,
            Option.NO_LEDGER,
            Option.NULL,
            Option.TYPE,
            Option.TIMEZONE,
            Option.TRIM,
            Option.MAP,
            Option.IF_EMPTY,
            Option.ROUND,
            Option.TYPE_CHANGE,
            Option.RENAME);

    private final Workspace workspace;
    private final HistoryEntry entry;
    private final RejectStore store;
    private final RejectedFile file;

    /** Refuses an import that never had rejects. */
    public Rejects(Workspace workspace, HistoryEntry entry) {
        this.workspace = workspace;
        this.entry = entry;
        store = workspace.rejects();
        file = store.file(entry.id()).orElseThrow(this::noRejects);
    }

    /** Gives the number of rows that it changed, which is never 0. If it is stopped, the rows changed so far stay so. */
    public long fix(Fix fix, Job job) {
        checkLoaded(workspace, entry, "");
        long count = new Fixer(workspace, entry.id(), file).apply(fix, job);
        if (count == 0) {
            throw new Refusal(
                    Code.NOTHING_TO_FIX,
                    "No rejected row is changed by that. To see them: loadbay rejects " + entry.id());
        }
        return count;
    }

    /** Refuses unless the actor may change the import, and its other rows are in the table. {@code more} ends the message. */
    static void checkLoaded(Workspace workspace, HistoryEntry entry, String more) {
        workspace.permissions().requireEntry(Level.EDIT, entry);
        Status status = entry.report().status();
        if (status == Status.SUPERSEDED || status == Status.UNDONE) {
            throw new Refusal(
                    Code.NOTHING_TO_FIX,
                    "Import " + entry.id() + " has been " + status + ", so its rejects are not loaded." + more);
        }
        if (status != Status.DONE) {
            throw new Refusal(
                    Code.NOTHING_TO_FIX,
                    "The status of import " + entry.id() + " is " + status
                            + ", so its rejects are not all that is missing. Correct the file, or import it with --bad-rows skip and then fix the rest."
                            + more);
        }
    }

    /** The import under which this one's bad rows are listed. A retry passes them on to the first import. */
    public static String listedUnder(Workspace workspace, String id) {
        return workspace.rejects().count(id) == 0 && workspace.history().has(id)
                ? requireNonNullElse(workspace.history().get(id).retryOf(), id)
                : id;
    }

    private Refusal noRejects() {
        return new Refusal(Code.NOTHING_TO_FIX, "Import " + entry.id() + " has no rejects.");
    }

    private void checkAnyRowIsLeft() {
        if (store.count(entry.id()) == 0) {
            throw noRejects();
        }
        if (store.countRows(entry.id()).rows() == 0) {
            throw new Refusal(
                    Code.NOTHING_TO_FIX,
                    "Every row of import " + entry.id()
                            + " is in the table, with NULL in its bad cells. Correct those with --mode update.");
        }
    }

    /** Imports the rejected rows, as an import of its own. Those that fail again stay rejects of the first. */
    public Report retry(String id, Connection connection, Options chosen, Job job) {
        // An earlier try under this id may have marked all the rows, and not have committed them.
        if (!workspace.history().has(id)) {
            checkLoaded(workspace, entry, "");
            checkAnyRowIsLeft();
        }
        return run(chosen, job, task -> Importer.runOnce(id, workspace, connection, task, entry.id(), null));
    }

    /** Says what a retry would do. Values for which it would ask to widen a column count as good. */
    public Report check(Connection connection, Options limits, Job job) {
        Function<FileTask, Report> check = task -> Checker.check(workspace, connection, task);
        Report report = run(limits, job, check);
        return report.error() != null && report.error().code().equals(Code.WIDEN.id())
                ? run(limits.with(Option.TYPE_CHANGE, Words.of(Policies.TypeChange.WIDEN)), job, check)
                : report;
    }

    private Report run(Options chosen, Job job, Function<FileTask, Report> work) {
        Options options = chosen.over(new Options(entry.chosen()).only(Option.NO_LEDGER::equals))
                .with(Option.TABLE, entry.table().toString())
                .with(Option.BAD_ROWS, Words.of(Policies.BadRows.SKIP));
        // It only lends the rows a name. They are read once it is the table's turn.
        try (Upload upload = Upload.written(label(), fileName(), Files::createFile)) {
            Input.Part part = new Input.Part(upload.name(), "", "", "", (_, _) -> new StoredRejects(entry.id(), file));
            return work.apply(new FileTask(upload, part, options, job));
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    private String fileName() {
        return entry.report().file().replaceFirst(".+/(?=.)", "");
    }

    private String label() {
        return "rejects of " + fileName();
    }

    /** Writes the rejected rows, with their fixes, as a file that can be corrected and imported as it is. */
    public Report save(Output output, Job job) throws IOException {
        if (entry.retryOf() != null) {
            throw new Refusal(
                    Code.NOTHING_TO_FIX,
                    "These rows are rejects of import " + entry.retryOf()
                            + ". Save that import's rejects, or correct the file that you have.");
        }
        checkAnyRowIsLeft();
        try (Scratch scratch = new Scratch()) {
            Path snapshot = scratch.newFile();
            RejectedRows.writeSnapshot(store, entry.id(), snapshot, job);
            return output.export(
                    label(), RejectsFileWriter.rows(entry, file, output.format().kind(), snapshot), job, () -> {});
        }
    }
}
