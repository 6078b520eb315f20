package dev.loadbay.workspace.erasure;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.loadbay.core.Job;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.files.FileStore;
import dev.loadbay.workspace.flows.FlowFiles;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.UploadStore;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The files that are kept with past imports and with the runs of flows. Several imports may share one. */
public final class Originals {
    static final String VERSIONS_MAY_STAY =
            "If the bucket keeps versions, it still has those of the files, because Loadbay may not list or delete them.";

    /**
     * One kept file.
     *
     * @param imports those that were made from it
     * @param flow the flow that still reads it as a source, if one does
     * @param bucket its address, if it is in a bucket that is not in use here
     */
    record Original(
            String key,
            StoredFile file,
            Set<String> imports,
            @Nullable String flow,
            @Nullable String bucket) {
        boolean isRemovable() {
            return flow == null && bucket == null;
        }
    }

    private final Workspace workspace;
    private final List<ImportSummary> history;
    private final List<Original> all = new ArrayList<>();

    public Originals(Workspace workspace) {
        this(workspace, ImportSummary.all(workspace));
    }

    Originals(Workspace workspace, List<ImportSummary> history) {
        this.workspace = workspace;
        this.history = history;
        FileStore files = workspace.files();
        Map<String, List<ImportSummary>> byKey = history.stream()
                .filter(past -> past.original() != null)
                .collect(groupingBy(past -> FileStore.keyOfOriginal(requireNonNull(past.original()))));
        byKey.forEach((key, imports) -> {
            String location = requireNonNull(imports.getLast().original());
            all.add(new Original(
                    key,
                    imports.getLast().file(),
                    imports.stream().map(ImportSummary::id).collect(toSet()),
                    null,
                    location.startsWith("s3://") && !files.mayHave(key) ? location : null));
        });
        for (FlowFiles.Kept kept : new FlowFiles(workspace.state()).list()) {
            StoredFile file = new StoredFile(
                    kept.file().name(), kept.file().size(), kept.file().sha256(), null);
            all.add(new Original(kept.key(), file, kept.runs(), kept.isSource() ? kept.flow() : null, null));
        }
    }

    List<Original> matching(Predicate<Original> wanted) {
        return all.stream().filter(wanted).toList();
    }

    /** Those that only imports from before then were made from, unless an upload is the same object. */
    List<Original> olderThan(Instant time) {
        Set<String> old = history.stream()
                .filter(past -> past.startedAt().isBefore(time) && past.status() != Status.RUNNING)
                .map(ImportSummary::id)
                .collect(toSet());
        Set<String> open = workspace.uploads().list().stream()
                .map(UploadStore.Announced::key)
                .filter(Objects::nonNull)
                .collect(toSet());
        return matching(original ->
                original.isRemovable() && old.containsAll(original.imports()) && !open.contains(original.key()));
    }

    /** Deletes them without asking. */
    public void removeOlderThan(Instant time, Job job) throws IOException {
        var _ = remove(olderThan(time), job);
    }

    /** The files go before the records of them, so that no crash leaves one that nothing leads to. False if a bucket may keep earlier versions. */
    boolean remove(List<Original> originals, Job job) throws IOException {
        FileStore files = workspace.files();
        boolean isWhole = true;
        for (Original original : originals) {
            job.checkpoint();
            isWhole &= files.erase(original.key());
            if (original.key().startsWith(FileStore.ORIGINALS)) {
                original.imports().forEach(id -> workspace.history().rewrite(id, HistoryEntry::withoutOriginal));
            }
        }
        new FlowFiles(workspace.state())
                .forget(originals.stream().map(Original::key).collect(toSet()));
        return isWhole;
    }
}
