package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What is particular to PostgreSQL. */
@ParameterizedClass
@EnumSource(names = {"POSTGRESQL", "POSTGRESQL_18", "PGBOUNCER"})
class PostgresTest extends ContractTest {
    PostgresTest(Server server) {
        super(server);
    }

    @Test
    void decimalsOfEverySizeAreEncodedExactly() {
        Random random = new Random(1);
        for (int scale : new int[] {0, 1, 2, 3, 4, 5, 17}) {
            for (int precision : new int[] {18, 38}) {
                List<String> values = Stream.generate(() -> new BigDecimal(
                                        new BigInteger(random.nextInt(precision * 3 + 1), random)
                                                .multiply(BigInteger.valueOf(random.nextInt(3) - 1)),
                                        scale)
                                .toPlainString())
                        .limit(200)
                        .toList();
                sql("DROP TABLE IF EXISTS t", "CREATE TABLE t (n numeric(" + precision + "," + scale + "))");
                load("n\n" + String.join("\n", values) + "\n", "--decimal", "point", "--skip-footer", "0")
                        .ok();
                assertThat(sql("SELECT n FROM t")).isEqualTo(values);
            }
        }
    }

    @Test
    void typesThatOnlyTheServerParsesAreCheckedByIt() {
        sql(
                "CREATE DOMAIN positive AS integer CHECK (VALUE > 0)",
                "CREATE TABLE t (id uuid PRIMARY KEY DEFAULT gen_random_uuid(), host inet, tags text[], n positive, exact numeric, code char(3), at time(0), price money)");
        load("price\n1.005\n").refused("type_change", "money");
        Run run = load("""
                host,tags,n,exact,code,at
                10.0.0.1/32,"{a,b}",1,0.1234567890123456789012345,a,10:00
                nowhere,{},1,1,a,10:00
                10.0.0.2,{},-1,1,a,10:00
                10.0.0.2,{},1,1,a,10:00:00.5
                """, "--bad-rows", "skip").ok();
        assertThat(select("host, tags, n, exact, code"))
                .containsExactly("10.0.0.1|{a,b}|1|0.1234567890123456789012345|a  ");
        assertThat(String.join("\n", rejects(run)))
                .contains(
                        "3 is refused by the database (invalid input syntax for type inet",
                        "4 is refused",
                        "5 has more digits");
        assertThat(on("export", "t").ok().out())
                .contains("\"exact\":0.1234567890123456789012345", "\"tags\":\"{a,b}\"");
        undo(run).ok();
        assertThat(select("id")).isEmpty();
    }

    @Test
    void theServerGuessesAtNoDateInsideARange() {
        sql("CREATE TABLE t (days daterange, moments tstzrange, span interval)");
        Run run = load(
                        "days;moments;span\n[2026-04-03,2026-05-01);[2026-04-03 10:00Z,);1.5 days\n[03/04/2026,);;\n;[2026-04-03 10:00,);\n;;1.2345678 seconds\n",
                        "--bad-rows",
                        "skip",
                        "--skip-footer",
                        "0",
                        "--delimiter",
                        ";")
                .ok();
        assertThat(counts(run)).containsExactly(4L, 1L, 0L, 0L, 3L);
    }

    @Test
    void aDefaultOfNowIsInTheDatabasesZone() {
        sql(
                "ALTER DATABASE " + database.name() + " SET TimeZone = 'Asia/Tokyo'",
                "CREATE TABLE t (at timestamptz PRIMARY KEY, made timestamp DEFAULT now())");
        Run run = load("at\n0001-01-01T00:00:00Z\n").ok();
        assertThat(select("round(extract(epoch FROM made - localtimestamp) / 3600)"))
                .containsExactly("9");
        assertThat(on("export", "t").out()).contains("0001-01-01T00:00:00Z");
        undo(run).ok();
    }

