package dev.loadbay.core.value;

import static dev.loadbay.core.value.Traits.*;
import static java.nio.charset.StandardCharsets.US_ASCII;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.option.DecimalMark;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/**
 * Reads a cell as a number under both decimal marks at once. The digits are the same either way and only the scale
 * differs, so one parse serves both the profile and the conversion. It holds its last result, for one thread.
 */
public final class NumberParser {
    private static final int LONGEST = 400;
    private static final int SHORTEST_PHONE_NUMBER = 7;
    private static final int DIGITS_IN_ANY_DOUBLE = 15;
    private static final int EXACT_POWERS = 22;
    private static final double[] POWERS = new double[EXACT_POWERS + 1];
    private static final Pattern NOT_FINITE_WORD = Pattern.compile("(?i)nan|[+-]?inf(inity)?");

    static {
        POWERS[0] = 1;
        for (int i = 1; i < POWERS.length; i++) {
            POWERS[i] = POWERS[i - 1] * 10;
        }
    }

    private final NumberAffixes affixes = new NumberAffixes();
    private final DigitGroups groups = new DigitGroups();
    private final byte[] digits = new byte[LONGEST];
    private long traits;
    private long magnitude;
    private int precision;
    private int writtenDigits;
    private int pointScale;
    private int commaScale;
    private int unit;
    private boolean isNan;

    /** Stores the scale under each mark and gives the traits that follow from them. */
    private long settle(long span, int underPoint, int underComma) {
        boolean trueNumber = Cells.is(CellKind.NUMBER, span);
        pointScale = underPoint;
        commaScale = trueNumber ? underPoint : underComma;
        if (pointScale == commaScale) {
            return pointScale > 0 ? FRACTION : 0;
        }
        if (pointScale == DigitGroups.IMPOSSIBLE || commaScale == DigitGroups.IMPOSSIBLE) {
            return (pointScale < 0 ? NEEDS_COMMA : NEEDS_POINT) | (Math.max(pointScale, commaScale) > 0 ? FRACTION : 0);
        }
        return pointScale > 0 ? DOUBTFUL_DOT : DOUBTFUL_COMMA;
    }

    /** Returns false, with no result, for a cell that is a number under neither mark. */
    public boolean parse(byte[] bytes, long cell) {
        long span = Cells.trimmed(bytes, cell);
        int length = Cells.length(span);
        if (length == 0 || length > LONGEST) {
            return false;
        }
        if (!affixes.peel(bytes, Cells.start(span), Cells.start(span) + length)) {
            return affixes.isAccountingZero(bytes, Cells.start(span), Cells.start(span) + length)
                    ? withoutDigits(NUMBER | (Units.isWord(affixes.unit) ? 0 : PLAINLY_NUMBER), affixes.unit)
                    : length <= "-infinity".length() && parseNotFinite(bytes, span);
        }
        int exponentAt = readDigits(bytes, affixes.start, affixes.end);
        if (exponentAt < 0 || groups.hasLeadingZero()) {
            return false;
        }
        boolean hasExponent = exponentAt < affixes.end;
        int underPoint = groups.decimals('.', !hasExponent);
        int underComma = groups.decimals(',', !hasExponent);
        if (underPoint == DigitGroups.IMPOSSIBLE && underComma == DigitGroups.IMPOSSIBLE) {
            return false;
        }
        unit = affixes.unit;
        traits = NUMBER
                | settle(span, underPoint, underComma)
                | (affixes.negative ? NEGATIVE : 0)
                | (unit == Units.NONE ? NO_UNIT : 0);
        if (unit == Units.PERCENT) {
            shiftScales(2);
        }
        return hasExponent ? readExponent(bytes, exponentAt + 1, span) : judgeSpelling();
    }

