package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Files in which every row is bad, under a heap that could not hold a few bytes for each. */
class BadRowsStress extends Stress {
    private static final Capped.Cap SMALL = new Capped.Cap(192, 1024, Duration.ofMinutes(10));
    private static final long ROWS = 3_000_000;

    @Test
    void everyCellOfAColumn() throws Exception {
        write("t.csv", "id,n,s\n", ROWS, i -> i + ",x" + i + ",some text\n");
        capped(SMALL, "import", "t.csv", "--type", "n=integer").refused("bad_rows", "Line 2");
        capped(SMALL, "check", "t.csv", "--type", "n=integer").refused("bad_rows", "3,000,000");
        Run skipped = capped(SMALL, "import", "t.csv", "--type", "n=integer", "--bad-rows", "skip")
                .refused("bad_rows");
        assertThat(counts(skipped)).containsExactly(0L, ROWS);
        assertThat(tables()).isEmpty();
        capped(SMALL, "import", "t.csv", "--type", "n=integer", "--bad-rows", "null")
                .ok();
        assertThat(query("SELECT count(*), count(n) FROM uploads.t")).containsExactly(ROWS + "|0");
    }

    @Test
    void everyCellOfWideRows() throws Exception {
        String head = IntStream.range(0, 1000).mapToObj(c -> "c" + c).collect(joining(",", "", "\n"));
        load(head + "1,".repeat(999) + "1\n").ok();
        write("t.csv", head, 500, _ -> "no number,".repeat(999) + "none\n");
        capped(SMALL, "import", "t.csv").refused("bad_rows", "Line 2");
        assertThat(counts(capped(SMALL, "import", "t.csv", "--bad-rows", "null").ok()))
                .containsExactly(500L, 0L);
        assertThat(Files.size(home().resolve("state.sqlite"))).isLessThan(400 << 20);
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "POSTGRESQL"})
    void everyKeyRepeats(Server server) throws Exception {
        Server.Database database = database(server, folder);
        database.sql("CREATE TABLE t (id BIGINT PRIMARY KEY, n BIGINT)");
        write("t.csv", "id,n\n", ROWS, i -> "1000000," + (1_000_000 + i) + "\n");
        assertThat(counts(capped(SMALL, "import", "t.csv", "-c", database.url(), "--bad-rows", "skip")
                        .ok()))
                .containsExactly(1L, ROWS - 1);
        assertThat(database.sql("SELECT n FROM t")).containsExactly("1000000");
    }

    /** No query foretells a trigger, so each row is tried. */
    @Test
    void aTriggerRefusesEveryRow() throws Exception {
        Server.Database database = database(Server.SQLITE, folder);
        database.sql(
                "CREATE TABLE t (id INTEGER)",
                "CREATE TRIGGER closed BEFORE INSERT ON t BEGIN SELECT raise(ABORT, 'the books are closed for this month'); END");
        write("t.csv", "id\n", 300_000, i -> (1_000_000 + i) + "\n");
        capped(SMALL, "import", "t.csv", "-c", database.url()).refused("bad_rows", "the books are closed");
        assertThat(counts(capped(SMALL, "import", "t.csv", "-c", database.url(), "--bad-rows", "skip")
                        .refused("bad_rows")))
                .containsExactly(0L, 300_000L);
        assertThat(database.sql("SELECT count(*) FROM t")).containsExactly("0");
    }
}
