package dev.loadbay.core.load;

import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.plan.ImportPlan;
import java.io.IOException;
import java.util.function.Supplier;

/**
 * Rows on their way into a table or a file. Nothing is visible before {@link #commit}, and closing without it leaves
 * no trace.
 */
public interface Load extends AutoCloseable {
    /** The load of a check. */
    Load DISCARDING = showing(() -> _ -> () -> {});

    /** A load that stores nothing, and only shows its rows to writers. */
    static Load showing(Supplier<Writer> writers) {
        return new Load() {
            @Override
            public Writer newWriter() {
                return writers.get();
            }

            @Override
            public void commit(RowCounts counts) {}

            @Override
            public void close() {}
        };
    }

    /** A writer for one worker. */
    Writer newWriter();

    /** Ends the rows, and finds those that the table's keys and rules show to be bad. */
    default Findings screen() {
        return Findings.NONE;
    }

    /**
     * Puts the other rows in place, and adds those that the database refuses all the same. Once more than {@code
     * tolerated} are refused in all, it commits no further step and only lists a few more.
     */
    default Findings publish(Findings screened, long tolerated) throws IOException {
        return screened;
    }

    /** A load that is shown the rows once more, without the refused ones, while the pipeline lists those. */
    default Load recount() {
        return DISCARDING;
    }

    void commit(RowCounts counts) throws IOException;

    /** May be called more than once. */
    @Override
    void close() throws IOException;

    /** Thrown by {@link #screen} or {@link #commit} if the quick way in has failed. The next load takes a way that finds out why. */
    final class Again extends RuntimeException {
        public Again() {
            super(null, null, false, false);
        }
    }

    /** Encodes rows, and never changes a value. */
    interface Writer {
        /** Runs on all workers at once, even after the load is closed, so it touches only the writer's own buffers. */
        Encoded encode(Rows rows) throws IOException;
    }

    /** Encoded rows. They and their {@link Rows} stay valid until the writer's next call. */
    interface Encoded {
        /** Hands the rows over. Calls come one at a time, in file order. */
        void write() throws IOException;
    }

    /** Starts loads. It is asked again, after the first is closed, if the file proves the first plan wrong. */
    interface Starter {
        Load start(ImportPlan plan) throws IOException;
    }
}
