package dev.loadbay.workspace.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Grid;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Review;
import dev.loadbay.workspace.access.Actor;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A job on the server that runs it. Any thread may watch it or cancel it. */
public final class RunningJob implements Job.Listener {
    /** It is also the id of the job's first import. */
    final String id;

    final Actor actor;
    final JobState.Kind kind;
    final List<Report> reports = new CopyOnWriteArrayList<>();
    final CompletableFuture<Void> ended = new CompletableFuture<>();
    final AtomicBoolean started = new AtomicBoolean();
    volatile @Nullable Review review;
    volatile @Nullable Grid grid;
    volatile @Nullable Long fixed;

    private final ServerLimits limits;
    private volatile Report.@Nullable Failure error;
    private volatile boolean cancelled;
    private volatile double progress;
    private volatile @Nullable String notice;

    RunningJob(String id, Actor actor, JobState.Kind kind, ServerLimits limits) {
        this.id = id;
        this.actor = actor;
        this.kind = kind;
        this.limits = limits;
    }

    public String id() {
        return id;
    }

    /** Starts the clock for one piece of its work. */
    Job newJob() {
        return limits.newJob(this, () -> cancelled);
    }

    /** The id for its next import, which is the same each time that the job is begun. */
    String nextImportId() {
        return reports.isEmpty()
                ? id
                : UUID.nameUUIDFromBytes((id + reports.size()).getBytes(UTF_8)).toString();
    }

    boolean isCancelled() {
        return cancelled;
    }

    void end(@Nullable Refusal refusal) {
        error = refusal == null ? null : Report.Failure.of(refusal);
        ended.complete(null);
    }

    void cancel() {
        cancelled = true;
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

    JobState state() {
        boolean isOver = ended.isDone();
        return new JobState(
                id,
                kind,
                isOver ? JobState.Stage.ENDED : started.get() ? JobState.Stage.RUNNING : JobState.Stage.QUEUED,
                isOver ? 1 : progress,
                isOver ? null : notice,
                List.copyOf(reports),
                review,
                grid,
                fixed,
                error);
    }
}
