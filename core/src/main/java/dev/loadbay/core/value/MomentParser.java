package dev.loadbay.core.value;

import static dev.loadbay.core.value.Traits.*;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.option.DateOrder;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;

/**
 * Reads a cell as a date, a time or both, under every date order at once, so that one parse serves both the profile
 * and the conversion. It holds its last result, for one thread.
 */
public final class MomentParser {
    private static final int LONGEST = 64;
    private static final int SHORT_YEARS_AHEAD = 20;
    private static final int MICRO_DIGITS = 6;
    private static final List<String> ORDINALS = List.of("st", "nd", "rd", "th", "er");
    private static final long ISO_MONTH = Swar.wordOf("0000-00-");
    private static final long ISO_CLOCK = Swar.wordOf("00:00:00");
    private static final long ISO_MONTH_MARKS = 0xFF0000FF00000000L;
    private static final long ISO_CLOCK_MARKS = 0x0000FF0000FF0000L;
    private static final long ORDERED_MARKS = 0x0000FF0000FF0000L;

    private final TextCursor text = new TextCursor();
    private final ClockParser clock = new ClockParser();
    private int latestShortYear;
    private long traits;
    private int dayFirst;
    private int monthFirst;
    private int yearFirst;
    private long micros;
    private boolean iso;

    /** Returns false, with no result, for a cell that is neither a date under some order nor a time. */
    public boolean parse(byte[] bytes, long span) {
        return parsePadded(bytes, span) || parseSlashed(bytes, span) || parseAny(bytes, span);
    }

    /**
     * Takes the commonest spellings a word at a time: 2026-03-31 or 31/03/2026, with or without 08:30:00, which a fraction and Z or +02:00 may follow. XOR with a
     * pattern of zeros and marks leaves each digit's value, and 0 at each mark.
     */
    boolean parsePadded(byte[] bytes, long span) {
        int length = Cells.length(span);
        if (length != 10 && length < 19) {
            return false;
        }
        int start = Cells.start(span);
        long head = Swar.word(bytes, start);
        long tail = (Swar.word(bytes, start + 8) ^ Swar.ZERO_DIGITS) & 0xFFFF;
        micros = 0;
        traits = DATE | UNZONED;
        if (Swar.aboveNine(tail) != 0 || (length > 10 && !parsePaddedClock(bytes, start + 10))) {
            return false;
        }
        if (length > 19 && !parsePaddedEnding(bytes, start + 19, start + length)) {
            return false;
        }
        long date = head ^ ISO_MONTH;
        iso = (Swar.aboveNine(date) | (date & ISO_MONTH_MARKS)) == 0;
        if (iso) {
            return fixDay(Days.of(pair(date, 0) * 100 + pair(date, 2), pair(date, 5), pair(tail, 0)));
        }
        int joint = bytes[start + 2];
        date = head ^ Swar.ZERO_DIGITS ^ (((joint ^ '0') * Swar.ONES) & ORDERED_MARKS);
        return isJoint(joint)
                && (Swar.aboveNine(date) | (date & ORDERED_MARKS)) == 0
                && order(pair(date, 0), pair(date, 3), pair(date, 6) * 100 + pair(tail, 0), Days.INVALID, joint);
    }

    private boolean parsePaddedClock(byte[] bytes, int joint) {
        long time = Swar.word(bytes, joint + 1) ^ ISO_CLOCK;
        if ((Swar.aboveNine(time) | (time & ISO_CLOCK_MARKS)) != 0 || (bytes[joint] != ' ' && bytes[joint] != 'T')) {
            return false;
        }
        micros = ClockParser.micros(pair(time, 0), pair(time, 3), pair(time, 6), 0);
        traits |= CLOCK | (Long.signum(micros) * PAST_MIDNIGHT);
        return micros >= 0;
    }

    private boolean parsePaddedEnding(byte[] bytes, int start, int end) {
        int at = start;
        if (bytes[at] == '.') {
            long word = Swar.word(bytes, ++at) ^ Swar.ZERO_DIGITS;
            int digits = Math.min(end - at, Long.numberOfTrailingZeros(Swar.aboveNine(word)) / Byte.SIZE);
            if (digits == 0 || digits > MICRO_DIGITS) {
                return false;
            }
            micros += Swar.joinDigits(Swar.firstBytes(word, digits) << (Byte.SIZE * (Long.BYTES - MICRO_DIGITS)));
            traits |= Long.signum(micros) * PAST_MIDNIGHT;
            at += digits;
        }
        if (at == end) {
            return true;
        }
        traits ^= UNZONED | ZONED;
        return clock.paddedZone(bytes, at, end);
    }

