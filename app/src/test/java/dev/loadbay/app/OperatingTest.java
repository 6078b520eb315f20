package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import dev.loadbay.core.load.Destination;
import dev.loadbay.workspace.Home;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What an operator relies on: metrics, the log, the bounded queue, and a stop that loses no import. */
class OperatingTest extends ServingTest {
    private Destination holdWarehouse() {
        return Catalog.connector("warehouse", null, new Home(home()))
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
                        .filter(line -> line.get("event").asText().equals("import"))
                        .map(line -> line.get("code").asText()))
                .containsExactly("bad_rows", "");
        assertThat(log.toString(UTF_8)).doesNotContain("private-value", TOKEN, "ticket=");
    }

    @Test
    void aFullQueueRefusesAndTheImportsThatWaitOutliveAStop() throws IOException {
        load("n\n0\n").ok();
        serve("--max-queued-jobs", "3");
        List<String> jobs = new ArrayList<>();
        try (Destination _ = holdWarehouse()) {
            for (int n = 1; n <= 11; n++) {
                String job = post("/api/imports", Map.of("upload", upload("t.csv", "n\n" + n + "\n")))
                        .at("/id");
                jobs.add(job);
                await(() ->
                        jobs.size() > 8 || get("/api/jobs/" + job).at("/state").equals("running"));
            }
            post("/api/imports", Map.of("upload", upload("t.csv", "n\n12\n")))
                    .refused(503, "busy", "--max-queued-jobs");
            assertThat(delete("/api/jobs/" + jobs.removeLast()).at("/error/code"))
                    .isEqualTo("cancelled");
            stopServer();
        }
        serve();
        for (String job : jobs) {
            assertThat(get("/api/jobs/" + job + "?wait=60000").at("/reports/0/status"))
                    .isEqualTo("done");
        }
        assertThat(query("SELECT count(*), sum(n) FROM uploads.t")).containsExactly("11|55");
        assertThat(get("/api/imports").each("status")).hasSize(11).containsOnly("done");
    }
}
