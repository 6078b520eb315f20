package dev.loadbay.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** {@code curl}, and a server of its own that stays up. */
final class ApiClient implements Client {
    private final Process server;
    private final String address;
    private final String token;

    ApiClient(CommandLineClient launcher) throws IOException {
        server = new ProcessBuilder(launcher.command("serve", "--port", "0"))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String ready = requireNonNull(server.inputReader(UTF_8).readLine(), "The server did not start");
        address = ready.substring(ready.indexOf("http"), ready.indexOf("/#")) + "/api/";
        token = ready.substring(ready.indexOf('=') + 1);
    }

    private String request(String path, String... options) throws IOException {
        return Servers.run(Stream.concat(
                        Stream.of(
                                "curl",
                                "-sS",
                                "--fail-with-body",
                                "-H",
                                "Authorization: Bearer " + token,
                                address + path),
                        Stream.of(options))
                .toList());
    }

    @Override
    public String load(Path file, String connection, String... options) throws IOException {
        return request(
                "imports?wait=true",
                Stream.of(
                                Stream.of("table=t", "connection=" + connection),
                                Stream.of(options),
                                Stream.of("file=@" + file))
                        .flatMap(fields -> fields)
                        .flatMap(field -> Stream.of("-F", field))
                        .toArray(String[]::new));
    }

    @Override
    public String check(Path file, String connection) throws IOException {
        String upload = Tour.id(request(
                "uploads", "--json", "{\"name\": \"" + file.getFileName() + "\", \"size\": " + Files.size(file) + "}"));
        request(
                "uploads/" + upload,
                "-X",
                "PATCH",
                "-H",
                "Upload-Offset: 0",
                "-H",
                "Content-Type: application/offset+octet-stream",
                "-T",
                file.toString());
        return request(
                "checks?wait=true",
                "--json",
                "{\"upload\": \"" + upload + "\", \"connection\": \"" + connection
                        + "\", \"options\": {\"table\": \"t\"}}");
    }

    @Override
    public String export(String connection, String format, Path to) throws IOException {
        return request("table/export?table=t&connection=" + connection + "&to=" + format, "-o", to.toString());
    }

    @Override
    public String undo(String id) throws IOException {
        return request("imports/" + id + "/undo", "-X", "POST");
    }

    @Override
    public String listRejects(String id) throws IOException {
        return request("imports/" + id + "/rejects?limit=50");
    }

    @Override
    public String saveRejects(String id, Path to) throws IOException {
        return request("imports/" + id + "/rejects.csv", "-o", to.toString());
    }

    @Override
    public String swapDayAndMonth(String id, String column) throws IOException {
        return request(
                "imports/" + id + "/fixes?wait=true",
                "--json",
                "{\"column\": \"" + column + "\", \"swapDayMonth\": true}");
    }

    @Override
    public String retry(String id) throws IOException {
        return request("imports/" + id + "/retry?wait=true", "--json", "{}");
    }

    @Override
    public String history(String table) throws IOException {
        return request("imports?limit=50" + (table.isEmpty() ? "" : "&table=" + table));
    }

    @Override
    public void close() {
        server.destroy();
        server.onExit().join();
    }
}
