package dev.loadbay.core;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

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

    private static final Duration POLL = Duration.ofMillis(20);

    private static final Duration LEAST_GRACE = Duration.ofSeconds(2);
    private static final Duration MOST_GRACE = Duration.ofMinutes(1);
    private static volatile boolean isProcessEnding;

    private final Listener listener;
    private final BooleanSupplier cancelled;
    private final Duration timeLimit;
    private final long startedAt = System.nanoTime();
    private volatile @Nullable Duration stoppedAfter;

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
        Refusal stop = reasonToStop();
        if (stop != null) {
            throw stop;
        }
    }

    /** Null while the job may go on. */
    public @Nullable Refusal reasonToStop() {
        if (cancelled.getAsBoolean()) {
            return cancellation();
        }
        return timeLimit.isPositive() && elapsed().compareTo(timeLimit) > 0
                ? new Refusal(
                        Code.LIMIT,
                        "The job passed its time limit of " + Words.count(timeLimit.toSeconds(), "second")
                                + ". Nothing was changed. Raise the limit with --time-limit.")
                : null;
    }

    /** The failure, unless it is what stopping this job does to a statement or a connection. Then the reason for that. */
    public Refusal explain(Refusal failure) {
        return switch (failure.code()) {
            case DATABASE, INTERRUPTED, CONNECTION -> requireNonNullElse(reasonToStop(), failure);
            default -> failure;
        };
    }

    /**
     * Whether the job was to stop, and has had its time to roll back. Whoever still waits for a server then gives up. A
     * long job has more to roll back, and gets longer. That time starts when this is first asked after the stop.
     */
    public boolean isOverdue() {
        if (reasonToStop() == null) {
            return false;
        }
        Duration ran = requireNonNullElse(stoppedAfter, elapsed());
        stoppedAfter = ran;
        long grace = isProcessEnding
                ? LEAST_GRACE.toMillis()
                : Math.clamp(ran.toMillis() / 2, LEAST_GRACE.toMillis(), MOST_GRACE.toMillis());
        return elapsed().minus(ran).toMillis() > grace;
    }

    /** From now on, every job that is stopped gets the least time to roll back. */
    public static void noteProcessEnding() {
        isProcessEnding = true;
    }

    /** Tries until it works, and says once what it is waiting for. Returns false once its patience is spent. */
    public boolean await(BooleanSupplier attempt, Duration patience, String notice) {
        long deadline = System.nanoTime() + patience.toNanos();
        for (int tries = 0; !attempt.getAsBoolean(); tries++) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            if (tries == 0) {
                listener.notice(notice);
            }
            pause(POLL);
        }
        return true;
    }

    public void pause(Duration time) {
        for (long end = System.nanoTime() + time.toNanos(); System.nanoTime() - end < 0; checkpoint()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }
}
