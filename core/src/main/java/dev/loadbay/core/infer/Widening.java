package dev.loadbay.core.infer;

import static dev.loadbay.core.value.Traits.*;

import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.type.DataType;

/** The changes of a stored column's type that lose nothing. */
public final class Widening {
    private static final int DIGITS_IN_A_LONG = 19;

    private Widening() {}

    /** The stored type, or a wider one if some of the profile's values need it and it can be had. */
    public static DataType widened(DataType stored, ColumnProfile profile, DecimalMark mark) {
        if (stored == DataType.DATE) {
            return profile.has(PAST_MIDNIGHT) && profile.has(UNZONED) ? DataType.TIMESTAMP : stored;
        }
        if (!isExact(stored) || holdsDigits(stored, profile, mark)) {
            return stored;
        }
        Digits digits = profile.digits(mark);
        int scale = digits.neededScale() > scaleOf(stored) ? digits.scale() : scaleOf(stored);
        // The widest decimal has no whole digits to spare. The database refuses if a stored value needed them.
        int whole = Math.max(digits.whole(), Math.min(wholeDigitsOf(stored), DataType.Decimal.MAX_PRECISION - scale));
        return DataType.Decimal.holding(whole, scale).map(DataType.class::cast).orElse(stored);
    }

    /** Whether every value in the profile fits this type. */
    public static boolean holdsAll(DataType type, ColumnProfile profile, DecimalMark mark) {
        long classes = profile.classes();
        if (classes == 0 || type.isBytes()) {
            return true;
        }
        return switch (type) {
            case DataType.Floating _ -> classes == NUMBER && !profile.has(BEYOND_DOUBLE);
            case DataType.Timestamp timestamp -> classes == DATE && (timestamp.zoned() || !profile.has(ZONED));
            case DataType.Simple.DATE -> classes == DATE && !profile.has(PAST_MIDNIGHT | ZONED);
            case DataType.Simple.TIME -> classes == TIME;
            case DataType.Simple.BOOLEAN -> !profile.has(NOT_YES_OR_NO);
            default -> classes == NUMBER && !profile.has(NOT_FINITE) && holdsDigits(type, profile, mark);
        };
    }

    /** Whether every value of one type is also a value of another. */
    public static boolean isLossless(DataType from, DataType to) {
        if (from.equals(to) || (to == DataType.TEXT && from != DataType.BINARY)) {
            return true;
        }
        if (isExact(from) && to instanceof DataType.Decimal decimal) {
            return decimal.scale() >= scaleOf(from) && decimal.wholeDigits() >= wholeDigitsOf(from);
        }
        return from == DataType.DATE && to.equals(DataType.TIMESTAMP);
    }

    private static boolean holdsDigits(DataType exact, ColumnProfile profile, DecimalMark mark) {
        Digits digits = profile.digits(mark);
        return digits.neededScale() <= scaleOf(exact)
                && digits.whole() <= wholeDigitsOf(exact)
                && !(exact instanceof DataType.Whole && digits.whole() == DIGITS_IN_A_LONG && profile.has(BEYOND_LONG));
    }

    private static boolean isExact(DataType type) {
        return type instanceof DataType.Whole || type instanceof DataType.Decimal;
    }

    private static int scaleOf(DataType exact) {
        return exact instanceof DataType.Decimal decimal ? decimal.scale() : 0;
    }

    private static int wholeDigitsOf(DataType exact) {
        return exact instanceof DataType.Decimal decimal ? decimal.wholeDigits() : DIGITS_IN_A_LONG;
    }
}
