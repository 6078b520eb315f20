package dev.loadbay.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.app.cli.Command.Switch;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.Destination.Access;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Recipe;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.pipeline.Pipeline;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Output;
import dev.loadbay.workspace.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The commands that look at, write out or remove stored tables. */
final class TableCommands {
    private static final int QUERY_ROWS_SHOWN = 1000;

    /** {@code rows} is absent if the user may not read the table. */
    record Listed(String table, @Nullable Long rows) {}

    record Described(
            String table,
            @Nullable Long rows,
            boolean createdByLoadbay,
            List<DescribedColumn> columns,
            List<String> key,
            @Nullable List<String> strictHeaders,
            Map<String, List<String>> recipe) {}

    record DescribedColumn(
            String name,
            String type,
            String sqlType,
            boolean nullable,
            @Nullable String source) {}

    record Dropped(String table, String status, long rows) {}

    private TableCommands() {}

    private static Destination open(Invocation invocation, Access access, Job job) {
        Connection connection = invocation.connection();
        boolean exists = connection.connector().exists();
        if (!exists && !connection.address().equals(Connection.WAREHOUSE)) {
            throw new Refusal(Code.NOT_FOUND, "There is no database at " + connection.address() + ".");
        }
        return connection.open(exists ? access : Access.READ, invocation.options, job);
    }

    private static Table table(Invocation invocation, Destination destination) {
        return invocation.workspace.table(destination, invocation.operands().getFirst());
    }

    private static Table table(Invocation invocation) {
        try (Destination destination = open(invocation, Access.READ, invocation.newJob(""))) {
            return table(invocation, destination);
        }
    }

    private static @Nullable Long counted(long rows) {
        return rows == Table.UNCOUNTED ? null : rows;
    }

    static int recipe(Invocation invocation) throws IOException {
        TableMemory memory = table(invocation).memory();
        Options recipe = memory.recipe().only(option -> option.group() != Option.Group.RULES);
        recipe = memory.dateOrder() == null
                ? recipe
                : recipe.with(Option.USUAL_DATE_ORDER, Words.of(memory.dateOrder()));
        recipe = memory.decimalMark() == null
                ? recipe
                : recipe.with(Option.USUAL_DECIMAL, Words.of(memory.decimalMark()));
        Path file = invocation.outputFile();
        if (file == null) {
            invocation.printJson(Recipe.of(recipe));
        } else {
            Files.writeString(file, Json.write(Recipe.of(recipe)) + "\n");
            invocation.terminal.tell("Saved the recipe. To use it: loadbay import FILE "
                    + Option.RECIPE.answer(file.toString(), "").asArgument());
        }
        return Cli.DONE;
    }

    static int tables(Invocation invocation) {
        List<Listed> tables;
        try (Destination destination = open(invocation, Access.READ, invocation.newJob(""))) {
            tables = destination.tables().entrySet().stream()
                    .map(table -> new Listed(table.getKey().toString(), counted(table.getValue())))
                    .toList();
        }
        if (invocation.json()) {
            tables.forEach(invocation::printJson);
        } else if (tables.isEmpty()) {
            invocation.print("There are no tables yet. Make one with: loadbay import FILE");
        } else {
            TextTable list = new TextTable(Integer.MAX_VALUE, List.of("Table", "Rows")).alignRight(1);
            tables.forEach(
                    table -> list.add(List.of(table.table(), table.rows() == null ? "?" : Words.number(table.rows()))));
            list.print("", invocation::print);
        }
        return Cli.DONE;
    }

    static int describe(Invocation invocation) {
        Table table = table(invocation);
        List<String> key = table.sureKeys().stream().findFirst().orElse(List.of());
        TableMemory memory = table.memory();
        List<DescribedColumn> columns = table.columns().stream()
                .map(column -> new DescribedColumn(
                        column.name(),
                        column.typeName(),
                        column.sqlType(),
                        column.nullable(),
                        memory.headers().get(column.name())))
                .toList();
        if (invocation.json()) {
            invocation.printJson(new Described(
                    table.name().toString(),
                    counted(table.rowCount()),
                    memory.created(),
                    columns,
                    key,
                    memory.strictHeaders(),
                    memory.recipe().values()));
            return Cli.DONE;
        }
        invocation.print(table.name()
                + (table.rowCount() == Table.UNCOUNTED ? "" : ": " + Words.count(table.rowCount(), "row"))
                + (key.isEmpty() ? "" : ", key " + String.join(", ", key)));
        invocation.print("");
        TextTable list = new TextTable(60, List.of("Column", "Type", "From"));
        columns.forEach(column -> list.add(List.of(
                column.name(),
                (memory.created() ? column.type() : column.sqlType()) + (column.nullable() ? "" : " not null"),
                requireNonNullElse(column.source(), ""))));
        list.print("  ", invocation::print);
        List<String> remembered =
                new ArrayList<>(memory.strictHeaders() == null ? List.of() : List.of("--strict-headers"));
        memory.recipe()
                .values()
                .forEach((name, values) -> values.forEach(value -> remembered.add(
                        new Question.Answer(name, Option.named(name).valueLabel() == null ? null : value, "")
                                .asArgument())));
        if (!remembered.isEmpty()) {
            invocation.print("");
            invocation.print("Later files get: " + String.join(" ", remembered));
        }
        return Cli.DONE;
    }

