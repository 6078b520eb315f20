package dev.loadbay.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortField;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * What a commit does to a table's columns. Iceberg can only give a decimal more digits, so for any other change of type a
 * new field takes the old one's name and place, and the rows are rewritten.
 *
 * @param added for a new table, all of its columns
 * @param changed columns with their new types, under their present ids
 * @param key the identifier fields of a new table
 */
record SchemaChange(List<NestedField> added, List<NestedField> changed, List<NestedField> dropped, List<String> key) {
    static final SchemaChange NONE = new SchemaChange(List.of(), List.of(), List.of(), List.of());

    static SchemaChange of(ImportPlan plan, @Nullable LakeTable table) {
        List<NestedField> added = new ArrayList<>();
        List<NestedField> changed = new ArrayList<>();
        for (ColumnPlan column : plan.columns()) {
            NestedField stored =
                    table == null ? null : table.schema().asStruct().field(column.name());
            if (stored == null) {
                added.add(ColumnTypes.field(added.size() + 1, column.name(), column.type()));
            } else if (column.changesType()) {
                NestedField wanted = ColumnTypes.field(stored.fieldId(), column.name(), column.type());
                if (!ColumnTypes.type(wanted).equals(ColumnTypes.type(stored))) {
                    changed.add(wanted);
                }
            }
        }
        if (table == null && plan.memory().provenance()) {
            Provenance.COLUMNS.forEach(
                    name -> added.add(ColumnTypes.field(added.size() + 1, name, Provenance.typeOf(name))));
        }
        SchemaChange change = new SchemaChange(added, changed, List.of(), table == null ? plan.key() : List.of());
        change.check(table);
        return change;
    }

    private void check(@Nullable LakeTable table) {
        List<String> identifiers = table == null ? key : table.key();
        for (NestedField field : Stream.concat(added.stream(), changed.stream()).toList()) {
            if (identifiers.contains(field.name()) && WrittenField.of(field).type() instanceof DataType.Floating) {
                throw new Refusal(
                        Code.KEY,
                        "Iceberg allows no floating-point column in a key, and " + field.name()
                                + " is one. Choose another key, or another type with --type.");
            }
        }
        for (NestedField field : changed) {
            if (isArrangedBy(requireNonNull(table), field) && !isPromotion(table.schema(), field)) {
                throw new Refusal(
                        Code.TYPE_CHANGE,
                        "The column " + field.name() + " would have to become "
                                + WrittenField.of(field).type()
                                + ", but the table is partitioned or sorted by it. Use --type-change new-column, or --type-change reject.");
            }
            if (!isPromotion(table.schema(), field) && table.hasOtherWriters(0)) {
                throw new Refusal(
                        Code.TYPE_CHANGE,
                        "The column " + field.name() + " would have to become "
                                + WrittenField.of(field).type()
                                + ", which in Iceberg takes a new field. Other programs write to this table, and one that is"
                                + " doing so now would lose its values. Use --type-change new-column, or --type-change reject.");
            }
        }
    }

    /** Whether a partition or a sort order, past or present, names the field. Such a field cannot be dropped. */
    static boolean isArrangedBy(LakeTable table, NestedField field) {
        return Stream.concat(
                        table.metadata.specs().stream()
                                .flatMap(spec -> spec.fields().stream())
                                .map(PartitionField::sourceId),
                        table.metadata.sortOrders().stream()
                                .flatMap(order -> order.fields().stream())
                                .map(SortField::sourceId))
                .anyMatch(id -> id == field.fieldId());
    }

    private static boolean isPromotion(Schema schema, NestedField field) {
        Type from = schema.findType(field.fieldId());
        return !from.equals(field.type())
                && TypeUtil.isPromotionAllowed(from, field.type().asPrimitiveType());
    }

    Schema ofNewTable() {
        return new Schema(
                added.stream()
                        .map(field -> key.contains(field.name()) ? field.asRequired() : field)
                        .toList(),
                added.stream()
                        .filter(field -> key.contains(field.name()))
                        .map(NestedField::fieldId)
                        .collect(toSet()));
    }

    void apply(Transaction transaction) {
        if (added.isEmpty() && changed.isEmpty() && dropped.isEmpty()) {
            return;
        }
        Schema before = transaction.table().schema();
        // Every row is written with the new field, so it may be required from the start.
        UpdateSchema update = transaction.updateSchema().allowIncompatibleChanges();
        List<NestedField> replaced =
                changed.stream().filter(field -> !isPromotion(before, field)).toList();
        for (NestedField field : changed) {
            if (!replaced.contains(field)) {
                update.updateColumn(field.name(), field.type().asPrimitiveType());
            } else if (before.findField(field.fieldId()).isRequired()) {
                update.deleteColumn(field.name()).addRequiredColumn(null, field.name(), field.type(), field.doc());
            } else {
                update.deleteColumn(field.name()).addColumn(null, field.name(), field.type(), field.doc());
            }
        }
        added.forEach(field -> update.addColumn(null, field.name(), field.type(), field.doc()));
        dropped.forEach(field -> update.deleteColumn(field.name()));
        if (!replaced.isEmpty()) {
            update.setIdentifierFields(before.identifierFieldNames());
            List<NestedField> staying = new ArrayList<>(before.columns());
            staying.removeAll(dropped);
            staying.reversed().forEach(field -> update.moveFirst(field.name()));
        }
        update.commit();
    }

    /** By the id of each field that has taken another's place, that one's id. */
    Map<Integer, Integer> retyped(Schema after) {
        return changed.stream()
                .filter(field -> after.findField(field.fieldId()) == null)
                .collect(toMap(field -> after.asStruct().field(field.name()).fieldId(), NestedField::fieldId));
    }
}
