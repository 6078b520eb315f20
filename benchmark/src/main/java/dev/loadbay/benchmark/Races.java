package dev.loadbay.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The races that the benchmark can run. Loadbay always has its default options. */
final class Races {
    /** Makes a race's input, which can take a while, so only a chosen race is set up. */
    interface Entry {
        Race setUp() throws IOException;
    }

    private static final int MILLION = 1_000_000;
    private static final Map<Shape, Integer> ROWS = Map.of(
            Shape.ORDERS,
            5 * MILLION,
            Shape.EURO,
            4 * MILLION,
            Shape.NOTES,
            1_500_000,
            Shape.WIDE,
            200_000,
            Shape.EVENTS,
            3 * MILLION,
            Shape.PAYMENTS,
            4 * MILLION);
    private static final String READ_WITH_CALAMINE = "import sys, python_calamine as c;"
            + " print(len(c.CalamineWorkbook.from_path(sys.argv[1]).get_sheet_by_index(0).to_python()) - 1)";

    private final Path root;
    private final Path scratch;
    private final Inputs inputs;
    private int folders;

    Races(Path root, Path folder) {
        this.root = root;
        scratch = folder.resolve("runs");
        inputs = new Inputs(folder);
    }

    Map<String, Entry> all() {
        Map<String, Entry> races = new LinkedHashMap<>();
        for (Shape shape : Shape.values()) {
            int rows = requireNonNull(ROWS.get(shape));
            races.put("check " + shape.name().toLowerCase(Locale.ROOT), () -> check(shape, rows));
            races.put("import " + shape.name().toLowerCase(Locale.ROOT), () -> importCsv(shape, rows));
        }
        races.put("import small", this::importSmall);
        races.put("import xlsx", () -> importWorkbook(MILLION / 2));
        races.put("import ndjson", () -> importJson(false));
        races.put("import json", () -> importJson(true));
        races.put("convert parquet", this::convertToParquet);
        races.put("import parquet", this::importParquet);
        races.put("import iceberg", this::importIceberg);
        races.put("import avro", this::importAvro);
        for (String format : List.of("csv", "ndjson", "parquet")) {
            races.put("export " + format, () -> export(format));
        }
        new DatabaseRaces(root, inputs, this::newFolder).addTo(races);
        races.put("memory csv", () -> alone(inputs.csv(Shape.ORDERS, 50 * MILLION), 50 * MILLION));
        races.put("memory xlsx", () -> alone(inputs.xlsx(MILLION), MILLION));
        return races;
    }

    private Race check(Shape shape, int rows) throws IOException {
        Path file = inputs.csv(shape, rows);
        Contender ours = loadbay("Loadbay", "check", file.toString());
        Contender peer =
                duckDb("DuckDB `max(columns(*))`", "", "SELECT max(COLUMNS(*)) FROM " + readCsv(shape, file, ""));
        return new Race(
                file,
                ours,
                List.of(peer),
                () -> expect(ours, String.format(Locale.ROOT, "%,d to insert, 0 bad", rows)));
    }

    private Race importCsv(Shape shape, int rows) throws IOException {
        Path file = inputs.csv(shape, rows);
        return importBeside(
                file,
                createTable("DuckDB, types from every row", readCsv(shape, file, ", sample_size = -1")),
                createTable("DuckDB, types from a sample", readCsv(shape, file, "")));
    }

    private Race importSmall() throws IOException {
        Path file = inputs.csv(Shape.ORDERS, 1000);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return importBeside(
                file,
                peer(
                        "DuckDB, stock JDBC jar",
                        java,
                        root.resolve("benchmark/target/lib/duckdb_jdbc.jar"),
                        "peer.duckdb",
                        "CREATE TABLE t AS FROM " + literal(file)));
    }

