package dev.loadbay.workspace.service;

import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Grid;
import dev.loadbay.workspace.Importer;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Review;
import dev.loadbay.workspace.access.Actor;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A job, from when it is queued until some time after it has ended. Any thread may watch it or cancel it. */
public final class RunningJob implements Job.Listener {
    /** It is also the id of the job's first import. */
    final String id = Importer.newId();

    final Actor actor;
    final JobState.Kind kind;
    final List<String> uploads;
    final List<Report> reports = new CopyOnWriteArrayList<>();
    final CompletableFuture<Instant> ended = new CompletableFuture<>();
    final AtomicBoolean started = new AtomicBoolean();
    volatile @Nullable Review review;
    volatile @Nullable Grid grid;

    private final ServerLimits limits;
    private volatile Report.@Nullable Failure error;
    private volatile boolean cancelled;
    private volatile double progress;
    private volatile @Nullable String notice;

    RunningJob(Actor actor, JobState.Kind kind, List<String> uploads, ServerLimits limits) {
        this.actor = actor;
        this.kind = kind;
        this.uploads = uploads;
        this.limits = limits;
    }

    /** Starts the clock for one piece of its work. */
    Job newJob() {
        return limits.newJob(this, () -> cancelled);
    }

    /** The id for its next import. */
    String nextImportId() {
        return reports.isEmpty() ? id : Importer.newId();
    }

    boolean isCancelled() {
        return cancelled;
    }

    void end(@Nullable Refusal refusal) {
        error = refusal == null ? null : Report.Failure.of(refusal);
        ended.complete(Instant.now());
    }

    public void cancel() {
        cancelled = true;
        if (started.compareAndSet(false, true)) {
            end(Job.cancellation());
        }
    }

    @Override
    public void progress(double fraction) {
        progress = fraction;
        notice = null;
    }

    @Override
    public void notice(String sentence) {
        notice = sentence;
    }

    /** Its state once it has ended, or once the patience is spent. */
    public JobState await(Duration patience) {
        boolean isOver = ended.thenApply(_ -> true)
                        .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                        .join()
                || ended.isDone();
        return new JobState(
                id,
                kind,
                isOver ? JobState.Stage.ENDED : started.get() ? JobState.Stage.RUNNING : JobState.Stage.QUEUED,
                isOver ? 1 : progress,
                isOver ? null : notice,
                List.copyOf(reports),
                review,
                grid,
                error);
    }
}
