package dev.loadbay.duckdb;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Sql;
import dev.loadbay.core.type.DataType;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB's types as Loadbay's, and back. */
public final class DuckTypes {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");

    private static final Map<String, DataType> NAMED = Map.ofEntries(
            Map.entry("VARCHAR", DataType.TEXT),
            Map.entry("BOOLEAN", DataType.BOOLEAN),
            Map.entry("DATE", DataType.DATE),
            Map.entry("TIME", DataType.TIME),
            Map.entry("JSON", DataType.JSON),
            Map.entry("BLOB", DataType.BINARY),
            Map.entry("UUID", DataType.UUID),
            Map.entry("BIGINT", DataType.INTEGER),
            Map.entry("INTEGER", new DataType.Whole(Integer.MIN_VALUE, Integer.MAX_VALUE)),
            Map.entry("SMALLINT", new DataType.Whole(Short.MIN_VALUE, Short.MAX_VALUE)),
            Map.entry("TINYINT", new DataType.Whole(Byte.MIN_VALUE, Byte.MAX_VALUE)),
            Map.entry("UINTEGER", new DataType.Whole(0, 0xFFFF_FFFFL)),
            Map.entry("USMALLINT", new DataType.Whole(0, 0xFFFF)),
            Map.entry("UTINYINT", new DataType.Whole(0, 0xFF)),
            Map.entry("DOUBLE", DataType.DOUBLE),
            Map.entry("FLOAT", new DataType.Floating(true)),
            Map.entry("TIMESTAMP", DataType.TIMESTAMP),
            Map.entry("TIMESTAMP_MS", new DataType.Timestamp(false, 3)),
            Map.entry("TIMESTAMP_S", new DataType.Timestamp(false, 0)),
            Map.entry("TIMESTAMP WITH TIME ZONE", DataType.TIMESTAMPTZ));

    private DuckTypes() {}

    /** The type that holds exactly the values of this DuckDB type, if Loadbay has one. */
    public static Optional<DataType> exact(String name) {
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            return Optional.of(
                    new DataType.Decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2))));
        }
        if (name.startsWith("ENUM(") && name.endsWith(")")) {
            return Optional.of(new DataType.Labels(Sql.literalsIn(name)));
        }
        return Optional.ofNullable(NAMED.get(name));
    }

    /** The type as which values can go into such a column. DuckDB refuses, and never rounds, what is left to check. */
    public static Optional<DataType> forLoading(String name) {
        return switch (name) {
            case "UBIGINT" -> Optional.of(new DataType.Decimal(20, 0));
            case "HUGEINT", "UHUGEINT" -> Optional.of(new DataType.Decimal(DataType.Decimal.MAX_PRECISION, 0));
            case "TIMESTAMP_NS" -> Optional.of(DataType.TIMESTAMP);
            default -> exact(name);
        };
    }

    /** The type as which such values come out whole: nested ones as JSON, and other foreign ones as text. */
    public static DataType forReading(String name) {
        if (name.endsWith("]") || name.matches("(?s)(STRUCT|MAP|UNION|TUPLE|VARIANT)\\b.*")) {
            return DataType.JSON;
        }
        DataType type = (name.equals("TIMESTAMP_NS") ? exact(name) : forLoading(name)).orElse(DataType.TEXT);
        return switch (type) {
            case DataType.Whole _ -> DataType.INTEGER;
            case DataType.Timestamp timestamp -> timestamp.zoned() ? DataType.TIMESTAMPTZ : DataType.TIMESTAMP;
            case DataType.Labels _ -> DataType.TEXT;
            case DataType.Simple.UUID -> DataType.TEXT;
            default -> type;
        };
    }

    public static String name(DataType type) {
        if (type instanceof DataType.Decimal decimal) {
            return "DECIMAL(" + decimal.precision() + "," + decimal.scale() + ")";
        }
        if (type instanceof DataType.Labels labels) {
            return labels.labels().stream().map(Sql::literal).collect(joining(", ", "ENUM(", ")"));
        }
        return NAMED.entrySet().stream()
                .filter(named -> named.getValue().toString().equals(type.toString())
                        && named.getValue().equals(type))
                .findFirst()
                .orElseThrow()
                .getKey();
    }
}