    private Race importWorkbook(int rows) throws IOException {
        Path file = inputs.xlsx(rows);
        Contender ours = importing("Loadbay", file);
        String python = System.getenv().getOrDefault("CALAMINE_PYTHON", "python3");
        Contender peer = new Contender(
                "calamine, only reading", newFolder(), List.of(python, "-c", READ_WITH_CALAMINE, file.toString()));
        return new Race(file, ours, List.of(peer), () -> {
            Race.same(Integer.toString(rows), peer.printed().strip());
            Race.same(stored(ours), Checksums.of(null, literal(inputs.csv(Shape.ORDERS, rows))));
        });
    }

    private Race importJson(boolean asArray) throws IOException {
        Path file = inputs.json(MILLION, asArray);
        return importBeside(
                file,
                createTable("DuckDB, types from every row", "read_json(" + literal(file) + ", sample_size = -1)"));
    }

    private Race convertToParquet() throws IOException {
        Path file = inputs.csv(Shape.ORDERS, 5 * MILLION);
        Contender ours = loadbay("Loadbay", "convert", file.toString(), "--output", "t.parquet");
        Contender peer = duckDb("DuckDB `COPY`", "", "COPY (FROM " + literal(file) + ") TO 't.parquet'");
        return new Race(
                file,
                ours,
                List.of(peer),
                () -> Race.same(
                        Checksums.of(null, literal(ours.folder.resolve("t.parquet"))),
                        Checksums.of(null, literal(peer.folder.resolve("t.parquet")))));
    }

    /** Spark's tasks write their files side by side, so its rows are compared in any order. */
    private Race importIceberg() throws IOException {
        Path file = inputs.csv(Shape.ORDERS, 5 * MILLION);
        Contender ours = loadbay("Loadbay", "import", file.toString(), "-c", "iceberg:lake", "--table", "t");
        Contender convert =
                loadbay("Loadbay's `convert` to Parquet", "convert", file.toString(), "--output", "t.parquet");
        Path sparkFolder = newFolder();
        String spark = root.resolve("scripts/spark").toString();
        Servers.run(List.of(spark, "--install"));
        Contender peer = new Contender(
                "Spark, with inferred types",
                sparkFolder,
                List.of(
                        spark,
                        "SET spark.sql.catalog.lake=org.apache.iceberg.spark.SparkCatalog",
                        "SET spark.sql.catalog.lake.type=jdbc",
                        "SET spark.sql.catalog.lake.uri=jdbc:sqlite:catalog.db",
                        "SET spark.sql.catalog.lake.warehouse=" + sparkFolder.resolve("lake"),
                        "CREATE TEMPORARY VIEW c USING csv OPTIONS (header true, inferSchema true, escape '\"', path "
                                + literal(file) + ")",
                        "CREATE TABLE lake.uploads.t USING iceberg AS SELECT * FROM c"));
        return new Race(file, ours, List.of(peer, convert), () -> {
            String data = "lake/uploads/t/data/*.parquet";
            String stored = literal(ours.folder.resolve(data));
            Race.same(Checksums.of(null, stored), Checksums.of(null, literal(convert.folder.resolve("t.parquet"))));
            Race.same(Checksums.inAnyOrder(stored), Checksums.inAnyOrder(literal(peer.folder.resolve(data))));
        });
    }

    private Race importParquet() throws IOException {
        Path csv = inputs.csv(Shape.ORDERS, 5 * MILLION);
        Path file = inputs.file(
                Shape.ORDERS,
                5 * MILLION,
                "parquet",
                to -> duckDb("", "", "COPY (FROM " + literal(csv) + ") TO " + literal(to))
                        .run());
        return importBeside(file, createTable("DuckDB `read_parquet`", literal(file)));
    }

    private Race importAvro() throws IOException {
        Path csv = inputs.csv(Shape.ORDERS, MILLION);
        Path file = inputs.file(
                Shape.ORDERS,
                MILLION,
                "avro",
                to -> loadbay("", "convert", csv.toString(), "--output", to.toString())
                        .run());
        Contender ours = importing("Loadbay", file);
        Contender peer = importing("Loadbay, the same rows as CSV", csv);
        return new Race(file, ours, List.of(peer), () -> Race.same(stored(ours), stored(peer)));
    }

