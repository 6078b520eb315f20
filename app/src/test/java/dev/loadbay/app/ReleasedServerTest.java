package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What a team stored with release 0.1.0, through the API. */
class ReleasedServerTest extends ServingTest {
    private static final String PASSWORD = "set in release 0.1.0";
    private static final String EDITORS_TOKEN = "e9fa49563ec43024215a97adc03298ed534ccecbefb2a479";
    private static final String HALF_SENT_UPLOAD = "2b605af6-3871-4447-9701-0d0fe33aa977";

    private ReleasedHome released;

    @Override
    @BeforeEach
    void startServer() throws IOException {
        try {
            released = ReleasedHome.unpackTo(home());
        } catch (URISyntaxException failure) {
            throw new IOException(failure);
        }
        serve();
        token = EDITORS_TOKEN;
    }

    @AfterEach
    void clear() throws IOException {
        stopServer();
        released.close();
    }

    private Reply trySignIn(String name) {
        return post("/api/sign-in", Map.of("name", name, "password", PASSWORD));
    }

    private void signIn(String name) {
        token = trySignIn(name).at("/token");
    }

    @Test
    void itsAccountsHaveTheRightsThatTheyHad() {
        assertThat(get("/api/me").at("/name")).isEqualTo("editor");
        assertThat(get("/api/tokens").each("label")).containsExactly("nightly");
        assertThat(get("/api/folders").each("level")).containsExactly("edit");

        signIn("viewer");
        assertThat(get("/api/folders").each("name")).containsExactly("sales");
        assertThat(get("/api/folders").each("level")).containsExactly("view");
        assertThat(get("/api/imports").each("file")).containsExactly("flow regions", "deals.csv");
        String deals = get("/api/imports?table=deals").at("/items/0/id");
        assertThat(get("/api/imports/" + deals + "/original").text()).endsWith("2,south,20.00\n");
        get("/api/table?connection=lake&table=prices").refused(403, "forbidden");

        signIn("outsider");
        assertThat(get("/api/table/rows?connection=lake&table=prices").text()).contains("soup");
        assertThat(get("/api/imports?connection=lake").each("file")).hasSize(4);
        get("/api/imports/" + deals).refused(403, "forbidden");

        trySignIn("disabled").refused(403, "wrong_password");
        signIn("admin");
        assertThat(get("/api/groups").each("name")).containsExactly("readers");
        assertThat(get("/api/inboxes").at("/items/0/lastRound/imported")).isEqualTo("1");
        assertThat(get("/api/limits").text()).contains("2GiB");
    }

    @Test
    void itsDraftIsImportedAndItsUploadGoesOn() {
        JsonNode draft = get("/api/drafts").json().at("/items/0/draft");
        assertThat(draft.get("step").asString()).isEqualTo("map");
        post("/api/imports?wait=true", Map.of("upload", draft.get("upload"), "options", draft.get("options")))
                .json();

        long received =
                get("/api/uploads/" + HALF_SENT_UPLOAD).json().get("received").asLong();
        assertThat(patch(HALF_SENT_UPLOAD, received, "4,west,1.00\n".getBytes(UTF_8))
                        .status())
                .isEqualTo(204);
        post("/api/imports?wait=true", Map.of("upload", HALF_SENT_UPLOAD, "options", Map.of("table", "deals")))
                .json();

        stopServer();
        assertThat(query("SELECT deal, region, amount FROM uploads.deals"))
                .containsExactly("1|north|10.50", "2|south|20.00", "3|east|7.25", "4|west|1.00");
    }

    @Test
    void itsFlowRunsOnANewFile() {
        String flow = "/api/flows/" + get("/api/flows").at("/items/0/id");
        assertThat(get(flow + "/runs").json().get("items")).hasSize(1);
        Map<String, String> swap =
                Map.of("alias", "targets", "upload", upload("next.csv", "region,target\nnorth,5\nnorth,6\n"));
        post(flow + "/runs?wait=true", Map.of("sources", List.of(swap), "options", Map.of("yes", true)))
                .json();

        stopServer();
        assertThat(query("SELECT region, target FROM uploads.regions")).containsExactly("north|11");
    }
}
