package dev.loadbay.destinations;

import dev.loadbay.core.Background;
import dev.loadbay.core.Job;
import java.sql.SQLException;

/** Stops the database's running statement once the job is cancelled or out of time. */
public final class Watchdog implements AutoCloseable {
    private static final long POLL_MILLIS = 100;

    private boolean closed;

    public Watchdog(Database database, Job job) {
        // A server's statement is stopped through a second connection, which may be as silent as the first.
        var _ = Background.run(
                "watchdog",
                () -> WatchedSockets.of(job, () -> {
                    watch(database, job);
                    return true;
                }));
    }

    private synchronized void watch(Database database, Job job) {
        try {
            while (!closed) {
                if (job.reasonToStop() != null) {
                    database.interrupt();
                }
                wait(POLL_MILLIS);
            }
        } catch (SQLException | InterruptedException _) {
            // The job still stops at its next checkpoint.
        }
    }

    /** No statement is stopped after this. */
    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }
}