    private Race export(String format) throws IOException {
        Path file = inputs.csv(Shape.PAYMENTS, 4 * MILLION);
        Contender filled = importing("", file);
        filled.run();
        Path warehouse = filled.folder.resolve("home/warehouse.duckdb");
        String name = "t." + format;
        Contender ours = loadbay("Loadbay", "export", "uploads.t", "-c", "duckdb:" + warehouse, "--output", name);
        Contender peer = duckDb("DuckDB `COPY`", warehouse.toString(), "COPY uploads.t TO '" + name + "'");
        return new Race(file, ours, List.of(peer), () -> {
            Race.same(
                    Checksums.of(null, literal(ours.folder.resolve(name))),
                    Checksums.of(null, literal(peer.folder.resolve(name))));
            filled.clear();
        });
    }

    private Race alone(Path file, int rows) {
        Contender ours = importing("Loadbay", file);
        return new Race(
                file, ours, List.of(), () -> expect(ours, String.format(Locale.ROOT, "Imported %,d rows", rows)));
    }

    private Race importBeside(Path file, Contender... peers) {
        Contender ours = importing("Loadbay", file);
        return new Race(file, ours, List.of(peers), () -> {
            String stored = stored(ours);
            Arrays.stream(peers)
                    .forEach(peer -> Race.same(stored, Checksums.of(peer.folder.resolve("peer.duckdb"), "t")));
        });
    }

    private static void expect(Contender contender, String words) throws IOException {
        Race.same(contender.printed().contains(words) ? words : contender.printed(), words);
    }

    /** DuckDB cannot read the Italian and the American file unless it is told how. */
    private static String readCsv(Shape shape, Path file, String options) {
        String start = "read_csv(" + literal(file) + options;
        return switch (shape) {
            case EURO ->
                start
                        + ", encoding = 'latin-1', decimal_separator = ',', thousands = '.', types = {total: 'DOUBLE'}, dateformat = '%d/%m/%Y', timestampformat = '%d/%m/%Y %H:%M:%S')";
            case PAYMENTS ->
                "(SELECT * REPLACE (replace(replace(amount, '$', ''), ',', '')::DECIMAL(18, 2) AS amount) FROM " + start
                        + ", dateformat = '%m/%d/%Y', timestampformat = '%m/%d/%Y %I:%M:%S %p'))";
            default -> start + ")";
        };
    }

    private static String stored(Contender loadbay) {
        return Checksums.of(loadbay.folder.resolve("home/warehouse.duckdb"), "uploads.t");
    }

    private Contender importing(String name, Path file) {
        return loadbay(name, "import", file.toString(), "--table", "t");
    }

    private Contender loadbay(String name, String... arguments) {
        return new Contender(
                name,
                newFolder(),
                Stream.concat(Stream.of(root.resolve("loadbay").toString()), Stream.of(arguments))
                        .toList());
    }

    private Contender createTable(String name, String relation) throws IOException {
        return duckDb(name, "peer.duckdb", "CREATE TABLE t AS FROM " + relation);
    }

    /** DuckDB with Loadbay's own runtime and unpacked native library, so that neither starts more slowly for those. */
    private Contender duckDb(String name, String database, String statement) throws IOException {
        try (Stream<Path> jars = Files.list(root.resolve("dist/lib"))) {
            Path jar = jars.filter(file -> file.getFileName().toString().startsWith("duckdb_jdbc"))
                    .findFirst()
                    .orElseThrow();
            return peer(name, root.resolve("dist/runtime/bin/java").toString(), jar, database, statement);
        }
    }

    private Contender peer(String name, String java, Path driver, String database, String statement) {
        String classPath = root.resolve("benchmark/target/classes") + File.pathSeparator + driver;
        return new Contender(
                name,
                newFolder(),
                List.of(
                        java,
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        classPath,
                        DuckDbPeer.class.getName(),
                        database,
                        statement));
    }

    private Path newFolder() {
        return scratch.resolve(Integer.toString(folders++));
    }

    static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }
}