    /** Reads digits and marks up to an exponent's letter or the end. Returns where it stopped, or -1. */
    private int readDigits(byte[] bytes, int start, int end) {
        groups.reset(bytes[start] == '0');
        long value = 0;
        int count = 0;
        int run = 0;
        int at = start;
        writtenDigits = 0;
        for (; at < end; at++) {
            byte next = bytes[at];
            if (NumberAffixes.isDigit(next)) {
                value = value * 10 + (next - '0');
                digits[count] = next;
                count += count > 0 || next != '0' ? 1 : 0;
                run++;
                writtenDigits++;
            } else if (next == 'e' || next == 'E') {
                break;
            } else {
                byte mark = markAt(bytes, at);
                if (mark == 0 || !groups.add(run, mark)) {
                    return -1;
                }
                at += next >= 0 ? 0 : next == (byte) 0xC2 ? 1 : 2;
                run = 0;
            }
        }
        groups.finish(run);
        magnitude = value;
        precision = count;
        return at;
    }

    /** The mark at this place, with every kind of space and apostrophe as its ASCII twin, or 0. */
    private static byte markAt(byte[] bytes, int at) {
        return switch (bytes[at]) {
            case '.', ',', ' ', '\'' -> bytes[at];
            case (byte) 0xC2 -> bytes[at + 1] == (byte) 0xA0 ? (byte) ' ' : 0;
            case (byte) 0xE2 -> {
                boolean apostrophe = bytes[at + 1] == (byte) 0x80 && bytes[at + 2] == (byte) 0x99;
                yield (byte) (apostrophe ? '\'' : NumberAffixes.isNarrowSpace(bytes, at) ? ' ' : 0);
            }
            default -> 0;
        };
    }

    private boolean readExponent(byte[] bytes, int start, long span) {
        boolean signed = bytes[start] == '-' || bytes[start] == '+';
        int first = signed ? start + 1 : start;
        if (affixes.end - first > 4) {
            return false;
        }
        int exponent = 0;
        for (int at = first; at < affixes.end; at++) {
            if (!NumberAffixes.isDigit(bytes[at])) {
                return false;
            }
            exponent = exponent * 10 + (bytes[at] - '0');
        }
        if (precision > 0) {
            shiftScales(bytes[start] == '-' ? exponent : -exponent);
        }
        boolean bare = !signed && groups.markCount() == 0 && !Cells.is(CellKind.NUMBER, span);
        traits |= PLAINLY_NUMBER | (bare ? BARE_EXPONENT : EXPONENT);
        return true;
    }

    private void shiftScales(int places) {
        pointScale += places;
        commaScale += places;
    }

    /** Tells whole numbers from the codes that are spelled like them. */
    private boolean judgeSpelling() {
        boolean whole = (traits & (FRACTION | DOUBTFUL_DOT | DOUBTFUL_COMMA)) == 0;
        if (whole && affixes.plus && unit == Units.NONE) {
            traits |= PLUS_WHOLE;
            if (precision >= SHORTEST_PHONE_NUMBER || (groups.markCount() > 0 && groups.firstMark() == ' ')) {
                return false;
            }
        }
        boolean dressedAsCode = unit == Units.NONE ? affixes.bracketed : Units.isWord(unit) && groups.markCount() == 0;
        if (!whole || !(dressedAsCode || groups.looksLikeCode(magnitude))) {
            traits |= PLAINLY_NUMBER;
        }
        if (!isSmall() && (precision > 19 || magnitude != Long.MIN_VALUE || !affixes.negative)) {
            traits |= BEYOND_LONG;
        }
        return true;
    }

    private boolean parseNotFinite(byte[] bytes, long span) {
        int first = bytes[Cells.start(span)] | ' ';
        if ("ni+-".indexOf(first) < 0
                || !NOT_FINITE_WORD.matcher(Cells.text(bytes, span)).matches()) {
            return false;
        }
        isNan = first == 'n';
        return withoutDigits(
                NUMBER
                        | NOT_FINITE
                        | (first == '-' ? NEGATIVE : 0)
                        | (Cells.is(CellKind.NUMBER, span) ? PLAINLY_NUMBER : 0),
                Units.NONE);
    }

    private boolean withoutDigits(long found, int sign) {
        traits = found;
        magnitude = 0;
        precision = 0;
        writtenDigits = 0;
        pointScale = 0;
        commaScale = 0;
        unit = sign;
        return true;
    }

    public long traits() {
        return traits;
    }

    /** How many digits stand before any exponent, leading zeros included. */
    public int writtenDigits() {
        return writtenDigits;
    }

