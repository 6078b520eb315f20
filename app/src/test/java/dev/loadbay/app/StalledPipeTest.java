package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A real process whose pipe or server stands still ends with an answer, at its time limit or at SIGTERM. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StalledPipeTest extends CommandLineTest {
    private final List<Process> started = new ArrayList<>();

    private Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + LAUNCHER.resolveSibling("scripts/java-options"),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("temporary")),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectError(folder.resolve("errors").toFile());
        builder.environment().put("LOADBAY_HOME", home().toString());
        started.add(builder.start());
        return started.getLast();
    }

    @AfterEach
    void stopAll() {
        started.forEach(Process::destroyForcibly);
    }

    private Run ended(Process process) throws IOException, InterruptedException {
        return new Run(process.waitFor(), output(process), Files.readString(folder.resolve("errors")));
    }

    private Path namedPipe() throws IOException, InterruptedException {
        Path pipe = folder.resolve("pipe.csv");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        return pipe;
    }

    @Test
    void theTimeLimitEndsStandardInputAndAPipeWithoutAWriter() throws Exception {
        Process process = start("import", "-", namedPipe().toString(), "--time-limit", "1s", "--json");
        process.getOutputStream().write("n\n1\n".getBytes(UTF_8));
        process.getOutputStream().flush();
        assertThat(ended(process).refused("limit").lines())
                .extracting(report -> report.at("/error/code").asString())
                .containsExactly("limit", "limit");
    }

    @Test
    void sigtermEndsAStalledPipe() throws Exception {
        Path pipe = namedPipe();
        Process process = start("import", pipe.toString(), file("next.csv", "n\n1\n"), "--json");
        try (OutputStream _ = Files.newOutputStream(pipe)) {
            process.toHandle().destroy();
            assertThat(ended(process).refused("cancelled").lines()).hasSize(1);
        }
        assertThat(tables()).isEmpty();
    }

    @Test
    void sigtermEndsTheWaitForACommitsAnswer() throws Exception {
        Server.Database database = Server.POSTGRESQL.create(folder);
        try (Proxy proxy = new Proxy(Server.POSTGRESQL.port(), "COMMIT\0", Proxy.Moment.SILENT)) {
            proxy.staysDown = true;
            String url = database.url("admin:admin", proxy.port()) + "?sslmode=disable";
            Process process = start("import", file("t.csv", "n\n1\n"), "-c", url, "--json");
            while (proxy.cuts() == 0 && process.isAlive()) {
                Thread.sleep(20);
            }
            process.toHandle().destroy();
            ended(process).refused("unknown_outcome");
        } finally {
            database.drop();
        }
    }

    @Test
    void theTimeLimitEndsOutputThatNobodyReads() throws Exception {
        String rows = file("t.csv", "s\n" + "some text\n".repeat(50_000));
        Run run = ended(start("convert", rows, "--output", "-", "--to", "csv", "--time-limit", "3s"));
        assertThat(run.status()).isOne();
        assertThat(run.err()).contains("Error: ", "--time-limit");
    }

    @Test
    void theNextCommandClearsTheStandardInputOfAKilledOneButNotOfALiveOne() throws Exception {
        Path temporary = folder.resolve("temporary");
        Process process = start("import", "-", "--table", "t");
        process.getOutputStream().write(("s\n" + "zq7xk\n".repeat(200_000)).getBytes(UTF_8));
        process.getOutputStream().flush();
        ended(start("history")).ok();
        assertThat(ByteSearch.filesWith("zq7xk", temporary)).hasSize(1);

        process.toHandle().destroyForcibly();
        process.waitFor();
        assertThat(ByteSearch.filesWith("zq7xk", temporary)).hasSize(1);
        ended(start("history")).ok();
        assertThat(ByteSearch.filesWith("zq7xk", temporary)).isEmpty();
    }
}
