package dev.loadbay.workspace.inboxes;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Blocking;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.inboxes.InboxStore.Known;
import dev.loadbay.workspace.inboxes.WatchedFolder.Found;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One look at an inbox's folder, which imports the files that are new and complete, oldest first. */
final class Round {
    private static final int MOST_FILES = 10_000;
    private static final int LOOKED_UP_TOGETHER = 500;

    /** Faults that the next file need not meet. Any other ends the round, so that the files keep their order. */
    private static final Set<String> OF_ONE_FILE =
            Set.of(Code.DATABASE.id(), Code.INTERNAL.id(), Code.UNKNOWN_OUTCOME.id());

    private final Inboxes.Work work;
    private final Workspace workspace;
    private final InboxStore store;
    private final Inbox inbox;
    private final TreeSet<Found> due =
            new TreeSet<>(Comparator.comparing(Found::modified).thenComparing(Found::name));
    private long imported;
    private long skipped;
    private long refused;
    private long failed;
    private long waiting;
    private Report.@Nullable Failure problem;

    Round(Workspace workspace, Inbox inbox, Inboxes.Work work) {
        this.workspace = workspace;
        this.inbox = inbox;
        this.work = work;
        store = new InboxStore(workspace.state());
    }

    RoundReport run() {
        Instant start = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        try (WatchedFolder folder =
                WatchedFolder.open(inbox.source(), new Inboxes(workspace).loginOf(inbox), workspace)) {
            findDueInTime(folder);
            if (!due.isEmpty()) {
                importDue();
            }
        } catch (IOException | RuntimeException failure) {
            problem = Report.Failure.of(Refusal.of(failure));
        }
        return new RoundReport(
                start.toString(),
                Duration.between(start, Instant.now()).toMillis() / 1000.0,
                imported,
                skipped,
                refused,
                failed,
                waiting + due.size(),
                problem);
    }

    private void findDueInTime(WatchedFolder folder) throws IOException {
        Job job = work.jobs().get();
        try {
            var _ = Blocking.untilOverdue(job, () -> {
                findDue(folder);
                return true;
            });
        } catch (Refusal refusal) {
            throw job.explain(refusal);
        }
    }

    private void findDue(WatchedFolder folder) throws IOException {
        List<Found> page = new ArrayList<>();
        folder.list(file -> {
            if (inbox.wants(file.name()) && page.add(file) && page.size() == LOOKED_UP_TOGETHER) {
                sort(page, folder);
            }
        });
        if (!page.isEmpty()) {
            sort(page, folder);
        }
    }

    /** Empties the page into the files that are done, those that wait, and those that are due. */
    private void sort(List<Found> page, WatchedFolder folder) {
        work.jobs().get().checkpoint();
        Duration quiet = inbox.quietTime();
        Iterator<Known> records =
                store.known(inbox, page.stream().map(Found::name).toList()).iterator();
        for (Found file : page) {
            Known known = records.next();
            boolean isUnchanged = known.version().equals(file.version());
            if (isUnchanged && known.isDone()) {
                continue;
            }
            if (folder.isSettled(file, quiet)
                    || (isUnchanged
                            && Instant.ofEpochMilli(known.since()).plus(quiet).isBefore(Instant.now()))) {
                due.add(file);
                waiting += due.size() > MOST_FILES && due.pollLast() != null ? 1 : 0;
            } else {
                store.noteSeen(inbox, file);
                waiting++;
            }
        }
        page.clear();
    }

    private void importDue() {
        Connection connection = workspace.connections().named(inbox.connection());
        Options options = work.limits().under(inbox.options());
        connection.checkMayWrite("write to it", options.has(Option.YES));
        // A folder that is not there is no file's fault.
        var _ = options.find(Option.FOLDER).map(workspace.folders()::named);
        try (Destination.Connector.Hold _ = connection.connector().hold()) {
            // Nor is whatever keeps the database from opening.
            connection
                    .open(Destination.Access.WRITE, options, work.jobs().get())
                    .close();
            while (!due.isEmpty() && store.find(inbox.id()).isPresent()) {
                work.jobs().get().checkpoint();
                if (!take(new Delivery(workspace, inbox, requireNonNull(due.pollFirst()), connection, options, work))) {
                    return;
                }
            }
        }
    }

    /** Whether the round can go on. */
    private boolean take(Delivery delivery) {
        List<Report> reports;
        try {
            reports = delivery.take();
        } catch (IOException | RuntimeException unfetched) {
            Refusal refusal = Refusal.of(unfetched);
            if (refusal.code() == Code.FILE_CHANGED || refusal.code() == Code.NOT_FOUND) {
                waiting++;
                return true;
            }
            fail(delivery, Report.Failure.of(refusal));
            return refusal.code() != Code.CONNECTION && refusal.code() != Code.CANCELLED;
        }
        reports.forEach(work.listener());
        Report.Failure fault = reports.stream()
                .filter(Delivery::mayPass)
                .findFirst()
                .map(Report::error)
                .orElse(null);
        if (fault != null) {
            fail(delivery, fault);
            return OF_ONE_FILE.contains(fault.code());
        }
        if (reports.stream().anyMatch(report -> report.error() != null)) {
            refused++;
        } else if (reports.stream().anyMatch(report -> report.status().hasRows())) {
            imported++;
        } else if (!reports.isEmpty()) {
            skipped++;
        }
        return true;
    }

    private void fail(Delivery delivery, Report.Failure fault) {
        failed++;
        problem = new Report.Failure(fault.code(), delivery.name() + ": " + fault.message());
    }
}
