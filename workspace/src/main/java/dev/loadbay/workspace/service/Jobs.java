package dev.loadbay.workspace.service;

import static java.util.Objects.requireNonNull;

import com.github.kagkarlsson.scheduler.task.FailureHandler;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskDescriptor;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Importer;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Actor;
import dev.loadbay.workspace.state.History;
import dev.loadbay.workspace.state.StateStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs apart from the requests that start them, and lets any server follow or cancel any of them. An import is
 * <em>durable</em>: it waits for the earlier ones of its lane, is run from the {@link Timetable}, and is taken over if its server dies. Other jobs run where they were
 * started, each kind on its own threads, so that a long import holds up no check.
 */
public final class Jobs {
    private static final TaskDescriptor<Void> IMPORT = TaskDescriptor.of("import");
    private static final Duration KEPT_FOR = Duration.ofMinutes(10);

    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(10);
    private static final Duration TIME_TO_ROLL_BACK = Duration.ofSeconds(4);

    /** After this long, a file may no longer be wanted in its table. */
    private static final Duration TAKEN_OVER_WITHIN = Duration.ofHours(1);

    /** A job that has been the death of this many servers is not begun again. */
    private static final int MOST_STARTS = 4;

    interface Work {
        void run(Workspace workspace, RunningJob job) throws IOException;
    }

    private final Service service;
    private final Map<JobState.Kind, ThreadPoolExecutor> threads = new EnumMap<>(JobState.Kind.class);
    private final Map<String, RunningJob> here = new ConcurrentHashMap<>();
    private final JobWaiters waiters = new JobWaiters();
    private volatile boolean stopping;

    Jobs(Service service) {
        this.service = service;
        int count = Math.clamp(Runtime.getRuntime().availableProcessors(), 4, 8);
        for (JobState.Kind kind : JobState.Kind.values()) {
            threads.put(
                    kind,
                    new ThreadPoolExecutor(
                            count,
                            count,
                            0,
                            TimeUnit.SECONDS,
                            new LinkedBlockingQueue<>(),
                            Thread.ofPlatform().daemon().name("loadbay-" + kind).factory()));
        }
    }

    private void checkRoom(long waiting) {
        if (waiting >= service.limits().queuedJobs()) {
            throw new Refusal(Code.BUSY, "As many jobs are waiting as --max-queued-jobs allows. Try again in a while.");
        }
    }

    /** Starts a job on this server. {@code uploads} are kept for as long as it needs them. */
    RunningJob start(Actor actor, JobState.Kind kind, List<String> uploads, Work work) {
        ThreadPoolExecutor ofKind = requireNonNull(threads.get(kind));
        checkRoom(ofKind.getQueue().size());
        RunningJob job = new RunningJob(Importer.newId(), actor, kind, service.limits());
        try (Workspace workspace = service.open(actor)) {
            new JobStore(workspace.state()).add(actor.account(), job.state(), uploads, null, null);
        }
        here.put(job.id, job);
        ofKind.execute(() -> {
            try (Workspace workspace = service.open(actor)) {
                job.end(attempt(workspace, job, work));
                new JobStore(workspace.state()).save(job.state());
            } catch (RuntimeException failure) {
                job.end(Refusal.of(failure));
            } finally {
                here.remove(job.id);
                waiters.wake(job.id);
            }
        });
        return job;
    }

    /** Null if the work ran to its end. */
    private @Nullable Refusal attempt(Workspace workspace, RunningJob job, Work work) {
        job.started.set(true);
        try {
            work.run(workspace, job);
            return null;
        } catch (Throwable failure) {
            Refusal thrown = Refusal.of(failure);
            Refusal refusal = job.isCancelled() && thrown.code() != Code.CANCELLED ? Job.cancellation() : thrown;
            service.observer().failed(refusal);
            return refusal;
        }
    }

    /** Queues an import for whichever server is free, and gives its id. */
    String submit(Workspace workspace, ImportOrder order, String lane) {
        JobStore store = new JobStore(workspace.state());
        JobState queued =
                new RunningJob(Importer.newId(), workspace.actor(), JobState.Kind.IMPORT, service.limits()).state();
        StateStore.inTransaction(workspace.state(), () -> {
            checkRoom(store.countWaiting());
            store.add(workspace.actor().account(), queued, order.uploads(), order, lane);
        });
        scheduleNext(store);
        return queued.id();
    }

    private void scheduleNext(JobStore store) {
        for (String id : store.nextInLanes()) {
            var _ = service.timetable()
                    .client()
                    .scheduleIfNotExists(IMPORT.instance(id).scheduledTo(Instant.now()));
        }
    }

    /** A run that throws leaves its job for a later one. */
    Task<Void> importTask() {
        return Tasks.oneTime(IMPORT)
                .onFailure(new FailureHandler.OnFailureRetryLater<>(Duration.ofSeconds(1)))
                .onDeadExecutionRevive()
                .execute((due, _) -> runImport(due.getId()));
    }

    private void runImport(String id) {
        try (Workspace workspace = service.open(Actor.STRANGER)) {
            JobStore store = new JobStore(workspace.state());
            JobStore.Stored stored = store.find(id).orElse(null);
            if (stored != null && stored.state().state() != JobState.Stage.ENDED) {
                ImportOrder order = requireNonNull(stored.order());
                Actor actor = workspace.accounts().actor(stored.account()).orElse(Actor.STRANGER);
                obstacle(stored)
                        .ifPresentOrElse(
                                refusal -> store.save(stored.state().endedBy(refusal)),
                                () -> runImport(workspace.actAs(actor), id, order, stored.cancelled()));
                waiters.wake(id);
                releaseUploads(workspace, order);
            }
            scheduleNext(store);
        }
    }

