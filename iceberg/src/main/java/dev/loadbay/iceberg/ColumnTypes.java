package dev.loadbay.iceberg;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.table.Bound;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.duckdb.DuckTypes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Iceberg's types as Loadbay's and DuckDB's, and back. */
final class ColumnTypes {
    /** Iceberg has no limits of its own. The reserved names are its metadata columns. */
    static final Storage STORAGE = new Storage(
            255,
            Integer.MAX_VALUE,
            List.of("_file", "_pos", "_deleted", "_spec_id", "_partition", "_row_id", "_last_updated_sequence_number"),
            (name, type, _) -> column(field(0, name, type)),
            false,
            null);

    /** Strings that hold another type, by their column's comment. Spark cannot read a table that has Iceberg's time. */
    private static final Map<DataType, String> COMMENTS =
            Map.of(DataType.JSON, "loadbay:json", DataType.TIME, "loadbay:time");

    private static final DataType INT = new DataType.Whole(Integer.MIN_VALUE, Integer.MAX_VALUE);

    private ColumnTypes() {}

    /** A new column. */
    static NestedField field(int id, String name, DataType type) {
        Type stored = switch (type) {
            case DataType.Whole _ -> Types.LongType.get();
            case DataType.Decimal decimal -> Types.DecimalType.of(decimal.precision(), decimal.scale());
            case DataType.Floating floating -> floating.single() ? Types.FloatType.get() : Types.DoubleType.get();
            case DataType.Timestamp moment ->
                moment.zoned() ? Types.TimestampType.withZone() : Types.TimestampType.withoutZone();
            case DataType.Simple.BOOLEAN -> Types.BooleanType.get();
            case DataType.Simple.DATE -> Types.DateType.get();
            case DataType.Simple.BINARY -> Types.BinaryType.get();
            default -> Types.StringType.get();
        };
        return NestedField.optional(id, name, stored, COMMENTS.get(type));
    }

    static TableColumn column(NestedField field) {
        DataType type = type(field).orElse(null);
        Bound[] bounds = field.type() instanceof Types.FixedType fixed
                ? new Bound[] {new Bound.FixedSize(fixed.length())}
                : new Bound[0];
        TableColumn column = TableColumn.plain(field.name(), type, field.type().toString(), bounds)
                .filled(field.isOptional(), TableColumn.Filling.of(false, false, field.writeDefault() != null));
        return type == null ? column : column.stagedAs(DuckTypes.name(type), null);
    }

    /** Empty for a type that Loadbay cannot write. */
    static Optional<DataType> type(NestedField field) {
        return Optional.ofNullable(
                switch (field.type().typeId()) {
                    case BOOLEAN -> DataType.BOOLEAN;
                    case INTEGER -> INT;
                    case LONG -> DataType.INTEGER;
                    case FLOAT -> new DataType.Floating(true);
                    case DOUBLE -> DataType.DOUBLE;
                    case DECIMAL -> {
                        Types.DecimalType decimal = (Types.DecimalType) field.type();
                        yield new DataType.Decimal(decimal.precision(), decimal.scale());
                    }
                    case DATE -> DataType.DATE;
                    case TIME -> DataType.TIME;
                    case TIMESTAMP ->
                        ((Types.TimestampType) field.type()).shouldAdjustToUTC()
                                ? DataType.TIMESTAMPTZ
                                : DataType.TIMESTAMP;
                    case STRING ->
                        COMMENTS.entrySet().stream()
                                .filter(comment -> comment.getValue().equals(field.doc()))
                                .map(Map.Entry::getKey)
                                .findFirst()
                                .orElse(DataType.TEXT);
                    case UUID -> DataType.UUID;
                    case FIXED, BINARY -> DataType.BINARY;
                    default -> null;
                });
    }

    /** The type as which DuckDB reads the field. */
    static String inDuckDb(NestedField field) {
        return switch (field.type()) {
            case Types.StructType struct ->
                struct.fields().stream()
                        .map(member -> Sql.quote(member.name()) + " " + inDuckDb(member))
                        .collect(joining(", ", "STRUCT(", ")"));
            case Types.ListType list -> inDuckDb(list.fields().getFirst()) + "[]";
            case Types.MapType map ->
                map.fields().stream().map(ColumnTypes::inDuckDb).collect(joining(", ", "MAP(", ")"));
            case Types.TimestampNanoType moment when !moment.shouldAdjustToUTC() -> "TIMESTAMP_NS";
            default ->
                type(field)
                        .map(DuckTypes::name)
                        .orElseThrow(
                                () -> new Refusal(
                                        Code.UNSUPPORTED_FORMAT,
                                        "The column " + field.name() + " has the type " + field.type()
                                                + ", which Loadbay cannot read. It can append to this table, but not read its rows."));
        };
    }
}