    @Test
    void aReplaceReachesNoHiddenOrInheritedRows() {
        String user = database.name();
        sql(
                "CREATE USER " + user + " PASSWORD 'x'",
                "CREATE TABLE t (id integer PRIMARY KEY)",
                "CREATE TABLE hidden (id integer REFERENCES t ON DELETE CASCADE)",
                "INSERT INTO t VALUES (1); INSERT INTO hidden VALUES (1); ALTER TABLE hidden ENABLE ROW LEVEL SECURITY",
                "GRANT ALL ON t, hidden TO " + user);
        json(
                        "import",
                        file("t.csv", "id\n2\n"),
                        "-c",
                        database.url(user + ":x", server.port()),
                        "--mode",
                        "replace",
                        "--yes")
                .refused("permission", "hidden");
        sql("DROP TABLE hidden", "CREATE TABLE heir (extra text) INHERITS (t)", "INSERT INTO heir VALUES (5, 'x')");
        load("id\n2\n", "--mode", "replace", "--yes").refused("referenced", "inherit");
    }

    @Test
    void jsonbLosesNoKey() {
        Run run = json(
                        "import",
                        file("t.ndjson", "{\"j\":{\"a\":1e2}}\n{\"j\":[{\"a\":1,\"a\":2}]}\n{\"j\":[\"\\u0000\"]}\n"),
                        "-c",
                        database.url(),
                        "--bad-rows",
                        "skip")
                .ok();
        assertThat(select("j")).containsExactly("{\"a\": 100}");
        assertThat(rejects(run)).hasSize(2);
        undo(run).ok();
    }

    @Test
    void deferredConstraintsAndPartitionsRefuseSingleRows() {
        sql(
                "CREATE TABLE t (id serial, n integer, UNIQUE (id) DEFERRABLE INITIALLY DEFERRED) PARTITION BY RANGE (id)",
                "CREATE TABLE low PARTITION OF t FOR VALUES FROM (0) TO (100)");
        load("id,n\n1,1\n1,2\n").refused("bad_rows", "of line 2");
        assertThat(rejects(load("id,n\n5,1\n500,2\n", "--bad-rows", "skip").ok()))
                .singleElement()
                .asString()
                .contains("no partition");
        assertThat(sql("INSERT INTO t (n) VALUES (0) RETURNING id")).containsExactly("6");
    }

    @Test
    void aUserWithOneSchemaKeepsTheLedgerThereAndObeysRowSecurity() {
        String user = database.name();
        sql(
                "CREATE USER " + user + " PASSWORD 'x'",
                "GRANT CREATE ON SCHEMA public TO " + user,
                "CREATE TABLE t (id integer PRIMARY KEY)",
                "GRANT ALL ON t TO " + user,
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY small ON t USING (id < 10)");
        String url = database.url(user + ":x", server.port());
        Run run = json("import", file("t.csv", "id\n1\n20\n"), "-c", url, "--bad-rows", "skip")
                .ok();
        assertThat(rejects(run)).singleElement().asString().contains("row-level security");
        assertThat(sql("SELECT count(*) FROM public._loadbay_imports")).containsExactly("1");
        json("undo", run.id(), "-c", url).ok();
        assertThat(select("id")).isEmpty();
    }

    @Test
    void aViewKeepsItsTableAndItsColumnsTypes() {
        Run run = load("n\n1\n").ok();
        sql("CREATE VIEW v AS SELECT n FROM t");
        load("n\n1.5\n").refused("type_change", "view", "--type-change new-column");
        assertThat(undo(run).ok().json().get("droppedTable").asBoolean()).isFalse();
        assertThat(sql("SELECT * FROM v")).isEmpty();
    }

    @Test
    void tooManyColumnsAreRefusedBeforeAnyRow() {
        load(IntStream.range(0, 1600).mapToObj(i -> "c" + i).collect(joining(",", "", "\n")))
                .refused("limit", "1,600");
    }
}