    static int drop(Invocation invocation) {
        Connection connection = invocation.connection();
        invocation.confirming(confirmed -> {
            connection.checkMayWrite("drop the table " + invocation.operands().getFirst() + " for good", confirmed);
            if (!confirmed) {
                throw dropQuestion(table(invocation)).refusal();
            }
            return true;
        });
        try (Destination destination = open(invocation, Access.WRITE, invocation.newJob(""))) {
            Table table = table(invocation, destination);
            destination.drop(table.name());
            if (invocation.json()) {
                invocation.printJson(new Dropped(table.name().toString(), "dropped", table.rowCount()));
            } else {
                invocation.print("Dropped " + table.name() + " and its " + Words.count(table.rowCount(), "row") + ".");
            }
        }
        return Cli.DONE;
    }

    private static Question dropQuestion(Table table) {
        return new Question(
                Code.CONFIRM,
                "This drops " + table.name() + " and its " + Words.count(table.rowCount(), "row")
                        + ", and cannot be undone.",
                Option.YES.answer("drop it"));
    }

    static int export(Invocation invocation) throws IOException {
        return write(
                invocation,
                invocation.operands().getFirst(),
                destination -> destination.read(table(invocation, destination)));
    }

    static int sql(Invocation invocation) throws IOException {
        String query = invocation.operands().getFirst();
        if (invocation.json() || invocation.has(Switch.TO) || invocation.has(Switch.OUTPUT)) {
            return write(invocation, "query", destination -> destination.query(query));
        }
        Job job = invocation.newJob("query");
        Outcome outcome;
        try (Destination destination = open(invocation, Access.READ, job);
                Source source = destination.query(query)) {
            outcome = Pipeline.run(new Pipeline.Setup(
                    source,
                    Target.FILE,
                    Options.NONE.with(Option.KEEP_NAMES),
                    _ -> Load.DISCARDING,
                    RejectLog.NONE,
                    Tuning.withPreview(QUERY_ROWS_SHOWN),
                    job));
        }
        if (outcome.refusal() != null) {
            throw outcome.refusal();
        }
        invocation.endProgress();
        List<ColumnPlan> columns = requireNonNull(outcome.plan()).columns();
        TextTable list = new TextTable(
                        200, columns.stream().map(ColumnPlan::name).toList())
                .alignRight(IntStream.range(0, columns.size())
                        .filter(i -> columns.get(i).type().isNumber())
                        .toArray());
        outcome.preview().forEach(list::add);
        list.print("", invocation::print);
        long rows = requireNonNull(outcome.tally()).counts().read();
        if (rows > QUERY_ROWS_SHOWN) {
            invocation.print("… the first " + Words.number(QUERY_ROWS_SHOWN) + " of " + Words.count(rows, "row")
                    + ". For all, use --to csv or --json.");
        }
        return Cli.DONE;
    }

    /** Lets others have the database while a slow reader, such as a pager, takes the rows. */
    private static void release(Destination destination) {
        destination.close();
    }

    /** With {@code --json}, rows that go to standard output are NDJSON, and a file gets a report. */
    private static int write(Invocation invocation, String label, Function<Destination, Source> rows)
            throws IOException {
        Path file = invocation.outputFile();
        Output output = invocation.output(file, invocation.json() && file == null ? "ndjson" : "csv");
        Job job = invocation.newJob(label);
        Report report;
        try (Destination destination = open(invocation, Access.READ, job);
                Source source = rows.apply(destination)) {
            report = output.export(label, source, job, () -> {
                invocation.endProgress();
                release(destination);
            });
        }
        invocation.endProgress();
        if (invocation.json() && (file != null || report.error() != null)) {
            invocation.printJson(report);
        } else if (file != null) {
            new ReportPrinter(invocation).converted(report);
        }
        if (report.error() != null) {
            invocation.terminal.tell("Error: " + report.error().message());
        }
        return report.error() == null ? Cli.DONE : Cli.REFUSED;
    }
}
