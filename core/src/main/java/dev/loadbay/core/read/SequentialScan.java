package dev.loadbay.core.read;

import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.BatchBuilder;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A scan for formats that only one thread can parse. Workers take turns to fill a batch, then convert in parallel. */
public abstract class SequentialScan implements Scan {
    private static final int SHORT_BATCHES = 2;
    private static final long FIRST_READS = 256;

    private final int columnCount;
    private long sequence;
    private boolean ended;

    protected SequentialScan(int columnCount) {
        this.columnCount = columnCount;
    }

    /** Reads on, adding at most one row to the batch. Returns false at the end, and is not called after a failure. */
    protected abstract boolean readRow(BatchBuilder batch) throws IOException;

    /** The share of the file read so far, from 0 to 1. */
    protected abstract double progress();

    @Override
    public final Reader newReader() {
        BatchBuilder batch = new BatchBuilder(columnCount);
        return () -> fill(batch);
    }

    private synchronized @Nullable Batch fill(BatchBuilder batch) throws IOException {
        if (ended) {
            return null;
        }
        batch.clear();
        ended = true;
        boolean more = true;
        // The first batches are short, because a preview and a sample read no further.
        long mostReads = sequence < SHORT_BATCHES ? FIRST_READS << (2 * sequence) : Long.MAX_VALUE;
        for (long reads = 0; more && !batch.isFull() && reads < mostReads; reads++) {
            more = readRow(batch);
        }
        ended = !more;
        return batch.build(sequence++, progress());
    }
}
