package dev.loadbay.workspace.service;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Actor;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs jobs apart from the requests that start them. Each kind has its own threads, so a long import holds up no check. */
public final class Jobs implements AutoCloseable {
    private static final int MOST_QUEUED = 1000;
    private static final int MOST_KEPT = 100;
    private static final Duration KEPT_FOR = Duration.ofMinutes(10);
    private static final Duration TIME_TO_ROLL_BACK = Duration.ofSeconds(4);

    interface Work {
        void run(Workspace workspace, RunningJob job) throws IOException;
    }

    private final Supplier<Workspace> workspaces;
    private final Supplier<ServerLimits> limits;
    private final Map<JobState.Kind, ThreadPoolExecutor> threads = new EnumMap<>(JobState.Kind.class);
    private final Map<String, RunningJob> jobs = new ConcurrentHashMap<>();

    Jobs(Supplier<Workspace> workspaces, Supplier<ServerLimits> limits) {
        this.workspaces = workspaces;
        this.limits = limits;
        int count = Math.clamp(Runtime.getRuntime().availableProcessors(), 4, 8);
        for (JobState.Kind kind : JobState.Kind.values()) {
            threads.put(
                    kind,
                    new ThreadPoolExecutor(
                            count,
                            count,
                            0,
                            TimeUnit.SECONDS,
                            new LinkedBlockingQueue<>(MOST_QUEUED),
                            Thread.ofPlatform().daemon().name("loadbay-" + kind).factory()));
        }
    }

    /** {@code uploads} are kept for as long as the job needs them. */
    RunningJob start(Actor actor, JobState.Kind kind, List<String> uploads, Work work) {
        forgetOld();
        RunningJob job = new RunningJob(actor, kind, uploads, limits.get());
        jobs.put(job.id, job);
        try {
            requireNonNull(threads.get(kind)).execute(() -> run(job, work));
        } catch (RejectedExecutionException full) {
            jobs.remove(job.id);
            throw new Refusal(Code.BUSY, "The server has too many jobs waiting. Try again in a while.", full);
        }
        return job;
    }

    private void run(RunningJob job, Work work) {
        if (job.started.compareAndSet(false, true)) {
            Refusal refusal = null;
            try (Workspace workspace = workspaces.get().actAs(job.actor)) {
                work.run(workspace, job);
            } catch (Throwable failure) {
                refusal = job.isCancelled() ? Job.cancellation() : Refusal.of(failure);
            }
            job.end(refusal);
        }
    }

    /** A job is private to whoever started it. */
    public Optional<RunningJob> find(Workspace asking, String id) {
        Optional<RunningJob> job = Optional.ofNullable(jobs.get(id));
        job.ifPresent(found -> asking.permissions().requireOwn(found.actor.account()));
        return job;
    }

    boolean uses(String upload) {
        return jobs.values().stream().anyMatch(job -> !job.ended.isDone() && job.uploads.contains(upload));
    }

    /** A check's result is large, so few are kept. An import's is in the history. */
    void forgetOld() {
        List<RunningJob> over = jobs.values().stream()
                .filter(job -> job.ended.isDone())
                .sorted(Comparator.comparing((RunningJob job) -> job.ended.join())
                        .reversed())
                .toList();
        Instant oldest = Instant.now().minus(KEPT_FOR);
        for (int i = 0; i < over.size(); i++) {
            if (i >= MOST_KEPT || over.get(i).ended.join().isBefore(oldest)) {
                jobs.remove(over.get(i).id);
            }
        }
    }

    /** Cancels every job, and gives them a moment to roll back. */
    @Override
    public void close() {
        threads.values().forEach(ThreadPoolExecutor::shutdown);
        jobs.values().forEach(RunningJob::cancel);
        CompletableFuture.allOf(jobs.values().stream().map(job -> job.ended).toArray(CompletableFuture[]::new))
                .completeOnTimeout(null, TIME_TO_ROLL_BACK.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
