package dev.loadbay.destinations.postgres;

import dev.loadbay.core.table.Bound;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.type.DataType;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's types as Loadbay's, and back. */
final class PostgresTypes {
    static final Storage STORAGE =
            new Storage(63, 1600, List.of("xmin", "xmax", "cmin", "cmax", "ctid", "tableoid"), PostgresTypes::create);

    /** The types that would round, cut or guess at a value that is given to them as text. */
    private static final Set<String> UNCHECKABLE = Set.of("money", "char", "name", "_money", "_float4");

    private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
    private static final String CLOCK = "\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?";
    private static final String ZONE = "(Z|[-+]\\d\\d(:?\\d\\d)?)";

    private static final Set<String> STRICT_ABOUT_SIZE =
            Set.of("bit", "varbit", "_varchar", "geometry", "geography", "vector");

    /** A type modifier counts the four bytes of a value's header too. */
    private static final int HEADER = 4;

    private PostgresTypes() {}

    private static TableColumn create(String name, DataType type, int keyWidth) {
        return switch (type) {
            case DataType.Whole _ -> column(name, "int8", -1, "bigint", "");
            case DataType.Decimal decimal ->
                TableColumn.plain(name, type, "numeric(" + decimal.precision() + "," + decimal.scale() + ")");
            case DataType.Floating floating ->
                TableColumn.plain(name, type, floating.single() ? "real" : "double precision");
            case DataType.Timestamp timestamp ->
                TableColumn.plain(name, type, timestamp.zoned() ? "timestamptz" : "timestamp");
            case DataType.Simple.BOOLEAN, DataType.Simple.DATE, DataType.Simple.TIME, DataType.Simple.UUID ->
                TableColumn.plain(name, type, type.toString());
            case DataType.Simple.JSON -> column(name, "jsonb", -1, "jsonb", "");
            case DataType.Simple.BINARY -> TableColumn.plain(name, type, "bytea");
            default -> column(name, "text", -1, "text", "");
        };
    }

    /**
     * @param base the catalog's name for the type, or for the one under a domain
     * @param modifier its size; -1 for none
     * @param unsized its name in SQL without that size
     */
    static TableColumn column(String name, String base, int modifier, String sqlType, String unsized) {
        int digits = modifier < 0 ? 6 : modifier;
        return switch (base) {
            case "int2" -> TableColumn.plain(name, new DataType.Whole(Short.MIN_VALUE, Short.MAX_VALUE), sqlType);
            case "int4" -> TableColumn.plain(name, new DataType.Whole(Integer.MIN_VALUE, Integer.MAX_VALUE), sqlType);
            case "int8" -> TableColumn.plain(name, DataType.INTEGER, sqlType);
            case "numeric" -> TableColumn.plain(name, decimal(modifier), sqlType);
            case "float4", "float8" -> TableColumn.plain(name, new DataType.Floating(base.equals("float4")), sqlType);
            case "bool" -> TableColumn.plain(name, DataType.BOOLEAN, sqlType);
            case "date" -> TableColumn.plain(name, DataType.DATE, sqlType);
            case "time" ->
                TableColumn.plain(name, DataType.TIME, sqlType, new Bound.Tick(Math.powExact(10L, 6 - digits)));
            case "timestamp", "timestamptz" ->
                TableColumn.plain(name, new DataType.Timestamp(base.endsWith("tz"), digits), sqlType);
            case "uuid" -> TableColumn.plain(name, DataType.UUID, sqlType);
            case "bytea" -> TableColumn.plain(name, DataType.BINARY, sqlType);
            case "json" -> TableColumn.plain(name, DataType.JSON, sqlType).stagedAs("text", base);
            case "jsonb" ->
                TableColumn.plain(name, DataType.JSON, sqlType, new Bound.ParsedJson(false))
                        .stagedAs("text", base)
                        .respelling();
            case "text", "citext" -> TableColumn.plain(name, DataType.TEXT, sqlType, new Bound.NoNul());
            case "varchar" -> sized(name, modifier, sqlType);
            case "bpchar" -> sized(name, modifier, sqlType).respelling();
            default ->
                UNCHECKABLE.contains(base) || (modifier >= 0 && !STRICT_ABOUT_SIZE.contains(base))
                        ? TableColumn.plain(name, null, sqlType)
                        : TableColumn.plain(
                                        name,
                                        DataType.TEXT,
                                        sqlType,
                                        new Bound.NoNul(),
                                        new Bound.Spelling(spelling(base)))
                                .stagedAs("text", unsized)
                                .respelling();
        };
    }

    /** In ranges and arrays too, the server would guess the order of a date, drop or assume a zone, and round a second. */
    private static Predicate<String> spelling(String base) {
        String element = switch (base.replaceFirst("^_", "").replace("multi", "")) {
            case "date", "daterange" -> DAY;
            case "timestamp", "tsrange" -> DAY + "([ T]" + CLOCK + ")?";
            case "timestamptz", "tstzrange" -> DAY + "[ T]" + CLOCK + ZONE;
            case "time" -> CLOCK;
            case "timetz" -> CLOCK + ZONE;
            case "interval" -> "[^.]|\\.\\d{0,6}+(?!\\d)";
            default -> "(?s).++";
        };
        return Pattern.compile("(?:" + element + "|[\\[\\](){},\"\\s]|empty|NULL|-?infinity)*+")
                .asMatchPredicate();
    }

    private static TableColumn sized(String name, int modifier, String sqlType) {
        return TableColumn.plain(
                name,
                DataType.TEXT,
                sqlType,
                new Bound.NoNul(),
                new Bound.Length(modifier < 0 ? Long.MAX_VALUE : modifier - HEADER));
    }

    /** Null for a negative scale, or one above the precision. */
    private static @Nullable DataType decimal(int modifier) {
        int precision = (modifier - HEADER) >>> 16;
        int scale = (modifier - HEADER) & 0xFFFF;
        return modifier < 0
                ? DataType.Decimal.UNBOUNDED
                : scale > precision ? null : new DataType.Decimal(precision, scale);
    }
}
