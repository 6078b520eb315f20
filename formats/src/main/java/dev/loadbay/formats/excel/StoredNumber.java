package dev.loadbay.formats.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.value.ValueWriter;
import java.math.BigDecimal;
import java.util.stream.Stream;

/** A number as a sheet stores it, read without allocation and spelled with Excel's 15 digits. For one thread. */
final class StoredNumber {
    static final int DIGITS = 15;
    /** With {@link #MOST_WHOLE_DIGITS}, it keeps any column of plainly spelled numbers within a decimal's 38 digits. */
    static final int MOST_DECIMALS = 18;

    private static final int MOST_WHOLE_DIGITS = 20;
    private static final long[] POWERS_OF_TEN = Stream.iterate(1L, power -> power * 10)
            .limit(19)
            .mapToLong(power -> power)
            .toArray();

    private boolean negative;
    private long digits;
    /** The value is {@code digits} times ten to this power. */
    private int exponent;

    /** Returns false if the text is no finite number. Digits past the eighteenth are dropped. */
    boolean parse(byte[] text, int start, int end) {
        negative = text[start] == '-';
        int first = negative || text[start] == '+' ? start + 1 : start;
        int point = -1;
        int dropped = 0;
        long value = 0;
        int at = first;
        for (; at < end; at++) {
            int digit = text[at] - '0';
            if (digit >= 0 && digit <= 9) {
                if (value < 100_000_000_000_000_000L) {
                    value = value * 10 + digit;
                } else {
                    dropped++;
                }
            } else if (text[at] == '.' && point < 0) {
                point = at;
            } else {
                break;
            }
        }
        digits = value;
        exponent = dropped - (point < 0 ? 0 : at - point - 1);
        return at - first > (point < 0 ? 0 : 1) && (at == end || parseExponent(text, at, end));
    }

    private boolean parseExponent(byte[] text, int start, int end) {
        if ((text[start] | ' ') != 'e' || end - start > 6) {
            return false;
        }
        try {
            exponent += Integer.parseInt(new String(text, start + 1, end - start - 1, ISO_8859_1));
            return true;
        } catch (NumberFormatException _) {
            return false;
        }
    }

    /** Close to the value, and well within a millisecond if it is a date. */
    double approximate() {
        double size = exponent <= 0 && -exponent < POWERS_OF_TEN.length
                ? (double) digits / POWERS_OF_TEN[-exponent]
                : digits * Math.pow(10, exponent);
        return negative ? -size : size;
    }

    /** Rounds to 15 digits, and drops the zeros at the end of a fraction. */
    void round() {
        if (digits >= POWERS_OF_TEN[DIGITS]) {
            int excess = digitCount() - DIGITS;
            digits = (digits + POWERS_OF_TEN[excess] / 2) / POWERS_OF_TEN[excess];
            exponent += excess;
        }
        if (digits == 0) {
            exponent = 0;
        }
        while (exponent < 0 && digits % 10 == 0) {
            digits /= 10;
            exponent++;
        }
    }

    /** The rounded value if it is whole, not negative and fits a long; else -1. */
    long asCode() {
        boolean fits = exponent >= 0 && (!negative || digits == 0) && digitCount() + exponent < POWERS_OF_TEN.length;
        return fits ? digits * POWERS_OF_TEN[exponent] : -1;
    }

    /** Writes the rounded value. {@code writer} writes to {@code out}. */
    void write(ValueWriter writer, ByteSink out) {
        long signed = negative ? -digits : digits;
        if (exponent <= 0 && exponent >= -MOST_DECIMALS) {
            writer.decimal(signed, -exponent);
            return;
        }
        BigDecimal value = BigDecimal.valueOf(signed, -exponent).stripTrailingZeros();
        boolean plain = exponent > 0 && digitCount() + exponent <= MOST_WHOLE_DIGITS;
        out.write(plain ? value.toPlainString() : scientific(value));
    }

    private static String scientific(BigDecimal value) {
        int power = value.precision() - value.scale() - 1;
        return value.scaleByPowerOfTen(-power).toPlainString() + (power < 0 ? "E" : "E+") + power;
    }

    private int digitCount() {
        int count = 1;
        while (count < POWERS_OF_TEN.length && digits >= POWERS_OF_TEN[count]) {
            count++;
        }
        return count;
    }
}
