package dev.loadbay.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.workspace.Fix;
import dev.loadbay.workspace.Importer;
import dev.loadbay.workspace.ListedReject;
import dev.loadbay.workspace.Output;
import dev.loadbay.workspace.Rejects;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.RejectStore;
import dev.loadbay.workspace.state.StoredReject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The commands that list, fix and load an import's rejects. */
final class RejectCommands {
    static final Command.Switch LINE = new Command.Switch("line", null, "N", "Only the row at this line.");
    static final Command.Switch COLUMN = new Command.Switch(
            "column", null, "COLUMN", "The column to change. With neither --line nor --from, all of its bad cells.");
    static final Command.Switch FROM =
            new Command.Switch("from", null, "VALUE", "Only the cells that hold this value.");
    static final Command.Switch VALUE = new Command.Switch("value", null, "VALUE", "The new value.");
    static final Command.Switch SET_NULL = new Command.Switch("set-null", null, null, "Make the cells NULL.");
    static final Command.Switch SWAP =
            new Command.Switch("swap-day-month", null, null, "Read the dates in the other order.");
    static final Command.Switch CELLS =
            new Command.Switch("cells", null, "JSON", "All values of the row at --line, as an array.");

    static final Command.Switch REPEATS =
            new Command.Switch("repeats", null, null, "Only the rows that are held back because they repeat a key.");
    static final Command.Switch ACCEPT =
            new Command.Switch("accept", null, null, "Let a row that repeats a key be loaded as it is.");
    static final Command.Switch DISCARD =
            new Command.Switch("discard", null, null, "Set the rows aside, so that nothing loads them.");
    static final Command.Switch RESTORE = new Command.Switch("restore", null, null, "Bring discarded rows back.");

    record Fixed(String id, long fixed) {}

    private RejectCommands() {}

    static int rejects(Invocation invocation) throws IOException {
        HistoryEntry entry = invocation.entry();
        if (invocation.has(Command.Switch.OUTPUT) || invocation.has(Command.Switch.TO)) {
            return save(invocation, entry);
        }
        RejectStore store = invocation.workspace.rejects();
        long count = store.count(entry.id());
        if (invocation.json()) {
            store.forEach(entry.id(), invocation.limit(), stored -> invocation.printJson(ListedReject.of(stored)));
        } else if (count == 0) {
            invocation.print("Import " + entry.id() + " has no rejects"
                    + (entry.retryOf() == null
                            ? "."
                            : ". The rows that failed again are those of " + entry.retryOf() + "."));
        } else {
            TextTable list = new TextTable(100, List.of("Where", "Column", "Value", "Reason", "Row"));
            store.forEach(entry.id(), invocation.limit(), stored -> list.add(cells(stored)));
            list.print("", invocation::print);
            if (count > invocation.limit()) {
                invocation.print("… the first " + Words.number(invocation.limit()) + " of " + Words.number(count)
                        + ". For more, use --limit or --json.");
            }
            if (entry.report().status() == Status.DONE) {
                invocation.print("");
                invocation.print(
                        "Change values with loadbay fix, load them with loadbay retry, or save them with --output rejects.csv.");
            }
        }
        return Cli.DONE;
    }

    private static List<String> cells(StoredReject stored) {
        Reject reject = stored.reject();
        String fix = !stored.fixed()
                ? ""
                : reject.index() < 0
                        ? "→ changed"
                        : " → " + Words.shortened(requireNonNullElse(stored.fix(), "NULL"), 30);
        return List.of(
                reject.place(),
                requireNonNullElse(reject.column(), ""),
                Words.shortened(requireNonNullElse(reject.value(), ""), 30) + fix,
                reject.reason() + (reject.loaded() ? "; stored as NULL" : stored.isHeld() ? "; held back" : ""),
                Words.shortened(reject.row().text(), 60));
    }

    private static int save(Invocation invocation, HistoryEntry entry) throws IOException {
        Output chosen = invocation.output(invocation.outputFile(), "csv");
        Output output = new Output(chosen.format(), true, chosen.file(), chosen.stream());
        Report report = new Rejects(invocation.workspace, entry).save(output, invocation.newJob("rejects"));
        if (output.file() == null && report.error() == null) {
            return Cli.DONE;
        }
        return invocation.show(report, (printer, saved) -> {
            printer.converted(saved);
            if (saved.error() == null) {
                invocation.print(
                        "Correct it, and import it as it is. Its rows go to " + entry.table() + ", each once.");
            }
        });
    }

    static int fix(Invocation invocation) {
        List<Fix.Change> changes = new ArrayList<>();
        invocation.value(VALUE).map(Fix.Value::new).ifPresent(changes::add);
        invocation.value(CELLS).map(cells -> new Fix.WholeRow(array(cells))).ifPresent(changes::add);
        Map.of(
                        SET_NULL,
                        new Fix.Value(""),
                        SWAP,
                        new Fix.SwapDayAndMonth(),
                        ACCEPT,
                        new Fix.Accept(),
                        DISCARD,
                        new Fix.Discard(),
                        RESTORE,
                        new Fix.Restore())
                .forEach((flag, change) -> {
                    if (invocation.has(flag)) {
                        changes.add(change);
                    }
                });
        Fix fix = Fix.ofOne(
                        invocation.number(LINE).orElse(null),
                        invocation.value(COLUMN).orElse(null),
                        invocation.value(FROM).orElse(null),
                        invocation.has(REPEATS),
                        changes)
                .orElseThrow(
                        () -> new Refusal(
                                Code.USAGE,
                                "Give --column and one of --value, --set-null and --swap-day-month; or --line and --cells; or --accept with --line or --repeats; or --discard or --restore. See loadbay fix --help."));
        HistoryEntry entry = invocation.entry();
        long count = new Rejects(invocation.workspace, entry).fix(fix, invocation.newJob("Fixing"));
        String rows = Words.count(count, "rejected row");
        if (invocation.json()) {
            invocation.printJson(new Fixed(entry.id(), count));
        } else {
            invocation.print(
                    switch (fix.change()) {
                        case Fix.Discard _ ->
                            "Discarded " + rows + ". To bring discarded rows back: loadbay fix " + entry.id()
                                    + " --restore";
                        case Fix.Restore _ -> "Restored " + rows + ".";
                        default -> "Changed " + rows + ". To load the fixed rows: loadbay retry " + entry.id();
                    });
        }
        return Cli.DONE;
    }

    private static List<@Nullable String> array(String json) {
        try {
            return Arrays.<@Nullable String>asList(requireNonNullElse(Json.read(json, String[].class), new String[0]));
        } catch (JacksonException malformed) {
            throw new Refusal(
                    Code.USAGE, "--cells takes a JSON array, such as '[\"7\", \"Smith, Ann\", null]'.", malformed);
        }
    }

    static int retry(Invocation invocation) {
        HistoryEntry entry = invocation.entry();
        Rejects rejects = new Rejects(invocation.workspace, entry);
        Report report = invocation.asking(
                invocation.options,
                answered -> rejects.retry(
                        Importer.newId(), invocation.connectionOf(entry), answered, invocation.newJob("rejects")));
        return invocation.show(report, (printer, done) -> printer.imported(done, entry::id));
    }
}
