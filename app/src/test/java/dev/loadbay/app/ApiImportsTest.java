package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Background;
import dev.loadbay.core.Job;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.workspace.Home;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ApiImportsTest extends ServingTest {
    @Test
    void oneRequestImportsAndTheHistoryIsTheCommandLinesToo() {
        JsonNode report = submit("Ordini.csv", "Id;Prezzo\n1;1.234,50\n", "table=t", "label=città")
                .json();
        assertThat(report.at("/columns/1/type").asString()).isEqualTo("decimal(18,2)");
        assertThat(rows()).containsExactly("1|1234.50");
        String second = load("Id;Prezzo\n2;3,00\n").ok().id();
        assertThat(get("/api/imports").each("id"))
                .containsExactly(second, report.get("id").asString());
        assertThat(json("history").lines().getLast().get("label").asString()).isEqualTo("città");
        Reply page = get("/api/imports?table=t&offset=1&limit=1");
        assertThat(page.each("hasOriginal")).containsExactly("true");
        assertThat(page.at("/total")).isEqualTo("2");
        assertThat(post("/api/imports/" + second + "/undo", "").at("/removed")).isEqualTo("1");
        assertThat(rows()).containsExactly("1|1234.50");
    }

    @Test
    void aQuestionIsAProblemThatCarriesItsAnswers() {
        JsonNode problem = submit("t.csv", "day\n03/04/2026\n").refused(422, "date_order");
        JsonNode answer = problem.at("/questions/0/answers/0");
        assertThat(problem.at("/report/status").asString()).isEqualTo("refused");
        submit(
                        "t.csv",
                        "day\n03/04/2026\n",
                        answer.get("option").asString() + "="
                                + answer.get("value").asString())
                .json();
        assertThat(get("/api/imports").each("status")).containsExactly("done", "refused");
    }

    @Test
    void aReviewShowsTheFileAsWrittenAndAsItWouldBeStored() {
        load("Day,Amount,Note\n31.03.2026,5,x\n").ok();
        JsonNode review = review(
                "Sales report\n\nDay,Amount,a=b\n30.04.2026,7,p\n01.05.2026,n/a,q\n02.05.2026,8,r\n03.05.2026,9\n",
                Map.of("table", "t", "skip-column", "a_b"));
        assertThat(review.get("above").findValuesAsString("line")).containsExactly("1", "3");
        assertThat(review.at("/written/0/cells")).hasToString("[\"30.04.2026\",\"7\",\"p\"]");
        assertThat(review.at("/fields/0/pattern").asString()).isEqualTo("DD.MM.YYYY");
        assertThat(review.at("/fields/2"))
                .hasToString("{\"reference\":\"a_b\",\"header\":\"a=b\",\"samples\":[\"p\",\"q\",\"r\"]}");
        assertThat(review.get("unfilled")).hasToString("[\"note\"]");
        assertThat(review.at("/sample/1"))
                .hasToString(
                        "{\"line\":5,\"cells\":[\"2026-05-01\",null],\"flaws\":[{\"column\":1,\"value\":\"n/a\",\"reason\":\"is not a number\"}],\"text\":\"01.05.2026,n/a,q\"}");
        assertThat(review.get("failing").findValuesAsString("line")).containsExactly("5", "7");
        assertThat(review.at("/report/faults").findValuesAsString("option"))
                .containsExactly("map", "type", "short-rows");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "integer|5|n/a|widen",
                "integer|5|2.5|widen",
                "integer|5|2.5|reject",
                "date|2026-01-02|2026-01-02 10:00|widen",
                "date|27/04/2026|04/28/2026|widen"
            })
    void everyRemedyCuresItsCell(String sample) {
        String[] parts = sample.split("\\|", -1);
        load("id,v:w\n1," + parts[1] + "\n", "--type", "v_w=" + parts[0], "--type-change", parts[3])
                .ok();
        String text = "id,v:w\n2," + parts[2] + "\n";
        JsonNode remedies =
                review(text, Map.of("table", "t", "date-order", "dmy")).at("/report/faults/0/remedies");
        assertThat(remedies).isNotEmpty();
        for (JsonNode remedy : remedies) {
            Map<String, Object> options = new HashMap<>(Map.of("table", "t", "date-order", "dmy"));
            options.put(remedy.get("option").asString(), remedy.get("value").asString());
            JsonNode report = review(text, options).get("report");
            assertThat(report.get("status").asString())
                    .as(remedy + " gave " + report)
                    .isEqualTo("done");
        }
    }

    @Test
    void anImportInsistsOnTheTableThatItsCheckSaw() {
        load("id,n\n1,1\n").ok();
        Map<String, Object> request = new HashMap<>(Map.of("upload", upload("t.csv", "id,n\n2,7\n")));
        request.put("basis", post("/api/previews", request).at("/basis"));
        load("id,n\n3,1\n").ok();
        assertThat(post("/api/previews", request).at("/basis")).isEqualTo(request.get("basis"));
        load("id,n\n4,1\n", "--factor", "n=100").ok();
        String refused = post("/api/imports?wait=true", request)
                .refused(409, "table_changed")
                .at("/report/id")
                .asString();
        assertThat(rows()).containsExactly("1|1", "3|1", "4|100");
        assertThat(post("/api/imports/" + refused + "/drafts", "").json().at("/draft/options"))
                .hasToString("{\"table\":[\"uploads.t\"]}");
    }

    @Test
    void aFileThatIsOpenedAgainStillSkipsTheRowsThatTheTableHolds() {
        load("n\n1\n").ok();
        Map<String, Object> request =
                Map.of("upload", upload("t.csv", "n\n1\nx\n"), "options", Map.of("after-line", "2"));
        String refused = post("/api/imports?wait=true", request)
                .refused(422, "bad_rows")
                .at("/report/id")
                .asString();
        assertThat(post("/api/imports/" + refused + "/drafts", "").at("/draft/options/after-line/0"))
                .isEqualTo("2");
    }

    @Test
    void aPreviewGlancesAndACheckReadsEveryRow() {
        String id = upload("t.csv", "n,day\n" + "1,03/04/2026\n".repeat(300_000) + "x,27/04/2026\n");
        JsonNode glance = post("/api/previews", Map.of("upload", id)).json().get("report");
        assertThat(glance.at("/columns/0/type").asString()).isEqualTo("integer");
        assertThat(glance.get("questions")).isEmpty();
        JsonNode whole =
                post("/api/checks?wait=true", Map.of("upload", id)).json().at("/review/report");
        assertThat(whole.at("/columns/0/type").asString()).isEqualTo("text");
        assertThat(whole.at("/rows/read").asInt()).isEqualTo(300_001);
        assertThat(get("/api/imports").at("/total")).isEqualTo("0");
    }

    @Test
    void rejectsAreFixedInBulkAndOneByOneAndLoaded() {
        load("id,day,n\n0,27/04/2026,1\n").ok();
        String id = submit(
                        "t.csv",
                        "id,day,n\n1,28/04/2026,1\n2,04/29/2026,?\n3,04/30/2026,2\n4,soon,?\n5,30/04/2026,x\n",
                        "bad-rows=skip",
                        "date-order=dmy")
                .at("/id");
        String at = "/api/imports/" + id;
        JsonNode summary = get(at + "/rejects/summary").json();
        assertThat(summary.at("/columns/0/swappable").asInt()).isEqualTo(2);
        assertThat(summary.at("/columns/1/values/0")).hasToString("{\"value\":\"?\",\"count\":2}");
        assertThat(get(at + "/rejects?index=2&offset=1").each("line")).containsExactly("5", "6");
        assertThat(post(at + "/fixes?wait=true", Map.of("column", "day", "swapDayMonth", true))
                        .at("/fixed"))
                .isEqualTo("2");
        assertThat(post(at + "/fixes?wait=true", Map.of("column", "day", "value", ""))
                        .at("/fixed"))
                .isEqualTo("1");
        assertThat(post(at + "/fixes?wait=true", Map.of("column", "n", "from", "?", "value", "7"))
                        .at("/fixed"))
                .isEqualTo("2");
        assertThat(get(at + "/rejects/summary").at("/fixedRows")).isEqualTo("3");
        String retry = post(at + "/retry?wait=true", Map.of()).at("/reports/0/id");
        assertThat(rows()).endsWith("2|2026-04-29|7", "3|2026-04-30|2", "4|null|7");
        assertThat(get(at).at("/retries/0")).isEqualTo(retry);
        assertThat(get(at + "/rejects.csv").text()).contains("30/04/2026,x").hasLineCount(2);
    }

    @Test
    void aBulkFixCanBeStoppedAndKeepsWhatItHasChanged() {
        String at = "/api/imports/"
                + submit("t.csv", "n\n1\n" + "x\n".repeat(60_000), "type=n=integer", "bad-rows=skip")
                        .at("/id");
        String job = "/api/jobs/"
                + post(at + "/fixes", Map.of("column", "n", "value", "2")).at("/id");
        await(() -> get(job).json().get("progress").asDouble() > 0.1);
        delete(job);
        String message = get(job + "?wait=30000").at("/error/message");
        long fixed = get(at + "/rejects/summary").json().get("fixedRows").asLong();
        assertThat(fixed).isBetween(1L, 59_999L);
        assertThat(message).contains("stopped after " + Words.count(fixed, "row"));
    }

    @Test
    void aWaitingImportHoldsUpNoPreviewAndCanBeCancelled() throws IOException {
        load("a\n1\n").ok();
        String upload = upload("t.csv", "a\n2\n");
        String job;
        try (Destination _ = BuiltIn.ADAPTERS
                .connector("warehouse", null, new Home(home()))
                .open(Destination.Access.WRITE, Duration.ZERO, Job.unattended())) {
            job = post("/api/imports", Map.of("upload", upload)).at("/id");
            await(() -> get("/api/jobs/" + job).at("/notice").startsWith("Waiting"));
            assertThat(post("/api/previews", Map.of("upload", upload)).at("/table/rows"))
                    .isEqualTo("1");
            assertThat(get("/api/table/rows?table=t").at("/rows/0/0")).isEqualTo("1");
            String queued = post("/api/imports", Map.of("upload", upload)).at("/id");
            delete("/api/jobs/" + queued);
            assertThat(get("/api/imports/" + queued).at("/status")).isEqualTo("cancelled");
            delete("/api/uploads/" + upload);
            assertThat(filesIn("uploads")).containsExactly(upload);
            delete("/api/jobs/" + job);
            assertThat(get("/api/jobs/" + job + "?wait=30000").at("/reports/0/status"))
                    .isEqualTo("cancelled");
        }
        serve();
        assertThat(get("/api/jobs/" + job).at("/reports/0/status")).isEqualTo("cancelled");
        assertThat(rows()).containsExactly("1");
    }

    @Test
    void anEndlessQueryIsCancelledAndALongOneIsCut() {
        load("a\n1\n").ok();
        String job = post("/api/queries", Map.of("sql", "SELECT sum(hash(range)) FROM range(1000000000000)"))
                .at("/id");
        assertThat(get("/api/jobs/" + job + "?wait=500").at("/state")).isEqualTo("running");
        delete("/api/jobs/" + job);
        assertThat(get("/api/jobs/" + job + "?wait=30000").at("/error/code")).isEqualTo("cancelled");
        JsonNode grid = ask("warehouse", "FROM range(1000000000000)").json().get("grid");
        assertThat(grid.get("rows")).hasSize(1000);
        assertThat(grid.has("total")).isFalse();
    }

    @Test
    void manyImportsAndReadersAtOnceLoseNothing() {
        List<CompletableFuture<Reply>> calls = IntStream.range(0, 24)
                .mapToObj(i -> Background.supply(
                        "caller",
                        () -> i % 2 == 0
                                ? submit("t.csv", "n\n" + (i + "\n").repeat(1000))
                                : get(i % 4 == 1 ? "/api/tables" : "/api/imports")))
                .toList();
        calls.forEach(call -> call.join().json());
        assertThat(query("SELECT count(*), count(DISTINCT n) FROM uploads.t")).containsExactly("12000|12");
        assertThat(get("/api/imports").each("status")).hasSize(12).containsOnly("done");
    }

    @Test
    void aTableIsSuggestedDescribedAndDropped() {
        submit("t.csv", "Unit Price,Qty\n1,2\n", "table=\"a/b.c\"", "null-limit=10%")
                .json();
        submit("other.csv", "Qty,Town\n1,x\n").json();
        String table = post("/api/table-suggestions", Map.of("headers", List.of("unit price", "QTY", "Extra")))
                .each("table")
                .getFirst();
        String at = "/api/table?table=" + encoded(table);
        assertThat(get(at).at("/recipe/null-limit/0")).isEqualTo("10%");
        delete(at).refused(409, "confirm", "1 row");
        assertThat(delete(at + "&yes=true").status()).isEqualTo(204);
        assertThat(get("/api/tables").each("table")).containsExactly("uploads.other");
    }
}
