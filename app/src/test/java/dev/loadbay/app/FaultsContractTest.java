package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Job;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Home;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Real processes that are killed, cancelled or run side by side. A table holds all of an import or none of it. */
@ParameterizedClass
@EnumSource(Server.class)
class FaultsContractTest extends ContractTest {
    private static final int ROWS = 20_000;

    FaultsContractTest(Server server) {
        super(server);
    }

    @BeforeEach
    void saveConnection() {
        json("connection", "add", "db", database.url()).ok();
    }

    private Process startImport(String file, String table, String... options) throws IOException {
        return start(
                LAUNCHER,
                Stream.concat(Stream.of("import", file, "-c", "db", "--table", table, "--json"), Stream.of(options))
                        .toArray(String[]::new));
    }

    /** Rows whose ids start at {@code first}, and whose other column has this name. */
    private String rows(String column, int first) {
        return file(
                column + first + ".csv",
                IntStream.range(first, first + ROWS)
                        .mapToObj(id -> id + "," + first + "\n")
                        .collect(joining("", "id," + column + "\n", "")));
    }

    /** Returns once the history lists the import, which is just before it writes. */
    private void awaitWork(Process process, int entriesBefore) throws InterruptedException {
        while (process.isAlive() && json("history").lines().size() == entriesBefore) {
            Thread.sleep(20);
        }
    }

    private String content(String table) {
        return database.tables().contains(table)
                ? sql("SELECT count(*), sum(id) FROM " + table).getFirst() + " "
                        + sql("SELECT * FROM " + table + " WHERE id = " + (ROWS - 1)).stream()
                                .map(row -> row.replaceAll("\\|[^|]*\\.csv.*?(\\|[-\\p{XDigit}]{36})", ""))
                                .toList()
                : "none";
    }

    /** Each round kills an import that creates, one that upserts and adds a column, or one that replaces. */
    @Test
    void afterAKillTheHistoryIsTrueAndARetryLoadsOnce() throws Exception {
        Random random = new Random(server.ordinal());
        List<String[]> kinds = List.of(
                new String[] {rows("a", 0), "--key", "id"},
                new String[] {rows("b", ROWS / 2), "--mode", "upsert"},
                new String[] {rows("a", 7), "--mode", "replace", "--yes"});
        // Spark takes its time to look at a table.
        int kills = server == Server.ICEBERG ? 3 : 6;
        List<String> whole = new ArrayList<>(List.of("none"));
        long[] millis = new long[kinds.size()];
        for (int round = 0; round < kinds.size() + kills; round++) {
            int kind = round % kinds.size();
            String table = "t" + round / kinds.size();
            String[] options = Arrays.copyOfRange(kinds.get(kind), 1, kinds.get(kind).length);
            int entries = json("history").lines().size();
            Process process = startImport(kinds.get(kind)[0], table, options);
            awaitWork(process, entries);
            long start = System.nanoTime();
            if (round < kinds.size()) {
                assertThat(process.waitFor()).as(output(process)).isZero();
                millis[kind] = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
                whole.add(content(table));
                continue;
            }
            Thread.sleep((long) (random.nextDouble() * millis[kind]));
            process.destroyForcibly().waitFor();

            String status = json("history").json().get("status").asString();
            assertThat(status).isIn("done", "failed");
            assertThat(content(table))
                    .as("round " + round)
                    .isEqualTo(whole.get(status.equals("done") ? kind + 1 : kind));
            json(Stream.concat(
                                    Stream.of(
                                            "import",
                                            kinds.get(kind)[0],
                                            "-c",
                                            "db",
                                            "--table",
                                            table,
                                            "--skip-imported"),
                                    Stream.of(options))
                            .toArray(String[]::new))
                    .ok();
            assertThat(content(table)).isEqualTo(whole.get(kind + 1));
        }
        List<String> done = json("history").lines().stream()
                .filter(entry -> entry.get("status").asString().equals("done"))
                .map(entry -> entry.get("id").asString())
                .toList();
        assertThat(database.tables())
                .allMatch(name ->
                        name.matches("t\\d|_loadbay_imports") || done.stream().anyMatch(name::endsWith));
    }

    @Test
    void importsIntoOneTableTakeTurns() throws Exception {
        List<Process> processes = List.of(
                startImport(rows("a", 0), "t", "--skip-imported"),
                startImport(rows("a", 0), "t", "--skip-imported"),
                startImport(rows("b", ROWS), "t", "--new-columns", "add"),
                startImport(rows("c", 0), "u"));
        for (Process process : processes) {
            assertThat(process.waitFor()).as(output(process)).isZero();
        }
        assertThat(sql("SELECT count(*), count(a), count(b) FROM t"))
                .containsExactly(2 * ROWS + "|" + ROWS + "|" + ROWS);
        assertThat(json("history").lines().stream()
                        .map(entry -> entry.get("status").asString()))
                .containsExactlyInAnyOrder("done", "done", "done", "skipped");
    }

    private AutoCloseable holdRow() throws SQLException {
        Connection holder = database.connect();
        Statement statement = holder.createStatement();
        statement.execute("BEGIN");
        statement.execute("INSERT INTO t VALUES (1)");
        return () -> {
            try (holder) {
                statement.execute("ROLLBACK");
            }
        };
    }

    /** Other engines take no lock on an Iceberg table, so only another import can hold one up. */
    private AutoCloseable holdTurn() {
        Destination holder = BuiltIn.ADAPTERS
                .connector(database.url(), null, new Home(home()))
                .open(Destination.Access.WRITE, Duration.ZERO, Job.unattended());
        holder.takeTurn(new TableName("uploads", "t"));
        return holder;
    }

    @Test
    void waitingForALockCanBeCancelledAndHasALimit() throws Exception {
        sql("CREATE TABLE t (id INTEGER PRIMARY KEY)");
        try (AutoCloseable _ = server == Server.ICEBERG ? holdTurn() : holdRow()) {
            Process limited = startImport(file("one.csv", "id\n1\n"), "t", "--lock-timeout", "1s");
            assertThat(output(limited)).contains("\"busy\"");

            Process process = startImport(file("one.csv", "id\n1\n"), "t");
            if (server.isFile()) {
                assertThat(process.inputReader().readLine()).startsWith("Waiting");
            } else {
                awaitWork(process, 1);
            }
            process.toHandle().destroy();
            assertThat(process.inputReader().lines().collect(joining())).contains("\"cancelled\"");
        }
        assertThat(select("id")).isEmpty();
    }

    @Test
    void productionAsksAndLockedRefuses() {
        Run first = load("id\n1\n").ok();
        json("connection", "add", "db", database.url(), "--production", "--yes").ok();
        load("id\n2\n").refused("production", "--yes");
        json("undo", first.id()).refused("production");
        load("id\n2\n", "--yes").ok();
        json("connection", "lock", "db").ok();
        load("id\n3\n", "--yes").refused("locked", "connection unlock db");
        json("undo", first.id(), "--yes").refused("locked");
        on("drop", "t", "--yes").refused("locked");
        check("id\n3\n").ok();
        json("connection", "unlock", "db").ok();
        json("undo", first.id(), "--yes").ok();
        assertThat(select("id")).containsExactly("2");
    }
}
