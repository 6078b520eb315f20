package dev.loadbay.workspace.erasure;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.files.FileStore;
import dev.loadbay.workspace.state.Addresses;
import dev.loadbay.workspace.state.History;
import dev.loadbay.workspace.state.HistoryEntry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * As much of a history entry as it takes to find an import's copies, so that the whole history fits in memory.
 *
 * @param table null if it was refused before its table was looked up
 * @param askedTable the table as it was typed, if it was
 * @param first its own id or, for a retry, that of the import whose rejects it loads
 * @param rejectsOf the import whose saved rejects its file is
 * @param repeatsEarlier whether its file was found to have rows that the table had already
 * @param original where its file was kept, if it was
 */
record ImportSummary(
        String id,
        String database,
        @Nullable String table,
        @Nullable String askedTable,
        String first,
        @Nullable String rejectsOf,
        boolean repeatsEarlier,
        Status status,
        boolean isErased,
        Instant startedAt,
        StoredFile file,
        @Nullable String original) {
    /** Oldest first. */
    static List<ImportSummary> all(Workspace workspace) {
        return list(workspace, new History.Filter(null, null));
    }

    static List<ImportSummary> list(Workspace workspace, History.Filter filter) {
        FileStore files = workspace.files();
        List<ImportSummary> all = new ArrayList<>();
        workspace.history().forEach(filter, entry -> all.add(of(entry, files)));
        return all;
    }

    private static ImportSummary of(HistoryEntry entry, FileStore files) {
        String original = entry.original();
        Report.Failure error = entry.report().error();
        return new ImportSummary(
                entry.id(),
                Addresses.databaseId(entry.connection()),
                entry.report().table(),
                new Options(entry.chosen()).find(Option.TABLE).orElse(null),
                requireNonNullElse(entry.retryOf(), entry.id()),
                entry.rejectsOf(),
                new Options(entry.chosen()).has(Option.AFTER_LINE)
                        || (error != null && error.code().equals(Code.ALREADY_IMPORTED.id())),
                entry.report().status(),
                entry.erasedAt() != null,
                Instant.parse(entry.startedAt()),
                new StoredFile(
                        requireNonNullElse(entry.fileName(), entry.report().file()),
                        entry.size(),
                        entry.sha256(),
                        original == null ? null : () -> files.open(FileStore.keyOfOriginal(original))),
                original);
    }
}
