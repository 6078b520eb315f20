package dev.loadbay.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loadbay.app.cli.Command.Switch;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Reversal;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.state.History;
import dev.loadbay.workspace.state.HistoryEntry;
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
            @Nullable String undoneBy,
            @Nullable String erasedBy,
            @Nullable String erasedAt,
            String startedAt,
            long size,
            @Nullable String sha256,
            @Nullable String original,
            @Nullable String retryOf,
            Map<String, List<String>> options) {}

    record Undone(
            String id,
            Status status,
            @Nullable String table,
            @JsonUnwrapped Destination.Undone effect) {}

    private HistoryCommands() {}

    static int history(Invocation invocation) {
        String table = invocation.operands().stream().findFirst().orElse(null);
        invocation.workspace.recover(invocation.newJob(""));
        String connection =
                invocation.has(Switch.CONNECTION) ? invocation.connection().address() : null;
        List<HistoryEntry> entries = invocation
                .workspace
                .history()
                .list(
                        new History.Filter(connection, table == null ? null : TableName.parse(table, "")),
                        0,
                        invocation.limit());
        if (invocation.json()) {
            entries.forEach(entry -> invocation.printJson(new Listed(
                    entry.report(),
                    entry.connection(),
                    entry.label(),
                    entry.user(),
                    entry.whoUndid(),
                    entry.erasedBy(),
                    entry.erasedAt(),
                    entry.startedAt(),
                    entry.size(),
                    entry.sha256(),
                    entry.original(),
                    entry.retryOf(),
                    entry.options())));
        } else if (entries.isEmpty()) {
            invocation.print("There are no imports yet" + (table == null ? "." : " into " + table + "."));
        } else {
            DateTimeFormatter minutes =
                    DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).withZone(ZoneId.systemDefault());
            TextTable list = new TextTable(
                            48,
                            List.of(
                                    "ID",
                                    "When",
                                    "Who",
                                    "Status",
                                    "File",
                                    "Table",
                                    "Inserted",
                                    "Updated",
                                    "Rejected",
                                    ""))
                    .alignRight(6, 7, 8);
            for (HistoryEntry entry : entries) {
                Report report = entry.report();
                String remark = report.error() == null
                        ? requireNonNullElse(entry.label(), "")
                        : report.error().message();
                list.add(List.of(
                        entry.id(),
                        minutes.format(Instant.parse(entry.startedAt())),
                        entry.user(),
                        report.status().toString(),
                        report.file().replaceFirst(".+/(?=.)", ""),
                        requireNonNullElse(report.table(), ""),
                        Words.number(report.rows().inserted()),
                        Words.number(report.rows().updated()),
                        Words.number(report.rows().rejected()),
                        entry.erasedBy() == null ? remark : "erased by " + entry.erasedBy()));
            }
            list.print("", invocation::print);
            if (entries.size() == invocation.limit() && !invocation.has(Switch.LIMIT)) {
                invocation.print("These are the latest " + entries.size() + ". For more, use --limit.");
            }
        }
        return Cli.DONE;
    }

    static int undo(Invocation invocation) {
        HistoryEntry entry = invocation.entry();
        Destination.Undone undone = invocation.confirming(confirmed -> new Reversal(invocation.workspace)
                .undo(
                        entry,
                        invocation.connectionOf(entry),
                        confirmed ? invocation.options.with(Option.YES) : invocation.options,
                        invocation.newJob("")));
        Report report = invocation.workspace.history().get(entry.id()).report();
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
