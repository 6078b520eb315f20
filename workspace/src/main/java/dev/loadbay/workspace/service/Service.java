package dev.loadbay.workspace.service;

import dev.loadbay.core.Background;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Actor;
import dev.loadbay.workspace.erasure.Originals;
import dev.loadbay.workspace.files.BucketFiles;
import dev.loadbay.workspace.files.DiskFiles;
import dev.loadbay.workspace.inboxes.InboxTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a server holds for as long as it runs: its limits, its jobs and its housekeeping. For any thread. */
public final class Service implements AutoCloseable {
    private static final Duration DRAFTS_KEPT_FOR = Duration.ofDays(30);
    private static final Duration ROUND = Duration.ofSeconds(15);
    private static final Duration EXCHANGE = Duration.ofMillis(500);
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(1);
    private static final Duration TIDIED_EVERY = Duration.ofMinutes(5);
    private static final Duration EXPIRED_EVERY = Duration.ofHours(1);
    private static final Duration WAIT_FOR_TRUTH = Duration.ofSeconds(2);

    private final Supplier<Workspace> workspaces;

    private final Map<String, String> fixedLimits;
    private volatile ServerLimits limits;
    private final Observer observer;
    private final Jobs jobs;
    private final String bucketOrigin;
    private Instant nextTidying = Instant.EPOCH;
    private Instant lastExpiry = Instant.EPOCH;
    private final Timetable timetable;

    /** SQLite tidies its log away whenever its last connection closes, so one stays open. */
    private final Workspace standing;

    private final ScheduledExecutorService housekeeper = Executors.newScheduledThreadPool(
            2, Thread.ofPlatform().daemon().name("loadbay-housekeeping").factory());
    private CompletableFuture<Void> recovery = CompletableFuture.completedFuture(null);

    /** {@code fixedLimits} beat those that admins have set.  */
    public Service(Supplier<Workspace> workspaces, Map<String, String> fixedLimits, Observer observer)
            throws IOException {
        this.observer = observer;
        this.workspaces = workspaces;

        this.fixedLimits = fixedLimits;
        limits = ServerLimits.of(fixedLimits);
        jobs = new Jobs(this);
        standing = workspaces.get();
        bucketOrigin = standing.files() instanceof BucketFiles files ? files.origin() : "";
        standing.startWriting();
        standing.checkSecretKey();
        if (!standing.holdsTheFiles() && standing.files() instanceof DiskFiles) {
            throw new Refusal(
                    Code.USAGE,
                    "Another home shares this state, and could not read this one's uploads. Set LOADBAY_STORAGE to the same bucket for both.");
        }
        readLimits(standing);
        Files.createDirectories(standing.home().uploads());
        Files.createDirectories(standing.home().incoming());
        settleHistory(standing);
        timetable = new Timetable(standing.stateSource(), List.of(jobs.importTask(), InboxTask.of(this)));
        timetable.start();
        long round = Math.clamp(limits.abandonedAfter().toSeconds(), 1, ROUND.toSeconds());
        every(Duration.ofSeconds(round), this::keepHouse);
        every(EXCHANGE, jobs::exchange);
    }

    private void every(Duration time, Runnable chore) {
        Runnable guarded = () -> {
            try {
                chore.run();
            } catch (RuntimeException failure) {
                observer.failed(Refusal.of(failure));
            }
        };
        var _ = housekeeper.scheduleWithFixedDelay(guarded, 0, time.toMillis(), TimeUnit.MILLISECONDS);
    }

    public Observer observer() {
        return observer;
    }

    /** A workspace for one request or piece of work, which closes it. */
    public Workspace open(Actor actor) {
        return workspaces.get().actAs(actor).tell(observer::imported);
    }

    public Map<String, String> fixedLimits() {
        return fixedLimits;
    }

    /** Takes up what admins have set, here or on another server. */
    public void readLimits(Workspace workspace) {
        Map<String, String> given = new HashMap<>(workspace.settings().all());
        given.putAll(fixedLimits);
        limits = ServerLimits.of(given);
    }

    public ServerLimits limits() {
        return limits;
    }

    public FlowJobs flowJobs(Workspace workspace) {
        return new FlowJobs(this, workspace);
    }

    public Jobs jobs() {
        return jobs;
    }

    public Timetable timetable() {
        return timetable;
    }

    /** Where browsers send files. Empty if that is this server. */
    public String bucketOrigin() {
        return bucketOrigin;
    }

