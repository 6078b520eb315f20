package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Rejects through the API, in a team. */
class ApiRejectsTest extends TeamTest {
    private String at;

    @BeforeEach
    void importIntoSales() {
        as("editor");
        at = "/api/imports/"
                + submit(
                                "t.csv",
                                "id,n\n1,10\n1,11\n7,x\n8,y\n",
                                "folder=sales",
                                "mode=upsert",
                                "key=id",
                                "type=n=integer",
                                "bad-rows=skip")
                        .at("/id");
    }

    private String fix(Map<String, Object> change) {
        return post(at + "/fixes?wait=true", change).at("/fixed");
    }

    private String goodNow() {
        JsonNode rows = post(at + "/retry/check?wait=true", Map.of()).json().at("/reports/0/rows");
        return rows.get("inserted") + " new, " + rows.get("updated") + " updated";
    }

    private List<String> stored() {
        return get("/api/table/rows?table=t")
                .json()
                .get("rows")
                .valueStream()
                .map(row -> row.get(0).asString() + "|" + row.get(1).asString())
                .toList();
    }

    @Test
    void aCheckCountsWhatARetryLoads() {
        assertThat(goodNow()).isEqualTo("0 new, 0 updated");
        fix(Map.of("line", 4, "column", "n", "value", "70"));
        fix(Map.of("line", 5, "column", "n", "value", "z"));
        assertThat(goodNow()).isEqualTo("1 new, 0 updated");
        assertThat(get(at + "/rejects").each("held")).containsExactly("true", "false", "false");
        assertThat(fix(Map.of("repeats", true, "accept", true))).isEqualTo("1");
        assertThat(goodNow()).isEqualTo("1 new, 1 updated");
        fix(Map.of("line", 3, "discard", true));
        assertThat(get(at + "/rejects/summary").at("/discardedRows")).isEqualTo("1");
        post(at + "/fixes", Map.of("accept", true)).refused(400, "usage");
        post(at + "/retry?wait=true", Map.of()).json();
        assertThat(stored()).containsExactly("1|10", "7|70");
    }

    @Test
    void savedRejectsLeadToTheirTableOnlyForThoseWhoMayEditIt() {
        String saved = get(at + "/rejects.csv").text().replace(",x,", ",70,").replace(",y,", ",80,");
        as("other");
        assertThat(review(saved, Map.of("table", "mine")).has("rejectsOf")).isFalse();
        assertThat(submit("rejects.csv", saved, "folder=other", "bad-rows=skip").at("/table"))
                .isEqualTo("uploads.rejects");
        as("editor");
        assertThat(stored()).containsExactly("1|10");
        assertThat(review(saved, Map.of()).at("/rejectsOf/table").asString()).isEqualTo("uploads.t");
        assertThat(submit("rejects.csv", saved).at("/table")).isEqualTo("uploads.t");
        assertThat(stored()).containsExactly("1|10", "7|70", "8|80");
        assertThat(get(at + "/rejects").each("line")).containsExactly("3");
        assertThat(post(at + "/undo", Map.of()).at("/removed")).isEqualTo("3");
    }
}
