package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Sql;
import dev.loadbay.duckdb.DuckDb;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Commands get the heap and the DuckDB limit that they would choose in a container of 1 GB, and must stay within it. */
class MemoryTest extends CommandLineTest {
    private static final Capped.Cap CONTAINER = new Capped.Cap(238, 950, Duration.ofMinutes(3));
    private static final Capped.Cap SMALL_HEAP = new Capped.Cap(64, 400, CONTAINER.time());
    /** More than DuckDB takes at once. */
    private static final int ROWS = 2200;

    private static final int CELL = 100_000;

    private Run within(Capped.Cap cap, String duckDb, String... arguments) throws IOException, InterruptedException {
        Map<String, String> variables = Map.of("LOADBAY_HOME", home().toString(), "LOADBAY_DUCKDB_MEMORY", duckDb);
        return new Capped(cap, folder, folder.resolve("temporary"), variables, arguments).await();
    }

    private Run contained(String... arguments) throws IOException, InterruptedException {
        return within(CONTAINER, "410MiB", arguments);
    }

    /** Each row has an id, and then texts that start with it. */
    private String wide(String name, int rows, int columns, String text) throws IOException {
        try (Writer file = Files.newBufferedWriter(folder.resolve(name))) {
            file.write("id");
            for (int column = 0; column < columns; column++) {
                file.write(",c" + column);
            }
            for (int row = 0; row < rows; row++) {
                file.write("\n" + row + ("," + row + text).repeat(columns));
            }
        }
        return folder.resolve(name).toString();
    }

    private void assertExports(Capped.Cap cap, String url, int rows, String text) throws Exception {
        Path out = folder.resolve("out.csv");
        within(cap, "410MiB", "export", "t", "-c", url, "-o", out.toString()).ok();
        try (Stream<String> lines = Files.lines(out)) {
            assertThat(lines.skip(1).map(line -> line.replace(text, "…")))
                    .containsExactlyElementsOf(IntStream.range(0, rows)
                            .mapToObj(row -> row + "," + row + "…")
                            .toList());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "ICEBERG"})
    void longCellsGoInByKeyAndComeOutInOrder(Server server) throws Exception {
        String url = server.create(folder).url();
        String text = "x".repeat(CELL);
        contained("import", wide("t.csv", ROWS, 1, text), "-c", url, "--key", "id", "--no-provenance")
                .ok();
        assertExports(CONTAINER, url, ROWS, text);
    }

    @Test
    void manyColumnsOfTextShareOneBuffersRoom() throws Exception {
        contained("import", wide("t.csv", 400, 100, "x".repeat(1000))).ok();
        assertThat(query("SELECT count(*), max(length(c99)) FROM uploads.t")).containsExactly("400|1003");
    }

    @Test
    void whatDoesNotFitIsRefusedAndChangesNothing() throws Exception {
        load("id,c0\n1,a\n").ok();
        String file = wide("t.csv", 800, 1, "x".repeat(CELL));
        within(CONTAINER, "48MiB", "import", file, "--mode", "upsert", "--key", "id")
                .refused("limit", "more memory", "LOADBAY_DUCKDB_MEMORY");
        assertThat(rows()).containsExactly("1|a");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void aServersRowsAreFetchedAFewAtATime(Server server) throws Exception {
        Server.Database database = server.create(folder);
        try {
            String text = "x".repeat(CELL);
            json("import", wide("t.csv", 700, 1, text), "-c", database.url(), "--no-provenance")
                    .ok();
            assertExports(SMALL_HEAP, database.url(), 700, text);
        } finally {
            database.drop();
        }
    }

    @Test
    void longRejectsAreReadAFewAtATime() throws Exception {
        String file = wide("t.csv", 400, 1, "x".repeat(CELL));
        Files.writeString(Path.of(file), "\n400,1", StandardOpenOption.APPEND);
        String id = json("import", file, "--type", "c0=integer", "--bad-rows", "skip")
                .ok()
                .id();
        within(SMALL_HEAP, "410MiB", "rejects", id, "-o", "rejects.csv").ok();
        try (Stream<String> lines = Files.lines(folder.resolve("rejects.csv"))) {
            assertThat(lines.count()).isEqualTo(401);
        }
    }

    private static long limit(Sql sql) {
        return sql.number("SELECT parse_formatted_bytes(current_setting('memory_limit'))");
    }

    @Test
    void databasesThatAreOpenAtOnceShareTheMachine() throws SQLException {
        try (Sql alone = new Sql(DriverManager.getConnection("jdbc:duckdb:"));
                DuckDb sealed = DuckDb.inMemory()) {
            sealed.seal();
            long whole = limit(sealed.sql());
            try (DuckDb other = DuckDb.inMemory()) {
                assertThat(limit(sealed.sql())).isLessThan(whole);
                assertThat(limit(sealed.sql()) + limit(other.sql())).isLessThan(limit(alone));
            }
            assertThat(limit(sealed.sql())).isEqualTo(whole);
        }
    }
}