    public int unit() {
        return unit;
    }

    /** Whether the cell is a number under this mark. The methods that take a mark need that. */
    public boolean allows(DecimalMark mark) {
        return (traits & (mark == DecimalMark.POINT ? NEEDS_COMMA : NEEDS_POINT)) == 0;
    }

    /** The power of ten that divides the digits. A positive exponent can make it negative. */
    public int scale(DecimalMark mark) {
        return mark == DecimalMark.POINT ? pointScale : commaScale;
    }

    public int wholeDigits(DecimalMark mark) {
        return precision - scale(mark);
    }

    /** The scale without trailing zeros. */
    public int neededScale(DecimalMark mark) {
        if (!isSmall()) {
            return toBigDecimal(mark).stripTrailingZeros().scale();
        }
        int scale = scale(mark);
        for (long rest = magnitude; scale > 0 && rest % 10 == 0; rest /= 10) {
            scale--;
        }
        return scale;
    }

    /** Whether the digits fit a long, and so {@link #unscaled} holds them. */
    public boolean isSmall() {
        return precision < 19 || (precision == 19 && magnitude >= 0);
    }

    public long unscaled() {
        long sign = -(traits / NEGATIVE & 1);
        return (magnitude ^ sign) - sign;
    }

    public BigDecimal toBigDecimal(DecimalMark mark) {
        if (isSmall()) {
            return BigDecimal.valueOf(unscaled(), scale(mark));
        }
        BigDecimal value = new BigDecimal(new BigInteger(new String(digits, 0, precision, US_ASCII)), scale(mark));
        return (traits & NEGATIVE) == 0 ? value : value.negate();
    }

    /** The nearest double. */
    public double toDouble(DecimalMark mark) {
        int scale = scale(mark);
        double value;
        if ((traits & NOT_FINITE) != 0) {
            value = isNan ? Double.NaN : Double.POSITIVE_INFINITY;
        } else if (precision <= DIGITS_IN_ANY_DOUBLE && Math.abs(scale) <= EXACT_POWERS) {
            // Both operands are exact, so the one rounding is the right one.
            value = scale >= 0 ? magnitude / POWERS[scale] : magnitude * POWERS[-scale];
        } else {
            String spelled = isSmall() ? Long.toString(magnitude) : new String(digits, 0, precision, US_ASCII);
            value = JavaDoubleParser.parseDouble(spelled + 'e' + -scale);
        }
        return (traits & NEGATIVE) == 0 ? value : -value;
    }

    /** Whether every double near this number gives back its digits, which is so for most and quick to tell. */
    public boolean surelyFitsDouble() {
        return precision <= DIGITS_IN_ANY_DOUBLE && Math.abs(pointScale) < 280;
    }

    /** Whether {@code nearest}, from {@link #toDouble}, gives back every digit that was written. */
    public boolean isKeptBy(double nearest, DecimalMark mark) {
        if (surelyFitsDouble()) {
            return true;
        }
        int scale = scale(mark);
        if (isSmall() && scale > 0 && scale <= EXACT_POWERS) {
            // The fused product is exact enough to show an error below half of the last digit.
            double rounded = (double) magnitude;
            if (Math.abs(Math.fma(Math.abs(nearest), POWERS[scale], -rounded) - (double) (magnitude - (long) rounded))
                    < 0.499) {
                return true;
            }
        }
        return Double.isFinite(nearest) && spells(nearest, Double.toString(nearest), mark);
    }

    /** The same for the nearest 32-bit float. */
    public boolean isKeptBy(float nearest, DecimalMark mark) {
        return (traits & NOT_FINITE) != 0
                || (Float.isFinite(nearest) && spells(nearest, Float.toString(nearest), mark));
    }

    private boolean spells(double nearest, String shortest, DecimalMark mark) {
        BigDecimal written = toBigDecimal(mark).stripTrailingZeros();
        return new BigDecimal(shortest).compareTo(written) == 0
                || new BigDecimal(nearest)
                                .round(new MathContext(written.precision(), RoundingMode.HALF_EVEN))
                                .compareTo(written)
                        == 0;
    }
}
