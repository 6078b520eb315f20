package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Background;
import dev.loadbay.core.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A server as a process under a cap: many users at once, the upload limit and a full disk. See {@link Stress}. */
class ServerStress extends ServingTest {
    private static final int USERS = 50;
    private static final int ROWS = 100_000;

    private Capped server;
    private boolean homeIsOnSmallDisk;

    @Override
    Path home() {
        return homeIsOnSmallDisk ? Stress.smallDisk().resolve("home") : super.home();
    }

    /** Each test starts its own. */
    @Override
    void startServer() {}

    private void start(String... options) throws Exception {
        server = new Capped(
                Capped.Cap.LARGE,
                folder,
                folder.resolve("temporary"),
                Map.of("LOADBAY_HOME", home().toString(), "LOADBAY_TOKEN", TOKEN),
                Stream.concat(Stream.of("serve", "--port", "0"), Stream.of(options))
                        .toArray(String[]::new));
        url = URI.create(
                Json.read(server.firstLine(), JsonNode.class).get("url").asString());
    }

    @AfterEach
    void leavesNothingBehind() throws Exception {
        try {
            assertThat(submit("next.csv", "n\n1\n").at("/status")).isEqualTo("done");
            assertThat(get("/api/imports?limit=1000").each("status")).doesNotContain("running");
            assertThat(Stress.filesUnder(home().resolve("incoming"))).isEmpty();
            assertThat(Stress.filesUnder(folder.resolve("temporary"))).isEmpty();
        } finally {
            server.stop();
            PathUtils.cleanDirectory(Stress.smallDisk());
        }
    }

    /** Half of them send one form into a table that they share, and half upload step by step into one each. */
    @Test
    void fiftyUsersAtOnce() throws Exception {
        start();
        token = post("/api/setup", Map.of("name", "admin", "password", TeamTest.PASSWORD))
                .at("/token");
        List<Map<String, String>> grants = IntStream.range(0, USERS)
                .mapToObj(user -> Map.of(
                        "holder", post("/api/users", Map.of("name", "u" + user)).at("/id"), "level", "edit"))
                .toList();
        String shared = post("/api/folders", Map.of("name", "all", "connections", List.of("warehouse")))
                .at("/id");
        assertThat(call("PUT", "/api/folders/" + shared + "/grants", Map.of("grants", grants))
                        .status())
                .isEqualTo(204);
        List<Caller> callers = IntStream.range(0, USERS).mapToObj(this::caller).toList();

        List<CompletableFuture<Reply>> imports = callers.stream()
                .map(caller -> Background.supply("user", caller::importRows))
                .toList();
        assertThat(imports).allSatisfy(reply -> assertThat(reply.join().text()).contains("\"inserted\":" + ROWS));

        String sums = "count(*), sum(n), min(who), max(who), count(DISTINCT _import_id)";
        long sum = ROWS * (ROWS - 1L) / 2;
        assertThat(query("SELECT " + sums + " FROM uploads.shared"))
                .containsExactly(25 * ROWS + "|" + 25 * sum + "|0|48|25");
        for (int user = 1; user < USERS; user += 2) {
            assertThat(query("SELECT " + sums + " FROM uploads.u" + user))
                    .containsExactly(ROWS + "|" + sum + "|" + user + "|" + user + "|1");
        }
        assertThat(get("/api/imports").each("status")).hasSize(USERS).containsOnly("done");
        assertThat(Stress.filesUnder(home().resolve("originals"))).hasSize(USERS);
    }

    private Caller caller(int user) {
        Caller caller = new Caller(user);
        caller.url = url;
        caller.token = json("user", "token", "u" + user, "stress")
                .ok()
                .json()
                .get("token")
                .asString();
        return caller;
    }

    /** Uses only the calls of its superclass. */
    private static final class Caller extends ServingTest {
        private final int user;
        private final String text;

        Caller(int user) {
            this.user = user;
            text = IntStream.range(0, ROWS)
                    .mapToObj(n -> n + "," + user + ",a note of an ordinary length for one row\n")
                    .collect(joining("", "n,who,note\n", ""));
        }

        Reply importRows() {
            return user % 2 == 0
                    ? submit("shared.csv", text, "folder=all")
                    : post(
                            "/api/imports?wait=true",
                            Map.of("upload", upload("u" + user + ".csv", text), "options", Map.of("folder", "all")));
        }
    }

    @Test
    void uploadSize() throws Exception {
        start();
        post("/api/uploads", Map.of("name", "t.csv", "size", (10L << 30) + 1))
                .refused(413, "upload_too_large", "10 GiB");
        assertThat(delete("/api/uploads/" + announce("t.csv", 10L << 30)).status())
                .isEqualTo(204);
        server.stop();
        start("--max-upload-size", "32MiB");
        String largest = "abc,def\n".repeat(4 << 20);
        submit("t.csv", largest + "\n").refused(413, "upload_too_large", "32 MiB");
        assertThat(Stress.filesUnder(home().resolve("uploads"))).isEmpty();
        assertThat(submit("t.csv", largest, "header=1")
                        .json()
                        .at("/rows/inserted")
                        .asInt())
                .isEqualTo((4 << 20) - 1);
    }

    @Test
    void fullDisk() throws Exception {
        homeIsOnSmallDisk = true;
        start();
        post("/api/uploads", Map.of("name", "t.csv", "size", 60 << 20)).refused(413, "upload_too_large", "no room");
        // A form that does not state its length.
        byte[] form = form("t.csv", "abc,def\n".repeat(7 << 20).getBytes(UTF_8));
        refusedOrCut(() -> submit(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(form))));

        // Each of two files has room, but not both.
        String first = announce("a.csv", 30 << 20);
        String second = announce("b.csv", 30 << 20);
        assertThat(patch(first, 0, new byte[30 << 20]).status()).isEqualTo(204);
        refusedOrCut(() -> patch(second, 0, new byte[30 << 20]));
        assertThat(delete("/api/uploads/" + first).status()).isEqualTo(204);
        assertThat(delete("/api/uploads/" + second).status()).isEqualTo(204);

        // The file has room, but not its table.
        String text =
                Stream.generate(() -> UUID.randomUUID() + "x\n").limit(900_000).collect(joining("", "s\n", ""));
        submit("t.csv", text).refused(500, "io", "full");
        assertThat(get("/api/imports").each("status")).containsExactly("failed");
    }

    /** A client that is still sending may meet the closed connection before the reply. */
    private static void refusedOrCut(Supplier<Reply> sending) {
        try {
            sending.get().refused(500, "io", "full");
        } catch (CompletionException cut) {
            assertThat(cut).hasCauseInstanceOf(IOException.class);
        }
    }
}
