package dev.loadbay.workspace.service;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** The requests that wait for jobs to end. They sleep until they are woken, so waiting costs the state nothing. */
final class JobWaiters {
    private final Map<String, CompletableFuture<Void>> byJob = new ConcurrentHashMap<>();
    private final AtomicInteger count = new AtomicInteger();
    private volatile boolean dismissed;

    /** The job once it has ended, or once the patience is spent. {@code current} gives it as it stands. */
    Optional<JobState> await(String id, Duration patience, Supplier<Optional<JobState>> current) {
        if (!patience.isPositive()) {
            return current.get();
        }
        count.incrementAndGet();
        try {
            for (Instant deadline = Instant.now().plus(patience); ; ) {
                // Taken before the state is read, so that an end between the two is not missed.
                CompletableFuture<Void> woken = byJob.computeIfAbsent(id, _ -> new CompletableFuture<>());
                Optional<JobState> state = current.get();
                Duration left = Duration.between(Instant.now(), deadline);
                if (state.isEmpty() || state.get().state() == JobState.Stage.ENDED || !left.isPositive()) {
                    return state;
                }
                if (dismissed) {
                    throw new Refusal(
                            Code.BUSY,
                            "The server is stopping. The job is not lost: do not send it again, but ask for /api/jobs/"
                                    + id + " later.");
                }
                woken.copy()
                        .completeOnTimeout(null, left.toMillis() + 1, TimeUnit.MILLISECONDS)
                        .join();
            }
        } finally {
            count.decrementAndGet();
        }
    }

    /** The jobs that have been waited for since they were last woken. */
    Set<String> awaited() {
        return Set.copyOf(byJob.keySet());
    }

    void wake(String id) {
        Optional.ofNullable(byJob.remove(id)).ifPresent(woken -> woken.complete(null));
    }

    /** Ends all waits, and gives their requests a moment to reply. */
    void dismiss() {
        dismissed = true;
        awaited().forEach(this::wake);
        Job.unattended().await(() -> count.get() == 0, Duration.ofSeconds(1), "");
    }
}
