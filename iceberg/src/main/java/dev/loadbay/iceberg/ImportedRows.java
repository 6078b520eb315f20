package dev.loadbay.iceberg;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.read.Source;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * What one import did to a table's rows, worked out from its snapshot and the one before. No copy is kept for undo. While
 * the import's files are untouched, they are its rows. After that its rows are found by all of their values.
 */
final class ImportedRows {
    private static final String HASH = "_loadbay_hash";

    private final LakeTable table;
    private final Ledger.Entry entry;
    private final String purpose;
    private final Snapshot snapshot;
    private final @Nullable Snapshot parent;
    private final List<FileScanTask> before;
    private final List<FileScanTask> after;
    private final List<FileScanTask> inserted;
    private final List<FileScanTask> carried;
    private final List<FileScanTask> removed;

    /** {@code purpose} finishes the sentence "The import cannot be …". */
    ImportedRows(LakeTable table, Ledger.Entry entry, String purpose) {
        this.table = table;
        this.entry = entry;
        this.purpose = purpose;
        snapshot = table.metadata.snapshot(entry.snapshotId());
        if (!areKnown(table, entry)) {
            throw refusal("the table's snapshots of that time have been expired");
        }
        if (isRolledBack(table, entry)) {
            throw refusal("the table has been rolled back to before it");
        }
        parent = snapshot.parentId() == null ? null : table.metadata.snapshot(snapshot.parentId());
        before = table.files(parent);
        after = table.files(snapshot);
        List<FileScanTask> added = LakeTable.without(after, before);
        inserted = added.stream()
                .filter(task -> FileSeries.isOfKind(task.file(), Commit.Kind.INSERTED))
                .toList();
        carried = LakeTable.without(added, inserted);
        removed = LakeTable.without(before, after);
    }

    static boolean areKnown(LakeTable table, Ledger.Entry entry) {
        Snapshot snapshot = table.metadata.snapshot(entry.snapshotId());
        return snapshot != null
                && (snapshot.parentId() == null || table.metadata.snapshot(snapshot.parentId()) != null);
    }

    /** Only an unbroken line of ancestors that passes the import's time without it proves that. */
    static boolean isRolledBack(LakeTable table, Ledger.Entry entry) {
        Snapshot own = table.metadata.snapshot(entry.snapshotId());
        if (own == null) {
            return false;
        }
        for (Snapshot ancestor : SnapshotUtil.currentAncestors(table.table)) {
            if (ancestor.snapshotId() == own.snapshotId()) {
                return false;
            }
            if (ancestor.parentId() == null || ancestor.sequenceNumber() < own.sequenceNumber()) {
                return true;
            }
        }
        return table.metadata.currentSnapshot() == null;
    }

    Refusal refusal(String reason) {
        return Failures.cannot(purpose, entry.id(), reason);
    }

    /** Takes out the rows that the import inserted. */
    void supersede(Workbench bench, Rewrite rewrite) {
        if (areUntouched(inserted)) {
            rewrite.drop(inserted);
        } else {
            remove(bench, rewrite, hashes(bench, snapshot, inserted));
        }
    }

    /** The rows that an undo puts back, and how many of them the import had replaced or updated. */
    static final class Restored {
        private final StoredRows rows;
        private final @Nullable String places;
        final long count;

        private Restored(StoredRows rows, @Nullable String places, long count) {
            this.rows = rows;
            this.places = places;
            this.count = count;
        }

        boolean isEmpty() {
            return rows.files.isEmpty();
        }

        /** In the commit's columns. Whole files are in order as they are read. */
        Source inOrder(Workbench bench, Commit commit) {
            String query = query(commit.table().schema().columns(), commit.retyped());
            return places == null && rows.order().isEmpty()
                    ? bench.select("* EXCLUDE (" + StoredRows.PLACE + ")", "(" + query + ")")
                    : bench.sorted(query, StoredRows.PLACE);
        }

        String query(List<NestedField> columns, Map<Integer, Integer> retyped) {
            return rows.query(
                    columns,
                    retyped,
                    places == null ? "" : " SEMI JOIN " + places + " USING (" + StoredRows.PLACE + ")");
        }
    }

