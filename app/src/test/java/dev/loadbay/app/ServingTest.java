package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.app.cli.Cli;
import dev.loadbay.app.cli.Terminal;
import dev.loadbay.core.Background;
import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;

/** Runs the serve command in this process, and calls its API as a program would. */
abstract class ServingTest extends CommandLineTest {
    static final String TOKEN = "a-token-for-tests";
    static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Reply(HttpResponse<String> response) {
        int status() {
            return response.statusCode();
        }

        String text() {
            return response.body();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        JsonNode json() {
            assertThat(status()).as(text()).isBetween(200, 299);
            return Json.read(text(), JsonNode.class);
        }

        String at(String pointer) {
            return json().at(pointer).asString();
        }

        /** The field of each item of a page. */
        List<String> each(String field) {
            return json().get("items")
                    .valueStream()
                    .map(item -> item.path(field).asString())
                    .toList();
        }

        JsonNode refused(int status, String code, String... words) {
            assertThat(status()).as(text()).isEqualTo(status);
            assertThat(header("Content-Type")).startsWith("application/problem+json");
            JsonNode problem = Json.read(text(), JsonNode.class);
            assertThat(problem.get("code").asString()).as(text()).isEqualTo(code);
            assertThat(problem.get("status").asInt()).isEqualTo(status);
            Arrays.stream(words)
                    .forEach(
                            word -> assertThat(problem.get("detail").asString()).contains(word));
            return problem;
        }
    }

    /** Whom requests come from. */
    String token = TOKEN;

    /** What the server has written to standard error. */
    final ByteArrayOutputStream log = new ByteArrayOutputStream();

    URI url;
    String link;
    private AtomicBoolean stopped;
    private CompletableFuture<Integer> server;

    @BeforeEach
    void startServer() throws IOException {
        environment.put("LOADBAY_TOKEN", TOKEN);
        if (sharesState()) {
            environment.put("LOADBAY_STATE", Server.POSTGRESQL.create(folder).url());
        }
        serve();
    }

    /** Whether the state is in PostgreSQL. */
    boolean sharesState() {
        return false;
    }

    /** Starts the server, or starts it again. */
    void serve(String... options) throws IOException {
        stopServer();
        stopped = new AtomicBoolean();
        environment.put("LOADBAY_HOME", home().toString());
        PipedInputStream printed = new PipedInputStream();
        PrintStream out = new PrintStream(new PipedOutputStream(printed), true, UTF_8);
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(),
                out,
                new PrintStream(log, true, UTF_8),
                false,
                false,
                Map.copyOf(environment),
                stopped::get);
        List<String> arguments = Stream.concat(Stream.of("serve", "--port", "0", "--json"), Stream.of(options))
                .toList();
        server = Background.supply("server", () -> new Cli(terminal, adapters).run(arguments));
        JsonNode serving =
                Json.read(new BufferedReader(new InputStreamReader(printed, UTF_8)).readLine(), JsonNode.class);
        assertThat(serving.has("url")).as(serving.toString()).isTrue();
        url = URI.create(serving.get("url").asString());
        link = serving.get("link").asString();
    }

    @AfterEach
    void stopServer() {
        if (server != null) {
            stopped.set(true);
            assertThat(server.join()).isZero();
        }
    }

    HttpRequest.Builder anonymous(String path) {
        return HttpRequest.newBuilder(url.resolve(path));
    }

    HttpRequest.Builder request(String path) {
        return anonymous(path).header("Authorization", "Bearer " + token);
    }

    static Reply send(HttpRequest.Builder request) {
        return new Reply(CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join());
    }

    Reply get(String path) {
        return send(request(path));
    }

    /** A body that is text is sent as it is. */
    Reply call(String method, String path, Object body) {
        return send(request(path)
                .header("Content-Type", "application/json")
                .method(
                        method,
                        HttpRequest.BodyPublishers.ofString(body instanceof String text ? text : Json.write(body))));
    }

    Reply post(String path, Object body) {
        return call("POST", path, body);
    }

    Reply delete(String path) {
        return send(request(path).DELETE());
    }

    static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    String announce(String name, long size) {
        return post("/api/uploads", Map.of("name", name, "size", size)).at("/id");
    }

    Reply patch(String upload, long offset, byte[] bytes) {
        return send(request("/api/uploads/" + upload)
                .header("Upload-Offset", Long.toString(offset))
                .method("PATCH", HttpRequest.BodyPublishers.ofByteArray(bytes)));
    }

    String upload(String name, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        String id = announce(name, bytes.length);
        assertThat(patch(id, 0, bytes).status()).isEqualTo(204);
        return id;
    }

    /** {@code fields} are written NAME=VALUE. */
    static byte[] form(String fileName, byte[] content, String... fields) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (String field : fields) {
            String[] parts = field.split("=", 2);
            body.writeBytes(
                    ("--cut\r\nContent-Disposition: form-data; name=\"" + parts[0] + "\"\r\n\r\n" + parts[1] + "\r\n")
                            .getBytes(UTF_8));
        }
        body.writeBytes(("--cut\r\nContent-Disposition: form-data; name=\"file\""
                        + (fileName == null ? "" : "; filename=\"" + fileName + "\"") + "\r\n\r\n")
                .getBytes(UTF_8));
        body.writeBytes(content);
        body.writeBytes("\r\n--cut--\r\n".getBytes(UTF_8));
        return body.toByteArray();
    }

    Reply submit(HttpRequest.BodyPublisher form) {
        return send(request("/api/imports?wait=true")
                .header("Content-Type", "multipart/form-data; boundary=cut")
                .POST(form));
    }

    /** A whole import in one request. */
    Reply submit(String fileName, String text, String... fields) {
        return submit(HttpRequest.BodyPublishers.ofByteArray(form(fileName, text.getBytes(UTF_8), fields)));
    }

    JsonNode review(String text, Map<String, Object> options) {
        return post("/api/checks?wait=true", Map.of("upload", upload("t.csv", text), "options", options))
                .json()
                .get("review");
    }

    Reply ask(String connection, String sql) {
        return post("/api/queries?wait=true", Map.of("connection", connection, "sql", sql));
    }

    /** Sends text that no HTTP client would, and gives the first line of the reply. */
    String raw(String request) throws IOException {
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
        }
    }

    List<String> filesIn(String subfolder) {
        return List.of(home().resolve(subfolder).toFile().list());
    }

    static void await(BooleanSupplier condition) {
        assertThat(Job.unattended().await(condition, Duration.ofSeconds(30), ""))
                .isTrue();
    }
}
