package dev.loadbay.formats.excel;

import dev.loadbay.core.Job;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One read of a sheet from its top. For one thread at a time. */
interface RowReader extends Closeable {
    interface Opener {
        /** The reader puts each row into {@code row}. */
        RowReader open(SheetRow row) throws IOException;
    }

    /** Reads the next row, which may have no values. Returns false at the end. */
    boolean next() throws IOException;

    /** The area that the sheet says it uses, which may be wrong. It is known after the first row. */
    @Nullable
    Area statedArea();

    /** The merged areas that span several rows. They are known after the last row. */
    List<Area> merges();

    /** From 0 to 1. */
    double progress();

    /** Like {@link #next}, but passes over rows with no values. {@code row} is the one that it was opened with. */
    default boolean nextFilled(SheetRow row, Job job) throws IOException {
        for (int passed = 1; next(); passed++) {
            if (row.number() % 256 == 0 || passed % 256 == 0) {
                job.checkpoint();
            }
            if (!row.isEmpty()) {
                return true;
            }
        }
        return false;
    }
}
