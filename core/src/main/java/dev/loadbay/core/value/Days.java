package dev.loadbay.core.value;

import java.time.Year;

/** The Gregorian calendar as plain arithmetic, for loops that cannot afford a {@link LocalDate} a cell. */
public final class Days {
    public static final int INVALID = Integer.MIN_VALUE;
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    private static final int[] LENGTHS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    private static final int[] SINCE_MARCH = {0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275};
    private static final int MARCH_OF_YEAR_0 = -719_468;

    private Days() {}

    /** Days since 1970, or {@link #INVALID} if there is no such date from the year 1 on. */
    public static int of(int year, int month, int day) {
        if (year < 1 || month < 1 || month > 12 || day < 1) {
            return INVALID;
        }
        if (day > LENGTHS[month] && !(day == 29 && Year.isLeap(year))) {
            return INVALID;
        }
        // Years that start in March end with their leap day.
        int years = year + ((month - 3) >> 31);
        int centuries = years / 100;
        return MARCH_OF_YEAR_0
                + years * 365
                + (years >> 2)
                - centuries
                + (centuries >> 2)
                + SINCE_MARCH[month]
                + day
                - 1;
    }
}
