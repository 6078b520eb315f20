package dev.loadbay.core.read;

import dev.loadbay.core.batch.Batch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One read of a source, which several workers share. It is closed after they have all stopped, perhaps early. */
public interface Scan extends AutoCloseable {
    /** A reader for one worker, with buffers of its own. */
    Reader newReader();

    @Override
    void close() throws IOException;

    /** Takes batches from the scan, in competition with the scan's other readers. For one thread. */
    interface Reader {
        /** The next batch that no reader has taken, or null at the end. It ends the validity of the last one. */
        @Nullable
        Batch next() throws IOException;
    }
}
