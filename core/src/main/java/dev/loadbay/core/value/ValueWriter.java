package dev.loadbay.core.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Spells fixed-size values: numbers with all their digits, dates and times the ISO way, instants in UTC. */
public final class ValueWriter {
    private static final int LONGEST = 64;

    private static final long EIGHT_DIGITS = 100_000_000;
    private static final int DIGITS_END = 48;
    private static final int FIRST_DAY = Days.of(1, 1, 1);
    private static final int LAST_DAY = Days.of(9999, 12, 31);
    private static final long DATE = Swar.wordOf("0000-00-");
    private static final long CLOCK = Swar.wordOf("00:00:00");
    private static final long FALSE = Swar.wordOf("false");
    private static final long TRUE = Swar.wordOf("true");

    /** A number's digits, which end at {@link #DIGITS_END}, after enough zeros for any scale. */
    private final byte[] digits = "0".repeat(DIGITS_END + Long.BYTES).getBytes(US_ASCII);

    private final ByteSink out;
    private final char beforeClock;

    /** {@code beforeClock} stands between a date and its time: a T or a space. */
    public ValueWriter(ByteSink out, char beforeClock) {
        this.out = out;
        this.beforeClock = beforeClock;
    }

    /** A cell of any column as text, or null. It allocates, so it is for messages and previews. */
    public static @Nullable String text(DataType type, Column column, int row) {
        if (column.isNull(row)) {
            return null;
        }
        if (column instanceof Cells cells) {
            return cells.text(row);
        }
        ByteSink text = new ByteSink();
        new ValueWriter(text, ' ').write(type, (Values) column, row);
        return text.toString();
    }

    /** Writes a row that is not NULL. */
    public void write(DataType type, Values column, int row) {
        long value = column.values()[row];
        if (type instanceof DataType.Whole) {
            decimal(value, 0);
        } else if (type instanceof DataType.Decimal decimal) {
            if (column.isWide() && column.high()[row] != value >> 63) {
                out.write(new BigDecimal(column.unscaled(row), decimal.scale()).toPlainString());
            } else {
                decimal(value, decimal.scale());
            }
        } else if (type instanceof DataType.Timestamp timestamp) {
            timestamp(value, timestamp.zoned());
        } else if (type instanceof DataType.Floating floating) {
            double number = Double.longBitsToDouble(value);
            out.write(floating.single() ? Float.toString((float) number) : Double.toString(number));
        } else if (type == DataType.DATE) {
            date(value);
        } else if (type == DataType.TIME) {
            time(value);
        } else {
            word(value == 0 ? FALSE : TRUE, value == 0 ? 5 : 4);
        }
    }

    public void decimal(long unscaled, int scale) {
        // Digits come from the negative side, which also has room for Long.MIN_VALUE.
        long rest = unscaled < 0 ? unscaled : -unscaled;
        long high = Swar.splitDigits(-(rest / EIGHT_DIGITS / EIGHT_DIGITS));
        long middle = Swar.splitDigits(-(rest / EIGHT_DIGITS % EIGHT_DIGITS));
        long low = Swar.splitDigits(-(rest % EIGHT_DIGITS));
        Swar.putWord(digits, DIGITS_END - 24, high | Swar.ZERO_DIGITS);
        Swar.putWord(digits, DIGITS_END - 16, middle | Swar.ZERO_DIGITS);
        Swar.putWord(digits, DIGITS_END - 8, low | Swar.ZERO_DIGITS);
        int count = high != 0 ? 16 + significant(high) : middle != 0 ? 8 + significant(middle) : significant(low);
        int whole = Math.max(1, count - scale);

        byte[] bytes = out.reserve(LONGEST);
        bytes[out.size()] = '-';
        int at = out.size() + (int) (unscaled >>> 63);
        Swar.copy(digits, DIGITS_END - scale - whole, bytes, at, whole);
        at += whole;
        if (scale > 0) {
            bytes[at] = '.';
            Swar.copy(digits, DIGITS_END - scale, bytes, at + 1, scale);
            at += 1 + scale;
        }
        out.setSize(at);
    }

    private static int significant(long digitValues) {
        return Long.BYTES - Long.numberOfTrailingZeros(digitValues) / Byte.SIZE;
    }

    public void date(long days) {
        if (days >= FIRST_DAY && days <= LAST_DAY) {
            long values = Swar.splitDigits(Days.digitsOf((int) days));
            word(DATE | (values & 0xFFFF_FFFFL) | (values & 0xFFFF_0000_0000L) << 8, 8);
            word(values >>> 48 | Swar.ZERO_DIGITS, 2);
        } else if (Math.abs(days) >= Integer.MAX_VALUE) {
            infinity(days);
        } else {
            out.write(LocalDate.ofEpochDay(days).toString());
        }
    }

    public void time(long micros) {
        int seconds = (int) (micros / Days.MICROS_PER_SECOND);
        int fraction = (int) (micros % Days.MICROS_PER_SECOND);
        // The zeros between the pairs are where the colons go.
        word(CLOCK | Swar.splitDigits(seconds / 3600 * 1_000_000L + seconds / 60 % 60 * 1000L + seconds % 60), 8);
        if (fraction != 0) {
            word((Swar.splitDigits(fraction) | Swar.ZERO_DIGITS) >>> 16 << 8 | '.', fraction % 1000 == 0 ? 4 : 7);
        }
    }

    public void timestamp(long micros, boolean zoned) {
        if (micros == Long.MAX_VALUE || micros <= -Long.MAX_VALUE) {
            infinity(micros);
            return;
        }
        date(Math.floorDiv(micros, Days.MICROS_PER_DAY));
        out.write(beforeClock);
        time(Math.floorMod(micros, Days.MICROS_PER_DAY));
        if (zoned) {
            out.write('Z');
        }
    }

    /** Databases keep the ends of the range for the dates before and after all others. */
    private void infinity(long sign) {
        out.write(sign > 0 ? "infinity" : "-infinity");
    }

    /** Writes a word's first bytes. */
    private void word(long word, int length) {
        Swar.putWord(out.reserve(Long.BYTES), out.size(), word);
        out.setSize(out.size() + length);
    }
}
