package dev.loadbay.workspace;

import dev.loadbay.core.Job;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.read.Source;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Rows that are rejects of an earlier import: the stored ones, or those of a saved file. */
sealed interface RejectSource extends Source permits StoredRejects, RejectsFile {
    /**
     * What {@link #select} found, in rows.
     *
     * @param settled those that are left out because they have been loaded or discarded
     * @param held those that are left out because they repeat a key, and were neither edited nor accepted
     */
    record Selection(long selected, long settled, long held) {}

    /** Null for a file that names none. */
    @Nullable
    String importId() throws IOException;

    /** From now on, only the rows that may be loaded at this moment are.  */
    Selection select(Workspace workspace, Job job) throws IOException;

    /** The line that a selected row had in the first import's file. */
    long rejectLine(long line);

    /** Whether a row that has failed again is to take the stored reject's place. */
    boolean replacesStored(Reject failed);
}
