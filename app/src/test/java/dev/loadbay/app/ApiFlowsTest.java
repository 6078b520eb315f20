package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Sql;
import dev.loadbay.workspace.flows.Arrival;
import dev.loadbay.workspace.flows.FlowStore;
import dev.loadbay.workspace.state.StateStore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Flows and the SQL box on a team's server. */
class ApiFlowsTest extends TeamTest {
    private Reply run(String flow, Object body) {
        return post("/api/flows/" + flow + "/runs?wait=true", body);
    }

    private Reply give(String flow, Map<String, Object> request) {
        return call("PUT", "/api/flows/" + flow + "/sources/s", request);
    }

    @Test
    void aRunnerSwapsAFileOnceTheyMayEditTheTable() {
        as("editor");
        String flow = flow("t", "s", "a\n1\n");
        run(flow, Map.of()).json();
        as("admin");
        share(ids.get("elsewhere"), Map.of("runner", "edit", "other", "edit"));

        as("runner");
        Map<String, Object> swap = Map.of(
                "sources",
                List.of(Map.of("alias", "s", "upload", upload("next.csv", "a\n2\n"))),
                "options",
                Map.of("yes", true));
        run(flow, swap).refused(403, "forbidden", "uploads.t");
        run(flow, Map.of("options", Map.of("table", "mine"))).refused(400, "usage", "--table");
        as("admin");
        call("PUT", "/api/table/folder?table=t", Map.of("folder", ids.get("elsewhere")));
        as("other");
        run(flow, Map.of()).refused(403, "forbidden", "this flow");
        as("runner");
        assertThat(run(flow, swap).at("/rows/inserted")).isEqualTo("1");

        as("viewer");
        Reply runs = get("/api/flows/" + flow + "/runs");
        assertThat(runs.each("user")).containsExactly("runner", "runner", "editor");
        assertThat(get("/api/flows/" + flow + "/files/" + runs.at("/items/2/files/0/id"))
                        .text())
                .isEqualTo("a\n1\n");
        assertThat(post("/api/flows/" + flow + "/previews?wait=true", Map.of()).at("/grid/rows/0/0"))
                .isEqualTo("2");
    }

    @Test
    void aFileThatAsksWaitsBesideItsSourceAndStaysPrivate() {
        as("editor");
        String flow = flow("t", "s", "a\n1\n");
        String upload = upload("private.csv", "a,day\n2,03/04/2026\n");
        Reply asked = give(flow, Map.of("upload", upload));
        assertThat(asked.at("/arrivals/0/refused/questions/0/code")).isEqualTo("date_order");
        assertThat(asked.at("/sources/0/file/name")).isEqualTo("s.csv");
        as("viewer");
        assertThat(get("/api/flows/" + flow).text()).doesNotContain("private.csv", "03/04", upload);

        as("editor");
        Reply answered = give(flow, Map.of("upload", upload, "options", Map.of("date-order", "mdy")));
        assertThat(answered.json().get("arrivals")).isEmpty();
        assertThat(answered.at("/sources/0/report/columns/1/dateOrder")).isEqualTo("mdy");
        assertThat(answered.text()).doesNotContain(".parquet", "\"output\"");
        assertThat(filesIn("flows")).hasSize(2);
    }

    @Test
    void aLargeFileIsConvertedInTheBackgroundAndASilentServerIsNoticed() {
        as("editor");
        String flow = flow("t", "s", "a\n1\n");
        give(flow, Map.of("upload", upload("large.csv", "a\n" + "123456789\n".repeat(500_000))))
                .json();
        await(() -> get("/api/flows/" + flow).json().get("arrivals").isEmpty());
        assertThat(get("/api/flows/" + flow).at("/sources/0/report/rows/inserted"))
                .isEqualTo("500000");

        try (Sql state = StateStore.open(home().resolve("state.sqlite"))) {
            Arrival.SourceRequest again = new Arrival.SourceRequest(null, null, null, null);
            Arrival left = new Arrival(
                    "1",
                    "s",
                    ids.get("editor"),
                    "large.csv",
                    again,
                    0.5,
                    Instant.now().getEpochSecond() - 60,
                    null);
            new FlowStore(state).addArrival(flow, left);
        }
        assertThat(get("/api/flows/" + flow).at("/arrivals/0/refused/error/code"))
                .isEqualTo("interrupted");
    }

    @Test
    void aPreviewCanBeCancelled() {
        as("editor");
        String job = post(
                        "/api/flows/" + flow("t", "s", "a\n1\n") + "/previews",
                        Map.of("sql", "SELECT max(hash(range)) FROM range(10000000000000)"))
                .at("/id");
        assertThat(get("/api/jobs/" + job + "?wait=300").at("/state")).isEqualTo("running");
        delete("/api/jobs/" + job);
        assertThat(get("/api/jobs/" + job + "?wait=20000").at("/error/code")).isEqualTo("cancelled");
    }

    @Test
    void aViewersSqlReadsTheirTablesAndNothingElse() {
        as("editor");
        submit("shared.csv", "a,price\n1,0.10\n2,0.20\n").json();
        as("other");
        submit("shared_not.csv", "salary\n9000\n").json();

        as("viewer");
        assertThat(ask(
                                "warehouse",
                                "WITH tables AS (FROM Shared), Columns AS (FROM tables) SELECT sum(s.price) FROM columns JOIN uploads.shared s USING (a)")
                        .at("/grid/rows/0/0"))
                .isEqualTo("0.30");
        assertThat(ask("warehouse", "FROM shared_not").at("/error/message").replace("shared_not", "absent"))
                .isEqualTo(ask("warehouse", "FROM absent").at("/error/message"))
                .contains("No table");
        for (String sql : List.of(
                "SELECT (SELECT max(salary) FROM uploads.shared_not) FROM shared",
                "WITH shared_not AS (FROM shared_not) FROM shared_not",
                "FROM query_table('shared_not')",
                "FROM information_schema.tables",
                "FROM duckdb_tables()",
                "SELECT salar FROM shared",
                "DELETE FROM shared",
                "FROM '" + home().resolve("warehouse.duckdb") + "'")) {
            Reply reply = ask("warehouse", sql);
            assertThat(reply.at("/error/code")).as(sql).isIn("forbidden", "query");
            assertThat(reply.at("/error/message")).doesNotContain("salary", "9000");
        }
        assertThat(ask("warehouse", "SHOW ALL TABLES").text()).doesNotContain("shared_not");
    }
}