    /** Takes what a spreadsheet writes in the US: 3/4/2026, which 1:05, 1:05:09 or 1:05:09 PM may follow. */
    boolean parseSlashed(byte[] bytes, long span) {
        text.reset(bytes, span);
        int first = text.shortNumber();
        int second = text.take('/') ? text.shortNumber() : -1;
        int year = text.take('/') ? text.number() : -1;
        if ((first | second | year) < 0 || text.digits != 4) {
            return false;
        }
        iso = false;
        boolean timed = text.take(' ');
        micros = timed ? clock.shortTime(text) : 0;
        traits = DATE | UNZONED | (timed ? CLOCK : 0) | (Long.signum(micros) * PAST_MIDNIGHT);
        return micros >= 0 && text.atEnd() && order(first, second, year, Days.INVALID, '/');
    }

    private static boolean isJoint(int sign) {
        return sign == '-' || sign == '/' || sign == '.';
    }

    /** The number in two neighbouring digit values. */
    static int pair(long digits, int first) {
        return (int) ((digits * 10 + (digits >>> 8)) >>> (8 * first)) & 0xFF;
    }

    boolean parseAny(byte[] bytes, long cell) {
        if (Cells.length(cell) > LONGEST) {
            return false;
        }
        text.reset(bytes, Cells.trimmed(bytes, cell));
        int start = text.at;
        int first = text.number();
        if (text.peek() == ':') {
            text.at = start;
            micros = clock.time(text);
            traits = TIME;
            iso = clock.iso;
            return micros >= 0 && text.atEnd();
        }
        traits = DATE;
        iso = false;
        return (first < 0 ? readAfterWord() : readAfterNumber(first)) && readClock();
    }

    /** "Tue, 31 Mar 2026" or "March 31st, 2026". */
    private boolean readAfterWord() {
        if (CalendarNames.takeWeekday(text)) {
            text.take(',');
            text.takeSpaces();
            int first = text.number();
            if (first >= 0) {
                return readAfterNumber(first);
            }
        }
        int month = CalendarNames.englishMonth(text);
        if (month == 0) {
            return false;
        }
        skipJoint();
        int day = text.number();
        skipOrdinal();
        return skipJoint() && fixDay(Days.of(fullYear(text.number()), month, day));
    }

    private boolean readAfterNumber(int first) {
        int firstDigits = text.digits;
        int afterFirst = text.at;
        int joint = text.peek();
        if (isJoint(joint) && text.take((char) joint)) {
            boolean spaced = joint == '.' && text.take(' ');
            int second = text.number();
            if (second >= 0) {
                int secondDigits = text.digits;
                return secondDigits <= 2
                        && text.take((char) joint)
                        && (!spaced || text.take(' '))
                        && readThirdNumber(first, firstDigits, second, secondDigits, joint);
            }
        }
        text.at = afterFirst;
        return readNamedMonth(first, firstDigits);
    }

    /** The rest of "31 Mar 2026", "2026-Mar-31" or "31 de marzo de 2026". */
    private boolean readNamedMonth(int first, int firstDigits) {
        if (firstDigits != 4 && firstDigits > 2) {
            return false;
        }
        skipOrdinal();
        boolean marked = isJoint(text.peek());
        skipJoint();
        skipWord("of");
        skipWord("de");
        int month = CalendarNames.englishMonth(text);
        boolean english = month > 0;
        month = english ? month : CalendarNames.otherMonth(text);
        skipJoint();
        skipWord("de");
        int last = text.number();
        // "2024 Gen 2", "3 out 10" and "1 set 1000" are not dates.
        if (firstDigits == 4) {
            return english && fixDay(Days.of(first, month, last));
        }
        int year = fullYear(last);
        return (english || ((marked || text.digits == 4) && isRecent(year))) && fixDay(Days.of(year, month, first));
    }

    /** The years in which a spelling that could well be something else counts as a date. */
    private static boolean isRecent(int year) {
        return year >= 1800 && year < 2200;
    }

    private void skipWord(String word) {
        if (text.takeWord(word)) {
            text.takeSpaces();
        }
    }