    /** Takes out the rows that the import inserted or updated. */
    Restored undo(Workbench bench, Rewrite rewrite) {
        StoredRows former = new StoredRows(bench, table, table.schemaAt(requireNonNullElse(parent, snapshot)), removed);
        long count = former.count()
                - carried.stream().mapToLong(task -> task.file().recordCount()).sum()
                + entry.rows().updated();
        if (areUntouched(inserted) && areUntouched(carried)) {
            rewrite.drop(inserted);
            rewrite.drop(carried);
            return new Restored(former, null, count);
        }
        String old = bench.keep(hashed(former));
        String kept = bench.keep(hashes(bench, snapshot, carried));
        String oldHashes = "SELECT " + HASH + " FROM " + old;
        remove(
                bench,
                rewrite,
                hashes(bench, snapshot, inserted) + " UNION ALL (FROM " + kept + " EXCEPT ALL " + oldHashes + ")");
        return new Restored(former, pick(bench, old, oldHashes + " EXCEPT ALL FROM " + kept), count);
    }

    private boolean areUntouched(List<FileScanTask> files) {
        return LakeTable.without(
                        files,
                        table.files().stream()
                                .filter(task -> task.deletes().isEmpty())
                                .toList())
                .isEmpty();
    }

    /** Refuses unless every one of the rows is still there. A file that is older than the import holds none of them. */
    private void remove(Workbench bench, Rewrite rewrite, String hashes) {
        Rewrite.checkPossible(table.name, table.schema());
        String wanted = bench.keep(hashes);
        StoredRows candidates = new StoredRows(bench, table, youngerFiles(rewrite));
        String staying = rewrite.staying(candidates, table.schema().columns(), Map.of());
        String found = pick(bench, "(" + hashed(staying) + ")", "FROM " + wanted);
        if (bench.count(found) < bench.count(wanted)) {
            List<String> later = table.schema().columns().stream()
                    .map(NestedField::name)
                    .filter(name -> table.schemaAt(snapshot).findField(name) == null)
                    .toList();
            throw refusal("some of its rows have been changed since, or deleted"
                    + (later.isEmpty() ? "" : ", or have been given a value in " + Words.quotedList(later)));
        }
        rewrite.remove(candidates, found);
    }

    /** A table of places: of the rows with each hash, as many as {@code hashes} has. */
    private static String pick(Workbench bench, String rows, String hashes) {
        return bench.keep("SELECT " + StoredRows.PLACE + " FROM " + rows + " JOIN (SELECT " + HASH
                + ", count(*) AS copies FROM (" + hashes + ") GROUP BY ALL) USING (" + HASH
                + ") QUALIFY row_number() OVER (PARTITION BY " + HASH + " ORDER BY " + StoredRows.PLACE
                + ") <= copies");
    }

    private String hashes(Workbench bench, Snapshot of, List<FileScanTask> files) {
        return "SELECT " + HASH + " FROM (" + hashed(new StoredRows(bench, table, table.schemaAt(of), files)) + ")";
    }

    private String hashed(StoredRows rows) {
        return hashed(rows.query());
    }

    /** Rows are compared by 128 bits of their text, so that wide ones take no more room than narrow ones. */
    private String hashed(String query) {
        List<String> names =
                table.schema().columns().stream().map(NestedField::name).toList();
        return "SELECT md5_number(row(" + Sql.quote("", names) + ")::VARCHAR) AS " + HASH + ", " + StoredRows.PLACE
                + " FROM (" + query + ")";
    }

    /** The files that are left, but for those that were there before the import. */
    List<FileScanTask> youngerFiles(Rewrite rewrite) {
        return LakeTable.without(rewrite.files(), before);
    }

    /** The files that other commits have added since. */
    List<FileScanTask> laterFiles(Rewrite rewrite) {
        return LakeTable.without(rewrite.files(), after);
    }

    /** Whether none of the keys that the import inserted is left. */
    boolean keysAreGone(Workbench bench) {
        List<NestedField> key =
                table.key().stream().map(table.schema().asStruct()::field).toList();
        String own = new StoredRows(bench, table, table.schemaAt(snapshot), inserted).query(key, Map.of());
        return !areUntouched(inserted)
                && bench.count("(" + new StoredRows(bench, table, table.files()).query(key, Map.of()) + ") SEMI JOIN ("
                                + own + ") USING (" + Sql.quote("", table.key()) + ")")
                        == 0;
    }
}
