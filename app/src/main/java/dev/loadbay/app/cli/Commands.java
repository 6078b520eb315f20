package dev.loadbay.app.cli;

import static dev.loadbay.app.cli.Command.Switch.*;

import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Option.Group;
import java.util.List;
import java.util.function.Predicate;

/** The verbs of the command line. */
final class Commands {
    private Commands() {}

    static List<Command> all() {
        Predicate<Option<?>> reading = option ->
                (option.group() == Group.READING || option.group() == Group.VALUES || option.group() == Group.LIMITS)
                        && !option.equals(Option.LOCK_TIMEOUT);
        Predicate<Option<?>> waiting = Option.LOCK_TIMEOUT::equals;
        Predicate<Option<?>> lengthy = waiting.or(Option.TIME_LIMIT::equals);
        return List.of(
                new Command(
                        "import",
                        "FILE...",
                        "Load files into tables, each whole or not at all. - is standard input.",
                        List.of(CONNECTION),
                        _ -> true,
                        List.of(
                                "orders.csv",
                                "march.csv --table sales.orders --bad-rows skip",
                                "prices.csv --mode replace --yes -c duckdb:shop.duckdb",
                                "- --table events --null NA < events.csv.gz"),
                        FileCommands::importFiles),
                new Command(
                        "check",
                        "FILE...",
                        "Say what an import would do, from every row. Nothing is written.",
                        List.of(CONNECTION),
                        _ -> true,
                        List.of("april.csv --table orders", "orders.csv --type zip=text --json"),
                        FileCommands::check),
                new Command(
                        "inspect",
                        "FILE...",
                        "Show how files read: settings, columns, first rows and open questions.",
                        List.of(),
                        reading,
                        List.of("export.txt", "export.txt --delimiter ';' --header 3"),
                        FileCommands::inspect),
                new Command(
                        "convert",
                        "FILE...",
                        "Write files in another format, typed and checked as for an import.",
                        List.of(OUTPUT, OUTPUT_DIR, TO, FOR_SPREADSHEET),
                        reading.or(option -> option.group() == Group.BAD_ROWS),
                        List.of("orders.csv --output orders.parquet", "*.xlsx --output-dir clean --to csv"),
                        FileCommands::convert),
                new Command(
                        "export",
                        "TABLE",
                        "Write a table's rows, by default as CSV to standard output.",
                        List.of(CONNECTION, TO, OUTPUT, FOR_SPREADSHEET),
                        lengthy,
                        List.of("orders --to ndjson", "orders --output orders.csv --for-spreadsheet"),
                        TableCommands::export),
                new Command(
                        "tables",
                        "",
                        "List the tables and their row counts.",
                        List.of(CONNECTION),
                        waiting,
                        List.of("", "-c duckdb:shop.duckdb"),
                        TableCommands::tables),
                new Command(
                        "describe",
                        "TABLE",
                        "Show a table's columns, rules and recipe.",
                        List.of(CONNECTION),
                        waiting,
                        List.of("orders"),
                        TableCommands::describe),
                new Command(
                        "drop",
                        "TABLE",
                        "Remove a table and its undo data, for good.",
                        List.of(CONNECTION, YES),
                        waiting,
                        List.of("orders --yes"),
                        TableCommands::drop),
                new Command(
                        "sql",
                        "QUERY",
                        "Run one SELECT. It can neither write nor read other files.",
                        List.of(CONNECTION, TO, OUTPUT, FOR_SPREADSHEET),
                        lengthy,
                        List.of("'select status, sum(total) from orders group by 1'", "'from orders limit 5' --json"),
                        TableCommands::sql),
                new Command(
                        "history",
                        "[TABLE]",
                        "List imports, newest first, failed ones too.",
                        List.of(CONNECTION, LIMIT),
                        _ -> false,
                        List.of("", "orders --json"),
                        HistoryCommands::history),
                new Command(
                        "rejects",
                        "ID",
                        "List an import's bad cells and rows.",
                        List.of(LIMIT),
                        _ -> false,
                        List.of("5f0c2e9a", "5f0c2e9a --json"),
                        HistoryCommands::rejects),
                new Command(
                        "undo",
                        "ID",
                        "Take an import back, unless its rows have changed since.",
                        List.of(YES),
                        waiting,
                        List.of("5f0c2e9a"),
                        HistoryCommands::undo));
    }
}
