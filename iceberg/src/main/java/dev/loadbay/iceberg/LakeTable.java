package dev.loadbay.iceberg;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.table.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** A table as it was when it was loaded. Other writers' later commits do not show in it. */
final class LakeTable {
    final TableName name;
    final BaseTable table;
    final TableMetadata metadata;
    final Ledger ledger;

    private @Nullable List<FileScanTask> files;

    LakeTable(TableName name, BaseTable table) {
        this.name = name;
        this.table = table;
        metadata = table.operations().current();
        ledger = new Ledger(metadata, table.io());
    }

    Schema schema() {
        return metadata.schema();
    }

    Schema schemaAt(Snapshot snapshot) {
        return metadata.schemasById().getOrDefault(snapshot.schemaId(), schema());
    }

    /** 0 for a table that has none. */
    long snapshotId() {
        return metadata.currentSnapshot() == null
                ? 0
                : metadata.currentSnapshot().snapshotId();
    }

    /** Whether another program has written rows, as far as the snapshots from this sequence number on show. */
    boolean hasOtherWriters(long sinceSequence) {
        return metadata.snapshots().stream()
                .filter(snapshot -> snapshot.sequenceNumber() >= sinceSequence)
                .filter(snapshot -> !DataOperations.REPLACE.equals(snapshot.operation())
                        && !DataOperations.DELETE.equals(snapshot.operation()))
                .map(snapshot -> requireNonNullElse(snapshot.summary(), Map.<String, String>of()))
                .anyMatch(summary -> !summary.containsKey(Ledger.IMPORT_ID) && !summary.containsKey(Ledger.UNDONE_ID));
    }

    /** The data files with their deletes, oldest first. */
    List<FileScanTask> files() {
        if (files == null) {
            files = files(metadata.currentSnapshot());
        }
        return files;
    }

    List<FileScanTask> files(@Nullable Snapshot snapshot) {
        if (snapshot == null) {
            return List.of();
        }
        List<FileScanTask> found = new ArrayList<>();
        Failures.run(() -> {
            try (CloseableIterable<FileScanTask> tasks = table.newScan()
                    .useSnapshot(snapshot.snapshotId())
                    .includeColumnStats()
                    .planFiles()) {
                tasks.forEach(found::add);
            }
        });
        found.sort(Comparator.comparing(
                        (FileScanTask task) -> requireNonNullElse(task.file().dataSequenceNumber(), 0L))
                .thenComparing(LakeTable::location));
        return List.copyOf(found);
    }

    /** Of these files, the ones whose statistics allow a row that meets the condition. */
    List<FileScanTask> mayHold(List<FileScanTask> tasks, Expression condition) {
        InclusiveMetricsEvaluator statistics = new InclusiveMetricsEvaluator(schema(), condition);
        return tasks.stream().filter(task -> statistics.eval(task.file())).toList();
    }

    static String location(FileScanTask task) {
        return task.file().location();
    }

    static List<FileScanTask> without(List<FileScanTask> tasks, Collection<FileScanTask> others) {
        Set<String> locations = others.stream().map(LakeTable::location).collect(toSet());
        return tasks.stream()
                .filter(task -> !locations.contains(location(task)))
                .toList();
    }

    /** The field of this id, even if it has been dropped since. */
    Optional<NestedField> everField(int id) {
        return metadata.schemas().reversed().stream()
                .flatMap(schema -> Stream.ofNullable(schema.asStruct().field(id)))
                .findFirst();
    }

    List<TableColumn> columns() {
        return schema().columns().stream().map(ColumnTypes::column).toList();
    }

    /** The identifier fields, if all of them are columns. */
    List<String> key() {
        List<String> key = schema().columns().stream()
                .filter(field -> schema().identifierFieldIds().contains(field.fieldId()))
                .map(NestedField::name)
                .toList();
        return key.size() == schema().identifierFieldIds().size() ? key : List.of();
    }

    TableMemory memory() {
        TableMemory memory = ledger.memory();
        // Properties outlive the columns when an engine puts another table in the place of Loadbay's.
        return memory.provenance() && Provenance.COLUMNS.stream().anyMatch(name -> schema().findField(name) == null)
                ? TableMemory.NONE
                : memory;
    }

    Table describe(long rowCount) {
        TableMemory memory = memory();
        List<Constraints.Key> keys =
                key().isEmpty() ? List.of() : List.of(new Constraints.Key("identifier fields", key(), true));
        Set<String> onlyNulls = schema().columns().stream()
                .filter(field -> memory.created() && hasOnlyNulls(field))
                .map(NestedField::name)
                .collect(toSet());
        return new Table(
                name, columns(), new Constraints(keys, List.of(), List.of(), false), rowCount, onlyNulls, memory);
    }

    boolean hasOnlyNulls(NestedField field) {
        return files().stream().allMatch(task -> hasOnlyNulls(task.file(), field));
    }

    /** Whether the statistics prove it. Only Loadbay's own files are sure to count every column that they have. */
    static boolean hasOnlyNulls(DataFile file, NestedField field) {
        Long nulls =
                file.nullValueCounts() == null ? null : file.nullValueCounts().get(field.fieldId());
        return nulls == null ? FileSeries.isOwn(file) && field.initialDefault() == null : nulls == file.recordCount();
    }
}
