package dev.loadbay.core;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** A running piece of work as its owner sees it: it reports progress and can be cancelled from any thread. */
public final class Job {
    /** Receives what a job wants shown while it runs. Calls come from any thread, one at a time. */
    public interface Listener {
        Listener SILENT = new Listener() {};

        /** {@code fraction} runs from 0 to 1, and starts again if the file is read again. */
        default void progress(double fraction) {}

        /** Something that the user should hear at once, such as the reason for a wait. */
        default void notice(String sentence) {}

        /** The refusal with its cause, which the report leaves out. */
        default void failed(Refusal refusal) {}
    }

    private final Listener listener;
    private final BooleanSupplier cancelled;
    private final Duration timeLimit;
    private final long startedAt = System.nanoTime();

    public Job(Listener listener, BooleanSupplier cancelled, Duration timeLimit) {
        this.listener = listener;
        this.cancelled = cancelled;
        this.timeLimit = timeLimit;
    }

    /** A job that nobody watches or stops. */
    public static Job unattended() {
        return new Job(Listener.SILENT, () -> false, Duration.ZERO);
    }

    public static Refusal cancellation() {
        return new Refusal(Code.CANCELLED, "Cancelled. Nothing was changed.");
    }

    public Listener listener() {
        return listener;
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startedAt);
    }

    /** Copies a stream to a new file, for as long as the job goes on. */
    public void copy(InputStream from, Path to) throws IOException {
        try (OutputStream file = Files.newOutputStream(to, StandardOpenOption.CREATE_NEW)) {
            byte[] buffer = new byte[1 << 16];
            for (int read; (read = from.read(buffer)) >= 0; checkpoint()) {
                file.write(buffer, 0, read);
            }
        }
    }

    /** Refuses to go on once the job is cancelled or out of time. Every long loop calls this. */
    public void checkpoint() {
        if (cancelled.getAsBoolean()) {
            throw cancellation();
        }
        if (timeLimit.isPositive() && elapsed().compareTo(timeLimit) > 0) {
            throw new Refusal(
                    Code.LIMIT,
                    "The job passed its time limit of " + Words.count(timeLimit.toSeconds(), "second")
                            + ". Nothing was changed. Raise the limit with --time-limit.");
        }
    }
}
