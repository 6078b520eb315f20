package dev.loadbay.app;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Flows on the command line. */
class FlowTest extends CommandLineTest {
    private static final String ORDERS = "Order,SKU,Quantity\n1,00731,3\n2,00900,1\n";
    private static final String JOIN =
            "SELECT sku, quantity * price AS total FROM orders JOIN prices USING (sku) ORDER BY 1";

    private Run flow(String verb, String... rest) {
        return json(Stream.concat(Stream.of("flow", verb, "f"), Stream.of(rest)).toArray(String[]::new));
    }

    /** A flow over the one source s. */
    private Run create(String text, String sql, String... options) {
        return flow(
                "create",
                Stream.concat(
                                Stream.of("--sql", sql, "--table", "t", "--source", "s=" + file("s.csv", text)),
                                Stream.of(options))
                        .toArray(String[]::new));
    }

    private Run swap(String text, String... options) {
        return flow(
                "run",
                Stream.concat(Stream.of("--source", "s=" + file("next.csv", text)), Stream.of(options))
                        .toArray(String[]::new));
    }

    private List<String> keptFiles() {
        return List.of(requireNonNullElse(home().resolve("flows").toFile().list(), new String[0]));
    }

    @Test
    void joinsItsOwnCopiesAndKeepsTheTableWhenAFileIsSwapped() throws IOException {
        String orders = file("orders.csv", ORDERS);
        String prices = file("prices.csv", "SKU;Price\n00731;19,99\n00900;0,10\n1000;12345678901234,57\n");
        flow("create", "--source", "orders=" + orders, "prices=" + prices, "--sql", JOIN, "--table", "t")
                .ok();
        assertThat(tables()).isEmpty();
        Files.delete(Path.of(orders));
        Files.writeString(Path.of(prices), "spoilt");

        flow("run").ok();
        assertThat(rows()).containsExactly("00731|59.97", "00900|0.10");
        query("CREATE VIEW v AS SELECT sum(total) FROM uploads.t");

        String april = "orders=" + file("april.csv", "Order,SKU,Quantity\n3,1000,7\n");
        flow("run", "--source", april).refused("confirm", "replaces the 2 rows");
        assertThat(flow("show").json().at("/sources/0/file/name").asString()).isEqualTo("orders.csv");
        String id = flow("run", "--source", april, "--yes").ok().id();
        assertThat(query("FROM v")).containsExactly("86419752308641.99");
        JsonNode shown = flow("show").json();
        assertThat(shown.at("/sources/0/file/name").asString()).isEqualTo("april.csv");
        assertThat(shown.get("runs").findValuesAsString("status")).containsExactly("done", "done");
        assertThat(run("flow", "show", "f").ok().out()).contains("sku text", id.substring(0, 8));
        assertThat(run("flow", "list").ok().out()).contains("orders, prices");

        json("undo", id).ok();
        assertThat(query("FROM v")).containsExactly("60.07");
        assertThat(keptFiles()).as("three originals and two copies").hasSize(5);
        flow("remove").refused("confirm");
        flow("remove", "--yes").ok();
        assertThat(keptFiles()).isEmpty();
        assertThat(tables()).contains("uploads.t");
    }

    @Test
    void theNextFileIsReadAsTheLastOneWas() {
        String first = "code,day,sum,note\n007,03/04/2026,5,NA\n";
        create(first, "FROM s").refused("date_order");
        assertThat(json("flow", "list").out()).isEmpty();
        create(first, "FROM s", "--date-order", "dmy", "--null", "NA", "--rename", "sum=amount")
                .ok();

        swap("code,day,sum,note\n12,05/06/2026,,NA\n").ok();
        assertThat(columns()).containsExactly("code VARCHAR", "day DATE", "amount BIGINT", "note VARCHAR");
        assertThat(rows()).containsExactly("12|2026-06-05|null|null");

        swap("code,day,sum,note\n12,05/26/2026,00731,x\n", "--yes").refused("bad_rows", "00731");
        swap("code,day,sum,note\n12,05/26/2026,1.5,x\n", "--yes").ok();
        assertThat(rows()).containsExactly("12|2026-05-26|1.5|x");
    }

