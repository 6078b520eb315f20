package dev.loadbay.workspace.erasure;

import static java.util.stream.Collectors.toSet;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.Status;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.erasure.Originals.Original;
import dev.loadbay.workspace.files.FileStore;
import dev.loadbay.workspace.service.ServerLimits;
import dev.loadbay.workspace.service.Uploads;
import dev.loadbay.workspace.state.StateErasure;
import dev.loadbay.workspace.state.UploadStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** All that the home, its state and its bucket hold of some imports, and of any other copy of their files. */
final class HomeCopies {
    /** A job's record is closed a moment after its answer. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** A request that has sent nothing for this long has ended with its server. */
    private static final Duration SILENCE = Duration.ofMinutes(5);

    private final Workspace workspace;
    private final Uploads uploading;
    private final Originals kept;
    private final List<ImportSummary> imports;
    private final Set<String> ids;
    private final List<Original> originals;
    private final List<UploadStore.Announced> uploads;
    private final List<ImportSummary> elsewhere;
    private boolean versionsMayStay;

    HomeCopies(Workspace workspace, List<ImportSummary> history, List<ImportSummary> imports) {
        this.workspace = workspace;
        this.imports = imports;
        uploading = new Uploads(workspace, ServerLimits.of(Map.of()));
        kept = new Originals(workspace, history);
        ids = imports.stream().map(ImportSummary::id).collect(toSet());
        List<ImportSummary> holders = Stream.concat(imports.stream(), new Selection(history).repeating(ids).stream())
                .toList();
        Set<String> holderIds = holders.stream().map(ImportSummary::id).collect(toSet());
        Set<Original> own = Set.copyOf(kept.matching(original -> !Collections.disjoint(holderIds, original.imports())));
        FileSet files = new FileSet(Stream.concat(
                holders.stream().map(ImportSummary::file), own.stream().map(Original::file)));
        originals = kept.matching(original -> own.contains(original) || files.includes(original.file()));
        uploads = workspace.uploads().list().stream()
                .filter(upload ->
                        files.includes(fileOf(upload)) || fileOf(upload).namesAnyOf(ids))
                .toList();
        elsewhere = history.stream()
                .filter(past -> !ids.contains(past.id()) && !past.isErased() && files.includes(past.file()))
                // A later file of a series has stored only its other rows.
                .filter(past -> !holderIds.contains(past.id()) || past.rejectsOf() != null)
                .toList();
    }

    private StoredFile fileOf(UploadStore.Announced upload) {
        return new StoredFile(
                upload.name(), upload.size(), null, uploading.isWhole(upload) ? () -> uploading.read(upload) : null);
    }

    Set<String> ids() {
        return ids;
    }

    private List<Original> removable() {
        return originals.stream().filter(Original::isRemovable).toList();
    }

    int countOriginals() {
        return removable().size();
    }

    int countUploads() {
        return uploads.size();
    }

    long countRejects() {
        return ids.stream().mapToLong(workspace.rejects()::countStored).sum();
    }

    /** What else goes, in sentences. */
    List<String> sideEffects() {
        List<String> effects = new ArrayList<>();
        long others = removable().stream()
                .flatMap(original -> original.imports().stream())
                .filter(id -> !ids.contains(id))
                .distinct()
                .count();
        if (others > 0) {
            effects.add("The same rows are in the original of " + Words.count(others, "other import")
                    + ", which goes too.");
        }
        if (Files.exists(workspace.home().stateBeforeMove())) {
            effects.add("The copy of the state from before its move to PostgreSQL is deleted.");
        }
        return effects;
    }

    /** What has the same values and is not erased, in sentences. */
    List<String> stays() {
        List<String> stays = new ArrayList<>();
        originals.stream()
                .map(Original::flow)
                .filter(Objects::nonNull)
                .distinct()
                .forEach(
                        flow -> stays.add(
                                "The flow " + Words.quoted(flow)
                                        + " still has a source with these values. Give it another file or remove it, and erase again."));
        elsewhere.stream()
                .map(ImportSummary::table)
                .distinct()
                .forEach(table -> stays.add("Another import took the same rows to " + table
                        + ". Its rows, rejects and history are not erased with these."));
        if (versionsMayStay) {
            stays.add(Originals.VERSIONS_MAY_STAY);
        }
        return stays;
    }

    /** Why some original cannot be deleted from here, if one cannot. */
    Optional<Refusal> obstacle() {
        return originals.stream()
                .map(Original::bucket)
                .filter(Objects::nonNull)
                .findFirst()
                .map(location -> new Refusal(
                        Code.USAGE, "The original " + location + " is in a bucket, and LOADBAY_STORAGE is not set."));
    }

    /** Work that is under way would write some of the values back. */
    void awaitIdle(Job job) {
        StateErasure state = new StateErasure(workspace.state());
        Set<String> used = uploads.stream().map(UploadStore.Announced::id).collect(toSet());
        if (!job.await(() -> !state.isAtWork(ids, used), PATIENCE, "")) {
            throw new Refusal(
                    Code.BUSY,
                    "An import, an undo or a check of this data has not ended, so nothing was erased. Cancel it or wait for it. If its server has stopped, start that first.");
        }
    }

    /** It can be run again after a crash: the imports and their files are found by what an erased entry still has. */
    void erase(Job job) throws IOException {
        FileStore files = workspace.files();
        for (UploadStore.Announced upload : uploads) {
            String key = upload.key();
            if (key != null) {
                versionsMayStay |= !files.erase(key);
            }
            uploading.remove(upload.id());
        }
        versionsMayStay |= !kept.remove(removable(), job);
        removeLeftovers();
        StateErasure state = new StateErasure(workspace.state());
        state.deleteJobs(ids);
        if (imports.stream().anyMatch(past -> past.status() == Status.FAILED)) {
            state.deleteInboxProblems();
        }
        String name = workspace.actor().name();
        Instant now = Instant.now();
        for (String id : ids) {
            job.checkpoint();
            workspace.rejects().delete(id);
            workspace.history().rewrite(id, entry -> entry.erased(name, now));
        }
        state.noteErasure(now);
    }

    /** What killed processes and a move of the state have left, of whichever import. */
    private void removeLeftovers() throws IOException {
        Scratch.clearAbandoned();
        Files.deleteIfExists(workspace.home().stateBeforeMove());
        if (Files.isDirectory(workspace.home().incoming())) {
            long silentSince = Instant.now().minus(SILENCE).toEpochMilli();
            try (Stream<Path> incoming = Files.list(workspace.home().incoming())) {
                // The hidden ones belong to a scratch, which knows whether they are in use.
                for (Path file : incoming.filter(
                                file -> !String.valueOf(file.getFileName()).startsWith("."))
                        .toList()) {
                    if (file.toFile().lastModified() < silentSince) {
                        Files.deleteIfExists(file);
                    }
                }
            }
        }
    }
}
