package dev.loadbay.core.value;

import dev.loadbay.core.batch.Swar;

/** Reads a time of day and a zone's offset. It holds its last result, for one thread. */
final class ClockParser {
    static final long INVALID = -1;

    private static final long OFFSET = Swar.wordOf("00:00");
    private static final long AM = Swar.wordOf(" AM");
    private static final long PM = Swar.wordOf(" PM");
    private static final long OFFSET_MARK = 0xFF0000L;

    private static final int[] NANOS_PER_LAST_DIGIT = {
        0, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1
    };

    /** Whether the last time was written HH:MM on the 24-hour clock. */
    boolean iso;

    int offsetSeconds;

    /** Microseconds since midnight, or {@link #INVALID}. A time with finer digits is invalid rather than cut. */
    long time(TextCursor text) {
        int hour = text.number();
        iso = text.digits == 2;
        if (hour < 0 || text.digits > 2 || !text.take(':')) {
            return INVALID;
        }
        int minute = twoDigits(text);
        int second = 0;
        int nanos = 0;
        if (text.take(':')) {
            second = twoDigits(text);
            if (text.take('.') || text.take(',')) {
                nanos = text.number();
                nanos = nanos < 0 ? -1 : nanos * NANOS_PER_LAST_DIGIT[text.digits];
            }
        }
        return nanos % 1000 != 0
                ? INVALID
                : micros(text.atEnd() ? hour : onFullClock(text, hour), minute, second, nanos / 1000);
    }

    /** The same for just 1:05, 1:05:09 and those with AM or PM, which must be all that is left. */
    long shortTime(TextCursor text) {
        int hour = text.shortNumber();
        int minute = text.take(':') ? pair(text) : -1;
        int second = text.take(':') ? pair(text) : 0;
        if (text.atEnd() || hour < 0) {
            return micros(hour, minute, second, 0);
        }
        long half = text.rest(" PM".length());
        // Only P has the bit 0x10, so no branch depends on the time of day.
        int afternoon = (int) (half >>> 12) & 1;
        return half == AM + afternoon * (PM - AM) && hour <= 12
                ? micros(hour % 12 + 12 * afternoon, minute, second, 0)
                : INVALID;
    }

    private static int pair(TextCursor text) {
        int value = text.shortNumber();
        return text.digits == 2 ? value : -1;
    }

    static long micros(int hour, int minute, int second, int fraction) {
        if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
            return INVALID;
        }
        return (hour * 3600L + minute * 60L + second) * Days.MICROS_PER_SECOND + fraction;
    }

    private int onFullClock(TextCursor text, int hour) {
        int before = text.at;
        text.takeSpaces();
        boolean afternoon = text.takeWord("pm") || text.takeWord("p.m.") || text.takeWord("p. m.");
        if (afternoon || text.takeWord("am") || text.takeWord("a.m.") || text.takeWord("a. m.")) {
            iso = false;
            return hour > 12 ? -1 : hour % 12 + (afternoon ? 12 : 0);
        }
        text.at = before;
        return hour;
    }

    /** Reads Z, UTC, GMT or an offset such as +02:00, +0200 or +02 into {@link #offsetSeconds}. */
    boolean zone(TextCursor text) {
        text.takeSpaces();
        offsetSeconds = 0;
        boolean named = text.takeWord("z") || text.takeWord("utc") || text.takeWord("gmt");
        int sign = text.take('+') ? 1 : text.take('-') ? -1 : 0;
        if (sign == 0) {
            return named;
        }
        int hours = text.number();
        int minutes = 0;
        if (text.digits == 4) {
            minutes = hours % 100;
            hours /= 100;
        } else if (text.digits != 2 && !(named && text.digits == 1)) {
            return false;
        } else if (text.take(':')) {
            minutes = twoDigits(text);
        }
        return setOffset(sign, hours, minutes);
    }

    /** The same for just Z and +02:00, which must fill the bytes up to {@code end}. */
    boolean paddedZone(byte[] bytes, int start, int end) {
        if (end - start == 1) {
            offsetSeconds = 0;
            return bytes[start] == 'Z';
        }
        long digits = Swar.firstBytes(Swar.word(bytes, start + 1), 5) ^ OFFSET;
        return end - start == 6
                && (bytes[start] == '+' || bytes[start] == '-')
                && (Swar.aboveNine(digits) | (digits & OFFSET_MARK)) == 0
                && setOffset(bytes[start] == '+' ? 1 : -1, MomentParser.pair(digits, 0), MomentParser.pair(digits, 3));
    }

    private boolean setOffset(int sign, int hours, int minutes) {
        offsetSeconds = sign * (hours * 3600 + minutes * 60);
        return hours <= 15 && minutes >= 0 && minutes < 60;
    }

    private static int twoDigits(TextCursor text) {
        int value = text.number();
        return text.digits == 2 ? value : -1;
    }
}