    private boolean readThirdNumber(int first, int firstDigits, int second, int secondDigits, int joint) {
        int third = text.number();
        boolean padded = firstDigits >= 2 && secondDigits == 2 && text.digits >= 2;
        // Version numbers such as 1.2.10 and 2024.1.3 have dots too.
        if (joint == '.' && !padded && (text.digits != 4 || third < 1800 || third > 2200)) {
            return false;
        }
        if (firstDigits == 4) {
            iso = padded && joint == '-';
            return text.digits <= 2 && fixDay(Days.of(first, second, third));
        }
        if (firstDigits > 2) {
            return false;
        }
        boolean allShort = firstDigits == 2 && text.digits == 2;
        return order(
                first,
                second,
                fullYear(third),
                allShort ? Days.of(fullYear(first), second, third) : Days.INVALID,
                joint);
    }

    /** Reads a date that depends on the order. {@code ifYearFirst} is the day that it would then be. */
    private boolean order(int first, int second, int year, int ifYearFirst, int joint) {
        dayFirst = Days.of(year, second, first);
        monthFirst = Days.of(year, first, second);
        yearFirst = ifYearFirst;
        // Year first is a candidate only with dashes, as in 26-03-31. With other joints it has to be asked for.
        boolean mayBeYearFirst = yearFirst != Days.INVALID && joint == '-';
        traits |= ORDERED
                | (joint == '.' ? 0 : UNDOTTED)
                | (first == second ? 0 : ORDER_MATTERS)
                | (dayFirst == Days.INVALID ? NOT_DMY : 0)
                | (monthFirst == Days.INVALID ? NOT_MDY : 0)
                | (mayBeYearFirst ? 0 : NOT_YMD);
        return Math.max(dayFirst, Math.max(monthFirst, yearFirst)) != Days.INVALID;
    }

    private boolean readClock() {
        micros = 0;
        if (text.atEnd()) {
            traits |= UNZONED;
            return true;
        }
        // Web servers and SAS put a colon before the time.
        if (!text.take('T') && !text.take('t') && !text.take(':')) {
            text.take(',');
            if (!text.takeSpaces() || (text.takeWord("at") && !text.takeSpaces())) {
                return false;
            }
        }
        micros = clock.time(text);
        iso &= clock.iso;
        traits |= CLOCK | (micros > 0 ? PAST_MIDNIGHT : 0) | (text.atEnd() ? UNZONED : ZONED);
        return micros >= 0 && (text.atEnd() || (clock.zone(text) && text.atEnd()));
    }

    /** Reads 20260331, which is a date only in a column of dates. No date with the year last looks like it. */
    public boolean parseCompact(byte[] bytes, long cell) {
        text.reset(bytes, Cells.trimmed(bytes, cell));
        int number = text.number();
        traits = DATE | UNZONED;
        micros = 0;
        return text.atEnd()
                && text.digits == 8
                && number >= 1900_00_00
                && number < 2200_00_00
                && fixDay(Days.of(number / 10_000, number / 100 % 100, number % 100));
    }

    /** The year that the last number stands for, or -1. */
    private int fullYear(int written) {
        if (text.digits == 2) {
            if (latestShortYear == 0) {
                latestShortYear = Year.now(ZoneOffset.UTC).getValue() + SHORT_YEARS_AHEAD;
            }
            return latestShortYear - Math.floorMod(latestShortYear - written, 100);
        }
        return text.digits == 4 ? written : -1;
    }

    private boolean skipJoint() {
        boolean mark = text.take('-') || text.take('/') || text.take('.') || text.take(',');
        return text.takeSpaces() || mark;
    }

    private void skipOrdinal() {
        for (String ending : ORDINALS) {
            text.takeWord(ending);
        }
    }

    private boolean fixDay(int day) {
        dayFirst = day;
        monthFirst = day;
        yearFirst = day;
        return day != Days.INVALID;
    }

    public long traits() {
        return traits;
    }

    /** Whether the cell was spelled the ISO way, which is all that makes a JSON string a date. */
    public boolean isIso() {
        return iso;
    }

    /** Days since 1970 under this order, or {@link Days#INVALID}. */
    public int day(DateOrder order) {
        return order == DateOrder.DMY ? dayFirst : order == DateOrder.MDY ? monthFirst : yearFirst;
    }

    public long microsOfDay() {
        return micros;
    }

    /** The offset of a cell that has the trait {@link Traits#ZONED}. */
    public int offsetSeconds() {
        return clock.offsetSeconds;
    }
}
