package dev.loadbay.workspace.inboxes;

import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.ExecutionContext;
import com.github.kagkarlsson.scheduler.task.FailureHandler;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.access.Actor;
import dev.loadbay.workspace.service.ServerLimits;
import dev.loadbay.workspace.service.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;

/** The rounds of the inboxes, in a server's timetable. Each inbox is one instance, named by its id. */
public final class InboxTask {
    static final String NAME = "inbox";
    private static final Duration AFTER_A_FAULT = Duration.ofMinutes(1);

    private InboxTask() {}

    public static Task<Void> of(Service service) {
        return Tasks.custom(NAME, Void.class)
                .onFailure(new FailureHandler.OnFailureRetryLater<>(AFTER_A_FAULT))
                .onDeadExecutionRevive()
                .execute((instance, context) -> run(service, instance.getId(), context));
    }

    private static CompletionHandler<Void> run(Service service, String id, ExecutionContext context) {
        try (Workspace workspace = service.open(Actor.owner())) {
            Inbox inbox = new InboxStore(workspace.state()).find(id).orElse(null);
            if (inbox == null) {
                return new CompletionHandler.OnCompleteRemove<>();
            }
            if (isForAnotherServer(inbox, workspace)) {
                Instant soon =
                        Instant.now().plusMillis(ThreadLocalRandom.current().nextLong(2000));
                return (done, operations) -> operations.reschedule(done, soon);
            }
            BooleanSupplier isStopping = context.getSchedulerState()::isShuttingDown;
            ServerLimits limits = service.limits();
            RoundReport round = new Inboxes(workspace)
                    .run(
                            inbox,
                            new Inboxes.Work(limits, () -> limits.newJob(Job.Listener.SILENT, isStopping), _ -> {}));

            Instant next = isStopping.getAsBoolean() ? Instant.now() : next(inbox, round);
            return (done, operations) -> operations.reschedule(done, next);
        }
    }

    /** A database that is a file is one server's. */
    private static boolean isForAnotherServer(Inbox inbox, Workspace workspace) {
        try {
            var _ = workspace.connections().named(inbox.connection());
            return false;
        } catch (Refusal refusal) {
            return refusal.code() == Code.ELSEWHERE;
        }
    }

    /** A daily inbox need not leave a file for a day because it was still being written, or the database was down. */
    private static Instant next(Inbox inbox, RoundReport round) {
        Instant now = Instant.now();
        Instant usual = inbox.roundAfter(now);
        Instant early = round.problem() != null
                ? now.plus(AFTER_A_FAULT)
                : round.waiting() > 0 ? now.plus(inbox.quietTime()) : usual;
        return early.isBefore(usual) ? early : usual;
    }
}
