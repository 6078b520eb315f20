package dev.loadbay.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The races into other databases. A peer is told the types, and its table has no provenance, ledger or undo data. */
final class DatabaseRaces {
    private static final int MILLION = 1_000_000;
    private static final String COLUMNS = String.join(", ", Shape.ORDERS.header());
    private static final String DEFINITION =
            "(order_id bigint, customer_id bigint, ordered_on date, shipped_at timestamp, status text, region text, sku text,"
                    + " quantity bigint, unit_price numeric(18,2), total numeric(18,2), paid boolean, contact text)";
    private static final String KEYED = "CREATE TABLE t " + DEFINITION.replaceFirst("bigint", "bigint PRIMARY KEY");
    private static final String ONE_IN_A_HUNDRED = "order_id % 100 <> 37";

    private final Path root;
    private final Inputs inputs;
    private final Supplier<Path> folders;
    private final Servers servers;

    DatabaseRaces(Path root, Inputs inputs, Supplier<Path> folders) {
        this.root = root;
        this.inputs = inputs;
        this.folders = folders;
        servers = new Servers(root);
    }

    void addTo(Map<String, Races.Entry> races) {
        races.put("postgresql create", this::createInPostgres);
        races.put("postgresql append", this::append);
        races.put("postgresql upsert", this::upsert);
        races.put("postgresql refusals", () -> refusals("ALTER TABLE t ADD CHECK (%s)"));
        races.put(
                "postgresql trigger",
                () -> refusals(
                        "CREATE FUNCTION picky() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN IF NOT new.%s THEN RAISE 'refused'; END IF; RETURN new; END $$;"
                                + " CREATE TRIGGER picky BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION picky()"));
        races.put("postgresql export", this::exportFromPostgres);
        races.put("mariadb create", this::createInMariaDb);
        races.put("sqlite create", this::createInSqlite);
    }

    private Contender loadbay(String name, Path file, String url, String... options) {
        Stream<String> command =
                Stream.of(root.resolve("loadbay").toString(), "import", file.toString(), "--table", "t", "-c", url);
        return new Contender(
                name, folders.get(), Stream.concat(command, Stream.of(options)).toList());
    }

    private static String copy(String table, Path file) {
        return "\\copy " + table + " FROM " + Races.literal(file) + " CSV HEADER";
    }

    private String sumInPostgres(String database) throws IOException {
        return Servers.run(servers.psql(database, "SELECT count(*), sum(hashtext((" + COLUMNS + ")::text)) FROM t"));
    }

    /** Both sides start from what the statements of {@code before} make. */
    private Race inPostgres(
            Path file, List<String> before, List<String> options, String peerName, String... peerStatements)
            throws IOException {
        String[] setUp = before.toArray(String[]::new);
        Contender ours = loadbay("Loadbay", file, servers.url("postgresql", "ours"), options.toArray(String[]::new))
                .after(() -> servers.resetPostgres("ours", setUp));
        Contender peer = new Contender(peerName, folders.get(), servers.psql("peer", peerStatements))
                .after(() -> servers.resetPostgres("peer", setUp));
        return new Race(file, ours, List.of(peer), () -> Race.same(sumInPostgres("ours"), sumInPostgres("peer")));
    }

    private Race createInPostgres() throws IOException {
        Path file = inputs.csv(Shape.ORDERS, 2 * MILLION);
        Race race = inPostgres(
                file, List.of(), List.of(), "`psql \\copy`", "CREATE TABLE t " + DEFINITION, copy("t", file));
        Contender pgloader = new Contender(
                        "pgloader",
                        folders.get(),
                        List.of(
                                "pgloader",
                                "--root-dir",
                                "./log",
                                "--type",
                                "csv",
                                "--with",
                                "skip header = 1",
                                "--with",
                                "fields terminated by ','",
                                "--encoding",
                                "utf-8",
                                file.toString(),
                                servers.url("postgresql", "pgloader") + "&tablename=t"))
                .after(() -> servers.resetPostgres("pgloader", "CREATE TABLE t " + DEFINITION));
        return new Race(file, race.loadbay(), List.of(race.peers().getFirst(), pgloader), () -> {
            race.proof().check();
            Race.same(sumInPostgres("ours"), sumInPostgres("pgloader"));
        });
    }

    private Race append() throws IOException {
        Path file = inputs.csv(Shape.ORDERS, 2 * MILLION);
        return inPostgres(
                file,
                List.of(KEYED, "INSERT INTO t (order_id) SELECT -n FROM generate_series(1, 100000) n"),
                List.of(),
                "`psql \\copy`",
                copy("t", file));
    }

