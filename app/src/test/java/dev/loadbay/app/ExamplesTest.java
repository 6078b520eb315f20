package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@link Example} of the docs and of --help, among copies of the files in {@code examples}. Bash reads the line,
 * and hands the arguments of {@code loadbay} to this process.
 */
class ExamplesTest extends ServingTest {
    private static final Path ROOT = Path.of("..");
    /** The commands of these are for the archive, the benchmarks and the stress runs, or come from --help. */
    private static final Set<String> OTHER_PAGES = Set.of("install.md", "performance.md", "limits.md", "reference.md");

    private static final String PASSWORD = "a-password-for-examples";
    private static final Pattern SHOWN_DATABASE = Pattern.compile("postgresql://\\w+@db\\.example\\.com/\\w+");
    /** This process cannot change its working folder, so these arguments are made absolute. */
    private static final Pattern RELATIVE_PATH =
            Pattern.compile("^(\\w+[=:])?(\\./\\w+|[\\w/.-]+\\.(csv|txt|json|xlsx|parquet|avro|db|duckdb))$");

    private final Map<String, String> variables = new HashMap<>(Map.of("PATH", System.getenv("PATH")));
    private final Map<String, String> ids = new HashMap<>();
    private final Map<String, Server.Database> databases = new HashMap<>();

    /** An example starts the server, if it needs one. */
    @Override
    @BeforeEach
    void startServer() throws IOException {
        PathUtils.copyDirectory(ROOT.resolve("examples"), folder);
        PathUtils.copyDirectory(ROOT.resolve("examples"), folder.resolve("examples"));
    }

