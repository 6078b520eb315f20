package dev.loadbay.workspace.inboxes;

import static java.util.stream.Collectors.toSet;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.pipeline.WrittenRows;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Names;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Input;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Table;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.FileTask;
import dev.loadbay.workspace.Importer;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.service.KeptOriginal;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stops what a person would notice before importing it: a file that belongs elsewhere, or one whose rows are there already. */
record Doorkeeper(Workspace workspace, Connection connection) implements Importer.Guard {
    private static final int MOST_NAMESAKES = 10;

    @Override
    public void check(ImportPlan plan) {
        Table table = plan.target().table();
        if (table == null || plan.options().find(Option.NEW_COLUMNS).orElse(null) == Policies.NewColumns.ADD) {
            return;
        }
        // Constants come after the file's columns. A column that gets a second one for its new type is still the
        // table's.
        List<ColumnPlan> ofFile = plan.columns().stream()
                .filter(column -> column.index() < plan.layout().columns().size())
                .toList();
        Set<String> stored = table.columns().stream()
                .map(column -> Names.essence(column.name()))
                .collect(toSet());
        List<String> added = ofFile.stream()
                .filter(ColumnPlan::isNew)
                .map(ColumnPlan::source)
                .filter(header -> !stored.contains(Names.essence(header)))
                .toList();
        int matched = ofFile.size() - added.size();
        if (matched == 0 || (added.size() > matched && plan.unfilled().size() > matched)) {
            throw new Refusal(
                    Code.OTHER_TABLE,
                    "The file has mostly other columns than " + plan.target().name()
                            + (added.isEmpty() ? "" : " (" + Words.quotedList(added) + ")")
                            + ", so it may belong elsewhere. If it belongs here, import it yourself.");
        }
    }

    @Override
    public FileTask admit(FileTask task, Source source, Target target, Destination destination, Consumer<String> notes)
            throws IOException {
        Options options = target.withRecipe(task.options());
        if (target.table() == null
                || target.table().rowCount() == 0
                || options.mode() != Policies.Mode.APPEND
                || options.has(Option.AGAIN)) {
            return task;
        }
        List<HistoryEntry> namesakes = workspace
                .history()
                .lastLoaded(
                        connection.address(),
                        target.name(),
                        task.label(),
                        task.upload().name(),
                        MOST_NAMESAKES);
        for (int age = 0; age < namesakes.size(); age++) {
            HistoryEntry earlier = namesakes.get(age);
            LedgerEntry.State state = stateOf(earlier, destination);
            if (state == LedgerEntry.State.DROPPED) {
                break;
            }
            RowPrints.Comparison found = compareIfKnown(earlier, task, source);
            if (found != null) {
                boolean mayGoOn = age == 0
                        && state == LedgerEntry.State.LIVE
                        && earlier.report().status() == Status.DONE;
                return withoutRepeats(task, source, earlier.id(), found, mayGoOn, notes);
            }
            if (age == 0) {
                notes.accept(
                        "Import " + earlier.id()
                                + " loaded a file of this name and kept no copy, so the two are not compared for repeated rows.");
            }
        }
        return task;
    }

    /** The history does not learn that a table was dropped, or its rows replaced. Of an entry that is missing, nothing is sure. */
    private static LedgerEntry.State stateOf(HistoryEntry earlier, Destination destination) {
        return destination.keepsRecords()
                ? destination.findImport(earlier.id()).map(LedgerEntry::state).orElse(LedgerEntry.State.REPLACED)
                : LedgerEntry.State.LIVE;
    }

    /** Without a kept original, the earlier file is known only if this one begins with its bytes. */
    private RowPrints.@Nullable Comparison compareIfKnown(HistoryEntry earlier, FileTask task, Source source)
            throws IOException {
        Input.Opener inputs = workspace.adapters().inputs();
        KeptOriginal.Reader<RowPrints.Comparison> comparing = before -> compare(before, source, task.job());
        KeptOriginal original = KeptOriginal.of(earlier, workspace.files()).orElse(null);
        if (original != null) {
            return original.read(inputs, task.options(), task.job(), comparing);
        }
        try (Upload start = task.upload().start(earlier.size(), task.job())) {
            return start.sha256().equals(earlier.sha256())
                    ? KeptOriginal.read(earlier, start.file(), inputs, task.options(), task.job(), comparing)
                    : null;
        }
    }

    /** With {@code mayGoOn}, the table ends where the file of import {@code id} did. */
    private static FileTask withoutRepeats(
            FileTask task,
            Source source,
            String id,
            RowPrints.Comparison found,
            boolean mayGoOn,
            Consumer<String> notes) {
        if (found.grownAfter() > 0 && mayGoOn) {
            notes.accept("The file has grown since import " + id + ", so only its rows after "
                    + source.place(found.grownAfter()) + " are loaded.");
            return new FileTask(
                    task.upload(),
                    task.part(),
                    task.options().with(Option.AFTER_LINE, Long.toString(found.grownAfter())),
                    task.job());
        }
        if (found.firstRepeat() > 0) {
            throw new Refusal(
                    Code.ALREADY_IMPORTED,
                    "The file repeats rows that import " + id + " loaded from a file of this name, such as "
                            + source.place(found.firstRepeat())
                            + (mayGoOn
                                    ? ", so appending it would double them."
                                    : ", and Loadbay cannot tell which of them the table still holds. Import this file yourself.")
                            + " For such files, give the inbox --mode upsert, or --again if rows may repeat.");
        }
        return task;
    }

    /** A repeated row is told by the columns that both files have. */
    private static RowPrints.Comparison compare(Source earlier, Source later, Job job) throws IOException {
        List<String> before = headers(earlier);
        List<String> now = headers(later);
        List<String> shared = before.stream().filter(now::contains).toList();
        RowPrints prints = WrittenRows.feed(earlier, job, () -> new RowPrints(places(shared, before)));
        return WrittenRows.feed(later, job, () -> prints.new Comparison(places(shared, now)));
    }

    /** Empty and repeated headers are told apart by their order. */
    private static List<String> headers(Source source) {
        Map<String, Integer> seen = new HashMap<>();
        return source.layout().columns().stream()
                .map(column -> Names.essence(column.header()))
                .map(name -> name + " " + seen.merge(name, 1, Integer::sum))
                .toList();
    }

    private static int[] places(List<String> wanted, List<String> headers) {
        return wanted.stream().mapToInt(headers::indexOf).toArray();
    }
}
