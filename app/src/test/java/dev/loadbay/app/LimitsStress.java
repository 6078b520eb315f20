package dev.loadbay.app;

import static dev.loadbay.app.Capped.Cap.LARGE;
import static dev.loadbay.app.Capped.Cap.QUICK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each limit from both sides, and a very large file. */
class LimitsStress extends Stress {
    private static final int ROW_LIMIT = 64 << 20;
    private static final int WIDE_ROWS = 200;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            csv    | n,s¶1,a¶%s¶    | 2,%s
            ndjson | {"s":"a"}¶%s¶  | {"s":"%s"}
            json   | [{"s":"a"},%s] | {"s":"%s"}
            """)
    void oneRow(String ending, String around, String row) throws Exception {
        int longest = ROW_LIMIT - row.formatted("").length();
        file("t." + ending, around.replace('¶', '\n').formatted(row.formatted("x".repeat(longest))));
        file("past." + ending, around.replace('¶', '\n').formatted(row.formatted("x".repeat(longest + 1))));
        capped(QUICK, "import", "past." + ending).refused("limit", "64 MiB", "--max-row-size");
        capped(LARGE, "import", "t." + ending).ok();
        assertThat(query("SELECT length(s) FROM uploads.t")).containsExactly("1", Integer.toString(longest));
    }

    private static String line(int columns, IntFunction<String> cell) {
        return IntStream.range(0, columns).mapToObj(cell).collect(joining(",", "", "\n"));
    }

    /** The cell of row r and column c holds r + c. */
    private String wide(String name, int columns) throws Exception {
        return write(name, line(columns, c -> "c" + c), WIDE_ROWS, r -> line(columns, c -> Long.toString(r + c)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "ndjson", "xlsx", "parquet"})
    void columns(String ending) throws Exception {
        for (String name : new String[] {"t", "past"}) {
            String made = folder.resolve(wide("made.csv", name.equals("t") ? 10_000 : 10_001))
                    .toString();
            json(
                            "convert",
                            made,
                            "--max-columns",
                            "10001",
                            "--output",
                            folder.resolve(name + "." + ending).toString())
                    .ok();
        }
        capped(QUICK, "import", "past." + ending).refused("limit", "10,000", "--max-columns");
        capped(LARGE, "import", "t." + ending).ok();
        assertThat(query("SELECT count(*), sum(c0), sum(c9999) FROM uploads.t")).containsExactly("200|19900|2019700");
    }

    /** Provenance takes three columns. PostgreSQL could not fit its 1,600 integers in a row, so most are NULL. */
    @ParameterizedTest
    @CsvSource({"SQLITE, 1997", "POSTGRESQL, 1597", "MARIADB, 900", "MYSQL, 900", "ICEBERG, 10000"})
    void columnsOfADatabase(Server server, int fitting) throws Exception {
        Server.Database database = database(server, folder);
        capped(QUICK, "import", wide("past.csv", server == Server.ICEBERG ? 10_001 : 10_000), "-c", database.url())
                .refused("limit", "columns");
        write("t.csv", line(fitting, c -> "c" + c), WIDE_ROWS, r -> line(fitting, c -> c % 2 == r % 2 ? "7" : ""));
        assertThat(counts(capped(LARGE, "import", "t.csv", "-c", database.url()).ok()))
                .containsExactly(200L, 0L);
        assertThat(tables("-c", database.url())).hasSize(1);
    }

    @Test
    void jsonDepth() throws Exception {
        String deepest = "[".repeat(199) + "]".repeat(199);
        file("t.ndjson", "{\"a\":" + deepest + "}\n");
        file("past.ndjson", "{\"a\":[" + deepest + "]}\n");
        capped(QUICK, "import", "past.ndjson").refused("limit", "200 levels", "--max-json-depth");
        capped(QUICK, "import", "t.ndjson").ok();
        assertThat(rows()).containsExactly(deepest);
    }

    private String gzip(String name, int mebibytes, String row) throws Exception {
        byte[] mebibyte = row.repeat((1 << 20) / row.length()).getBytes(UTF_8);
        try (OutputStream file = new GZIPOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (int i = 0; i < mebibytes; i++) {
                file.write(mebibyte);
            }
        }
        return name;
    }

    @Test
    void unpackedSize() throws Exception {
        gzip("t.csv.gz", 300, "1234567,12345678901234567890123\n");
        capped(QUICK, "import", "t.csv.gz", "--max-unpacked-size", Integer.toString((300 << 20) - 1))
                .refused("limit", "--max-unpacked-size");
        capped("import", "t.csv.gz", "--max-unpacked-size", "300MiB").ok();
        assertThat(query("SELECT count(*) FROM uploads.t")).containsExactly(Integer.toString(300 << 15));
    }

    @Test
    void bomb() throws Exception {
        capped(QUICK, "import", gzip("bomb.csv.gz", 400, "1\n")).refused("limit", "--max-unpacked-size");
    }

    private String orders(long rows) throws Exception {
        return write(
                "t.csv",
                "id,price,day,note\n",
                rows,
                i -> i + "," + i % 1000 + ".25,2026-03-" + (10 + i % 20)
                        + ",\"an order, with a note that is long enough to be like one, no. " + i + "\"\n");
    }

    @Test
    void jobTime() throws Exception {
        Run late = capped(QUICK, "import", orders(10_000_000), "--time-limit", "1s")
                .refused("limit", "--time-limit");
        assertThat(late.json().get("rows").get("inserted").asLong()).isZero();
        assertThat(tables()).isEmpty();
        assertThat(Files.size(home().resolve("warehouse.duckdb"))).isLessThan(4 << 20);
    }

    @Test
    void fiveGigabytes() throws Exception {
        long rows = 51_000_000;
        assertThat(Files.size(folder.resolve(orders(rows)))).isGreaterThan(5_000_000_000L);
        capped("import", "t.csv").ok();
        assertThat(
                        query(
                                "SELECT count(*), sum(id), sum(price), count(*) FILTER (note NOT LIKE '% ' || id) FROM uploads.t"))
                .containsExactly(rows + "|" + rows * (rows - 1) / 2 + "|" + rows / 1000 * 499_750 + ".00|0");
    }
}
