package dev.loadbay.iceberg;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Job;
import dev.loadbay.core.Sql;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.types.Types.NestedField;

/** Takes one import back in a snapshot of its own, so the table's history only grows. */
final class Undo {
    private final LakeTable table;
    private final Ledger.Entry entry;
    private final Workbench bench;
    private final Rewrite rewrite;
    private final ImportedRows rows;
    private final List<Ledger.Entry> others;

    Undo(LakeTable table, Ledger.Entry entry, Workbench bench, Job job) {
        this.table = table;
        this.entry = entry;
        this.bench = bench;
        String reason = switch (entry.state()) {
            case LIVE -> entry.isExpired() ? "the time in which that is possible has passed" : null;
            case REPLACED -> "import " + entry.replacedBy() + " has replaced its rows. Undo that one first";
            case UNDONE, DROPPED -> "it has been undone already";
        };
        if (reason != null) {
            throw Failures.cannot("undone", entry.id(), reason);
        }
        rewrite = new Rewrite(bench, table, job);
        rows = new ImportedRows(table, entry, "undone");
        others = table.ledger.others(entry);
    }

    /**
     * What an undo has staged.
     *
     * @param table as it will be
     * @param restored the number of rows that come back
     */
    record Staged(LakeTable table, long restored, List<String> droppedColumns) {}

    /** Adds its snapshot to a commit, whose latest one must be the table's. */
    Staged stage(Commit commit) throws IOException {
        ImportedRows.Restored restored = rows.undo(bench, rewrite);
        checkKeys(restored);
        List<NestedField> unused = unusedColumns(restored);
        commit.change(new SchemaChange(List.of(), narrowed(restored), unused, List.of()));
        rewrite.into(commit, null);
        if (!restored.isEmpty()) {
            Rewrite.checkPossible(table.name, table.schema());
            rewrite.write(commit, restored.inOrder(bench, commit));
        }
        LakeTable next = commit.stage(Map.of(Ledger.UNDONE_ID, entry.id()), (update, _) -> update.recordUndo(entry));
        return new Staged(
                next, restored.count, unused.stream().map(NestedField::name).toList());
    }

    /** Nothing in Iceberg would stop a row from coming back beside a newer one with its key. */
    private void checkKeys(ImportedRows.Restored restored) {
        List<NestedField> key =
                table.key().stream().map(table.schema().asStruct()::field).toList();
        List<FileScanTask> later = rows.laterFiles(rewrite);
        if (key.isEmpty() || later.isEmpty() || restored.isEmpty()) {
            return;
        }
        String newer = rewrite.staying(new StoredRows(bench, table, later), key, Map.of());
        if (bench.count("(" + restored.query(key, Map.of()) + ") SEMI JOIN (" + newer + ") USING ("
                        + Sql.quote("", table.key()) + ")")
                > 0) {
            throw rows.refusal("rows that it would put back have keys that other rows have taken since");
        }
    }

    /** The columns that this import alone has filled. */
    private List<NestedField> unusedColumns(ImportedRows.Restored restored) {
        return entry.addedFields().stream()
                .flatMap(id -> successor(id).stream())
                .filter(field -> isFree(field) && !anyRow(restored, field, Sql.quote(field.name()) + " IS NOT NULL"))
                .toList();
    }

    /** The columns that it widened, with their former types, if every value still fits. */
    private List<NestedField> narrowed(ImportedRows.Restored restored) {
        List<NestedField> narrowed = new ArrayList<>();
        for (int id : entry.retypedFields()) {
            NestedField wide = successor(id).filter(this::isFree).orElse(null);
            NestedField former = table.everField(requireNonNull(table.ledger.predecessor(id)))
                    .orElse(null);
            if (wide != null
                    && former != null
                    && !anyRow(
                            restored,
                            wide,
                            "NOT (" + StoredRows.survives(Sql.quote(wide.name()), wide, former) + ")")) {
                narrowed.add(NestedField.optional(wide.fieldId(), wide.name(), former.type(), former.doc()));
            }
        }
        return narrowed;
    }

    /** The present column that has, or has taken the place of, the field of this id. */
    private Optional<NestedField> successor(int id) {
        return table.schema().columns().stream()
                .filter(field -> lineage(field).anyMatch(own -> own == id))
                .findFirst();
    }

    private Stream<Integer> lineage(NestedField field) {
        List<Integer> ids = new ArrayList<>();
        for (Integer id = field.fieldId(); id != null; id = table.ledger.predecessor(id)) {
            ids.add(id);
        }
        return ids.stream();
    }

    /** Another program's write that is under way would fill a field that has gone, and nothing would stop its commit. */
    private boolean isFree(NestedField field) {
        return !table.hasOtherWriters(
                        table.metadata.snapshot(entry.snapshotId()).sequenceNumber())
                && !SchemaChange.isArrangedBy(table, field)
                && others.stream()
                        .filter(other -> other.serial() > entry.serial())
                        .noneMatch(other -> lineage(field).anyMatch(id -> table.ledger.hasFilled(other, id)));
    }

    /** Whether a row that the table will have meets a condition, which NULL does not meet, on a field that the import made. */
    private boolean anyRow(ImportedRows.Restored restored, NestedField field, String condition) {
        List<FileScanTask> files = rows.youngerFiles(rewrite).stream()
                .filter(task -> !LakeTable.hasOnlyNulls(task.file(), field))
                .toList();
        return Stream.of(
                        rewrite.staying(new StoredRows(bench, table, files), List.of(field), Map.of()),
                        restored.query(List.of(field), Map.of()))
                .anyMatch(query -> bench.count("(" + query + ") WHERE " + condition) > 0);
    }
}
