package dev.loadbay.workspace.state;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Status;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One import in the history. Its JSON form is stored, so components are added but never renamed or removed.
 *
 * @param user the name of whoever ran it
 * @param account their account's id; empty if they used none
 * @param sha256 null if the import ended before the file had been hashed
 * @param original the kept copy of the file, if there is one
 * @param fileName what that file was called
 * @param archiveEntry the path of the data file in it, if it is an archive
 * @param retryOf the import whose rejects this one loads, if it is a retry
 * @param rejectsOf the import that its file names, if that is saved rejects, whether or not it became a retry
 * @param newTableFolder for an import that creates its table, the folder that the table goes into; empty for none
 * @param undoneBy the name of whoever undid it, or last tried to
 * @param erasedBy the name of whoever erased its values, if anyone has
 * @param options the choices in force, the table's recipe included
 * @param chosen those of them that were made for this import
 */
public record HistoryEntry(
        Report report,
        String connection,
        @Nullable String label,
        String user,
        String account,
        String startedAt,
        long size,
        @Nullable String sha256,
        @Nullable String original,
        @Nullable String fileName,
        @Nullable String archiveEntry,
        @Nullable String retryOf,
        @Nullable String rejectsOf,
        @Nullable String newTableFolder,
        @Nullable String undoneBy,
        @Nullable String erasedBy,
        @Nullable String erasedAt,
        Map<String, List<String>> options,
        Map<String, List<String>> chosen) {

    public String id() {
        return requireNonNull(report.id());
    }

    /** Its table, which every import that has started to run has. */
    public TableName table() {
        return TableName.parse(requireNonNull(report.table()), "");
    }

    public HistoryEntry with(Report later, @Nullable String hash) {
        return changed(later, hash, undoneBy);
    }

    public HistoryEntry beingUndoneBy(String name) {
        return changed(report, sha256, name);
    }

    /** Who undid it, if anyone has. */
    public @Nullable String whoUndid() {
        return report.status() == Status.UNDONE ? undoneBy : null;
    }

    private HistoryEntry changed(Report later, @Nullable String hash, @Nullable String undoer) {
        return new HistoryEntry(
                later,
                connection,
                label,
                user,
                account,
                startedAt,
                size,
                hash,
                original,
                fileName,
                archiveEntry,
                retryOf,
                rejectsOf,
                newTableFolder,
                undoer,
                erasedBy,
                erasedAt,
                options,
                chosen);
    }

    public HistoryEntry withoutOriginal() {
        return new HistoryEntry(
                report,
                connection,
                label,
                user,
                account,
                startedAt,
                size,
                sha256,
                null,
                fileName,
                archiveEntry,
                retryOf,
                rejectsOf,
                newTableFolder,
                undoneBy,
                erasedBy,
                erasedAt,
                options,
                chosen);
    }

    /** With nothing that could quote its file, as a header, a message or a choice may. It stays the first eraser's. */
    public HistoryEntry erased(String name, Instant time) {
        return new HistoryEntry(
                report.withoutValues(),
                connection,
                label,
                user,
                account,
                startedAt,
                size,
                sha256,
                original,
                fileName,
                archiveEntry,
                retryOf,
                rejectsOf,
                newTableFolder,
                undoneBy,
                requireNonNullElse(erasedBy, name),
                requireNonNullElse(erasedAt, time.truncatedTo(ChronoUnit.MILLIS).toString()),
                withoutValues(options),
                withoutValues(chosen));
    }

    private static Map<String, List<String>> withoutValues(Map<String, List<String>> choices) {
        return new Options(choices)
                .only(option -> option.group() == Option.Group.LOADING || option.group() == Option.Group.READING)
                .values();
    }
}
