package dev.loadbay.iceberg;

import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Takes several imports back in one commit. Each is worked out on the table as the one before will leave it. */
final class UndoSeries {
    private final List<Ledger.Entry> entries;
    private final Job job;
    private final List<String> droppedColumns = new ArrayList<>();

    private LakeTable table;
    private long restored;

    /** {@code ids} are newest first. */
    UndoSeries(LakeTable table, List<String> ids, Job job) {
        this.table = table;
        this.job = job;
        entries = ids.stream().map(this::entry).toList();
    }

    private Ledger.Entry entry(String id) {
        return table.ledger.find(id).orElseThrow(() -> Failures.cannot("undone", id, "the table has no record of it"));
    }

    List<Ledger.Entry> entries() {
        return entries;
    }

    void commit(Commit commit) throws IOException {
        for (Ledger.Entry entry : entries) {
            try (Workbench bench = new Workbench(table.schema().columns().size(), job)) {
                Undo.Staged staged = new Undo(table, entry(entry.id()), bench, job).stage(commit);
                table = staged.table();
                restored += staged.restored();
                droppedColumns.addAll(staged.droppedColumns());
            }
        }
        commit.sendStaged();
    }

    /** After the commit, drops a table that these imports alone have made. */
    Destination.Undone finish(Lake lake) {
        Ledger.Entry first = entries.getLast();
        boolean isAll = first.createdTable() && table.ledger.others(first).isEmpty() && isBare();
        long removed =
                entries.stream().mapToLong(entry -> entry.rows().inserted()).sum();
        return new Destination.Undone(removed, restored, isAll && tryToDrop(lake), droppedColumns);
    }

    private boolean isBare() {
        return table.files().isEmpty() && table.metadata.refs().size() == 1 && !table.hasOtherWriters(0);
    }

    /** The undo stands whatever becomes of this. */
    private boolean tryToDrop(Lake lake) {
        try {
            Drop.Outcome outcome = Failures.worded(new Drop(lake, table, job)::ifUnchanged);
            if (outcome == Drop.Outcome.CANNOT_RENAME) {
                job.listener()
                        .notice("The empty table " + table.name + " stays, because this catalog cannot keep other"
                                + " writers out while it is dropped. Remove it with loadbay drop.");
            }
            return outcome == Drop.Outcome.DROPPED;
        } catch (Refusal refusal) {
            job.listener().notice("The empty table could not be dropped. " + refusal.getMessage());
            return false;
        }
    }
}
