package dev.loadbay.core.plan;

import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.type.DataType;

/**
 * How one file column is stored.
 *
 * @param index its place in the {@link Intake}
 * @param source its header
 * @param target the table's column as it will be
 * @param change what the import does to that column's definition
 * @param nullable whether its cells may be empty
 * @param fixedText whether it is text whatever its values are, so that they need no profiling
 */
public record ColumnPlan(
        int index,
        String source,
        DataType type,
        TableColumn target,
        Change change,
        boolean nullable,
        Notation notation,
        boolean fixedText) {
    public enum Change {
        NONE,
        ADD,
        RETYPE
    }

    public String name() {
        return target.name();
    }

    public boolean isNew() {
        return change == Change.ADD;
    }

    public boolean changesType() {
        return change == Change.RETYPE;
    }
}
