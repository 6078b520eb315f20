package dev.loadbay.app.cli;

import static dev.loadbay.app.cli.SourceArguments.ENTRY;
import static dev.loadbay.app.cli.SourceArguments.SOURCE;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loadbay.app.cli.Command.Switch;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Option;
import dev.loadbay.workspace.Importer;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.flows.Flow;
import dev.loadbay.workspace.flows.FlowDescription;
import dev.loadbay.workspace.flows.FlowRun;
import dev.loadbay.workspace.flows.FlowSource;
import dev.loadbay.workspace.flows.Flows;
import dev.loadbay.workspace.flows.Staged;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands that keep and run flows. */
final class FlowCommands {
    private static final Switch SQL =
            new Switch("sql", null, "QUERY", "One SELECT over the sources, in DuckDB's dialect.");
    private static final Switch TABLE = new Switch("table", null, "[SCHEMA.]NAME", "The table that its rows go to.");
    private static final Switch MODE =
            new Switch("mode", null, Option.MODE.valueLabel(), "How they are loaded. Default: replace.");
    private static final Switch FOLDER = new Switch(
            "folder", null, "NAME", "On a team's server, the folder of the flow and of a table that it creates.");
    private static final Switch NAME = new Switch("name", null, "NAME", "A new name.");
    private static final Switch REMOVE_SOURCE =
            new Switch("remove-source", null, "ALIAS", "A source to remove. Repeatable.");

    record Shown(@JsonUnwrapped FlowDescription flow, List<FlowDescription.PastRun> runs) {}

    private FlowCommands() {}

    static List<Command> all() {
        Predicate<Option<?>> defining =
                option -> (FlowSource.readsWith(option) || Flow.keeps(option) || option.group() == Option.Group.LIMITS)
                        && !List.of(Option.TABLE, Option.MODE, Option.LOCK_TIMEOUT)
                                .contains(option);
        return List.of(
                new Command(
                        "flow create",
                        "NAME",
                        "Keep files, and a query over them that fills a table. It is not run yet.",
                        List.of(SOURCE, SQL, TABLE, Switch.CONNECTION, MODE, FOLDER, ENTRY),
                        defining,
                        List.of(
                                "revenue --source orders=orders.csv prices=prices.csv --table revenue --sql 'select item, sum(quantity * price) as total from orders join prices using (item) group by item'",
                                "low --source stock=stock.xlsx --sheet Porto --sql 'from stock where pieces < 50' --table low_stock"),
                        FlowCommands::create),
                new Command(
                        "flow run",
                        "NAME",
                        "Publish a flow's table. New files take their sources' places if it loads.",
                        List.of(SOURCE, ENTRY),
                        option -> FlowSource.readsWith(option) || Flow.runsWith(option),
                        List.of("revenue", "revenue --source orders=april.csv --date-order dmy --yes"),
                        FlowCommands::run),
                new Command("flow list", "", "List the flows.", List.of(), _ -> false, List.of(""), FlowCommands::list),
                new Command(
                        "flow show",
                        "NAME",
                        "Show a flow's sources, query and runs.",
                        List.of(Switch.LIMIT),
                        _ -> false,
                        List.of("revenue"),
                        FlowCommands::show),
                new Command(
                        "flow edit",
                        "NAME",
                        "Change a flow, without running it. --source ALIAS alone reads its kept file again.",
                        List.of(SOURCE, REMOVE_SOURCE, SQL, TABLE, Switch.CONNECTION, MODE, FOLDER, NAME, ENTRY),
                        defining,
                        List.of("revenue --mode upsert --key item", "revenue --source prices --type item=text"),
                        invocation -> save(invocation, named(invocation))),
                new Command(
                        "flow remove",
                        "NAME",
                        "Remove a flow and its files. Its table stays.",
                        List.of(Switch.YES),
                        _ -> false,
                        List.of("revenue --yes"),
                        FlowCommands::remove));
    }

    private static Flows flows(Invocation invocation) {
        return new Flows(
                invocation.workspace, invocation.options.only(option -> option.group() == Option.Group.LIMITS));
    }

    private static Flow named(Invocation invocation) {
        return flows(invocation).named(invocation.operands().getFirst());
    }

    private static int create(Invocation invocation) throws IOException {
        for (Switch needed : List.of(SOURCE, SQL, TABLE)) {
            if (!invocation.has(needed)) {
                throw new Refusal(Code.USAGE, "--" + needed.name() + " is missing. See loadbay flow create --help.");
            }
        }
        return save(invocation, null);
    }

