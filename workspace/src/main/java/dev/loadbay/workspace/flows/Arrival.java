package dev.loadbay.workspace.flows;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file that a server is converting for a source, or has refused. The source stays as it was meanwhile.
 *
 * @param account whose file it is
 * @param progress from 0 to 1
 * @param heardAt when its server last showed that it is at work, in seconds since 1970
 * @param refused why it is not the source's file, with any questions
 */
public record Arrival(
        String id,
        String alias,
        String account,
        String fileName,
        SourceRequest request,
        double progress,
        long heardAt,
        @Nullable Report refused) {

    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    /**
     * What a source is to read.
     *
     * @param upload the new file; without one, a file of the flow's is read again
     * @param sameFileAs the source that has that file, if it is not this one
     * @param entry one data file of an archive
     * @param options how to read it, as for an import
     */
    public record SourceRequest(
            @Nullable String upload,
            @Nullable String sameFileAs,
            @Nullable String entry,
            @Nullable Map<String, List<String>> options) {}

    public Arrival at(double fraction, @Nullable Report refusal) {
        return new Arrival(
                id, alias, account, fileName, request, fraction, Instant.now().getEpochSecond(), refusal);
    }

    public Arrival failed(Refusal refusal) {
        return at(progress, Report.refused(alias + "=" + fileName, refusal, Job.unattended()));
    }

    /** Refused, if its server has gone silent. */
    Arrival asOf(Instant now) {
        return refused == null && heardAt < now.minus(LONGEST_SILENCE).getEpochSecond()
                ? failed(new Refusal(
                        Code.INTERRUPTED, "The server stopped while it was converting this file. Try again."))
                : this;
    }
}
