package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** A server with accounts: an admin, and a folder "sales" with a viewer, a runner and an editor. Another editor has only "other". */
abstract class TeamTest extends ServingTest {
    static final String PASSWORD = "correct horse battery";

    final Map<String, String> tokens = new HashMap<>();
    final Map<String, String> ids = new HashMap<>();

    @BeforeEach
    void setUpTeam() {
        tokens.put(
                "admin",
                post("/api/setup", Map.of("name", "admin", "password", PASSWORD))
                        .at("/token"));
        tokens.put("stranger", "no-token");
        as("admin");
        for (String name : List.of("viewer", "runner", "editor", "other")) {
            ids.put(name, post("/api/users", Map.of("name", name)).at("/id"));
            tokens.put(
                    name,
                    json("user", "token", name, "tests")
                            .ok()
                            .json()
                            .get("token")
                            .asString());
        }
        ids.put(
                "group",
                post("/api/groups", Map.of("name", "readers", "members", List.of(ids.get("viewer"))))
                        .at("/id"));
        ids.put("sales", folder("sales", Map.of("group", "view", "runner", "run", "editor", "edit")));
        ids.put("elsewhere", folder("other", Map.of("other", "edit")));
    }

    void as(String user) {
        token = tokens.get(user);
    }

    private String folder(String name, Map<String, String> levels) {
        String id = post("/api/folders", Map.of("name", name, "connections", List.of("warehouse")))
                .at("/id");
        share(id, levels);
        return id;
    }

    /** A flow in "sales" that copies its one source into a table of its own name. */
    String flow(String name, String alias, String text) {
        String id = post("/api/flows", Map.of("name", name, "folder", ids.get("sales")))
                .at("/id");
        call("PUT", "/api/flows/" + id + "/sources/" + alias, Map.of("upload", upload(alias + ".csv", text)))
                .json();
        return call(
                        "PUT",
                        "/api/flows/" + id,
                        Map.of(
                                "name",
                                name,
                                "folder",
                                ids.get("sales"),
                                "sql",
                                "FROM " + alias,
                                "options",
                                Map.of("table", name)))
                .at("/id");
    }

    void share(String folder, Map<String, String> levels) {
        List<Map<String, String>> grants = levels.entrySet().stream()
                .map(held -> Map.of("holder", ids.get(held.getKey()), "level", held.getValue()))
                .toList();
        assertThat(call("PUT", "/api/folders/" + folder + "/grants", Map.of("grants", grants))
                        .status())
                .isEqualTo(204);
    }
}
