package dev.loadbay.app.http;

import static dev.loadbay.app.http.Route.Need.SIGNED_IN;
import static dev.loadbay.app.http.Route.Need.UPLOADER;

import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.Recipe;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Grid;
import dev.loadbay.workspace.Output;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.TableDescription;
import dev.loadbay.workspace.Tables;
import dev.loadbay.workspace.erasure.Erasure;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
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
            Route.Parameter.query("to", "string", "A format that /api/server says it writes. Default: csv.");
    private static final Route.Parameter FOR_SPREADSHEET = Route.Parameter.query(
            "forSpreadsheet", "boolean", "In CSV, add a BOM and keep text from starting a formula.");

    /** The folder's id; absent for none. */
    record Placement(@Nullable String folder) {}

    record Schemas(String defaultSchema, List<String> schemas) {}

    record Headers(List<String> headers) {}

    private TableRoutes() {}

    static List<Route> all() {
        return List.of(
                Route.get("/api/schemas", "A database's schemas.")
                        .needs(SIGNED_IN)
                        .with(CONNECTION)
                        .gives(200, Schemas.class)
                        .by(call -> {
                            try (Destination destination = open(call)) {
                                Stream<String> schemas =
                                        call.workspace().actor().admin()
                                                ? destination.outline().schemas().stream()
                                                : tables(call).list(destination).stream()
                                                        .map(Tables.ListedTable::schema);
                                return new Schemas(
                                        destination.defaultSchema(),
                                        schemas.distinct().sorted().toList());
                            }
                        }),
                Route.get("/api/tables", "A database's tables.")
                        .needs(SIGNED_IN)
                        .with(CONNECTION)
                        .givesPageOf(Tables.ListedTable.class)
                        .by(call -> {
                            try (Destination destination = open(call)) {
                                return Page.of(tables(call).list(destination), call);
                            }
                        }),
                Route.post("/api/table-suggestions", "The tables whose columns fit a file's headers, the best first.")
                        .needs(UPLOADER)
                        .with(CONNECTION)
                        .takes(Headers.class)
                        .givesPageOf(Tables.Suggestion.class)
                        .by(call -> Page.of(
                                tables(call).suggestFor(call.body(Headers.class).headers()), call)),
                Route.get("/api/table", "A table's columns, keys, rules and recipe.")
                        .needs(SIGNED_IN)
                        .with(CONNECTION, TABLE)
                        .gives(200, TableDescription.class)
                        .by(call -> TableDescription.of(tables(call).find(table(call)))),
                Route.delete("/api/table", "Drop a table and its undo data, for good. Its originals and rejects stay.")
                        .needs(UPLOADER)
                        .with(CONNECTION, TABLE, Call.YES)
                        .does(call -> tables(call).drop(table(call), call.flag(Call.YES))),
                Route.post(
                                "/api/table/erase",
                                "Erase Loadbay's copies of every import into a table, which may have been dropped.")
                        .with(CONNECTION, TABLE, Call.YES)
                        .gives(200, Erasure.Erased.class)
                        .by(call ->
                                HistoryRoutes.erasure(call).ofTable(tables(call).connection(), table(call))),
                Route.put("/api/table/folder", "Move a table, with its history. It needs edit on both folders.")
                        .needs(UPLOADER)
                        .with(CONNECTION, TABLE, Call.VERSION)
                        .takes(Placement.class)
                        .does(call -> tables(call)
                                .move(table(call), call.body(Placement.class).folder(), call.version())),
                Route.get("/api/table/rows", "Some of a table's rows, as text. A value past 2,000 characters is cut.")
                        .needs(SIGNED_IN)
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
                        .needs(SIGNED_IN)
                        .with(CONNECTION, TABLE, TO, FOR_SPREADSHEET)
                        .gives(200, Route.Body.FILE)
                        .by(TableRoutes::export),
                Route.get("/api/table/recipe", "The choices that a table remembers, as a file for the option recipe.")
                        .needs(SIGNED_IN)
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
                call.workspace(),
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
        Tables tables = tables(call);
        Report written = tables.export(
                name,
                Destination.Access.READ,
                destination -> destination.read(tables.find(destination, name)),
                output,
                () -> {});
        return written.error() == null ? null : ProblemDetails.of(written.error(), null);
    }
}