    @Test
    void aWidenedColumnRoundsNoOther() {
        create("a,b\n1,0.1234\n", "SELECT coalesce(a, b) AS c FROM s").ok();
        swap("a,b\n1.5,0.1\n,0.1234\n").ok();
        assertThat(rows()).containsExactly("1.5000", "0.1234");
    }

    @Test
    void aCastThatAltersValuesMustBeAskedFor() {
        String csv = "id,code,d,p\n7,007,,0.1234\n8,A,1.5,0.1\n";
        create(csv, "SELECT coalesce(sum(d), max(p)) AS c FROM s GROUP BY id").refused("query", "4 decimals to 1");
        create(csv, "SELECT a.id FROM s a JOIN s b ON a.id = b.code").refused("query", "text with a number");
        create(csv, "SELECT coalesce(code, p) FROM s").refused("query", "--type COLUMN=TYPE");
        create(csv, "SELECT sum(code) FROM s").refused("query", "--type COLUMN=TYPE");
        create(csv, "WITH pg_settings AS (FROM pg_settings) FROM pg_settings").refused("query", "pg_settings");
        create(csv, "FROM (WITH pg_settings AS (FROM s) FROM pg_settings), pg_settings")
                .refused("query", "no source");
        create(csv, "WITH a AS (FROM pg_settings), pg_settings AS (FROM s) FROM a")
                .refused("query", "no source");
        create(
                        csv,
                        "SELECT coalesce(sum(d)::decimal(38,4), max(p)) AS c, CAST(max(p) AS decimal(9,2)) AS r, sum(p)::decimal(9,1) AS q,"
                                + " round(sum(d * p), 2) > 0.001 AS b FROM s WHERE id = '7' AND try_cast(code AS int) = id GROUP BY id")
                .ok();
        swap(csv).ok();
        assertThat(rows().getFirst()).startsWith("0.1234|0.12|0.1|");
    }

    @Test
    void aSourcesQuestionsAreAnsweredAfterIt() {
        create("id,amount\n1,2\n", "SELECT id FROM s").ok();
        swap("id,amounts\n3,4\n").refused("renamed_column");
        swap("id,amounts\n3,4\n", "--new-columns", "add").ok();
        swap("5,6\n7,8\n", "--yes").refused("column_match");
        swap("5,6\n7,8\n", "--yes", "--match", "order").ok();
        assertThat(rows()).containsExactly("5", "7");
    }

    @Test
    void aRefusalLeavesTheFlowAsItWas() {
        create("a\n1\n", "SELECT b FROM s").refused("query", "\"b\"");
        create("a\n1\n", "SELECT a\nFROM FROM s").refused("query", "Line 2");
        create("a\n1\n", "FROM other").refused("query", "no source \"other\"");
        assertThat(keptFiles()).isEmpty();
        create("a,b\n1,2\n", "SELECT a, b::TEXT::TINYINT AS b FROM s").ok();
        create("a\n1\n", "FROM s").refused("name_taken");
        List<String> kept = keptFiles();

        swap("a\n5\n").refused("query", "does not fit the new file");
        swap("a,b\n5,6,7\n8,9\n1,2\n").refused("bad_rows");
        swap("a,b\n5,600\n").refused("query", "600");
        flow("run", "--source", "x=" + file("x.csv", "a\n1\n")).refused("not_found", "no source");
        flow("edit", "--remove-source", "s").refused("query");

        assertThat(keptFiles()).hasSameElementsAs(kept);
        flow("run").ok();
        assertThat(rows()).containsExactly("1|2");
        assertThat(flow("show").json().get("runs").findValuesAsString("status")).containsExactly("done", "refused");
    }

    @Test
    void appendingTheSameSourcesTwiceAsksEvenIfTheRowsDiffer() {
        create(
                        "a\n1\n",
                        "SELECT a, random() AS r, TIMESTAMPTZ '2026-01-01 23:30:00-05'::DATE AS d FROM s",
                        "--mode",
                        "append")
                .ok();
        flow("run").ok();
        flow("run").refused("already_imported");
        swap("a\n1\n").refused("already_imported");
        swap("a\n2\n").ok();
        flow("run", "--again").ok();
        assertThat(query("SELECT a, d::TEXT FROM uploads.t"))
                .containsExactly("1|2026-01-02", "2|2026-01-02", "2|2026-01-02");
    }

