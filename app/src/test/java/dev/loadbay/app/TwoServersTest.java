package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Json;
import dev.loadbay.workspace.service.FileRequest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Two real processes with homes of their own, on one state and one bucket. */
class TwoServersTest extends ServingTest {
    private static final int IMPORTS = 200;
    private static final int TABLES = 8;
    private static final int ROWS = 50;

    private final Server.Database state = Server.POSTGRESQL.create(null);
    private final Server.Database shop = Server.POSTGRESQL.create(null);
    private final List<Process> processes = new ArrayList<>();

    @Override
    @BeforeEach
    void startServer() {
        environment.putAll(TestBucket.settings());
        environment.putAll(Map.of(
                "LOADBAY_TOKEN",
                TOKEN,
                "LOADBAY_STATE",
                state.url(),
                "LOADBAY_STORAGE",
                TestBucket.fresh().url()));
    }

    @AfterEach
    void stopProcesses() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
        state.drop();
        shop.drop();
    }

    private URI launch(String home) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(LAUNCHER.toString(), "serve", "--port", "0", "--json")
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(environment);
        builder.environment().put("LOADBAY_HOME", folder.resolve(home).toString());
        processes.add(builder.start());
        return URI.create(Json.read(processes.getLast().inputReader(UTF_8).readLine(), JsonNode.class)
                .get("url")
                .asString());
    }

    private long imported() {
        return Long.parseLong(state.sql("SELECT count(*) FROM _loadbay_state.imports WHERE loaded")
                .getFirst());
    }

    @Test
    void eachOf200ImportsLandsOnceThoughAServerIsKilled() throws Exception {
        URI first = launch("first");
        Files.copy(
                folder.resolve("first/secret.key"),
                Files.createDirectory(folder.resolve("second")).resolve("secret.key"));
        List<URI> servers = List.of(first, launch("second"));
        url = first;
        post("/api/connections", Map.of("name", "shop", "url", shop.url())).json();
        IntStream.range(0, TABLES).forEach(table -> shop.sql("CREATE TABLE t" + table + " (file integer, n integer)"));

        // While the tables are locked, both servers are in the middle of imports and the rest wait.
        List<String> jobs = new ArrayList<>();
        try (Connection locker = shop.connect();
                Statement statement = locker.createStatement()) {
            statement.execute("BEGIN; LOCK "
                    + IntStream.range(0, TABLES).mapToObj(table -> "t" + table).collect(joining(", "))
                    + " IN SHARE MODE");
            for (int file = 0; file < IMPORTS; file++) {
                String prefix = file + ",";
                url = servers.get(file % 2);
                String upload = upload(
                        "f.csv",
                        IntStream.range(0, ROWS)
                                .mapToObj(n -> prefix + n + "\n")
                                .collect(joining("", "file,n\n", "")));
                // With "again", only the import's id keeps a second run from doubling its rows.
                url = servers.get(1 - file % 2);
                jobs.add(post(
                                "/api/imports",
                                Map.of(
                                        "upload",
                                        upload,
                                        "connection",
                                        "shop",
                                        "options",
                                        Map.of("table", "t" + file % TABLES, "again", true)))
                        .at("/id"));
            }
            statement.execute("COMMIT");
        }
        await(() -> imported() >= 30);
        processes.getFirst().destroyForcibly().onExit().join();
        assertThat(imported()).isLessThan(IMPORTS);
        url = launch("first");

        for (String job : jobs) {
            await(() -> get("/api/jobs/" + job + "?wait=10000").at("/state").equals("ended"));
            assertThat(get("/api/jobs/" + job).at("/reports/0/status")).isEqualTo("done");
        }
        String all =
                IntStream.range(0, TABLES).mapToObj(table -> "TABLE t" + table).collect(joining(" UNION ALL "));
        assertThat(shop.sql("SELECT count(*), count(DISTINCT (file, n)) FROM (" + all + ") AS rows"))
                .containsExactly(IMPORTS * ROWS + "|" + IMPORTS * ROWS);
        assertThat(get("/api/imports?limit=1000").each("id")).containsExactlyInAnyOrderElementsOf(jobs);
        assertThat(get("/api/imports?limit=1000").each("status")).containsOnly("done");
        assertThat(state.sql("SELECT id FROM _loadbay_state.jobs WHERE starts > 1"))
                .as("the jobs that were taken over")
                .isNotEmpty();
    }

    @Test
    void anImportThatWasCommittedAsItsServerDiedIsNotRunAgain() throws IOException {
        serve();
        post("/api/connections", Map.of("name", "shop", "url", shop.url())).json();
        FileRequest request =
                new FileRequest(upload("t.csv", "n\n1\n"), null, "shop", Map.of("again", List.of("true")), null);
        String id = post("/api/imports?wait=true", request).at("/id");
        stopServer();
        state.sql(
                "SET search_path = _loadbay_state",
                "UPDATE imports SET status = 'running', loaded = FALSE, process = '1@1', entry = replace(entry, '\"done\"', '\"running\"')",
                "UPDATE jobs SET ended = FALSE, state = replace(state, '\"ended\"', '\"running\"')");
        serve();
        assertThat(get("/api/jobs/" + id + "?wait=30000").at("/reports/0/rows/inserted"))
                .isEqualTo("1");
        assertThat(get("/api/imports").each("status")).containsExactly("done");
        assertThat(shop.sql("SELECT n FROM t")).containsExactly("1");
    }
}
