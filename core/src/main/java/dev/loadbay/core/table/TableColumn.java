package dev.loadbay.core.table;

import dev.loadbay.core.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a stored table.
 *
 * @param type null for a type whose values Loadbay cannot check, and so does not load
 * @param sqlType the database's own name for the type
 */
public record TableColumn(String name, @Nullable DataType type, String sqlType, boolean nullable, Filling filling) {
    /** What the database puts in the column when a load does not. */
    public enum Filling {
        NULL,
        DEFAULT,
        GENERATED
    }

    public String typeName() {
        return type == null ? sqlType : type.toString();
    }
}
