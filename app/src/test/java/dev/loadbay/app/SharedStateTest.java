package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The state in PostgreSQL.  */
class SharedStateTest extends ServingTest {
    private final Server.Database state = Server.POSTGRESQL.create(null);

    @AfterEach
    void dropState() {
        stopServer();
        state.drop();
    }

    @Test
    void aHomeMovesWholeAndIsNeverTakenForAnEmptyOne() throws IOException {
        String id = submit("t.csv", "a,b\n1,x\nbad,y\0z\n", "type=a=integer", "bad-rows=skip")
                .at("/id");
        post("/api/connections", Map.of("name", "pg", "url", state.url())).json();
        token = post("/api/setup", Map.of("name", "ann", "password", "long enough, surely"))
                .at("/token");
        List<String> paths =
                List.of("/api/imports", "/api/imports/" + id + "/rejects", "/api/connections", "/api/users");
        List<String> before = paths.stream().map(path -> get(path).text()).toList();
        json("state", "move", state.url()).refused("busy");
        stopServer();
        assertThat(run("state", "move", state.url()).ok().out()).doesNotContain(":admin@");
        assertThat(run("history").err()).contains("LOADBAY_STATE");
        assertThat(load("a\n1\n").status()).isNotZero();

        environment.put("LOADBAY_STATE", state.url());
        serve();
        assertThat(paths.stream().map(path -> get(path).text())).containsExactlyElementsOf(before);
        assertThat(get("/api/tables?connection=pg").each("table")).isEmpty();
        post("/api/imports/" + id + "/fixes?wait=true", Map.of("column", "a", "value", "2"))
                .json();
        post("/api/imports/" + id + "/retry?wait=true", Map.of()).json();
        assertThat(rows()).containsExactly("1|x", "2|y\0z");
        assertThat(json("history").lines()).hasSize(2);
    }

    @Test
    void aSecondHomeNeedsTheKeyAndHasNoWarehouse() throws IOException {
        environment.put("LOADBAY_STATE", state.url());
        serve();
        Path key = home().resolve("secret.key");
        folder = Files.createDirectory(folder.resolve("second"));
        assertThat(run("serve", "--port", "0").err()).contains("Copy secret.key");
        Files.copy(key, home().resolve("secret.key"), StandardCopyOption.REPLACE_EXISTING);
        assertThat(run("serve", "--port", "0").err()).contains("LOADBAY_STORAGE");
        load("a\n1\n").refused("elsewhere");
        load("a\n1\n", "-c", state.url()).ok();
        assertThat(get("/api/imports").each("table")).containsExactly("public.t");
    }
}
