package dev.loadbay.destinations;

import dev.loadbay.core.type.DataType;
import dev.loadbay.core.type.TypeNames;
import org.jspecify.annotations.Nullable;

/** The names under which ledgers hold types. A name says how batches hold the values, and nothing of a column's limits. */
final class StoredTypes {
    private static final String REAL = "real";

    private StoredTypes() {}

    static String name(@Nullable DataType type) {
        boolean asText = type == null
                || type instanceof DataType.Labels
                || type == DataType.UUID
                || (type instanceof DataType.Decimal decimal && decimal.isOversized());
        return String.valueOf(asText ? DataType.TEXT : type);
    }

    static DataType type(String name) {
        return name.equals(REAL) ? new DataType.Floating(true) : TypeNames.parse(name);
    }
}
