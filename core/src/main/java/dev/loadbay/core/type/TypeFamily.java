package dev.loadbay.core.type;

/**
 * What sort of type a {@link DataType} is. These methods stand apart from its constants, because an interface with both
 * is initialised along with its implementations, and would then see them half made.
 */
public sealed interface TypeFamily permits DataType {
    /** Whether a batch holds this type as {@link Cells} rather than as {@link Values}. */
    default boolean isBytes() {
        return this instanceof DataType.Labels
                || this == DataType.Simple.TEXT
                || this == DataType.Simple.JSON
                || this == DataType.Simple.BINARY
                || this == DataType.Simple.UUID;
    }

    default boolean isNumber() {
        return this instanceof DataType.Whole || this instanceof DataType.Decimal || this instanceof DataType.Floating;
    }

    /** Whether values of this type hold a calendar day. */
    default boolean hasDate() {
        return this == DataType.Simple.DATE || this instanceof DataType.Timestamp;
    }
}
