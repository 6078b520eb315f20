package dev.loadbay.app.http;

import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.Recipe;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Grid;
import dev.loadbay.workspace.Output;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.TableDescription;
import dev.loadbay.workspace.Tables;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stored tables. A table is named in the query, because its name may hold any character. */
final class TableRoutes {
    private static final Route.Parameter CONNECTION = Route.Parameter.query(
            "connection", "string", "A saved connection's name; by default the built-in warehouse.");
    private static final Route.Parameter TABLE =
            Route.Parameter.query("table", "string", "[SCHEMA.]NAME").mandatory();
    private static final Route.Parameter SORT = Route.Parameter.query("sort", "string", "The column to sort by.");
    private static final Route.Parameter DESCENDING =
            Route.Parameter.query("descending", "boolean", "Sort from the highest down.");
    private static final Route.Parameter TO =
            Route.Parameter.query("to", "string", "csv (the default), tsv, xlsx, parquet, ndjson, json or avro.");
    private static final Route.Parameter FOR_SPREADSHEET = Route.Parameter.query(
            "forSpreadsheet", "boolean", "In CSV, add a BOM and keep text from starting a formula.");

    /** {@code table} is the spelling by which requests name it. */
    record ListedTable(String table, String schema, String name) {}

    record Schemas(String defaultSchema, List<String> schemas) {}

    record Headers(List<String> headers) {}

    private TableRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.get("/api/schemas", "A database's schemas.")
                        .with(CONNECTION)
                        .gives(200, Schemas.class)
                        .by(call -> {
                            try (Destination destination = open(call)) {
                                return new Schemas(
                                        destination.defaultSchema(),
                                        destination.outline().schemas().stream()
                                                .sorted()
                                                .toList());
                            }
                        }),
                Route.get("/api/tables", "A database's tables.")
                        .with(CONNECTION)
                        .givesPageOf(ListedTable.class)
                        .by(call -> {
                            try (Destination destination = open(call)) {
                                return Page.of(
                                        destination.outline().tables().stream()
                                                .map(name ->
                                                        new ListedTable(name.toString(), name.schema(), name.name()))
                                                .toList(),
                                        call);
                            }
                        }),
                Route.post("/api/table-suggestions", "The tables whose columns fit a file's headers, the best first.")
                        .with(CONNECTION)
                        .takes(Headers.class)
                        .givesPageOf(Tables.Suggestion.class)
                        .by(call -> Page.of(
                                tables(call).suggestFor(call.body(Headers.class).headers()), call)),
                Route.get("/api/table", "A table's columns, keys, rules and recipe.")
                        .with(CONNECTION, TABLE)
                        .gives(200, TableDescription.class)
                        .by(call -> TableDescription.of(tables(call).find(table(call)))),
                Route.delete("/api/table", "Drop a table and its undo data, for good.")
                        .with(CONNECTION, TABLE, Call.YES)
                        .givesNothing()
                        .by(call -> {
                            tables(call).drop(table(call), call.flag(Call.YES));
                            return null;
                        }),
                Route.get("/api/table/rows", "Some of a table's rows, as text. A value past 2,000 characters is cut.")
                        .with(CONNECTION, TABLE, Page.OFFSET, Page.LIMIT, SORT, DESCENDING)
                        .gives(200, Grid.class)
                        .by(call -> tables(call)
                                .rows(
                                        table(call),
                                        new Destination.Window(
                                                call.offset(),
                                                call.limit(),
                                                call.text(SORT).orElse(null),
                                                call.flag(DESCENDING)))),
                Route.get("/api/table/export", "All of a table's rows, as a file.")
                        .with(CONNECTION, TABLE, TO, FOR_SPREADSHEET)
                        .gives(200, Route.Body.FILE)
                        .by(TableRoutes::export),
                Route.get("/api/table/recipe", "The choices that a table remembers, as a file for the option recipe.")
                        .with(CONNECTION, TABLE)
                        .gives(200, Recipe.class)
                        .by(call -> {
                            Recipe recipe = tables(call).recipe(table(call));
                            call.attach(baseName(call) + ".recipe.json");
                            return recipe;
                        }));
    }

    private static Tables tables(Call call) {
        return new Tables(
                call.workspace().connections().named(call.text(CONNECTION).orElse(null)),
                call.impatient(),
                call.service().newJob());
    }

    /** A file that is not there yet has no tables. */
    private static Destination open(Call call) {
        return tables(call)
                .connection()
                .open(Destination.Access.READ, call.impatient(), call.service().newJob());
    }

    private static String table(Call call) {
        return call.text(TABLE).orElseThrow();
    }

    private static String baseName(Call call) {
        return TableName.parse(table(call), "").name();
    }

    private static @Nullable Object export(Call call) throws IOException {
        String name = table(call);
        Output output = call.download(baseName(call), call.text(TO).orElse("csv"), call.flag(FOR_SPREADSHEET));
        Report written = tables(call)
                .export(
                        name,
                        Destination.Access.READ,
                        destination -> destination.read(Tables.find(destination, name)),
                        output,
                        () -> {});
        return written.error() == null ? null : ProblemDetails.of(written.error(), null);
    }
}
