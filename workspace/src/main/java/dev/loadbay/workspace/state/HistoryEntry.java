package dev.loadbay.workspace.state;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Report;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One import in the history. Its JSON form is stored, so components are added but never renamed or removed.
 *
 * @param sha256 null if the import ended before the file had been hashed
 * @param original the kept copy of the file, if there is one
 * @param fileName what that file was called
 * @param archiveEntry the path of the data file in it, if it is an archive
 * @param retryOf the import whose rejects this one loads, if it is a retry
 * @param options the choices in force, the table's recipe included
 */
public record HistoryEntry(
        Report report,
        String connection,
        @Nullable String label,
        String user,
        String startedAt,
        long size,
        @Nullable String sha256,
        @Nullable String original,
        @Nullable String fileName,
        @Nullable String archiveEntry,
        @Nullable String retryOf,
        Map<String, List<String>> options) {

    public String id() {
        return requireNonNull(report.id());
    }

    /** Its table, which every import that has started to run has. */
    public TableName table() {
        return TableName.parse(requireNonNull(report.table()), "");
    }

    public HistoryEntry with(Report later, @Nullable String hash) {
        return new HistoryEntry(
                later,
                connection,
                label,
                user,
                startedAt,
                size,
                hash,
                original,
                fileName,
                archiveEntry,
                retryOf,
                options);
    }
}