    private static int save(Invocation invocation, @Nullable Flow before) throws IOException {
        Flows flows = flows(invocation);
        SourceArguments sources = new SourceArguments(invocation);
        Flow flow = before == null ? Flow.blank() : before;
        String sql = invocation.value(SQL).orElse(flow.sql());
        if (invocation.has(SQL) && sql.isBlank()) {
            throw new Refusal(Code.USAGE, "--sql cannot be empty.");
        }
        invocation.workspace.startWriting();
        flow = flows.defined(
                flow,
                new Flows.Definition(
                        invocation
                                .value(NAME)
                                .orElse(before == null ? invocation.operands().getFirst() : before.name()),
                        invocation
                                .value(FOLDER)
                                .map(name -> invocation
                                        .workspace
                                        .folders()
                                        .named(name)
                                        .id())
                                .orElse(flow.folder()),
                        sql,
                        invocation.value(Switch.CONNECTION).orElse(null),
                        sources.forTable().only(Flow::keeps).over(flow.options())));
        for (var given : invocation.inOrder()) {
            flow = given.getKey().equals(REMOVE_SOURCE.name()) ? flow.without(given.getValue()) : flow;
        }
        try (Staged staged = new Staged()) {
            Optional<Report> refused = sources.convert(flows, flow, staged);
            if (refused.isPresent()) {
                return showRefused(invocation, refused.get());
            }
            FlowDescription saved =
                    FlowDescription.of(flows.save(before, flow, staged.files(), invocation.newJob("query")), flows);
            return invocation.done(
                    saved,
                    (before == null ? "Created" : "Changed") + " the flow " + saved.name()
                            + ". loadbay flow run publishes " + FlowPrinter.target(saved) + ".");
        }
    }

    private static int showRefused(Invocation invocation, Report report) {
        int status = invocation.show(report, ReportPrinter::converted);
        if (!report.questions().isEmpty() || !report.faults().isEmpty()) {
            invocation.terminal.tell("An option for this file goes right after its --source ALIAS=FILE.");
        }
        return status;
    }

    private static int run(Invocation invocation) throws IOException {
        Flows flows = flows(invocation);
        SourceArguments sources = new SourceArguments(invocation);
        FlowRun run = new FlowRun(flows, named(invocation).id(), sources.aliases());
        try (Staged staged = new Staged()) {
            Optional<Report> refused = sources.convert(flows, run.flow(), staged);
            if (refused.isPresent()) {
                return showRefused(invocation, refused.get());
            }
            Report report = invocation.asking(sources.forTable(), answers -> {
                try {
                    return run.publish(
                            Importer.newId(),
                            staged.files(),
                            answers,
                            invocation.newJob(run.flow().name()));
                } catch (IOException failure) {
                    throw Refusal.of(failure);
                }
            });
            int status = invocation.show(report, ReportPrinter::imported);
            if (!report.status().hasRows() && !sources.aliases().isEmpty()) {
                invocation.terminal.tell("The flow keeps the files that it had."
                        + (offersReadOption(report) ? " An option for its table goes before the first --source." : ""));
            }
            return status;
        }
    }

    private static boolean offersReadOption(Report report) {
        return Stream.concat(
                        report.questions().stream().flatMap(question -> question.answers().stream()),
                        report.faults().stream().flatMap(fault -> fault.remedies().stream()))
                .anyMatch(answer -> FlowSource.readsWith(Option.named(answer.option())));
    }

    private static int list(Invocation invocation) {
        Flows flows = flows(invocation);
        List<FlowDescription> all = flows.list().stream()
                .map(flow -> FlowDescription.of(flow, flows))
                .toList();
        if (invocation.json()) {
            all.forEach(invocation::printJson);
        } else if (all.isEmpty()) {
            invocation.print("There are no flows. See loadbay flow create --help.");
        } else {
            FlowPrinter.list(invocation, all);
        }
        return Cli.DONE;
    }

    private static int show(Invocation invocation) {
        Flows flows = flows(invocation);
        Flow flow = named(invocation);
        invocation.workspace.recover(invocation.newJob(""));
        Shown shown = new Shown(
                FlowDescription.of(flow, flows),
                FlowDescription.runsOf(flow, flows, 0, Math.clamp(invocation.limit(), 0, Integer.MAX_VALUE)));
        if (invocation.json()) {
            invocation.printJson(shown);
        } else {
            FlowPrinter.show(invocation, shown.flow(), shown.runs());
        }
        return Cli.DONE;
    }

    private static int remove(Invocation invocation) {
        Flows flows = flows(invocation);
        Flow flow = named(invocation);
        FlowDescription removed = FlowDescription.of(flow, flows);
        return invocation.confirming(confirmed -> {
            try {
                flows.remove(flow, confirmed);
            } catch (IOException failure) {
                throw Refusal.of(failure);
            }
            return invocation.done(removed, "Removed the flow " + flow.name() + ". Its table and its imports stay.");
        });
    }
}
