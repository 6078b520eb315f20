package dev.loadbay.app.cli;

import static dev.loadbay.app.cli.Command.Switch.*;

import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Option.Group;
import dev.loadbay.workspace.Rejects;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The verbs of the command line. */
final class Commands {
    private Commands() {}

    static List<Command> all() {
        return Stream.of(
                        aboutFilesAndTables(),
                        FlowCommands.all(),
                        List.of(ServeCommand.command(), StateCommand.command()),
                        InboxCommands.all(),
                        UserCommands.all())
                .flatMap(List::stream)
                .toList();
    }

    /** The command with whose verb these arguments start. */
    static Optional<Command> namedBy(List<String> arguments) {
        return all().stream()
                .filter(known ->
                        arguments.stream().limit(known.words().size()).toList().equals(known.words()))
                .findFirst();
    }

    private static List<Command> aboutFilesAndTables() {
        Predicate<Option<?>> reading = option ->
                (option.group() == Group.READING || option.group() == Group.VALUES || option.group() == Group.LIMITS)
                        && !option.equals(Option.LOCK_TIMEOUT)
                        && !option.limitsQueries();
        Predicate<Option<?>> waiting = Option.LOCK_TIMEOUT::equals;
        Predicate<Option<?>> lengthy = waiting.or(Option.TIME_LIMIT::equals);
        return List.of(
                new Command(
                        "import",
                        "FILE...",
                        "Load files into tables, each whole or not at all. - is standard input.",
                        List.of(CONNECTION),
                        option -> !option.limitsQueries(),
                        List.of(
                                "orders.csv",
                                "may.csv --table sales.orders --bad-rows skip",
                                "prices.csv --mode replace --yes -c sqlite:shop.db",
                                "stock.xlsx -c postgresql://ann@db.example.com/shop --mode upsert --key item",
                                "- --table orders --null NA < april.csv"),
                        FileCommands::importFiles),
                new Command(
                        "check",
                        "FILE...",
                        "Say what an import would do, from every row. Nothing is written.",
                        List.of(CONNECTION),
                        option -> !option.limitsQueries(),
                        List.of("april.csv --table orders", "prices.csv --type price=text --json"),
                        FileCommands::check),
                new Command(
                        "inspect",
                        "FILE...",
                        "Show how files read: settings, columns, first rows and open questions.",
                        List.of(),
                        reading,
                        List.of("statement.txt", "statement.txt --delimiter ';' --header 4"),
                        FileCommands::inspect),
                new Command(
                        "convert",
                        "FILE...",
                        "Write files in another format, typed and checked as for an import.",
                        List.of(OUTPUT, OUTPUT_DIR, TO, FOR_SPREADSHEET),
                        reading.or(option -> option.group() == Group.BAD_ROWS),
                        List.of("orders.csv --output orders.parquet", "*.xlsx --output-dir ./clean --to csv"),
                        FileCommands::convert),
                new Command(
                        "export",
                        "TABLE",
                        "Write a table's rows, by default as CSV to standard output.",
                        List.of(CONNECTION, TO, OUTPUT, FOR_SPREADSHEET),
                        lengthy,
                        List.of("orders --to ndjson", "orders --output all-orders.csv --for-spreadsheet"),
                        TableCommands::export),
                new Command(
                        "tables",
                        "",
                        "List the tables and their row counts.",
                        List.of(CONNECTION),
                        waiting,
                        List.of("", "-c shop"),
                        TableCommands::list),
                new Command(
                        "describe",
                        "TABLE",
                        "Show a table's columns, rules and recipe.",
                        List.of(CONNECTION),
                        waiting,
                        List.of("orders"),
                        TableCommands::describe),
                new Command(
                        "recipe",
                        "TABLE",
                        "Write the choices that a table remembers, for --recipe.",
                        List.of(CONNECTION, OUTPUT),
                        waiting,
                        List.of("orders --output orders.recipe.json"),
                        TableCommands::recipe),
                new Command(
                        "drop",
                        "TABLE",
                        "Remove a table and its undo data, for good. Its originals and rejects stay until they are erased.",
                        List.of(CONNECTION, YES),
                        waiting,
                        List.of("orders --yes"),
                        TableCommands::drop),
                EraseCommand.command(),
                new Command(
                        "compact",
                        "",
                        "Give back the warehouse's free room, and make it a file that DuckDB 1.4 opens.",
                        List.of(CONNECTION, YES),
                        waiting,
                        List.of(""),
                        TableCommands::compact),
                new Command(
                        "sql",
                        "QUERY",
                        "Run one SELECT. It can neither write nor read other files.",
                        List.of(CONNECTION, TO, OUTPUT, FOR_SPREADSHEET),
                        lengthy,
                        List.of("'select town, sum(quantity) from orders group by 1'", "'from orders limit 5' --json"),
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
                        "List an import's bad cells and rows, or save the rows to correct them.",
                        List.of(LIMIT, OUTPUT, TO),
                        _ -> false,
                        List.of("5f0c2e9a", "5f0c2e9a --output rejects.csv"),
                        RejectCommands::rejects),
                new Command(
                        "fix",
                        "ID",
                        "Change values in an import's rejected rows, or discard rows.",
                        List.of(
                                RejectCommands.LINE,
                                RejectCommands.COLUMN,
                                RejectCommands.FROM,
                                RejectCommands.REPEATS,
                                RejectCommands.VALUE,
                                RejectCommands.SET_NULL,
                                RejectCommands.SWAP,
                                RejectCommands.CELLS,
                                RejectCommands.ACCEPT,
                                RejectCommands.DISCARD,
                                RejectCommands.RESTORE),
                        _ -> false,
                        List.of(
                                "5f0c2e9a --line 3 --column quantity --value 2",
                                "5f0c2e9a --column paid --from pending --value false",
                                "5f0c2e9a --column shipped_at --set-null"),
                        RejectCommands::fix),
                new Command(
                        "retry",
                        "ID",
                        "Import the rejected rows that are good now. The others stay.",
                        List.of(SAME_CONNECTION),
                        lengthy.or(option -> Rejects.RETRY_OPTIONS.contains(option)),
                        List.of("5f0c2e9a", "5f0c2e9a --null soon"),
                        RejectCommands::retry),
                new Command(
                        "undo",
                        "ID",
                        "Take an import back, unless its rows have changed since.",
                        List.of(SAME_CONNECTION, YES),
                        waiting,
                        List.of("5f0c2e9a"),
                        HistoryCommands::undo),
                new Command(
                        "connection add",
                        "NAME URL",
                        "Save a connection. A password in the URL is stored encrypted.",
                        List.of(
                                ConnectionCommands.PASSWORD_STDIN,
                                ConnectionCommands.PASSWORD_ENV,
                                ConnectionCommands.PRODUCTION,
                                ConnectionCommands.LOCKED,
                                YES),
                        _ -> false,
                        List.of(
                                "shop postgresql://ann@db.example.com/shop --password-stdin --production",
                                "local sqlite:shop.db"),
                        ConnectionCommands::add),
                new Command(
                        "connection list",
                        "",
                        "List the saved connections.",
                        List.of(),
                        _ -> false,
                        List.of(""),
                        ConnectionCommands::list),
                new Command(
                        "connection test",
                        "NAME",
                        "Try a saved connection, or a URL.",
                        List.of(),
                        waiting,
                        List.of("shop"),
                        ConnectionCommands::test),
                new Command(
                        "connection lock",
                        "NAME",
                        "Allow checks but no changes.",
                        List.of(),
                        _ -> false,
                        List.of("shop"),
                        invocation -> ConnectionCommands.lock(invocation, true)),
                new Command(
                        "connection unlock",
                        "NAME",
                        "Allow changes again.",
                        List.of(),
                        _ -> false,
                        List.of("shop"),
                        invocation -> ConnectionCommands.lock(invocation, false)),
                new Command(
                        "connection remove",
                        "NAME",
                        "Forget a connection and its password.",
                        List.of(),
                        _ -> false,
                        List.of("shop"),
                        ConnectionCommands::remove));
    }
}
