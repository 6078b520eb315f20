package dev.loadbay.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.app.cli.Command.Switch;
import dev.loadbay.core.Json;
import dev.loadbay.core.Question;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Compacted;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.Destination.Access;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Recipe;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.table.Table;
import dev.loadbay.workspace.Grid;
import dev.loadbay.workspace.Output;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.TableDescription;
import dev.loadbay.workspace.Tables;
import dev.loadbay.workspace.erasure.KeptCopies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The commands that look at, write out or remove stored tables. */
final class TableCommands {
    private static final int QUERY_ROWS_SHOWN = 1000;

    /** {@code rows} is absent if the user may not read the table. */
    record Listed(String table, @Nullable Long rows) {}

    record Dropped(String table, String status, long rows, KeptCopies kept) {}

    private TableCommands() {}

    private static Tables tables(Invocation invocation, String label) {
        return new Tables(invocation.workspace, invocation.connection(), invocation.options, invocation.newJob(label));
    }

    private static @Nullable Long counted(long rows) {
        return rows == Table.UNCOUNTED ? null : rows;
    }

    static int recipe(Invocation invocation) throws IOException {
        Recipe recipe = tables(invocation, "").recipe(invocation.operands().getFirst());
        Path file = invocation.outputFile();
        if (file == null) {
            invocation.printJson(recipe);
        } else {
            Files.writeString(file, Json.write(recipe) + "\n");
            invocation.terminal.tell("Saved the recipe. To use it: loadbay import FILE "
                    + Option.RECIPE.answer(file.toString(), "").asArgument());
        }
        return Cli.DONE;
    }

    static int list(Invocation invocation) {
        List<Listed> tables;
        try (Destination destination = tables(invocation, "").open(Access.READ)) {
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
        TableDescription table = TableDescription.of(
                tables(invocation, "").find(invocation.operands().getFirst()));
        if (invocation.json()) {
            invocation.printJson(table);
            return Cli.DONE;
        }
        invocation.print(table.table()
                + (table.rows() == null ? "" : ": " + Words.count(table.rows(), "row"))
                + (table.key().isEmpty() ? "" : ", key " + String.join(", ", table.key())));
        invocation.print("");
        TextTable list = new TextTable(60, List.of("Column", "Type", "From"));
        table.columns()
                .forEach(column -> list.add(List.of(
                        column.name(),
                        (table.createdByLoadbay() ? column.type() : column.sqlType())
                                + (column.nullable() ? "" : " not null"),
                        requireNonNullElse(column.source(), ""))));
        list.print("  ", invocation::print);
        List<String> remembered =
                new ArrayList<>(table.strictHeaders() == null ? List.of() : List.of("--strict-headers"));
        table.recipe()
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
        Tables.Dropped dropped = invocation.confirming(
                confirmed -> tables(invocation, "").drop(invocation.operands().getFirst(), confirmed));
        Table table = dropped.table();
        if (invocation.json()) {
            invocation.printJson(new Dropped(table.name().toString(), "dropped", table.rowCount(), dropped.kept()));
        } else {
            invocation.print("Dropped " + table.name() + " and its " + Words.count(table.rowCount(), "row") + ".");
            invocation.print(dropped.kept().inWords());
            invocation.print("To erase them: loadbay erase "
                    + new Question.Answer(Option.TABLE.name(), table.name().toString(), "").asArgument()
                    + invocation
                            .value(Command.Switch.CONNECTION)
                            .map(_ -> " "
                                    + new Question.Answer(
                                                    Command.Switch.CONNECTION.name(),
                                                    invocation.connection().name(),
                                                    "")
                                            .asArgument())
                            .orElse(""));
        }
        return Cli.DONE;
    }

    static int compact(Invocation invocation) {
        Compacted done =
                invocation.confirming(confirmed -> tables(invocation, "compact").compact(confirmed));
        invocation.endProgress();
        return invocation.done(
                done,
                "Compacted " + done.file() + " from " + Words.size(done.bytesBefore()) + " to "
                        + Words.size(done.bytesAfter()) + ". "
                        + (done.obstacle() == null
                                ? "DuckDB " + done.storageVersion() + " and later can open it."
                                : "It still needs DuckDB " + done.storageVersion() + ": " + done.obstacle() + "."));
    }

    static int export(Invocation invocation) throws IOException {
        String name = invocation.operands().getFirst();
        Tables tables = tables(invocation, name);
        return write(
                invocation, tables, name, Access.READ, destination -> destination.read(tables.find(destination, name)));
    }

    static int sql(Invocation invocation) throws IOException {
        String query = invocation.operands().getFirst();
        if (invocation.json() || invocation.has(Switch.TO) || invocation.has(Switch.OUTPUT)) {
            return write(
                    invocation,
                    tables(invocation, "query"),
                    "query",
                    Access.QUERY,
                    destination -> destination.query(query));
        }
        Grid grid = tables(invocation, "query").query(query, Tuning.withPreview(QUERY_ROWS_SHOWN));
        invocation.endProgress();
        List<Grid.Heading> columns = grid.columns();
        TextTable list = new TextTable(
                        200, columns.stream().map(Grid.Heading::name).toList())
                .alignRight(IntStream.range(0, columns.size())
                        .filter(i -> columns.get(i).numeric())
                        .toArray());
        grid.rows().forEach(list::add);
        list.print("", invocation::print);
        long rows = requireNonNull(grid.total());
        if (rows > QUERY_ROWS_SHOWN) {
            invocation.print("… the first " + Words.number(QUERY_ROWS_SHOWN) + " of " + Words.count(rows, "row")
                    + ". For all, use --to csv or --json.");
        }
        return Cli.DONE;
    }

    /** With {@code --json}, rows that go to standard output are NDJSON, and a file gets a report. */
    private static int write(Invocation invocation, Tables tables, String label, Access access, Tables.Reading rows)
            throws IOException {
        Path file = invocation.outputFile();
        Output output = invocation.output(file, invocation.json() && file == null ? "ndjson" : "csv");
        Report report = tables.export(label, access, rows, output, invocation::endProgress);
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
