package dev.loadbay.workspace.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Job;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JobWaitersTest {
    private static final JobState RUNNING =
            new JobState("a", JobState.Kind.IMPORT, JobState.Stage.RUNNING, 0, null, List.of(), null, null, null, null);

    private final JobWaiters waiters = new JobWaiters();
    private final AtomicInteger reads = new AtomicInteger();

    @Test
    void aWaitReadsTheJobOnlyAtItsStartAndItsEnd() {
        Optional<JobState> state = waiters.await("a", Duration.ofMillis(500), () -> {
            reads.incrementAndGet();
            return Optional.of(RUNNING);
        });
        assertThat(state).contains(RUNNING);
        assertThat(reads).hasValueLessThanOrEqualTo(2);
    }

    @Test
    void anEndJustAfterTheJobWasReadIsNotMissed() {
        JobState ended = RUNNING.endedBy(Job.cancellation());
        Optional<JobState> state = waiters.await("a", Duration.ofHours(1), () -> {
            waiters.wake("a");
            return Optional.of(reads.incrementAndGet() == 1 ? RUNNING : ended);
        });
        assertThat(state).contains(ended);
    }
}
