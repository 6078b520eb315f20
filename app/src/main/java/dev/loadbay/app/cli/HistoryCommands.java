package dev.loadbay.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loadbay.app.cli.Command.Switch;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.RejectStore;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The commands about past imports. */
final class HistoryCommands {
    /** An import's report, with what the history adds to it. */
    record Listed(
            @JsonUnwrapped Report report,
            String connection,
            @Nullable String label,
            String user,
            String startedAt,
            long size,
            @Nullable String sha256,
            @Nullable String original,
            Map<String, List<String>> options) {}

    record ListedReject(
            long line,
            String place,
            @Nullable String column,
            @Nullable String value,
            String reason,
            String row,
            List<@Nullable String> cells,
            boolean loaded) {}

    record Undone(
            String id,
            Status status,
            @Nullable String table,
            @JsonUnwrapped Destination.Undone effect) {}

    private HistoryCommands() {}

    static int history(Invocation invocation) {
        Destination.Connector connector = invocation.connector();
        String table = invocation.operands().stream()
                .findFirst()
                .map(name -> TableName.parse(name, connector.defaultSchema()).toString())
                .orElse(null);
        invocation.workspace.recover(invocation.newJob(""));
        String connection = table != null || invocation.has(Switch.CONNECTION) ? connector.address() : null;
        List<HistoryEntry> entries = invocation.workspace.history().list(connection, table, invocation.limit());
        if (invocation.json()) {
            entries.forEach(entry -> invocation.printJson(new Listed(
                    entry.report(),
                    entry.connection(),
                    entry.label(),
                    entry.user(),
                    entry.startedAt(),
                    entry.size(),
                    entry.sha256(),
                    entry.original(),
                    entry.options())));
        } else if (entries.isEmpty()) {
            invocation.print("There are no imports yet" + (table == null ? "." : " into " + table + "."));
        } else {
            DateTimeFormatter minutes =
                    DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).withZone(ZoneId.systemDefault());
            TextTable list = new TextTable(
                            48, List.of("ID", "When", "Status", "File", "Table", "Inserted", "Rejected", ""))
                    .alignRight(5, 6);
            for (HistoryEntry entry : entries) {
                Report report = entry.report();
                String remark = report.error() == null
                        ? requireNonNullElse(entry.label(), "")
                        : report.error().message();
                list.add(List.of(
                        entry.id(),
                        minutes.format(Instant.parse(entry.startedAt())),
                        report.status().toString(),
                        report.file().replaceFirst(".+/(?=.)", ""),
                        requireNonNullElse(report.table(), ""),
                        Words.number(report.rows().inserted()),
                        Words.number(report.rows().rejected()),
                        remark));
            }
            list.print("", invocation::print);
            if (entries.size() == invocation.limit() && !invocation.has(Switch.LIMIT)) {
                invocation.print("These are the latest " + entries.size() + ". For more, use --limit.");
            }
        }
        return Cli.DONE;
    }

    static int rejects(Invocation invocation) {
        invocation.workspace.recover(invocation.newJob(""));
        String id = invocation
                .workspace
                .history()
                .get(invocation.operands().getFirst())
                .id();
        RejectStore rejects = invocation.workspace.rejects();
        if (invocation.json()) {
            rejects.forEach(
                    id,
                    invocation.limit(),
                    reject -> invocation.printJson(new ListedReject(
                            reject.row().line(),
                            reject.place(),
                            reject.column(),
                            reject.value(),
                            reject.reason(),
                            reject.row().text(),
                            reject.row().cells(),
                            reject.loaded())));
            return Cli.DONE;
        }
        long count = rejects.count(id);
        if (count == 0) {
            invocation.print("Import " + id + " has no rejects.");
            return Cli.DONE;
        }
        TextTable list = new TextTable(70, List.of("Where", "Column", "Value", "Reason", "Row"));
        rejects.forEach(
                id,
                invocation.limit(),
                reject -> list.add(List.of(
                        reject.place(),
                        requireNonNullElse(reject.column(), ""),
                        Words.shortened(requireNonNullElse(reject.value(), ""), 30),
                        reject.reason() + (reject.loaded() ? "; stored as NULL" : ""),
                        reject.row().text())));
        list.print("", invocation::print);
        if (count > invocation.limit()) {
            invocation.print("… the first " + Words.number(invocation.limit()) + " of " + Words.number(count)
                    + ". For more, use --limit or --json.");
        }
        return Cli.DONE;
    }

    static int undo(Invocation invocation) {
        String id = invocation.operands().getFirst();
        Destination.Undone undone = invocation.workspace.undo(id, invocation.options, invocation.newJob(""));
        Report report = invocation.workspace.history().get(id).report();
        if (invocation.json()) {
            invocation.printJson(new Undone(requireNonNull(report.id()), report.status(), report.table(), undone));
        } else {
            invocation.print(
                    "Undid the import of " + report.file() + ": removed " + Words.count(undone.removed(), "row")
                            + (undone.droppedTable() ? " and the table " : " from ") + report.table()
                            + (undone.restored() > 0 ? ", and restored " + Words.count(undone.restored(), "row") : "")
                            + (undone.droppedColumns().isEmpty()
                                    ? ""
                                    : ", and removed the columns " + Words.quotedList(undone.droppedColumns()))
                            + ".");
        }
        return Cli.DONE;
    }
}
