package dev.loadbay.core.value;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Spells fixed-size values: numbers with all their digits, dates and times the ISO way, instants in UTC. */
public final class ValueWriter {
    private static final int LONGEST = 64;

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
            out.write(value == 0 ? "false" : "true");
        }
    }

    public void decimal(long unscaled, int scale) {
        // Digits come from the negative side, which also has room for Long.MIN_VALUE.
        long rest = unscaled < 0 ? unscaled : -unscaled;
        int digits = 1;
        for (long bound = -10; digits < 19 && rest <= bound; bound *= 10) {
            digits++;
        }
        digits = Math.max(digits, scale + 1);
        byte[] bytes = out.reserve(LONGEST);
        bytes[out.size()] = '-';
        int at = out.size() + (unscaled < 0 ? 1 : 0) + digits + (scale > 0 ? 1 : 0);
        out.setSize(at);
        for (int i = 0; i < digits; i++, rest /= 10) {
            if (i == scale && scale > 0) {
                bytes[--at] = '.';
            }
            bytes[--at] = (byte) ('0' - rest % 10);
        }
    }

    public void date(long days) {
        if (Math.abs(days) >= Integer.MAX_VALUE) {
            infinity(days);
            return;
        }
        LocalDate date = LocalDate.ofEpochDay(days);
        if (date.getYear() < 0 || date.getYear() > 9999) {
            out.write(date.toString());
            return;
        }
        twoDigits(date.getYear() / 100);
        twoDigits(date.getYear() % 100);
        out.write('-');
        twoDigits(date.getMonthValue());
        out.write('-');
        twoDigits(date.getDayOfMonth());
    }

    public void time(long micros) {
        int seconds = (int) (micros / Days.MICROS_PER_SECOND);
        int fraction = (int) (micros % Days.MICROS_PER_SECOND);
        twoDigits(seconds / 3600);
        out.write(':');
        twoDigits(seconds / 60 % 60);
        out.write(':');
        twoDigits(seconds % 60);
        if (fraction != 0) {
            out.write('.');
            twoDigits(fraction / 10_000);
            twoDigits(fraction / 100 % 100);
            twoDigits(fraction % 100);
            out.setSize(out.size() - (fraction % 1000 == 0 ? 3 : 0));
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

    private void twoDigits(int value) {
        byte[] bytes = out.reserve(2);
        int at = out.size();
        bytes[at] = (byte) ('0' + value / 10);
        bytes[at + 1] = (byte) ('0' + value % 10);
        out.setSize(at + 2);
    }
}