    private void releaseUploads(Workspace workspace, ImportOrder order) {
        if (order instanceof ImportOrder.OfFiles files && files.removesUploads()) {
            order.uploads().forEach(upload -> service.releaseIfThere(workspace, upload));
        }
    }

    private static Optional<Refusal> obstacle(JobStore.Stored stored) {
        boolean isStale =
                stored.starts() > 0 && stored.aliveAt().plus(TAKEN_OVER_WITHIN).isBefore(Instant.now());
        return isStale || stored.starts() >= MOST_STARTS
                ? Optional.of(
                        new Refusal(
                                Code.INTERRUPTED,
                                "The import was interrupted, and has not been begun again. Unless the history has it as done, nothing was changed."))
                : Optional.empty();
    }

    private void runImport(Workspace workspace, String id, ImportOrder order, boolean isCancelled) {
        OrderRunner runner = new OrderRunner(service, workspace);
        RunningJob job = new RunningJob(id, workspace.actor(), JobState.Kind.IMPORT, service.limits());
        if (stopping || !runner.canReach(order) || here.putIfAbsent(id, job) != null) {
            throw new Refusal(Code.BUSY, "The import is for another server, or a later run.");
        }
        try {
            new JobStore(workspace.state()).countStart(id);
            if (isCancelled) {
                job.cancel();
            }
            Refusal refusal = attempt(workspace, job, (_, _) -> runner.run(order, job));
            if (stopping && job.isCancelled()) {
                workspace.noteHandedOn(id);
                throw new Refusal(
                        Code.INTERRUPTED, "The import was rolled back, for another server or the next start to run.");
            }
            job.end(refusal);
            new JobStore(workspace.state()).save(job.state());
        } finally {
            here.remove(id);
        }
    }

    /** The job once it has ended, or once the patience is spent. Empty if there is none. A job is private to whoever started it. */
    Optional<JobState> await(Workspace asking, String id, Duration patience) {
        return waiters.await(id, patience, () -> {
            RunningJob job = here.get(id);
            if (job == null) {
                return stored(asking, id);
            }
            asking.permissions().requireOwn(job.actor.account());
            return Optional.of(job.state());
        });
    }

    private static Optional<JobState> stored(Workspace asking, String id) {
        return new JobStore(asking.state()).find(id).map(stored -> {
            asking.permissions().requireOwn(stored.account());
            boolean isLost = stored.order() == null
                    && stored.state().state() != JobState.Stage.ENDED
                    && stored.aliveAt().plus(History.SILENCE).isBefore(Instant.now());
            return isLost
                    ? stored.state()
                            .endedBy(new Refusal(
                                    Code.INTERRUPTED, "The server that ran this has stopped. Start it again."))
                    : stored.state();
        });
    }

    public void cancel(Workspace asking, String id) {
        await(asking, id, Duration.ZERO).ifPresent(state -> {
            JobStore store = new JobStore(asking.state());
            boolean wasWaiting = store.cancel(state.endedBy(Job.cancellation()));
            Optional.ofNullable(here.get(id)).ifPresent(RunningJob::cancel);
            if (wasWaiting) {
                ImportOrder order = requireNonNull(store.find(id).orElseThrow().order());
                new OrderRunner(service, asking).recordCancelled(order, id);
                waiters.wake(id);
                releaseUploads(asking, order);
                scheduleNext(store);
            }
        });
    }

    /** Tells the other servers how this one's jobs stand, and learns which they have cancelled or ended. */
    void exchange() {
        Set<String> awaited = waiters.awaited();
        if (!here.isEmpty() || !awaited.isEmpty()) {
            try (Workspace workspace = service.open(Actor.owner())) {
                JobStore store = new JobStore(workspace.state());
                here.values().stream().filter(job -> !job.ended.isDone()).forEach(job -> store.save(job.state()));
                store.cancelled()
                        .forEach(id -> Optional.ofNullable(here.get(id)).ifPresent(RunningJob::cancel));
                Set<String> underWay = store.underWay();
                awaited.stream().filter(id -> !underWay.contains(id)).forEach(waiters::wake);
            }
        }
    }

    /** Forgets old jobs, whose imports stay in the history, and schedules those that a crash has left unscheduled. */
    void tidy(Workspace workspace) {
        JobStore store = new JobStore(workspace.state());
        store.deleteOlderThan(KEPT_FOR);
        scheduleNext(store);
    }

    /** On this server. */
    public long countRunning() {
        return here.values().stream().filter(job -> job.started.get()).count();
    }

    /** The imports that no server has begun. */
    public long countWaiting() {
        try (Workspace workspace = service.open(Actor.owner())) {
            return new JobStore(workspace.state()).countWaiting();
        }
    }

    /** Gives imports a while to finish, and then has them roll back. Other jobs are cancelled at once. */
    void drain() {
        stopping = true;
        here.values().stream().filter(job -> job.kind != JobState.Kind.IMPORT).forEach(RunningJob::cancel);
        if (!Job.unattended().await(here::isEmpty, TIME_TO_FINISH, "")) {
            here.values().forEach(RunningJob::cancel);
            Job.unattended().await(here::isEmpty, TIME_TO_ROLL_BACK, "");
        }
        waiters.dismiss();
    }
}