    @AfterEach
    void dropDatabases() {
        stopServer();
        for (Server.Database database : databases.values()) {
            database.drop();
            new Server.Database(Server.POSTGRESQL, "postgres").sql("DROP ROLE " + database.name());
        }
    }

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
                    .filter(page -> page.toString().endsWith(".md")
                            && !OTHER_PAGES.contains(page.getFileName().toString()))
                    .toList();
        }
    }

    static Stream<Path> pagesWithExamples() throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path page : pages()) {
            if (!Example.onPage(Files.readString(page)).isEmpty()) {
                found.add(page);
            }
        }
        return found.stream();
    }

    @ParameterizedTest
    @MethodSource("pagesWithExamples")
    void aPageRunsFromTopToBottom(Path page) throws IOException {
        for (Example example : Example.onPage(Files.readString(page))) {
            check(example);
        }
    }

    @Test
    void outputThatDiffersIsNoticed() {
        Example example = Example.onPage("```console\n$ loadbay import a.csv\n…\nImported 4 rows in 0.31 s.\n```")
                .getFirst();

        assertThat(example.fits("a.csv\n\nImported 4 rows in 12.5 s.\n", ids)).isTrue();
        assertThat(example.fits("a.csv\n\nImported 5 rows in 0.31 s.\n", ids)).isFalse();
        assertThat(example.fits("a.csv\n\nImported 4 rows in 0.31 s.\nOne more line.\n", ids))
                .isFalse();
    }

    /** The commands that create something start from nothing. The others each get a home that has one of everything. */
    @Test
    void theExamplesOfHelpRun() throws IOException {
        Files.createDirectory(folder.resolve("drop"));
        ids.put("5f0c2e9a", furnishHome());
        Path furnished = Files.move(home(), folder.resolve("furnished"));
        List<String> commands = Pattern.compile("(?m)^## ([a-z ]+)$")
                .matcher(Files.readString(ROOT.resolve("docs/reference.md")))
                .results()
                .map(line -> line.group(1))
                .toList();
        assertThat(commands).contains("import", "tables", "user remove");
        for (String command : Stream.concat(Stream.of(""), commands.stream()).toList()) {
            Files.createDirectory(home());
            if (!command.matches("|import|.* (add|create)")) {
                PathUtils.copyDirectory(furnished, home());
            }
            String help = run((command + " --help").strip().split(" ")).ok().out();
            for (String line : help.substring(help.indexOf("\nExamples:\n"))
                    .lines()
                    .filter(text -> text.startsWith("  "))
                    .toList()) {
                check(new Example(line.strip(), ""));
            }
            stopServer();
            PathUtils.deleteDirectory(home());
        }
    }

    /** Gives the id of an import that has rejects, one of them fixed. */
    private String furnishHome() throws IOException {
        for (String command : List.of(
                "import orders.csv",
                "connection add shop postgresql://ann@db.example.com/shop --password-stdin",
                "flow create revenue --source orders=orders.csv prices=prices.csv --table revenue --sql 'from prices'",
                "inbox add orders ./drop --table orders",
                "user add ann --no-password",
                "user add bo --no-password")) {
            check(new Example("loadbay " + command, ""));
        }
        String id = json("import", folder.resolve("may.csv").toString(), "--table", "orders", "--bad-rows", "skip")
                .ok()
                .id();
        run("fix", id, "--line", "3", "--column", "quantity", "--value", "1").ok();
        return id;
    }

    private void check(Example example) throws IOException {
        String line = example.command().replaceFirst("^\\./loadbay", "loadbay");
        if (line.startsWith("scripts/")) {
            // These are what runs this test.
            assertThat(ROOT.resolve(line.split(" ", 2)[0])).isExecutable();
            return;
        }
        Run run = example.isTemplate() ? shell(line.replace("# template", "--help #")) : shell(madeReal(line));
        String output = (run.out() + run.err()).replace(folder + "/", "");
        assertThat(run.status()).as("%s%n%s", line, output).isEqualTo(example.status());
        assertThat(example.fits(output, ids))
                .as("%s%nshows%n%s%nbut prints%n%s", line, example.shown(), output)
                .isTrue();
    }

    /** Puts this run's ids and servers in place of those that are shown. */
    private String madeReal(String shown) {
        String line = shown;
        for (Map.Entry<String, String> id : ids.entrySet()) {
            line = line.replace(id.getKey(), id.getValue().substring(0, 8));
        }
        line = line.replace("http://127.0.0.1:5623", String.valueOf(url));
        line = SHOWN_DATABASE.matcher(line).replaceAll(found -> {
            Server.Database database = databases.computeIfAbsent(found.group(), _ -> newDatabase());
            return database.url(database.name(), Server.POSTGRESQL.port());
        });
        assertThat(line.replaceFirst("--public-url \\S+", ""))
                .as("An example that names another host must be marked # template")
                .doesNotContainPattern("://(?!(\\w+@)?127\\.0\\.0\\.1:)");
        return line;
    }

    /** It belongs to an ordinary user of the same name. */
    private Server.Database newDatabase() {
        Server.Database database = Server.POSTGRESQL.create(folder);
        database.sql(
                "CREATE ROLE %s LOGIN PASSWORD '%s'".formatted(database.name(), PASSWORD),
                "ALTER DATABASE %1$s OWNER TO %1$s".formatted(database.name()));
        return database;
    }

    private Run shell(String line) throws IOException {
        String script = """
                set -o pipefail
                loadbay() { printf '%%s\\0' "$@" >.arguments; cat >.input; }
                %s
                status=$?; wait; env -0 >.environment; exit $status
                """.formatted(line);
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectInput(Path.of(file(".typed", PASSWORD + "\n")).toFile());
        builder.environment().clear();
        builder.environment().putAll(variables);
        Process bash = builder.start();
        String printed = output(bash);
        int status = bash.onExit().join().exitValue();
        wordsIn(".environment")
                .map(variable -> variable.split("=", 2))
                .forEach(pair -> variables.put(pair[0], pair[1]));
        return Files.exists(folder.resolve(".arguments")) ? loadbay() : new Run(status, printed, "");
    }

    private Run loadbay() throws IOException {
        List<String> arguments = wordsIn(".arguments")
                .map(word ->
                        RELATIVE_PATH.matcher(word).replaceFirst("$1" + Matcher.quoteReplacement(folder + "/") + "$2"))
                .toList();
        piped = Files.readAllBytes(folder.resolve(".input"));
        environment.putAll(variables);
        environment.putAll(Map.of("LOADBAY_PASSWORD", PASSWORD, "LOADBAY_STATE_PASSWORD", PASSWORD));
        if (!arguments.getFirst().equals("serve")) {
            return run(arguments.toArray(String[]::new));
        }
        serve(Stream.concat(arguments.stream().skip(1), Stream.of("--port", "0"))
                .toArray(String[]::new));
        return new Run(0, "", "");
    }

    /** Takes a file of words that each end in NUL. */
    private Stream<String> wordsIn(String name) throws IOException {
        String text = Files.readString(folder.resolve(name), UTF_8);
        Files.delete(folder.resolve(name));
        return Stream.of(text.split("\0"));
    }
}
