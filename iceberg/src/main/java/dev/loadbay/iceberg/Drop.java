package dev.loadbay.iceberg;

import static java.util.stream.Collectors.toSet;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.table.TableName;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.Snapshot;

/**
 * Drops a table only if nobody has committed to it since it was seen. No catalog can make a drop depend on that. So the
 * table is first renamed, which makes other writers' commits fail, and is judged under its new name.
 */
record Drop(Lake lake, LakeTable seen, Job job) {
    enum Outcome {
        DROPPED,
        CHANGED,
        /** The catalog cannot rename tables, or does not let this user. */
        CANNOT_RENAME
    }

    private static TableName aside(TableName name) {
        return new TableName(name.schema(), name.name() + "_loadbay_dropping");
    }

    /** Gives a table its name back, if a drop has stopped halfway. */
    static void restore(Lake lake, TableName name) {
        if (lake.exists(aside(name))) {
            lake.rename(aside(name), name);
        }
    }

    Outcome ifUnchanged() {
        if (!isAsSeen(lake.find(seen.name))) {
            return Outcome.CHANGED;
        }
        try {
            lake.rename(seen.name, aside(seen.name));
        } catch (RuntimeException _) {
            // Only the answer may have been lost.
            if (lake.exists(seen.name)) {
                return Outcome.CANNOT_RENAME;
            }
        }
        try {
            return dropIfAsSeen(aside(seen.name));
        } finally {
            restoreOrExplain();
        }
    }

    /** Without the rename, a commit can still slip in between the last look and the drop. */
    Outcome ifUnchangedAtLastLook() {
        Outcome outcome = ifUnchanged();
        return outcome == Outcome.CANNOT_RENAME ? dropIfAsSeen(seen.name) : outcome;
    }

    private Outcome dropIfAsSeen(TableName name) {
        if (!isAsSeen(lake.find(name))) {
            return Outcome.CHANGED;
        }
        if (!lake.drop(name)) {
            job.listener()
                    .notice("The catalog does not allow a purge, so the files of " + seen.name + " stay in "
                            + seen.metadata.location() + ".");
        }
        seen.ledger.archive().ifPresent(archive -> archive.delete(seen.table.io()));
        return Outcome.DROPPED;
    }

    private void restoreOrExplain() {
        try {
            restore(lake, seen.name);
        } catch (RuntimeException failure) {
            throw new Refusal(
                    Code.DATABASE,
                    "The table " + seen.name + " may now be called " + aside(seen.name) + ", with all of its rows ("
                            + Failures.said(failure) + "). If so, rename it back.",
                    failure);
        }
    }

    private boolean isAsSeen(Optional<LakeTable> found) {
        return found.filter(now -> Objects.equals(now.metadata.uuid(), seen.metadata.uuid())
                        && now.metadata.refs().equals(seen.metadata.refs())
                        && snapshotIds(seen).containsAll(snapshotIds(now)))
                .isPresent();
    }

    private static Set<Long> snapshotIds(LakeTable table) {
        return table.metadata.snapshots().stream().map(Snapshot::snapshotId).collect(toSet());
    }
}
