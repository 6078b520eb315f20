package dev.loadbay.app.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.loadbay.core.Background;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Ends, with an answer, a command that was to stop and cannot, as when nothing reads its output or a disk hangs. That is
 * as safe as a crash: the next command settles the history from the ledger.
 *
 * @param status completes when the command has ended by itself
 */
public record ForcedEnd(Terminal terminal, List<String> arguments, CompletableFuture<Integer> status) {
    /** With the time to answer, it is less than the ten seconds after which Docker kills. */
    private static final Duration TO_ROLL_BACK = Duration.ofSeconds(8);

    private static final Duration TO_DRAIN = Duration.ofSeconds(19);
    private static final Duration TO_REPORT = Duration.ofSeconds(5);
    private static final Duration TO_PRINT = Duration.ofMillis(500);
    private static final Duration POLL = Duration.ofMillis(250);

    /** Never returns. */
    public void afterSignal() {
        if (!endsWithin(status, arguments.indexOf("serve") == 0 ? TO_DRAIN : TO_ROLL_BACK)) {
            end("Loadbay was told to stop.");
        }
        Runtime.getRuntime().halt(status.join());
    }

    /** Returns when the command has ended by itself. */
    public void afterTimeLimit() {
        while (!endsWithin(status, POLL)) {
            Job late = overdueJob();
            if (late != null && !endsWithin(status, TO_REPORT) && late.equals(overdueJob())) {
                end("The job passed its --time-limit.");
            }
        }
    }

    private @Nullable Job overdueJob() {
        Job job = terminal.running().get();
        return job != null && job.isOverdue() && !terminal.cancelled().getAsBoolean() ? job : null;
    }

    private void end(String reason) {
        Refusal refusal = new Refusal(
                Code.UNKNOWN_OUTCOME,
                reason
                        + " The work was stuck, as on a pipe that is not read, and has been cut off. Its output is incomplete."
                        + " No table is left half changed, and loadbay history tells whether an import went through.");
        if (!endsWithin(Background.run("answer", () -> Cli.refuse(terminal, refusal, arguments)), TO_PRINT)) {
            var _ = endsWithin(
                    Background.run("answer", () -> terminal.err().println("Error: " + refusal.getMessage())), TO_PRINT);
        }
        Runtime.getRuntime().halt(Cli.REFUSED);
    }

    private static boolean endsWithin(CompletableFuture<?> work, Duration time) {
        try {
            var _ = work.get(time.toMillis(), MILLISECONDS);
        } catch (TimeoutException | ExecutionException | InterruptedException _) {
            // Its state tells.
        }
        return work.isDone();
    }
}
