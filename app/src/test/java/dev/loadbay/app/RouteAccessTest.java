package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.workspace.state.Draft;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Walks every route of the OpenAPI document as each kind of caller. What each may do is stated in route-access.txt. */
class RouteAccessTest extends TeamTest {
    private static final List<String> CALLERS = List.of("stranger", "viewer", "runner", "other", "editor", "admin");
    private static final String DATABASE_PASSWORD = "sealed-secret-9000";
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\w+)");

    /** {@code statuses} follow the callers. */
    private record Expectation(String method, String route, List<String> statuses, String path, String body) {}

    private int made;

    private static List<Expectation> expectations() throws IOException {
        try (InputStream stated = RouteAccessTest.class.getResourceAsStream("route-access.txt")) {
            return new String(stated.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.split(" +", 9))
                    .map(words -> {
                        String path = words[7];
                        String route = path.replaceFirst("\\?.*", "")
                                .replace("$connection", "{name}")
                                .replace("$inbox", "{name}")
                                .replace("$alias", "{alias}")
                                .replace("$file", "{file}")
                                .replaceAll("\\$\\w+", "{id}");
                        return new Expectation(
                                words[6], route, List.of(words).subList(0, 6), path, words.length > 8 ? words[8] : "");
                    })
                    .toList();
        }
    }

    @Test
    void everyRouteHasAStatedExpectation() throws IOException {
        List<String> described = get("/api/openapi.json")
                .json()
                .get("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .toList();
        assertThat(expectations().stream()
                        .map(stated -> stated.method() + " " + stated.route())
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(described);
    }

    @Test
    void eachCallerGetsWhatIsStatedAndNoReplyHoldsASecret() throws IOException {
        List<String> surprises = new ArrayList<>();
        Map<String, String> fixtures = new HashMap<>();
        for (Expectation stated : expectations()) {
            for (String caller : CALLERS) {
                String path = filled(stated.path(), fixtures);
                String body = filled(stated.body(), fixtures);
                as(caller);
                if (stated.route().equals("/api/sign-in") && caller.equals("admin")) {
                    // Signing out ends a session, and leaves an API token.
                    token = post("/api/tokens", Map.of("label", "once")).at("/token");
                }
                Reply reply = send(request(path)
                        .header("Upload-Offset", "0")
                        .method(stated.method(), HttpRequest.BodyPublishers.ofString(body)));
                String expected = stated.statuses().get(CALLERS.indexOf(caller));
                if (!outcome(reply).equals(expected)) {
                    surprises.add(caller + " expects " + expected + " of " + stated.method() + " " + stated.path()
                            + ", and got " + reply.status() + " " + reply.text());
                }
                assertThat(reply.text())
                        .doesNotContain(DATABASE_PASSWORD, PASSWORD, "argon2")
                        .doesNotContain(tokens.values());
                if (!stated.method().equals("GET") && outcome(reply).equals("ok")) {
                    fixtures.clear();
                }
            }
        }
        assertThat(surprises).isEmpty();
        assertThat(log.toString(UTF_8))
                .doesNotContain(DATABASE_PASSWORD, PASSWORD)
                .doesNotContain(tokens.values());
    }

    /** A job or a review that was started, but refused for want of permission, counts as 403. */
    private static String outcome(Reply reply) {
        return reply.status() >= 300
                ? Integer.toString(reply.status())
                : reply.text().contains("\"code\":\"forbidden\"") ? "403" : "ok";
    }

    private String filled(String template, Map<String, String> fixtures) {
        return PLACEHOLDER.matcher(template).replaceAll(found -> fixture(found.group(1), fixtures));
    }

    /** Things of the editor's in the folder "sales", or of the admin's. Each is made anew once a request may have changed it. */
    private String fixture(String name, Map<String, String> fixtures) {
        if (!fixtures.containsKey(name)) {
            fixtures.put(name, make(name, fixtures));
        }
        return fixtures.get(name);
    }

    private String make(String name, Map<String, String> fixtures) {
        String fresh = "n" + made++;
        as(Set.of("user", "group", "folder", "connection").contains(name) ? "admin" : "editor");
        return switch (name) {
            case "fresh" -> fresh;
            case "sales" -> ids.get("sales");
            case "editor" -> ids.get("editor");
            case "import" ->
                submit("t.csv", "a,b\n1,x\nbad,y\n", "table=" + fresh, "type=a=integer", "bad-rows=skip")
                        .at("/id");
            case "table" -> get("/api/imports/" + fixture("import", fixtures)).at("/table");
            case "upload" -> upload("t.csv", "a,b\n7,z\n");
            case "emptyUpload" -> announce("t.csv", 0);
            case "otherUpload" -> {
                as("other");
                yield upload("t.csv", "a,b\n8,z\n");
            }
            case "draft" ->
                post(
                                "/api/drafts",
                                new Draft(
                                        upload("t.csv", "a\n"),
                                        null,
                                        "warehouse",
                                        Map.of(),
                                        "t",
                                        "file",
                                        List.of(),
                                        null))
                        .at("/id");
            case "job" ->
                post("/api/checks?wait=true", Map.of("upload", upload("t.csv", "a\n1\n")))
                        .at("/id");
            case "alias" -> "t";
            case "flow" -> flow(fresh, "t", "a\n1\n");
            case "file" -> get("/api/flows/" + fixture("flow", fixtures)).at("/sources/0/file/id");
            case "token" -> post("/api/tokens", Map.of("label", fresh)).at("/id");
            case "user" -> post("/api/users", Map.of("name", fresh)).at("/id");
            case "group" ->
                post("/api/groups", Map.of("name", fresh, "members", List.of())).at("/id");
            case "folder" -> {
                String id = post("/api/folders", Map.of("name", fresh, "connections", List.of()))
                        .at("/id");
                share(id, Map.of("group", "view", "runner", "run", "editor", "edit"));
                yield id;
            }
            case "connection" ->
                post("/api/connections", Map.of("name", fresh, "url", "sqlite:" + folder.resolve(fresh)))
                        .at("/name");
            case "emptyFolder" -> {
                assertThat(folder.resolve(fresh).toFile().mkdir()).isTrue();
                yield folder.resolve(fresh).toString();
            }
            case "inbox" -> {
                String source = fixture("emptyFolder", fixtures);
                as("admin");
                yield post("/api/inboxes", Map.of("name", fresh, "source", source, "table", "t"))
                        .at("/name");
            }
            default -> throw new AssertionError("There is no fixture $" + name);
        };
    }
}