    public Uploads uploads(Workspace workspace) {
        return new Uploads(workspace, limits);
    }

    /** For work that is done within a request. */
    public Job newJob() {
        return limits.newJob(Job.Listener.SILENT, housekeeper::isShutdown);
    }

    /** Makes the history true for interrupted imports. A database that is slow to answer is not waited for. */
    public void settleHistory(Workspace workspace) {
        if (!workspace.history().orphans().isEmpty()) {
            recovery()
                    .exceptionally(_ -> null)
                    .completeOnTimeout(null, WAIT_FOR_TRUTH.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    private synchronized CompletableFuture<Void> recovery() {
        if (recovery.isDone()) {
            recovery = Background.run("recovery", () -> {
                try (Workspace workspace = open(Actor.owner())) {
                    workspace.recover(newJob());
                }
            });
        }
        return recovery;
    }

    /** A job, or else the import of that id. */
    public JobState jobState(Workspace workspace, String id, Duration patience) {
        return jobs.await(workspace, id, patience).orElseGet(() -> {
            settleHistory(workspace);
            if (!workspace.history().has(id)) {
                throw new Refusal(
                        Code.NOT_FOUND, "There is no job " + Words.quoted(id) + ". It may have ended long ago.");
            }
            // An import from the command line tells nobody of its end.
            Job waiting = newJob();
            while (workspace.entry(id).report().status() == Status.RUNNING
                    && waiting.elapsed().compareTo(patience) < 0) {
                waiting.pause(Collections.min(List.of(LOOK_AGAIN, patience.minus(waiting.elapsed()))));
            }
            return JobState.of(workspace.entry(id));
        });
    }

    /** Removes an upload, unless a draft or a job still needs it. */
    public void release(Workspace workspace, String upload) throws IOException {
        if (!workspace.drafts().holds(upload) && !new JobStore(workspace.state()).uses(upload)) {
            uploads(workspace).remove(upload);
        }
    }

    /** What this leaves, the housekeeping removes in time. */
    void releaseIfThere(Workspace workspace, String upload) {
        try {
            release(workspace, upload);
        } catch (IOException | Refusal failure) {
            observer.failed(Refusal.of(failure));
        }
    }

    private void keepHouse() {
        try (Workspace workspace = open(Actor.owner());
                Stream<Path> incoming = Files.list(workspace.home().incoming())) {
            jobs.tidy(workspace);
            settleHistory(workspace);
            readLimits(workspace);
            Instant abandoned = Instant.now().minus(limits.abandonedAfter());
            workspace.drafts().deleteUntouched(Instant.now().minus(DRAFTS_KEPT_FOR));
            for (String upload : workspace.uploads().abandoned(abandoned)) {
                if (isUnchangedSince(workspace.home().uploads().resolve(upload), abandoned)) {
                    release(workspace, upload);
                }
            }
            for (Path leftover :
                    incoming.filter(file -> isUnchangedSince(file, abandoned)).toList()) {
                Files.deleteIfExists(leftover);
            }
            expireOriginals(workspace);
            if (Instant.now().isAfter(nextTidying)) {
                nextTidying = Instant.now().plus(TIDIED_EVERY);
                uploads(workspace).tidyBucket(Instant.now().minus(Duration.ofDays(1)));
            }
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    /** It reads the whole history, so it is done seldom. */
    private void expireOriginals(Workspace workspace) throws IOException {
        Duration keptFor = limits.originalsKeptFor();
        Instant now = Instant.now();
        if (keptFor != null
                && lastExpiry.isBefore(now.minusSeconds(Math.min(keptFor.toSeconds(), EXPIRED_EVERY.toSeconds())))) {
            lastExpiry = now;
            new Originals(workspace).removeOlderThan(now.minus(keptFor), newJob());
        }
    }

    private static boolean isUnchangedSince(Path file, Instant time) {
        return file.toFile().lastModified() < time.toEpochMilli();
    }

    /** Takes on no more jobs, and ends or hands on those that it has. Requests can still be answered meanwhile. */
    public void drain() {
        if (!housekeeper.isShutdown()) {
            CompletableFuture<Void> stopped = Background.run("stopping", timetable::close);
            jobs.drain();
            housekeeper.shutdown();
            stopped.join();
        }
    }

    @Override
    public void close() {
        drain();
        standing.close();
    }
}