    @Test
    void upsertsASheetIntoAnotherDatabase() {
        Path book = folder.resolve("book.xlsx");
        run("convert", file("b.csv", "id,v\n1,a\n2,b\n"), "--output", book.toString())
                .ok();
        String database = "sqlite:" + folder.resolve("shop.db");
        flow("create", "--source", "s=" + book, "--sheet", "nowhere", "--sql", "FROM s", "--table", "t")
                .refused("not_found", "nowhere");
        flow(
                        "create",
                        "--source",
                        "s=" + book,
                        "--sheet",
                        "1",
                        "--sql",
                        "FROM s",
                        "--table",
                        "t",
                        "-c",
                        database,
                        "--mode",
                        "upsert",
                        "--key",
                        "id")
                .ok();
        flow("run").ok();
        assertThat(swap("id,v\n2,c\n3,d\n").ok().json().at("/rows/updated").asInt())
                .isEqualTo(1);
        assertThat(run("sql", "SELECT group_concat(v, '') FROM t", "-c", database)
                        .out())
                .contains("acd");

        flow("edit", "--source", "s", "--type", "id=text", "--sql", "SELECT id || '!' AS id FROM s", "--table", "u")
                .ok();
        assertThat(flow("show").json().at("/sources/0/report/columns/0/type").asString())
                .isEqualTo("text");
        assertThat(flow("run").ok().json().get("table").asString()).isEqualTo("main.u");
    }

    @Test
    void theQueryOnlyReadsItsSources() {
        create("a\n1\n", "FROM s").ok();
        String copy = home().resolve("flows")
                .resolve(keptFiles().stream()
                        .filter(name -> name.endsWith(".parquet"))
                        .findFirst()
                        .orElseThrow())
                .toString();
        String outside = file("outside.csv", "a\n2\n");
        for (String sql : List.of(
                "FROM '" + outside + "'",
                "WITH \"" + outside + "\" AS (FROM '" + outside + "') FROM '" + outside + "'",
                "FROM read_text('" + outside + "')",
                "FROM query('FROM s')",
                "FROM duckdb_settings()",
                "SELECT current_setting('allowed_paths')",
                "COPY s TO '" + copy + "'",
                "WITH c AS (COPY (SELECT 9 AS a) TO '" + copy + "' (USE_TMP_FILE false)) FROM c",
                "SELECT 1; SELECT 2",
                "SET memory_limit = '1TB'",
                "LOAD httpfs")) {
            flow("edit", "--sql", sql).refused("query");
        }
        flow(
                        "edit",
                        "--sql",
                        "-- All of it\nWITH RECURSIVE n AS (SELECT a FROM s UNION ALL SELECT a + 1 FROM n WHERE a < 2) SELECT a FROM n, range(1);")
                .ok();
        flow("run").ok();
        assertThat(rows()).containsExactly("1", "2");
    }

    @Test
    void theQueryIsHeldToItsLimits() {
        create("a\n1\n", "SELECT max(hash(range)) FROM range(10000000000000)").ok();
        flow("run", "--query-time-limit", "1s").refused("limit", "--query-time-limit");

        flow(
                        "edit",
                        "--sql",
                        "SELECT max(m) FROM (SELECT md5(range::TEXT) AS m FROM range(1500000) ORDER BY m OFFSET 1)")
                .ok();
        flow("run", "--max-query-memory", "48MiB", "--max-query-spill", "1MiB").refused("limit", "--max-query-memory");
        flow("run", "--max-query-memory", "48MiB").ok();

        flow(
                        "edit",
                        "--table",
                        "u",
                        "--sql",
                        "SELECT CASE WHEN range < 900000 THEN range ELSE error('too late') END FROM range(1000000)")
                .ok();
        flow("run").refused("query", "too late");
        assertThat(tables()).containsExactly("uploads.t");
    }
}
