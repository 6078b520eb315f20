package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.app.cli.Cli;
import dev.loadbay.app.cli.Terminal;
import dev.loadbay.core.Json;
import dev.loadbay.workspace.Adapters;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs commands as a user would, in this process, with a home and a folder of their own. */
abstract class CommandLineTest {
    static final Path LAUNCHER = Path.of("../loadbay").toAbsolutePath().normalize();

    record Run(int status, String out, String err) {
        List<JsonNode> lines() {
            return out.lines().map(line -> Json.read(line, JsonNode.class)).toList();
        }

        JsonNode json() {
            return lines().getFirst();
        }

        String id() {
            return json().get("id").asString();
        }

        String code() {
            return json().at("/error/code").asString();
        }

        Run ok() {
            assertThat(status).as(err).isZero();
            return this;
        }

        Run refused(String code, String... words) {
            assertThat(status).as(out).isEqualTo(1);
            assertThat(code()).as(err).isEqualTo(code);
            Arrays.stream(words)
                    .forEach(word ->
                            assertThat(json().at("/error/message").asString()).contains(word));
            return this;
        }
    }

    @TempDir
    Path folder;

    /** What the next command reads from standard input, and whether that is a terminal. */
    String typed = "";

    boolean onTerminal;
    Adapters adapters = BuiltIn.ADAPTERS;
    final Map<String, String> environment = new HashMap<>();

    /** Standard input that is no text. It takes the place of what is typed. */
    byte[] piped;

    private int files;

    Path home() {
        return folder.resolve("home");
    }

    Run run(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        environment.put("LOADBAY_HOME", home().toString());
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(piped == null ? typed.getBytes(UTF_8) : piped),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                onTerminal,
                onTerminal,
                environment,
                () -> false);
        int status = new Cli(terminal, adapters).run(List.of(arguments));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Starts a launcher as a real process, whose output has its errors in it. */
    Process start(Path launcher, String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments))
                        .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().putAll(Map.of("LOADBAY_HOME", home().toString(), "LC_ALL", "C"));
        return builder.start();
    }

    static String output(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    Run json(String... arguments) {
        return run(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new));
    }

    String file(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text).toString();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Imports this text into the table t. */
    Run load(String text, String... options) {
        return json(Stream.concat(
                        Stream.of("import", file("file" + files++ + ".csv", text), "--table", "t"), Stream.of(options))
                .toArray(String[]::new));
    }

    /** Reads the warehouse through DuckDB's own driver. */
    List<String> query(String statement) {
        return query(home().resolve("warehouse.duckdb"), statement);
    }

    static List<String> query(Path database, String statement) {
        return new Server.Database(Server.DUCKDB, database.toString()).sql(statement);
    }

    /** The rows of t, without provenance. */
    List<String> rows() {
        return query("SELECT COLUMNS('^[^_].*')::TEXT FROM uploads.t");
    }

    List<String> columns() {
        return query("SELECT column_name || ' ' || column_type FROM (DESCRIBE uploads.t) WHERE column_name[1] <> '_'");
    }

    List<String> tables(String... options) {
        return json(Stream.concat(Stream.of("tables"), Stream.of(options)).toArray(String[]::new)).ok().lines().stream()
                .map(table -> table.get("table").asString())
                .toList();
    }
}
