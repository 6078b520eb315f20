package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Background;
import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import dev.loadbay.core.load.Destination;
import dev.loadbay.workspace.Home;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What an operator relies on: metrics, the log, the bounded queue, and a stop that loses no import. */
class OperatingTest extends ServingTest {
    private Destination holdWarehouse() {
        return BuiltIn.ADAPTERS
                .connector("warehouse", null, new Home(home()))
                .open(Destination.Access.WRITE, Duration.ZERO, Job.unattended());
    }

    @Test
    void metricsAndTheLogTellOfImportsAndHoldNoValues() throws IOException {
        serve("--log");
        log.reset();
        submit("t.csv", "a\n1\nprivate-value\n", "type=a=integer").refused(422, "bad_rows");
        submit("t.csv", "a\n1\n2\n").json();
        get(post("/api/tickets", Map.of("path", "/api/table/export?table=t")).at("/url"));
        await(() -> log.toString(UTF_8).contains("/api/table/export"));
        assertThat(get("/metrics").text())
                .contains(
                        "loadbay_imports_seconds_count{status=\"done\"} 1",
                        "loadbay_imports_seconds_count{status=\"refused\"} 1",
                        "loadbay_rows_total{outcome=\"inserted\"} 2.0",
                        "loadbay_requests_seconds_count{method=\"POST\",route=\"/api/imports\",status=\"422\"} 1",
                        "loadbay_jobs_waiting 0.0",
                        "jvm_memory_used_bytes");
        List<JsonNode> lines = log.toString(UTF_8)
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .toList();
        assertThat(lines.stream()
                        .filter(line -> line.get("event").asString().equals("import"))
                        .map(line -> line.get("code").asString()))
                .containsExactly("bad_rows", "");
        assertThat(log.toString(UTF_8)).doesNotContain("private-value", TOKEN, "ticket=");
    }

    @Test
    void aFullQueueRefusesAndTheImportsThatWaitKeepTheirOrderAcrossAStop() throws IOException {
        load("n\n0\n").ok();
        serve("--max-queued-jobs", "3");
        List<String> jobs = new ArrayList<>();
        try (Destination _ = holdWarehouse()) {
            for (int n = 1; n <= 4; n++) {
                jobs.add(post("/api/imports", Map.of("upload", upload("t.csv", "n\n" + n + "\n")))
                        .at("/id"));
                await(() -> get("/api/jobs/" + jobs.getFirst()).at("/state").equals("running"));
            }
            post("/api/imports", Map.of("upload", upload("t.csv", "n\n5\n"))).refused(503, "busy", "--max-queued-jobs");
            assertThat(delete("/api/jobs/" + jobs.removeLast()).at("/error/code"))
                    .isEqualTo("cancelled");
            post("/api/connections", Map.of("name", "idle", "url", "sqlite:" + folder.resolve("idle.db")))
                    .json();
            submit("t.csv", "n\n1\n", "connection=idle").json();
            CompletableFuture<Reply> waiting =
                    Background.supply("caller", () -> get("/api/jobs/" + jobs.getLast() + "?wait=60000"));
            stopServer();
            waiting.join().refused(503, "busy", jobs.getLast());
            assertThat(json("history", "-c", "warehouse")
                            .json()
                            .at("/error/message")
                            .asString())
                    .contains("runs again");
        }
        serve();
        for (String job : jobs) {
            assertThat(get("/api/jobs/" + job + "?wait=60000").at("/reports/0/status"))
                    .isEqualTo("done");
        }
        assertThat(rows()).containsExactly("0", "1", "2", "3");
        assertThat(get("/api/imports").each("status"))
                .containsExactlyInAnyOrder("done", "done", "done", "done", "done", "cancelled");
    }
}
