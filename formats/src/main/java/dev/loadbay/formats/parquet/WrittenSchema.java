package dev.loadbay.formats.parquet;

import dev.loadbay.core.type.DataType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** Loadbay's types as Parquet's. Older readers get a converted type too, where there is one that means the same. */
public final class WrittenSchema {
    private static final int WIDE_DECIMAL_BYTES = 16;

    private WrittenSchema() {}

    public static SchemaElement field(String name, DataType type) {
        SchemaElement field = new SchemaElement(name)
                .setRepetition_type(FieldRepetitionType.OPTIONAL)
                .setType(type.isBytes() ? Type.BYTE_ARRAY : Type.INT64);
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        return switch (type) {
            case DataType.Whole _ -> field;
            case DataType.Simple.BINARY -> field;
            case DataType.Floating _ -> field.setType(Type.DOUBLE);
            case DataType.Decimal decimal ->
                (decimal.isWide() ? field.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(WIDE_DECIMAL_BYTES) : field)
                        .setLogicalType(LogicalType.DECIMAL(new DecimalType(decimal.scale(), decimal.precision())))
                        .setConverted_type(ConvertedType.DECIMAL)
                        .setPrecision(decimal.precision())
                        .setScale(decimal.scale());
            case DataType.Timestamp timestamp ->
                field.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(timestamp.zoned(), micros)))
                        .setConverted_type(timestamp.zoned() ? ConvertedType.TIMESTAMP_MICROS : null);
            case DataType.Simple.BOOLEAN -> field.setType(Type.BOOLEAN);
            case DataType.Simple.DATE ->
                field.setType(Type.INT32)
                        .setLogicalType(LogicalType.DATE(new DateType()))
                        .setConverted_type(ConvertedType.DATE);
            case DataType.Simple.TIME -> field.setLogicalType(LogicalType.TIME(new TimeType(false, micros)));
            case DataType.Simple.JSON ->
                field.setLogicalType(LogicalType.JSON(new JsonType())).setConverted_type(ConvertedType.JSON);
            default ->
                field.setLogicalType(LogicalType.STRING(new StringType())).setConverted_type(ConvertedType.UTF8);
        };
    }
}