    private Race upsert() throws IOException {
        Path file = inputs.csv(Shape.ORDERS, 2 * MILLION);
        String updates = Shape.ORDERS.header().stream()
                .skip(1)
                .map(column -> column + " = excluded." + column)
                .collect(joining(", "));
        return inPostgres(
                file,
                List.of(
                        KEYED,
                        "CREATE TEMP TABLE s " + DEFINITION,
                        copy("s", file),
                        "UPDATE s SET status = 'old'",
                        "INSERT INTO t SELECT * FROM s WHERE order_id % 2 = 0 ORDER BY 1"),
                List.of("--mode", "upsert"),
                "`\\copy` to staging, `INSERT … ON CONFLICT`",
                "CREATE TEMP TABLE s " + DEFINITION,
                copy("s", file),
                "INSERT INTO t SELECT * FROM s ON CONFLICT (order_id) DO UPDATE SET " + updates);
    }

    /** {@code rule} makes the table refuse the rows that do not meet a condition. The peer's table has one that all meet. */
    private Race refusals(String rule) throws IOException {
        Path file = inputs.csv(Shape.ORDERS, MILLION);
        Contender ours = loadbay("Loadbay", file, servers.url("postgresql", "ours"), "--bad-rows", "skip")
                .after(() -> servers.resetPostgres("ours", KEYED, rule.replace("%s", ONE_IN_A_HUNDRED)));
        Contender clean = loadbay("Loadbay, none refused", file, servers.url("postgresql", "peer"))
                .after(() -> servers.resetPostgres("peer", KEYED, rule.replace("%s", "order_id % 100 <> 100")));
        return new Race(file, ours, List.of(clean), () -> {
            Servers.run(servers.psql("peer", "DELETE FROM t WHERE NOT " + ONE_IN_A_HUNDRED));
            Race.same(sumInPostgres("ours"), sumInPostgres("peer"));
        });
    }

    private Race exportFromPostgres() throws IOException {
        Path file = inputs.csv(Shape.ORDERS, 2 * MILLION);
        servers.resetPostgres("ours", "CREATE TABLE t " + DEFINITION, copy("t", file));
        Contender ours = new Contender(
                "Loadbay",
                folders.get(),
                List.of(
                        root.resolve("loadbay").toString(),
                        "export",
                        "t",
                        "-c",
                        servers.url("postgresql", "ours"),
                        "--output",
                        "t.csv"));
        Contender peer =
                new Contender("`psql \\copy`", folders.get(), servers.psql("ours", "\\copy t TO t.csv CSV HEADER"));
        return new Race(
                file,
                ours,
                List.of(peer),
                () -> Race.same(
                        Checksums.of(null, Races.literal(ours.folder.resolve("t.csv"))),
                        Checksums.of(null, Races.literal(peer.folder.resolve("t.csv")))));
    }

    /** Left to itself, LOAD DATA would store zero dates for empty cells and 0 for true. */
    private Race createInMariaDb() throws IOException {
        Path file = inputs.csv(Shape.ORDERS, MILLION);
        String load = "CREATE TABLE t " + DEFINITION.replace("timestamp", "datetime(6)")
                + " CHARACTER SET utf8mb4; LOAD DATA LOCAL INFILE " + Races.literal(file)
                + " INTO TABLE t CHARACTER SET utf8mb4 FIELDS TERMINATED BY ',' IGNORE 1 LINES ("
                + COLUMNS.replaceAll("shipped_at|paid|contact", "@$0")
                + ") SET shipped_at = nullif(@shipped_at, ''), paid = @paid = 'true', contact = nullif(@contact, '')";
        Contender ours =
                loadbay("Loadbay", file, servers.url("mariadb", "ours")).after(() -> servers.reset("mariadb", "ours"));
        Contender peer = new Contender("`LOAD DATA LOCAL`", folders.get(), servers.mariadb(Servers.use("peer") + load))
                .after(() -> servers.reset("mariadb", "peer"));
        String sum = "SELECT count(*), sum(crc32(concat_ws('|', " + COLUMNS + "))) FROM t";
        return new Race(
                file,
                ours,
                List.of(peer),
                () -> Race.same(
                        Servers.run(servers.mariadb(Servers.use("ours") + sum)),
                        Servers.run(servers.mariadb(Servers.use("peer") + sum))));
    }

    /** The peer stores every value as it is written, so booleans are compared as words. */
    private Race createInSqlite() throws IOException {
        Path file = inputs.csv(Shape.ORDERS, MILLION);
        Contender ours = loadbay("Loadbay", file, "sqlite:t.db");
        Contender peer = new Contender(
                "`sqlite3 .import`",
                folders.get(),
                List.of("sqlite3", "t.db", ".import --csv " + Races.literal(file) + " t"));
        String line = Shape.ORDERS.header().stream()
                .map(column -> column.equals("paid") ? "(paid IN (1, 'true'))" : "coalesce(" + column + ", '')")
                .collect(joining(" || '|' || "));
        String sum = "SELECT hex(sha3(group_concat(" + line + "))) FROM t";
        return new Race(
                file,
                ours,
                List.of(peer),
                () -> Race.same(
                        Servers.run(
                                List.of("sqlite3", ours.folder.resolve("t.db").toString(), sum)),
                        Servers.run(
                                List.of("sqlite3", peer.folder.resolve("t.db").toString(), sum))));
    }
}
