package dev.loadbay.workspace.service;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.Grid;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Review;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.state.HistoryEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a job stands.
 *
 * @param progress from 0 to 1; it starts again if the file is read again
 * @param notice what it is waiting for, if it is
 * @param reports of an import, one for each table of the file that has ended; of a retry's check, its report
 * @param review of a check
 * @param grid of a query
 * @param fixed of a fix, the rows that it has changed
 * @param error why it ended with none of those
 */
public record JobState(
        String id,
        Kind kind,
        Stage state,
        double progress,
        @Nullable String notice,
        List<Report> reports,
        @Nullable Review review,
        @Nullable Grid grid,
        @Nullable Long fixed,
        Report.@Nullable Failure error) {

    public enum Kind {
        IMPORT,
        CHECK,
        QUERY,
        FIX;

        @JsonValue
        @Override
        public String toString() {
            return Words.of(this);
        }
    }

    public enum Stage {
        QUEUED,
        RUNNING,
        ENDED;

        @JsonValue
        @Override
        public String toString() {
            return Words.of(this);
        }
    }

    /** The same job, ended for this reason. */
    JobState endedBy(Refusal refusal) {
        return new JobState(
                id, kind, Stage.ENDED, progress, null, reports, null, null, null, Report.Failure.of(refusal));
    }

    /** An import's job that the server no longer holds, or that another process runs. */
    static JobState of(HistoryEntry entry) {
        boolean ended = entry.report().status() != Status.RUNNING;
        return new JobState(
                entry.id(),
                Kind.IMPORT,
                ended ? Stage.ENDED : Stage.RUNNING,
                ended ? 1 : 0,
                null,
                ended ? List.of(entry.report()) : List.of(),
                null,
                null,
                null,
                null);
    }
}
