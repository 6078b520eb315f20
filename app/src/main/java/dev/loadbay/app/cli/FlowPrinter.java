package dev.loadbay.app.cli;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.flows.FlowDescription;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/** Words flows for a person. */
final class FlowPrinter {
    private static final String INDENT = "  ";

    private FlowPrinter() {}

    static void converted(Invocation invocation, Report report) {
        long rejected = report.rows().rejected();
        invocation.print(
                "Read " + report.file() + ": " + Words.count(report.rows().inserted(), "row") + ", "
                        + Words.count(report.columns().size(), "column")
                        + (rejected == 0 ? "." : ", and " + Words.count(rejected, "bad row") + " left out."));
        Stream.of(
                        report.changes().stream().map(change -> "Since the last file: " + change + "."),
                        report.notes().stream(),
                        report.faults().stream().map(Report.Problem::message))
                .flatMap(lines -> lines)
                .forEach(line -> invocation.print(INDENT + line));
    }

    static String target(FlowDescription flow) {
        Options options = new Options(flow.options());
        return options.find(Option.TABLE)
                .map(table -> table + " on " + flow.connection() + " (" + Words.of(options.mode()) + ")")
                .orElse("no table yet");
    }

    static void list(Invocation invocation, List<FlowDescription> flows) {
        TextTable list = new TextTable(100, List.of("Name", "Sources", "Publishes"));
        flows.forEach(flow -> list.add(List.of(
                flow.name(),
                flow.sources().stream()
                        .map(FlowDescription.SourceDescription::alias)
                        .collect(joining(", ")),
                target(flow))));
        list.print("", invocation::print);
    }

    static void show(Invocation invocation, FlowDescription flow, List<FlowDescription.PastRun> runs) {
        invocation.print(flow.name() + " publishes " + target(flow));
        for (FlowDescription.SourceDescription source : flow.sources()) {
            invocation.print("");
            invocation.print(
                    source.alias() + ": " + source.file().name() + (source.entry() == null ? "" : "/" + source.entry())
                            + (source.sheet() == null ? "" : " [" + source.sheet() + "]") + ", "
                            + Words.count(source.report().rows().inserted(), "row"));
            invocation.print(INDENT
                    + source.report().columns().stream()
                            .map(column -> column.name() + " " + column.type())
                            .collect(joining(", ")));
        }
        invocation.print("");
        flow.sql().lines().forEach(invocation::print);
        invocation.print("");
        if (runs.isEmpty()) {
            invocation.print("It has not run yet.");
            return;
        }
        TextTable list = new TextTable(
                        100, List.of("Import", "Started", "By", "Status", "Inserted", "Updated", "Rejected"))
                .alignRight(4, 5, 6);
        runs.forEach(run -> list.add(List.of(
                run.id().substring(0, 8),
                Instant.parse(run.startedAt()).truncatedTo(ChronoUnit.SECONDS).toString(),
                run.user(),
                run.status().toString(),
                Words.number(run.rows().inserted()),
                Words.number(run.rows().updated()),
                Words.number(run.rows().rejected()))));
        list.print("", invocation::print);
    }
}
