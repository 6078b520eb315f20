package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import dev.loadbay.core.load.Destination;
import dev.loadbay.workspace.Home;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AccountsTest extends TeamTest {
    private Reply signIn(String name, String password) {
        return send(anonymous("/api/sign-in")
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(Map.of("name", name, "password", password)))));
    }

    @Test
    void accountsTakeThePlaceOfTheLinkAndAreNeededBeyondLoopback() throws IOException {
        token = TOKEN;
        get("/api/imports").refused(401, "unauthorized", "Sign in");
        serve("--public-url", "https://loadbay.example");
        assertThat(link).isEqualTo("https://loadbay.example");
        assertThat(raw("GET /api/sign-in HTTP/1.1\r\nHost: loadbay.example\r\nOrigin: https://loadbay.example\r\n\r\n"))
                .contains("200");
        assertThat(raw("GET /api/sign-in HTTP/1.1\r\nHost: other.example\r\n\r\n"))
                .contains("403");

        folder = Files.createDirectory(folder.resolve("alone"));
        environment.remove("LOADBAY_STATE");
        assertThat(run("serve", "--host", "0.0.0.0", "--port", "0").err()).contains("needs accounts");
        assertThat(run("serve", "--public-url", "https://loadbay.example", "--port", "0")
                        .err())
                .contains("needs accounts");
    }

    @Test
    void wrongPasswordsAreThrottledAlikeForNamesThatExistAndNot() {
        token = signIn(" Admin", PASSWORD).at("/token");
        assertThat(get("/api/me").at("/name")).isEqualTo("admin");
        for (String name : List.of("admin", "nobody")) {
            List<Integer> statuses = IntStream.range(0, 8)
                    .parallel()
                    .mapToObj(i -> signIn(name, "wrong password " + i).status())
                    .sorted()
                    .toList();
            assertThat(statuses).containsExactly(403, 403, 403, 403, 403, 429, 429, 429);
        }
        signIn("admin", PASSWORD).refused(429, "throttled");
        signIn("viewer", "").refused(403, "wrong_password");
    }

    @Test
    void aTokenEndsWhenItIsRevokedOrItsUserIsDisabled() throws IOException {
        as("viewer");
        JsonNode issued = post("/api/tokens", Map.of("label", "nightly")).json();
        token = issued.get("token").asString();
        assertThat(get("/api/tokens").each("label")).contains("nightly");
        for (String file : sharesState() ? List.<String>of() : List.of("state.sqlite", "state.sqlite-wal")) {
            assertThat(Files.readString(home().resolve(file), ISO_8859_1)).doesNotContain(token, PASSWORD);
        }
        delete("/api/tokens/" + issued.get("id").asString());
        get("/api/me").refused(401, "unauthorized");

        as("admin");
        call("PUT", "/api/users/" + ids.get("runner"), Map.of("disabled", true)).json();
        String admin = get("/api/users").each("id").getFirst();
        call("PUT", "/api/users/" + admin, Map.of("admin", false)).refused(409, "last_admin");
        delete("/api/users/" + admin).refused(409, "last_admin");
        post("/api/users", Map.of("name", "RUNNER")).refused(409, "name_taken");
        String renewed = call("PUT", "/api/me/password", Map.of("current", PASSWORD, "password", "another long one"))
                .at("/token");
        get("/api/me").refused(401, "unauthorized");
        token = renewed;
        delete("/api/sign-in");
        get("/api/me").refused(401, "unauthorized");
        as("runner");
        get("/api/me").refused(401, "unauthorized");
    }

    @Test
    void enablingAUserRevivesNoSignInAndNoToken() {
        String path = "/api/users/" + ids.get("editor");
        call("PUT", path, Map.of("password", PASSWORD)).json();
        String session = signIn("editor", PASSWORD).at("/token");
        call("PUT", path, Map.of("disabled", true)).json();
        call("PUT", path, Map.of("disabled", false)).json();
        for (String old : List.of(session, tokens.get("editor"))) {
            token = old;
            get("/api/me").refused(401, "unauthorized");
        }
        token = signIn("editor", PASSWORD).at("/token");
        assertThat(get("/api/me").at("/name")).isEqualTo("editor");
    }

    @Test
    void anAdminStaysUntilAnotherCanSignIn() {
        String own = "/api/users/" + get("/api/users").each("id").getFirst();
        String other = "/api/users/" + ids.get("editor");
        call("PUT", other, Map.of("admin", true)).json();
        call("PUT", own, Map.of("admin", false)).refused(409, "last_admin");
        call("PUT", own, Map.of("disabled", true)).refused(409, "last_admin");
        delete(own).refused(409, "last_admin");
        json("user", "remove", "admin").refused("last_admin");
        call("PUT", other, Map.of("password", PASSWORD)).json();
        call("PUT", own, Map.of("admin", false)).json();
    }

    @Test
    void aTableAndItsHistoryAreSeenOnlyThroughItsFolder() {
        load("a\n1\n").ok();
        as("editor");
        submit("t.csv", "a\n2\n").refused(403, "forbidden");
        String id = submit("orders.csv", "a\n1\n").at("/id");
        as("other");
        assertThat(get("/api/tables").each("table")).isEmpty();
        assertThat(get("/api/imports").each("id")).isEmpty();
        assertThat(post("/api/table-suggestions", Map.of("headers", List.of("a")))
                        .each("table"))
                .isEmpty();
        assertThat(review("a\n1\n", Map.of("table", "ORDERS")).has("table")).isFalse();
        submit("x.csv", "a\n3\n", "folder=sales").refused(403, "forbidden");
        submit("x.csv", "a\n3\n", "supersede=" + id).refused(403, "forbidden");
        assertThat(get("/api/table?table=missing").status())
                .isEqualTo(get("/api/table?table=orders").status());
        as("viewer");
        assertThat(get("/api/tables").each("table")).containsExactly("uploads.orders");
        assertThat(get("/api/imports").each("user")).containsExactly("editor");

        as("admin");
        call("PUT", "/api/table/folder?table=t", Map.of("folder", ids.get("sales")));
        post("/api/imports/" + id + "/undo", "").json();
        assertThat(get("/api/imports/" + id).at("/undoneBy")).isEqualTo("admin");
        as("other");
        submit("orders.csv", "a\n9\n").json();
        get("/api/imports/" + id + "/original").refused(403, "forbidden");
        as("viewer");
        assertThat(get("/api/tables").each("table")).containsExactly("uploads.t");
        assertThat(get("/api/imports").each("table")).containsExactly("uploads.t");
    }

    @Test
    void aConnectionIsOpenOnlyToTheFoldersThatAnAdminNames() {
        post("/api/connections", Map.of("name", "shop", "url", "sqlite:" + folder.resolve("shop.db")))
                .json();
        as("editor");
        assertThat(get("/api/connections").each("name")).containsExactly("warehouse");
        submit("t.csv", "a\n1\n", "connection=shop").refused(403, "forbidden");
        as("admin");
        call("PUT", "/api/folders/" + ids.get("sales"), Map.of("name", "sales", "connections", List.of("shop")))
                .json();
        as("editor");
        submit("t.csv", "a\n1\n", "connection=shop", "append-only=true").json();
        assertThat(get("/api/connections").text() + get("/api/imports").text())
                .contains("shop")
                .doesNotContain("shop.db");
        delete("/api/table?connection=shop&table=t&yes=true").refused(403, "forbidden", "only an admin");
        as("admin");
        assertThat(delete("/api/table?connection=shop&table=t&yes=true").status())
                .isEqualTo(204);
    }

    @Test
    void whatIsTakenAwayStopsWorkThatWasWaiting() throws IOException {
        as("editor");
        String upload = upload("t.csv", "a\n1\n");
        try (Destination _ = BuiltIn.ADAPTERS
                .connector("warehouse", null, new Home(home()))
                .open(Destination.Access.WRITE, Duration.ZERO, Job.unattended())) {
            String job = post("/api/imports", Map.of("upload", upload)).at("/id");
            await(() -> get("/api/jobs/" + job).at("/notice").startsWith("Waiting"));
            as("admin");
            call("PUT", "/api/users/" + ids.get("editor"), Map.of("disabled", true))
                    .json();
        }
        await(() -> get("/api/imports").at("/items/0/error/code").equals("forbidden"));
        assertThat(get("/api/imports").each("hasOriginal")).containsExactly("false");
        assertThat(home().resolve("originals").resolve(upload)).doesNotExist();

        Path gone = Files.createDirectory(folder.resolve("gone"));
        post("/api/connections", Map.of("name", "shop", "url", "sqlite:" + gone.resolve("shop.db")))
                .json();
        call("PUT", "/api/folders/" + ids.get("elsewhere"), Map.of("name", "other", "connections", List.of("shop")))
                .json();
        as("other");
        String id = submit("t.csv", "a\n1\n", "connection=shop").at("/id");
        Files.move(gone, folder.resolve("away"));
        assertThat(get("/api/table?connection=shop&table=t").text()
                        + submit("u.csv", "a\n1\n", "connection=shop").text())
                .contains("shop")
                .doesNotContain("gone");
        json("connection", "remove", "shop").ok();
        post("/api/imports/" + id + "/undo", "").refused(403, "forbidden");
    }

    @Test
    void anAdminsLimitsHoldAtOnceAndThoseOfTheCommandWin() throws IOException {
        call("PUT", "/api/limits", Map.of("limits", Map.of("max-columns", "many")))
                .refused(400, "usage");
        call("PUT", "/api/limits", Map.of("limits", Map.of("max-columns", "2", "max-upload-size", "1KiB")));
        submit("t.csv", "a,b,c\n1,2,3\n").refused(422, "limit");
        serve("--max-columns", "3");
        submit("t.csv", "a,b,c\n1,2,3\n").json();
        post("/api/uploads", Map.of("name", "t.csv", "size", 1025)).refused(413, "upload_too_large");
    }

    @Test
    void anIdentityProviderSignsInTheUserWhomAnAdminHasNamed() throws IOException {
        MockOAuth2Server provider = new MockOAuth2Server();
        provider.start(InetAddress.getLoopbackAddress(), 0);
        try {
            environment.putAll(Map.of(
                    "LOADBAY_OIDC_ISSUER",
                    provider.issuerUrl("default").toString(),
                    "LOADBAY_OIDC_CLIENT_ID",
                    "loadbay",
                    "LOADBAY_OIDC_CLIENT_SECRET",
                    "s3cret"));
            serve();
            post("/api/users", Map.of("name", "Ann@example.com", "admin", true)).json();
            token = throughProvider(provider, "mallory", "loadbay", false, Map.of())
                    .at("/token");
            assertThat(get("/api/me").text()).contains("mallory (sso)", "\"admin\":false", "\"mayUpload\":false");
            token = throughProvider(provider, "ann", "loadbay", true, Map.of()).at("/token");
            assertThat(get("/api/me").text()).contains("ann@example.com", "\"admin\":true");
            throughProvider(provider, "second", "loadbay", true, Map.of()).refused(403, "forbidden", "Another account");
            throughProvider(provider, "ann", "another-client", true, Map.of()).refused(403, "forbidden", "verified");
            throughProvider(provider, "ann", "loadbay", true, Map.of("state", "forged"))
                    .refused(403, "forbidden", "another window");

            // Without the provider, Ann cannot sign in.
            environment.keySet().removeIf(name -> name.startsWith("LOADBAY_OIDC"));
            serve();
            as("admin");
            call("PUT", "/api/users/" + get("/api/users").each("id").getFirst(), Map.of("admin", false))
                    .refused(409, "last_admin");
        } finally {
            provider.shutdown();
        }
    }

    private Reply throughProvider(
            MockOAuth2Server provider, String subject, String audience, boolean verified, Map<String, String> changes) {
        provider.enqueueCallback(new DefaultOAuth2TokenCallback(
                "default",
                subject,
                "JWT",
                List.of(audience),
                Map.of("email", "ann@example.com", "email_verified", verified, "aud", audience),
                60));
        JsonNode start = post("/api/sign-in/oidc", "").json();
        URI back = URI.create(
                send(HttpRequest.newBuilder(URI.create(start.get("url").asString())))
                        .header("Location"));
        assertThat(back.getPath()).isEqualTo("/signed-in");
        Map<String, String> returned =
                new HashMap<>(Map.of("verifier", start.get("verifier").asString()));
        Stream.of(back.getQuery().split("&"))
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> returned.put(pair[0], pair[1]));
        returned.putAll(changes);
        return call("PUT", "/api/sign-in/oidc", returned);
    }
}
