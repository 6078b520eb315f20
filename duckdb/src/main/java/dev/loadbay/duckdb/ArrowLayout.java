package dev.loadbay.duckdb;

import dev.loadbay.core.type.DataType;

/** How a type's values lie in Arrow's memory, on their way into or out of DuckDB. */
enum ArrowLayout {
    BITS,
    INT,
    LONG,
    WIDE,
    BYTES;

    static ArrowLayout of(DataType type) {
        if (type.isBytes()) {
            return BYTES;
        }
        if (type instanceof DataType.Decimal decimal && decimal.isWide()) {
            return WIDE;
        }
        return type.equals(DataType.BOOLEAN) ? BITS : type.equals(DataType.DATE) ? INT : LONG;
    }

    /** The type's format string in Arrow's C data interface. */
    static String format(DataType type) {
        return switch (type) {
            case DataType.Whole _ -> "l";
            case DataType.Floating _ -> "g";
            case DataType.Decimal decimal ->
                "d:" + decimal.precision() + "," + decimal.scale() + (decimal.isWide() ? "" : ",64");
            case DataType.Timestamp timestamp -> timestamp.zoned() ? "tsu:UTC" : "tsu:";
            case DataType.Labels _ -> "u";
            case DataType.Simple.BOOLEAN -> "b";
            case DataType.Simple.DATE -> "tdD";
            case DataType.Simple.TIME -> "ttu";
            case DataType.Simple.BINARY -> "z";
            case DataType.Simple.TEXT, DataType.Simple.JSON, DataType.Simple.UUID -> "u";
        };
    }
}
