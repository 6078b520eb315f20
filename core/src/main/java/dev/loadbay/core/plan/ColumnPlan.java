package dev.loadbay.core.plan;

import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * How one file column is stored.
 *
 * @param index its place in the file
 * @param source its header
 * @param storedType the type that the table's column has now; null for a column that the import adds
 * @param fixedText whether it is text whatever its values are, so that they need no profiling
 */
public record ColumnPlan(
        int index,
        String source,
        String name,
        DataType type,
        @Nullable DataType storedType,
        boolean nullable,
        Notation notation,
        boolean fixedText) {
    public boolean isNew() {
        return storedType == null;
    }

    public boolean changesType() {
        return storedType != null && !storedType.equals(type);
    }
}
