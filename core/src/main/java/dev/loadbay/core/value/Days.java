package dev.loadbay.core.value;

import java.time.LocalDate;
import java.time.Year;

/** The Gregorian calendar as plain arithmetic, for loops that cannot afford a {@link LocalDate} a cell. */
public final class Days {
    public static final int INVALID = Integer.MIN_VALUE;
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    private static final int[] LENGTHS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    private static final int[] SINCE_MARCH = {0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275};
    private static final int MARCH_OF_YEAR_0 = -719_468;

    private static final int DAYS_IN_4_YEARS = 1461;
    private static final int DAYS_IN_400_YEARS = 146_097;

    private Days() {}

    /** The reverse of {@link #of}, as the digits 20260331, for a day from the year 1 to 9999. */
    public static int digitsOf(int days) {
        int quarters = 4 * (days - MARCH_OF_YEAR_0) + 3;
        int inCentury = quarters % DAYS_IN_400_YEARS | 3;
        int years = quarters / DAYS_IN_400_YEARS * 100 + inCentury / DAYS_IN_4_YEARS;
        int sinceMarch = inCentury % DAYS_IN_4_YEARS / 4;
        int months = (5 * sinceMarch + 2) / 153;
        int nextYear = months / 10;
        int month = months + 3 - 12 * nextYear;
        return (years + nextYear) * 10_000 + month * 100 + sinceMarch - SINCE_MARCH[month] + 1;
    }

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
