package dev.loadbay.core.value;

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

    private static final int FIRST_DAY = Days.of(1, 1, 1);
    private static final int LAST_DAY = Days.of(9999, 12, 31);
    private static final long DATE = Swar.wordOf("0000-00-");
    private static final long CLOCK = Swar.wordOf("00:00:00");
    private static final long FALSE = Swar.wordOf("false");
    private static final long TRUE = Swar.wordOf("true");

    /** The digit values of the days from 1970 to 2059, or 0 until one is first written. Threads can only agree on them. */
    private static final long[] KNOWN_DAYS = new long[1 << 15];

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
        byte[] bytes = out.reserve(LONGEST);
        bytes[out.size()] = '-';
        int start = out.size() + (int) (unscaled >>> 63);
        boolean isOneWord = unscaled > -EIGHT_DIGITS && unscaled < EIGHT_DIGITS && scale < Long.BYTES;
        out.setSize(
                isOneWord
                        ? fewDigits(Math.abs(unscaled), scale, bytes, start)
                        : anyDigits(unscaled, scale, bytes, start));
    }

    /** Gives the end of what it wrote. */
    private static int fewDigits(long magnitude, int scale, byte[] bytes, int start) {
        long values = Swar.splitDigits(magnitude);
        int unwritten = Math.min(Long.numberOfTrailingZeros(values) / Byte.SIZE, Long.BYTES - 1 - scale);
        Swar.putWord(bytes, start, (values | Swar.ZERO_DIGITS) >>> (Byte.SIZE * unwritten));
        int point = start + Long.BYTES - unwritten - scale;
        if (scale == 0) {
            return point;
        }
        Swar.putWord(bytes, point, (values | Swar.ZERO_DIGITS) >>> (Long.SIZE - Byte.SIZE * scale) << Byte.SIZE | '.');
        return point + 1 + scale;
    }

    private static int anyDigits(long unscaled, int scale, byte[] bytes, int start) {
        // Digits come from the negative side, which also has room for Long.MIN_VALUE.
        long rest = unscaled < 0 ? unscaled : -unscaled;
        int digits = 1;
        for (long bound = -10; digits < 19 && rest <= bound; bound *= 10) {
            digits++;
        }
        digits = Math.max(digits, scale + 1);
        int end = start + digits + (scale > 0 ? 1 : 0);
        for (int i = 0, at = end; i < digits; i++, rest /= 10) {
            if (i == scale && scale > 0) {
                bytes[--at] = '.';
            }
            bytes[--at] = (byte) ('0' - rest % 10);
        }
        return end;
    }

    private static long digitValues(int days) {
        boolean isKept = days >= 0 && days < KNOWN_DAYS.length;
        long values = isKept ? KNOWN_DAYS[days] : 0;
        if (values == 0) {
            LocalDate date = LocalDate.ofEpochDay(days);
            values = Swar.splitDigits(date.getYear() * 10_000L + date.getMonthValue() * 100L + date.getDayOfMonth());
            if (isKept) {
                KNOWN_DAYS[days] = values;
            }
        }
        return values;
    }

    public void date(long days) {
        if (days >= FIRST_DAY && days <= LAST_DAY) {
            long values = digitValues((int) days);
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
