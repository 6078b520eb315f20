package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Small versions of the scenarios of {@link Stress}. */
class LimitsTest extends ServingTest {
    @Test
    void aFullDiskIsNamedWithTheWayOut() {
        json("convert", file("t.csv", "n\n1\n"), "--output", "/dev/full", "--to", "csv")
                .refused("io", "The disk is full", "Free some space");
    }

    @Test
    void aRefusedLoadGivesItsRoomBack() throws IOException {
        String rows = Stream.generate(() -> "1," + UUID.randomUUID() + "x\n")
                .limit(400_000)
                .collect(joining());
        load("n,s\n" + rows + "bad,x\n", "--type", "n=integer").refused("bad_rows");
        assertThat(Files.size(home().resolve("warehouse.duckdb"))).isLessThan(2 << 20);
    }

    @Test
    void aWideRowOfBadCellsIsKeptOnceAndShownWithEach() throws IOException {
        String head = IntStream.range(0, 300).mapToObj(c -> "c" + c).collect(joining(",", "", "\n"));
        String row = "no number at all,".repeat(299) + "none";
        load(head + "1,".repeat(299) + "1\n").ok();
        String id =
                load(head + (row + "\n").repeat(10), "--bad-rows", "null").ok().id();
        Reply page = get("/api/imports/" + id + "/rejects?offset=298&limit=4");
        assertThat(page.each("line")).containsExactly("2", "2", "3", "3");
        assertThat(page.each("row")).containsOnly(row);
        stopServer();
        assertThat(Files.size(home().resolve("state.sqlite"))).isLessThan(3 << 20);
    }

    @Test
    void aJobThatWaitsPastItsTimeChangesNothing() throws Exception {
        Server.Database database = Server.SQLITE.create(folder);
        load("n\n1\n", "-c", database.url()).ok();
        try (var other = database.connect();
                var statement = other.createStatement()) {
            statement.execute("BEGIN IMMEDIATE");
            load("n\n2\n", "-c", database.url(), "--time-limit", "1s").refused("limit", "1 second", "--time-limit");
        }
        assertThat(database.sql("SELECT n FROM t")).containsExactly("1");
    }

    @Test
    void aPathThatNoFileCanHaveIsWrongUsage() {
        post("/api/connections", Map.of("name", "c", "url", "sqlite:a\0b")).refused(400, "usage", "path");
    }
}
