package dev.loadbay.formats.excel;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides how a value is held in a sheet: as a number, date or boolean where that is exact, else as text. */
final class OutputCells {
    private static final long MICROS_PER_DAY = Serials.MILLIS_PER_DAY * 1000;
    /** Programs disagree on the serials of earlier days. */
    private static final long FIRST_DAY = Serials.EPOCH_1900 + Serials.LEAP_DAY_1900 + 1;

    private static final int LARGEST_EXPONENT = 307;
    private static final Pattern NEEDS_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

    private OutputCells() {}

    /** The number format of a column, or null for Excel's General. */
    static @Nullable String format(DataType type) {
        return switch (type) {
            case DataType.Whole _ -> "0";
            case DataType.Decimal decimal
            when decimal.scale() <= StoredNumber.DIGITS ->
                decimal.scale() == 0 ? "0" : "0." + "0".repeat(decimal.scale());
            case DataType.Timestamp timestamp when !timestamp.zoned() -> "yyyy-mm-dd hh:mm:ss";
            case DataType.Simple.DATE -> "yyyy-mm-dd";
            case DataType.Simple.TIME -> "hh:mm:ss";
            default -> null;
        };
    }

    /** A Number, a Boolean or a String, or null for NULL. */
    static @Nullable Object of(DataType type, Column column, int row) {
        Object exact = column instanceof Values values && !values.isNull(row) ? exact(type, values, row) : null;
        return exact != null ? exact : ValueWriter.text(type, column, row);
    }

    private static @Nullable Object exact(DataType type, Values values, int row) {
        long value = values.values()[row];
        return switch (type) {
            case DataType.Simple.BOOLEAN -> value != 0;
            case DataType.Simple.DATE -> isSheetDay(value) ? value - Serials.EPOCH_1900 : null;
            case DataType.Simple.TIME -> value < MICROS_PER_DAY ? serial(value) : null;
            case DataType.Timestamp timestamp ->
                !timestamp.zoned() && isSheetDay(Math.floorDiv(value, MICROS_PER_DAY))
                        ? serial(value - Serials.EPOCH_1900 * MICROS_PER_DAY)
                        : null;
            case DataType.Floating _ -> {
                double number = Double.longBitsToDouble(value);
                boolean isMinusZero = value == Long.MIN_VALUE;
                yield Double.isFinite(number) && !isMinusZero ? floating(spelled(type, values, row)) : null;
            }
            default -> {
                int scale = type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
                BigDecimal number = values.isWide()
                        ? new BigDecimal(values.unscaled(row), scale)
                        : BigDecimal.valueOf(value, scale);
                yield fixedPoint(number.stripTrailingZeros());
            }
        };
    }

    private static boolean isSheetDay(long day) {
        return day >= FIRST_DAY && day <= Serials.LAST_DAY;
    }

    private static @Nullable Double serial(long micros) {
        return micros % 1000 == 0 ? Math.floorDiv(micros, 1000) / (double) Serials.MILLIS_PER_DAY : null;
    }

    private static BigDecimal spelled(DataType type, Values values, int row) {
        return new BigDecimal(requireNonNull(ValueWriter.text(type, values, row))).stripTrailingZeros();
    }

    private static @Nullable BigDecimal floating(BigDecimal number) {
        boolean fits = number.precision() <= StoredNumber.DIGITS
                && Math.abs(number.precision() - number.scale() - 1) <= LARGEST_EXPONENT;
        return fits ? withoutPositiveExponent(number) : null;
    }

    private static @Nullable BigDecimal fixedPoint(BigDecimal number) {
        BigDecimal plain = withoutPositiveExponent(number);
        boolean fits = plain.precision() <= StoredNumber.DIGITS
                && plain.scale() >= 0
                && plain.scale() <= StoredNumber.MOST_DECIMALS;
        return fits ? plain : null;
    }

    private static BigDecimal withoutPositiveExponent(BigDecimal number) {
        return number.scale() < 0 && number.scale() > -StoredNumber.DIGITS ? number.setScale(0) : number;
    }

    /** Spells what XML cannot hold, and text that looks like such a spelling, as {@code _x0001_}. */
    static String escaped(String text) {
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter < ' ' || letter == '_' || letter >= '\uFFFE') {
                return withEscapes(text);
            }
        }
        return text;
    }

    private static String withEscapes(String text) {
        return NEEDS_ESCAPE
                .matcher(text)
                .replaceAll(found -> "_x"
                        + HexFormat.of()
                                .withUpperCase()
                                .toHexDigits(found.group().charAt(0)) + "_");
    }
}
