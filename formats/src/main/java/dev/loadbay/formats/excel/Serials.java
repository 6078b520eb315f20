package dev.loadbay.formats.excel;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.value.ValueWriter;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells Excel's dates and times, which are counts of days, the ISO way and to the millisecond. For one thread. */
final class Serials {
    static final long MILLIS_PER_DAY = 86_400_000;
    /** The day that serial 0 would be, were it not for {@link #LEAP_DAY_1900}. Days count from 1970. */
    static final long EPOCH_1900 = LocalDate.of(1899, 12, 30).toEpochDay();
    /** Excel counts a 29 February 1900, which never was. */
    static final int LEAP_DAY_1900 = 60;

    static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long EPOCH_1904 = LocalDate.of(1904, 1, 1).toEpochDay();
    /** Below this, a value that shows only as a clock is a sum of hours, not a moment in the calendar's first year. */
    private static final int LONGEST_CLOCK_DAYS = 367;

    private static final double LARGEST_SERIAL = 1e7;
    private static final Pattern ISO =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)?T?(?:(\\d\\d):([0-5]\\d)(?::([0-5]\\d(?:\\.\\d+)?))?)?Z?");

    private final boolean from1904;
    private final ByteSink out;
    private final ValueWriter writer;

    Serials(boolean from1904, ByteSink out) {
        this.from1904 = from1904;
        this.out = out;
        writer = new ValueWriter(out, ' ');
    }

    /** Returns false, with nothing written, for a serial outside the years 1 to 9999. */
    boolean write(double serial, Display.Moment display) {
        if (!(Math.abs(serial) < LARGEST_SERIAL)) {
            return false;
        }
        long millis = Math.round(serial * MILLIS_PER_DAY);
        long days = Math.floorDiv(millis, MILLIS_PER_DAY);
        if (days < LONGEST_CLOCK_DAYS || display == Display.Moment.ELAPSED) {
            if (isClock(millis, display)) {
                clock(millis);
                return true;
            }
            if (!from1904 && days >= 0 && days <= LEAP_DAY_1900) {
                earlyDate(days);
                timeOfDay(millis, display);
                return true;
            }
        }
        long day = days + (from1904 ? EPOCH_1904 : EPOCH_1900);
        if (day < FIRST_DAY || day > LAST_DAY) {
            return false;
        }
        writer.date(day);
        timeOfDay(millis, display);
        return true;
    }

    private boolean isClock(long millis, Display.Moment display) {
        return display == Display.Moment.ELAPSED
                || display == Display.Moment.TIME
                || (!from1904 && millis > 0 && millis < MILLIS_PER_DAY);
    }

    /** The two days that Excel shows and no calendar has are spelled as it shows them. */
    private void earlyDate(long days) {
        if (days == 0 || days == LEAP_DAY_1900) {
            out.write(days == 0 ? "1900-01-00" : "1900-02-29");
        } else {
            writer.date(EPOCH_1900 + days + 1);
        }
    }

    /** A time that the format hides is still part of the value. */
    private void timeOfDay(long millis, Display.Moment display) {
        long time = Math.floorMod(millis, MILLIS_PER_DAY);
        if (time != 0 || display != Display.Moment.DATE) {
            out.write(' ');
            writer.time(time * 1000);
        }
    }

    /** Hours go on past 24, and below zero. */
    private void clock(long millis) {
        long hundredHours = 100 * 3_600_000;
        if (millis < 0) {
            out.write('-');
        }
        if (Math.abs(millis) >= hundredHours) {
            writer.decimal(Math.abs(millis) / hundredHours, 0);
        }
        writer.time(Math.abs(millis) % hundredHours * 1000);
    }

    /** Writes a cell that is stored in ISO 8601. Returns false, with nothing written, if it is not. */
    boolean writeIso(String text, Display display) {
        try {
            if (text.startsWith("P") || text.startsWith("-P")) {
                return write(Duration.parse(text).toMillis() / (double) MILLIS_PER_DAY, Display.Moment.ELAPSED);
            }
            Matcher parts = ISO.matcher(text);
            if (!parts.matches() || (parts.group(1) == null && parts.group(2) == null)) {
                return false;
            }
            long time = Math.round(1000 * (3600 * field(parts, 2) + 60 * field(parts, 3) + field(parts, 4)));
            if (parts.group(1) == null) {
                clock(time);
            } else {
                Display.Moment spelled = parts.group(2) == null ? Display.Moment.DATE : Display.Moment.DATE_AND_TIME;
                writeIso(
                        LocalDate.parse(parts.group(1)),
                        time,
                        display instanceof Display.Moment shown ? shown : spelled);
            }
            return true;
        } catch (DateTimeException | ArithmeticException _) {
            return false;
        }
    }

    private void writeIso(LocalDate date, long time, Display.Moment display) {
        long days = date.toEpochDay() - (from1904 ? EPOCH_1904 : EPOCH_1900);
        // Writers put a bare time on the day of serial 0, and disagree on which day that is.
        long serial = !from1904 && days > 0 && days <= LEAP_DAY_1900 ? days - 1 : days;
        if (display == Display.Moment.ELAPSED
                || (display == Display.Moment.TIME && serial >= 0 && serial < LONGEST_CLOCK_DAYS)) {
            clock(serial * MILLIS_PER_DAY + time);
        } else {
            writer.date(date.toEpochDay() + time / MILLIS_PER_DAY);
            timeOfDay(time, display);
        }
    }

    private static double field(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Double.parseDouble(parts.group(group));
    }
}
