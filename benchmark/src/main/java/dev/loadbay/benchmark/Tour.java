package dev.loadbay.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Everyday work that no other tool does, timed through the command line and the API. */
final class Tour {
    static final List<String> PARTS = List.of("routes", "rejects", "history");

    static final List<Integer> SIZES = List.of(1000, 300_000);
    private static final List<String> WRITTEN = List.of("csv", "xlsx", "ndjson", "parquet", "avro");
    private static final List<String> SERVERS = List.of("postgresql", "mariadb", "mysql");

    private static final Pattern ID = Pattern.compile("\"id\":\"([^\"]+)\"");

    private final Path folder;
    private final Inputs inputs;
    private final Servers servers;
    private final CommandLineClient commands;
    private final int rounds;

    Tour(Path root, Path data, int rounds) {
        folder = data.resolve("runs/tour");
        inputs = new Inputs(data);
        servers = new Servers(root);
        commands = new CommandLineClient(root, folder.resolve("home"));
        this.rounds = rounds;
    }

    void run(String part, PrintStream out) throws IOException {
        Contender.delete(folder);
        Files.createDirectories(folder);
        switch (part) {
            case "routes" -> routes(out);
            case "rejects" -> rejects(out);
            default -> history(out);
        }
        Contender.delete(folder);
    }

    private interface Visit {
        void make(Client client, String name) throws IOException;
    }

    private void throughEachInterface(Visit visit) throws IOException {
        for (String name : List.of("command line", "API")) {
            try (Client client = name.equals("API") ? new ApiClient(commands) : commands) {
                for (int round = 0; round < rounds; round++) {
                    visit.make(client, name);
                }
            }
        }
    }

    /** Every format into every destination, and out again. What comes out as Parquet must be the rows that went in. */
    private void routes(PrintStream out) throws IOException {
        List<String> destinations = connectAll();
        for (int rows : SIZES) {
            Map<String, Path> files = inEveryFormat(commands, inputs, rows);
            String expected = Checksums.inAnyOrder(Races.literal(requireNonNull(files.get("parquet"))));
            Map<String, Timings> tables = new LinkedHashMap<>();
            throughEachInterface((client, name) -> {
                for (String destination : destinations) {
                    visit(client, destination, files, expected, tables.computeIfAbsent(name, _ -> new Timings()));
                }
            });
            tables.forEach(
                    (name, timings) -> timings.print(String.format(Locale.ROOT, "%,d rows, %s", rows, name), out));
        }
    }

    /** Each import makes the table, and its undo drops it. Only the warehouse is checked and exported in every format. */
    private void visit(Client client, String destination, Map<String, Path> files, String expected, Timings timings)
            throws IOException {
        boolean isWarehouse = destination.equals(Client.WAREHOUSE);
        for (Map.Entry<String, Path> file : files.entrySet()) {
            String format = file.getKey();
            if (isWarehouse || format.equals("csv")) {
                String report =
                        timings.time("check " + format, destination, () -> client.check(file.getValue(), destination));
                Race.same(report.contains("\"status\":\"done\"") ? "passed" : report, "passed");
            }
            String id =
                    id(timings.time("import " + format, destination, () -> client.load(file.getValue(), destination)));
            if (isWarehouse || format.equals("parquet")) {
                Path exported = folder.resolve("exported." + format);
                timings.time("export " + format, destination, () -> client.export(destination, format, exported));
                if (format.equals("parquet")) {
                    Race.same(Checksums.inAnyOrder(Races.literal(exported)), expected);
                }
            }
            timings.time("undo", destination, () -> client.undo(id));
        }
    }

    private List<String> connectAll() throws IOException {
        Map<String, String> urls = new LinkedHashMap<>();
        urls.put("sqlite", "sqlite:" + folder.resolve("tour.db"));
        for (String server : SERVERS) {
            servers.reset(server, "tour");
            urls.put(server, servers.url(server, "tour"));
        }
        urls.put("iceberg", "iceberg:" + folder.resolve("lake"));
        for (Map.Entry<String, String> url : urls.entrySet()) {
            commands.run("connection", "add", url.getKey(), url.getValue());
        }
        return Stream.concat(Stream.of(Client.WAREHOUSE), urls.keySet().stream())
                .toList();
    }

    static Map<String, Path> inEveryFormat(CommandLineClient commands, Inputs inputs, int rows) throws IOException {
        String csv = inputs.csv(Shape.PAYMENTS, rows).toString();
        Map<String, Path> files = new LinkedHashMap<>();
        for (String format : WRITTEN) {
            files.put(
                    format,
                    inputs.file(
                            Shape.PAYMENTS,
                            rows,
                            format,
                            to -> commands.run("convert", csv, "--output", to.toString())));
        }
        return files;
    }

    /** Read with the day first, six in ten of the times are bad. */
    private void rejects(PrintStream out) throws IOException {
        Timings timings = new Timings();
        for (int rows : SIZES) {
            Path file = inputs.csv(Shape.PAYMENTS, rows);
            Path saved = folder.resolve("rejects.csv");
            throughEachInterface((client, name) -> {
                String column = String.format(Locale.ROOT, "%,d rows, %s", rows, name);
                String id = id(timings.time(
                        "import",
                        column,
                        () -> client.load(
                                file,
                                Client.WAREHOUSE,
                                "type=paid_at=timestamp",
                                "date-order=paid_at=dmy",
                                "bad-rows=skip")));
                timings.time("list", column, () -> client.listRejects(id));
                Files.deleteIfExists(saved);
                timings.time("save", column, () -> client.saveRejects(id, saved));
                timings.time("swap day and month", column, () -> client.swapDayAndMonth(id, "paid_at"));
                timings.time("import the fixed rows", column, () -> client.retry(id));
                Race.same(commands.run("sql", "select count(*) as n from t", "--json"), "{\"n\":" + rows + "}");
                commands.run("drop", "t", "--yes");
            });
        }
        timings.print("Rejects", out);
    }

    private void history(PrintStream out) throws IOException {
        Path file = inputs.csv(Shape.PAYMENTS, 1000);
        LongHistory.make(commands, inputs);
        Timings timings = new Timings();
        throughEachInterface((client, name) -> {
            timings.time("list", name, () -> client.history(""));
            timings.time("list a table's", name, () -> client.history("t"));
            timings.time("list those of a table that has none", name, () -> client.history("other"));
            String id = id(timings.time("import 1,000 rows", name, () -> client.load(file, Client.WAREHOUSE)));
            timings.time("undo that", name, () -> client.undo(id));
        });
        timings.print(String.format(Locale.ROOT, "After %,d imports", LongHistory.IMPORTS), out);
    }

    static String id(String report) {
        return ID.matcher(report).results().findFirst().orElseThrow().group(1);
    }
}
