package dev.loadbay.core.type;

import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a type as a user spells it, in Loadbay's words or in SQL's. */
public final class TypeNames {
    private static final Pattern SPELLING =
            Pattern.compile("([a-z][a-z0-9 ]*?) ?(?:\\( ?(\\d{1,9}) ?(?:, ?(\\d{1,9}) ?)?\\))?");

    private TypeNames() {}

    /** Throws {@link IllegalArgumentException}, with the spellings that would do, for an unknown type. */
    public static DataType parse(String text) {
        Matcher type = SPELLING.matcher(text.strip().toLowerCase(Locale.ROOT));
        return switch (type.matches() ? type.group(1) : "") {
            case "text", "string", "varchar", "char", "character varying", "nvarchar" -> DataType.TEXT;
            case "integer", "int", "bigint", "smallint", "tinyint", "int2", "int4", "int8", "long" -> DataType.INTEGER;
            case "decimal", "numeric", "number" -> decimal(type.group(2), type.group(3));
            case "double", "double precision", "float", "float4", "float8", "real" -> DataType.DOUBLE;
            case "boolean", "bool" -> DataType.BOOLEAN;
            case "date" -> DataType.DATE;
            case "time" -> DataType.TIME;
            case "timestamp", "datetime", "timestamp without time zone" -> DataType.TIMESTAMP;
            case "timestamptz", "timestamp with time zone" -> DataType.TIMESTAMPTZ;
            case "json", "jsonb" -> DataType.JSON;
            case "binary", "blob", "bytea", "varbinary" -> DataType.BINARY;
            default ->
                throw new IllegalArgumentException("the types are text, integer, decimal(p,s), double, boolean, date,"
                        + " time, timestamp, timestamptz, json and binary");
        };
    }

    /** The number in a spelling such as varchar(3) or timestamp(0), if it has one. */
    public static OptionalInt size(String text) {
        Matcher type = SPELLING.matcher(text.strip().toLowerCase(Locale.ROOT));
        return type.matches() && type.group(2) != null
                ? OptionalInt.of(Integer.parseInt(type.group(2)))
                : OptionalInt.empty();
    }

    private static DataType decimal(@Nullable String precision, @Nullable String scale) {
        if (precision == null) {
            return DataType.Decimal.UNSIZED;
        }
        var type = new DataType.Decimal(Integer.parseInt(precision), scale == null ? 0 : Integer.parseInt(scale));
        if (type.precision() < 1 || type.precision() > DataType.Decimal.MAX_PRECISION || type.wholeDigits() < 0) {
            throw new IllegalArgumentException("a decimal has 1 to 38 digits, and no more decimals than digits");
        }
        return type;
    }
}
