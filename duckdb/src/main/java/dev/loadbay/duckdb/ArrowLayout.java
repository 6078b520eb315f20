package dev.loadbay.duckdb;

import dev.loadbay.core.type.DataType;
import java.util.UUID;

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
        return type == DataType.BOOLEAN ? BITS : type == DataType.DATE ? INT : LONG;
    }

    /** The type's format string in Arrow's C data interface. */
    static String format(DataType type) {
        if (type instanceof DataType.Decimal decimal) {
            return "d:" + decimal.precision() + "," + decimal.scale() + (decimal.isWide() ? "" : ",64");
        }
        if (type instanceof DataType.Timestamp timestamp) {
            return timestamp.zoned() ? "tsu:UTC" : "tsu:";
        }
        if (type instanceof DataType.Simple simple) {
            return switch (simple) {
                case BOOLEAN -> "b";
                case DATE -> "tdD";
                case TIME -> "ttu";
                case BINARY -> "z";
                case TEXT, JSON, UUID -> "u";
            };
        }
        return type instanceof DataType.Whole ? "l" : type instanceof DataType.Floating ? "g" : "u";
    }
}
