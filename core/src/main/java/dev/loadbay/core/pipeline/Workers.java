package dev.loadbay.core.pipeline;

import dev.loadbay.core.Background;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.read.LayoutChanged;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one scan on several threads: each batch is prepared in parallel, then accepted in file order. */
public final class Workers {
    /** One thread's work on its batches. */
    public interface Worker {
        Step prepare(Batch batch) throws IOException;
    }

    /** The part of a batch's work that runs alone, in file order. */
    public interface Step {
        /** Returns false to end the scan early. */
        boolean accept() throws IOException;
    }

    private final Job job;
    private long turn;
    private boolean stopped;
    private @Nullable Throwable failure;

    private Workers(Job job) {
        this.job = job;
    }

    /** Returns once every thread has stopped, or throws what the first of them to fail threw. */
    public static void run(Source source, int threadCount, Job job, Supplier<Worker> newWorker) throws IOException {
        Workers workers = new Workers(job);
        try (Scan scan = source.scan()) {
            List<CompletableFuture<Void>> helpers = new ArrayList<>();
            for (int i = 1; i < threadCount; i++) {
                helpers.add(Background.run("worker", () -> workers.work(scan, newWorker)));
            }
            workers.work(scan, newWorker);
            helpers.forEach(CompletableFuture::join);
        }
        workers.rethrow();
    }

    private void work(Scan scan, Supplier<Worker> newWorker) {
        try {
            Scan.Reader reader = scan.newReader();
            Worker worker = null;
            for (Batch batch; (batch = reader.next()) != null; ) {
                job.checkpoint();
                worker = worker == null ? newWorker.get() : worker;
                Step step = worker.prepare(batch);
                if (!awaitTurn(batch.sequence()) || !endTurn(step.accept())) {
                    return;
                }
            }
        } catch (Throwable thrown) {
            fail(thrown);
        }
    }

    private synchronized boolean awaitTurn(long sequence) throws InterruptedException {
        while (turn != sequence && !stopped) {
            wait();
        }
        return !stopped;
    }

    private synchronized boolean endTurn(boolean goesOn) {
        turn++;
        stopped |= !goesOn;
        notifyAll();
        return !stopped;
    }

    private synchronized void fail(Throwable thrown) {
        failure = failure == null ? thrown : failure;
        stopped = true;
        notifyAll();
    }

    private synchronized void rethrow() {
        if (failure != null) {
            throw failure instanceof LayoutChanged changed ? changed : Refusal.of(failure);
        }
    }
}
