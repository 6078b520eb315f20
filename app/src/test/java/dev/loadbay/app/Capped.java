package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The launcher as a process on Linux, under a cap on its heap, its whole memory and its time. */
final class Capped {
    record Cap(int heapMegabytes, int megabytes, Duration time) {
        static final Cap USUAL = new Cap(384, 1024, Duration.ofMinutes(5));
        static final Cap LARGE = new Cap(1024, 2048, Duration.ofMinutes(10));
        static final Cap QUICK = new Cap(512, 1024, Duration.ofSeconds(30));
    }

    private static final String LAUNCHER = System.getProperty("stress.launcher", CommandLineTest.LAUNCHER.toString());

    private final Cap cap;
    private final List<String> arguments;
    private final Path out;
    private final Path err;
    private final long startedAt = System.nanoTime();
    private final Process process;

    /** Runs in {@code folder}, and takes its standard input from the file "stdin" there, if there is one. */
    Capped(Cap cap, Path folder, Path temporary, Map<String, String> environment, String... arguments)
            throws IOException {
        this.cap = cap;
        this.arguments = List.of(arguments);
        out = Files.createTempFile(folder, "out", "");
        err = Files.createTempFile(folder, "err", "");
        Path in = folder.resolve("stdin");
        ProcessBuilder builder = new ProcessBuilder(Stream.of(List.of(LAUNCHER), this.arguments, List.of("--json"))
                        .flatMap(List::stream)
                        .toList())
                .directory(folder.toFile())
                .redirectInput((Files.exists(in) ? in : Path.of("/dev/null")).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(environment);
        builder.environment()
                .put(
                        "LOADBAY_JAVA_OPTIONS",
                        "-Xmx" + cap.heapMegabytes() + "m -Djava.io.tmpdir=" + Files.createDirectories(temporary));
        process = builder.start();
    }

    String firstLine() throws IOException, InterruptedException {
        while (!Files.readString(out).contains("\n")) {
            assertThat(process.waitFor(20, TimeUnit.MILLISECONDS))
                    .as(Files.readString(err))
                    .isFalse();
        }
        return Files.readAllLines(out).getFirst();
    }

    /** Ends a server. */
    CommandLineTest.Run stop() throws IOException, InterruptedException {
        long peak = peakMegabytes();
        process.destroy();
        return await(peak);
    }

    /** Also prints the time and the peak memory. */
    CommandLineTest.Run await() throws IOException, InterruptedException {
        return await(0);
    }

    private CommandLineTest.Run await(long peakSoFar) throws IOException, InterruptedException {
        long peak = peakSoFar;
        try {
            while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
                peak = Math.max(peak, peakMegabytes());
                assertThat(peak).as("megabytes of %s", arguments).isLessThanOrEqualTo(cap.megabytes());
                assertThat(elapsed()).as("time of %s", arguments).isLessThan(cap.time());
            }
        } finally {
            process.destroyForcibly();
        }
        System.out.printf(
                Locale.ROOT,
                "%7.1f s %5d MB  exit %d  %s%n",
                elapsed().toMillis() / 1000.0,
                peak,
                process.exitValue(),
                String.join(" ", arguments));
        CommandLineTest.Run run =
                new CommandLineTest.Run(process.exitValue(), Files.readString(out), Files.readString(err));
        assertThat(run.err()).doesNotContain("\tat ", "out of memory", "fault of its own", "could not be written");
        return run;
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startedAt);
    }

    private long peakMegabytes() {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                    .sum();
        } catch (IOException _) {
            // It has just ended.
            return 0;
        }
    }
}
