package dev.loadbay.formats.parquet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.type.DataType;
import dev.loadbay.formats.typed.Damage;
import dev.loadbay.formats.typed.Meaning;
import dev.loadbay.formats.typed.Moments;
import dev.loadbay.formats.typed.Numbers;
import java.util.Optional;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/**
 * What a field's logical type, or else its older converted type, means. One that is unknown or does not suit the
 * physical type is passed over, which leaves the stored value as it is.
 */
final class Annotations {
    private Annotations() {}

    static boolean isList(SchemaElement group) {
        return logical(group).isSetLIST() || group.getConverted_type() == ConvertedType.LIST;
    }

    static boolean isMap(SchemaElement group) {
        return logical(group).isSetMAP()
                || group.getConverted_type() == ConvertedType.MAP
                || group.getConverted_type() == ConvertedType.MAP_KEY_VALUE;
    }

    static boolean isVariant(SchemaElement group) {
        return logical(group).isSetVARIANT();
    }

    static Meaning meaning(SchemaElement field) {
        return switch (requireNonNull(field.getType())) {
            case BOOLEAN -> Meaning.BOOLEAN;
            case FLOAT, DOUBLE -> Meaning.DOUBLE;
            case INT96 -> new Moments.JulianDay();
            case INT32, INT64 -> decimal(field, false).orElseGet(() -> ofNumber(field));
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> decimal(field, true).orElseGet(() -> ofBytes(field));
        };
    }

    private static Optional<Meaning> decimal(SchemaElement field, boolean inBytes) {
        LogicalType logical = logical(field);
        if (!logical.isSetDECIMAL() && field.getConverted_type() != ConvertedType.DECIMAL) {
            return Optional.empty();
        }
        int precision = logical.isSetDECIMAL() ? logical.getDECIMAL().getPrecision() : field.getPrecision();
        int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : field.getScale();
        Damage.unless(Numbers.isDecimal(precision, scale), "a decimal has an impossible precision or scale");
        return Optional.of(Numbers.decimal(precision, scale, inBytes));
    }

    private static Meaning ofNumber(SchemaElement field) {
        LogicalType logical = logical(field);
        boolean narrow = field.getType() == Type.INT32;
        Meaning unsigned = new Numbers.Unsigned(narrow ? Integer.SIZE : Long.SIZE);
        if (logical.isSetTIMESTAMP()) {
            TimestampType timestamp = logical.getTIMESTAMP();
            return ticks(
                    timestamp.isIsAdjustedToUTC() ? DataType.TIMESTAMPTZ : DataType.TIMESTAMP,
                    requireNonNull(timestamp.getUnit()));
        } else if (logical.isSetTIME()) {
            return ticks(DataType.TIME, requireNonNull(logical.getTIME().getUnit()));
        } else if (logical.isSetINTEGER()) {
            return logical.getINTEGER().isIsSigned() ? Meaning.INTEGER : unsigned;
        } else if (logical.isSetDATE() && narrow) {
            return Meaning.DATE;
        }
        return switch (field.getConverted_type()) {
            case DATE -> narrow ? Meaning.DATE : Meaning.INTEGER;
            case TIME_MILLIS -> new Moments.Ticks(DataType.TIME, Moments.MILLIS);
            case TIME_MICROS -> new Moments.Ticks(DataType.TIME, Moments.MICROS);
            case TIMESTAMP_MILLIS -> new Moments.Ticks(DataType.TIMESTAMPTZ, Moments.MILLIS);
            case TIMESTAMP_MICROS -> new Moments.Ticks(DataType.TIMESTAMPTZ, Moments.MICROS);
            case UINT_8, UINT_16, UINT_32, UINT_64 -> unsigned;
            case null, default -> logical.isSetUNKNOWN() ? Meaning.TEXT : Meaning.INTEGER;
        };
    }

    private static Meaning ticks(DataType type, TimeUnit unit) {
        long perSecond = unit.isSetMILLIS() ? Moments.MILLIS : unit.isSetMICROS() ? Moments.MICROS : Moments.NANOS;
        return unit.isSet() ? new Moments.Ticks(type, perSecond) : Meaning.INTEGER;
    }

    private static Meaning ofBytes(SchemaElement field) {
        LogicalType logical = logical(field);
        int length = field.getType() == Type.FIXED_LEN_BYTE_ARRAY ? field.getType_length() : -1;
        if (logical.isSetSTRING() || logical.isSetENUM()) {
            return Meaning.TEXT;
        } else if (logical.isSetJSON()) {
            return Meaning.JSON;
        } else if (logical.isSetUUID() && length == 16) {
            return new Numbers.Identifier();
        } else if (logical.isSetFLOAT16() && length == 2) {
            return new Numbers.Half();
        }
        return switch (field.getConverted_type()) {
            case UTF8, ENUM -> Meaning.TEXT;
            case JSON -> Meaning.JSON;
            case INTERVAL -> length == 12 ? new Moments.Interval() : Meaning.BINARY;
            case null, default -> Meaning.BINARY;
        };
    }

    private static LogicalType logical(SchemaElement field) {
        return requireNonNullElse(field.getLogicalType(), new LogicalType());
    }
}
