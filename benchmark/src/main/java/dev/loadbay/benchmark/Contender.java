package dev.loadbay.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One side of a race: a command that runs as a whole process, each time in a folder that is empty. */
final class Contender {
    private static final Pattern PEAK_MEMORY = Pattern.compile("VmHWM:\\s*(\\d+) kB");
    private static final int POLL_MILLIS = 40;

    final String name;
    final Path folder;
    private final List<String> command;
    private final List<Double> seconds = new ArrayList<>();
    private SetUp setUp = () -> {};
    private long peakKibibytes;

    /** The command runs in {@code folder}, which is also its {@code $LOADBAY_HOME}. */
    Contender(String name, Path folder, List<String> command) {
        this.name = name;
        this.folder = folder;
        this.command = command;
    }

    /** Work that comes before each run, and is not timed. */
    interface SetUp {
        void run() throws IOException;
    }

    Contender after(SetUp work) {
        setUp = work;
        return this;
    }

    void run() throws IOException {
        setUp.run();
        clear();
        Files.createDirectories(folder);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("printed").toFile());
        builder.environment().put("LOADBAY_HOME", folder.resolve("home").toString());
        long start = System.nanoTime();
        Process process = builder.start();
        try {
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                notePeakMemory(process);
            }
        } catch (InterruptedException interrupted) {
            process.destroy();
            throw new IOException(interrupted);
        }
        seconds.add((System.nanoTime() - start) / 1e9);
        if (process.exitValue() != 0) {
            throw new IOException(String.join(" ", command) + " failed:\n" + printed());
        }
    }

    private void notePeakMemory(Process process) {
        try {
            Matcher peak =
                    PEAK_MEMORY.matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")));
            peakKibibytes = peak.find() ? Math.max(peakKibibytes, Long.parseLong(peak.group(1))) : peakKibibytes;
        } catch (IOException _) {
            // The process has just ended, or this system has no /proc.
        }
    }

    String printed() throws IOException {
        return Files.readString(folder.resolve("printed"));
    }

    double medianSeconds() {
        return Timings.median(seconds);
    }

    long peakMegabytes() {
        return peakKibibytes * 1024 / 1_000_000;
    }

    void clear() throws IOException {
        delete(folder);
    }

    static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
