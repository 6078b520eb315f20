package dev.loadbay.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import dev.loadbay.formats.parquet.WrittenSchema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UUIDUtil;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.UUIDType;
import org.jspecify.annotations.Nullable;

/**
 * A column as it is written. Its values pass through three forms: a batch's, the <em>stored</em> one that the Parquet
 * writer takes, and the Java objects of Iceberg's library.
 */
record WrittenField(NestedField field, DataType type) {
    private static final int UUID_BYTES = 16;
    private static final int DIGITS_IN_AN_INT = 9;

    static WrittenField of(NestedField field) {
        return new WrittenField(field, ColumnTypes.type(field).orElseThrow());
    }

    private boolean isSpelled() {
        return field.type().typeId() == Type.TypeID.STRING && !type.isBytes();
    }

    SchemaElement inParquet() {
        boolean isString = field.type().typeId() == Type.TypeID.STRING;
        SchemaElement element = WrittenSchema.field(field.name(), isString ? DataType.TEXT : type)
                .setField_id(field.fieldId());
        return switch (field.type()) {
            case Types.IntegerType _ -> element.setType(org.apache.parquet.format.Type.INT32);
            case Types.FloatType _ -> element.setType(org.apache.parquet.format.Type.FLOAT);
            case Types.DecimalType decimal
            when decimal.precision() <= DIGITS_IN_AN_INT -> element.setType(org.apache.parquet.format.Type.INT32);
            case Types.DecimalType decimal
            when decimal.precision() > DataType.Decimal.NARROW_PRECISION ->
                fixed(element, TypeUtil.decimalRequiredBytes(decimal.precision()));
            case Types.FixedType bytes -> fixed(element, bytes.length());
            case Types.UUIDType _ ->
                fixed(element, UUID_BYTES).setConverted_type(null).setLogicalType(LogicalType.UUID(new UUIDType()));
            default -> element;
        };
    }

    private static SchemaElement fixed(SchemaElement element, int length) {
        return element.setType(org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY)
                .setType_length(length);
    }

    /** A batch's column in the stored form, which for most types is the column itself. */
    Column stored(Column column, int count) {
        if (!isSpelled() && type != DataType.UUID) {
            return column;
        }
        ByteSink bytes = new ByteSink();
        ValueWriter speller = new ValueWriter(bytes, 'T');
        long[] spans = new long[count];
        for (int row = 0; row < count; row++) {
            if (!column.isNull(row)) {
                int start = bytes.size();
                if (column instanceof Cells cells) {
                    bytes.write(UUIDUtil.convert(UUID.fromString(cells.text(row))));
                } else {
                    speller.write(type, (Values) column, row);
                }
                spans[row] = Cells.span(CellKind.BINARY, start, bytes.size() - start);
            }
        }
        return new Cells(bytes.bytes(), spans);
    }

    /** A stored value as Iceberg's object. */
    @Nullable
    Object value(Column stored, int row) {
        if (stored.isNull(row)) {
            return null;
        }
        if (stored instanceof Cells cells) {
            int start = Cells.start(cells.spans()[row]);
            byte[] bytes = Arrays.copyOfRange(cells.bytes(), start, start + Cells.length(cells.spans()[row]));
            return switch (field.type().typeId()) {
                case STRING -> new String(bytes, UTF_8);
                case UUID -> UUIDUtil.convert(bytes);
                default -> ByteBuffer.wrap(bytes);
            };
        }
        long word = ((Values) stored).values()[row];
        return switch (field.type().typeId()) {
            case BOOLEAN -> word != 0;
            case INTEGER, DATE -> (int) word;
            case FLOAT -> (float) Double.longBitsToDouble(word);
            case DOUBLE -> Double.longBitsToDouble(word);
            case DECIMAL -> new BigDecimal(((Values) stored).unscaled(row), ((DataType.Decimal) type).scale());
            default -> word;
        };
    }

    /** Iceberg's object as a stored column of one row. */
    Column single(Object value) {
        if (type.isBytes() || isSpelled()) {
            byte[] bytes = ByteBuffers.toByteArray(Conversions.toByteBuffer(field.type(), value));
            long[] spans = {Cells.span(CellKind.BINARY, 0, bytes.length)};
            return new Cells(Arrays.copyOf(bytes, bytes.length + Cells.SLACK), spans);
        }
        BigInteger number = switch (value) {
            case BigDecimal decimal -> decimal.unscaledValue();
            case Boolean truth -> truth ? BigInteger.ONE : BigInteger.ZERO;
            default ->
                BigInteger.valueOf(
                        type instanceof DataType.Floating
                                ? Double.doubleToRawLongBits(((Number) value).doubleValue())
                                : ((Number) value).longValue());
        };
        Values values = Values.EMPTY.reusedFor(type, 1);
        values.setUnscaled(0, number);
        return values;
    }
}
