package dev.loadbay.core;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Makes calls that may block for good on other threads, which it interrupts and leaves behind when their job ends. */
public final class Blocking {
    private static final long POLL_MILLIS = 50;

    public interface Call<T extends @Nullable Object> {
        T run() throws IOException;
    }

    private Blocking() {}

    public interface Action {
        void run() throws IOException;
    }

    /**
     * For fetching a file or reading a pipe, which ends as soon as the job is stopped. The action opens and closes its
     * own stream. Its thread is the system's, because a wait for a pipe would hold up all virtual ones.
     */
    public static void untilStopped(Job job, Action action) throws IOException {
        Call<Boolean> call = () -> {
            action.run();
            return true;
        };
        run(call, Thread.ofPlatform().daemon(), job::checkpoint);
    }

    /**
     * For a request to a server, which may be a commit or the clearing up after a stop. See {@link Job#isOverdue}. Its
     * thread is virtual, because interrupting one closes the socket that it waits for.
     */
    public static <T extends @Nullable Object> T untilOverdue(Job job, Call<T> call) throws IOException {
        return run(call, Thread.ofVirtual(), () -> {
            if (job.isOverdue()) {
                throw new Refusal(Code.INTERRUPTED, "The server did not answer. Try again.");
            }
        });
    }

    /** The same for each read of a server's reply. */
    public static InputStream readUntilOverdue(Job job, InputStream reply) {
        return new FilterInputStream(reply) {
            @Override
            public int read() throws IOException {
                return untilOverdue(job, reply::read);
            }

            @Override
            public int read(byte[] bytes, int start, int length) throws IOException {
                return untilOverdue(job, () -> reply.read(bytes, start, length));
            }

            @Override
            public long skip(long count) throws IOException {
                return untilOverdue(job, () -> reply.skip(count));
            }
        };
    }

    private static <T extends @Nullable Object> T run(Call<T> call, Thread.Builder threads, Runnable checkpoint)
            throws IOException {
        checkpoint.run();
        FutureTask<T> task = new FutureTask<>(call::run);
        threads.name("loadbay-blocking").start(task);
        try {
            while (true) {
                try {
                    return task.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException _) {
                    checkpoint.run();
                }
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IOException(interrupted);
        } catch (ExecutionException failed) {
            switch (failed.getCause()) {
                case IOException failure -> throw failure;
                case RuntimeException failure -> throw failure;
                case Error failure -> throw failure;
                case null, default -> throw new IOException(failed);
            }
        } finally {
            task.cancel(true);
        }
    }
}
