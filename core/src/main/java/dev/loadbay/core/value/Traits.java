package dev.loadbay.core.value;

import dev.loadbay.core.option.DateOrder;

/**
 * What one cell says about its column, as bits. A column's traits are the union of its cells', so they do not depend
 * on the order in which cells are seen.
 */
public final class Traits {
    // A value has one of these classes, and a JSON string that spells a value has TEXT too. A blank cell has none.
    public static final long TEXT = 1L;
    public static final long NULL_WORD = 1L << 1;
    public static final long BOOLEAN = 1L << 2;
    public static final long NUMBER = 1L << 3;
    public static final long DATE = 1L << 4;
    public static final long TIME = 1L << 5;
    public static final long JSON = 1L << 6;
    public static final long CLASSES = TEXT | NULL_WORD | BOOLEAN | NUMBER | DATE | TIME | JSON;

    /** A value that even a boolean column, which also takes 0, 1, yes and no, would refuse. */
    public static final long NOT_YES_OR_NO = 1L << 7;

    public static final long NEEDS_POINT = 1L << 8;
    public static final long NEEDS_COMMA = 1L << 9;
    /** 2.750, which is a number under both decimal marks. */
    public static final long DOUBTFUL_DOT = 1L << 10;
    /** 2,750, likewise. */
    public static final long DOUBTFUL_COMMA = 1L << 11;

    public static final long MARKS = NEEDS_POINT | NEEDS_COMMA | DOUBTFUL_DOT | DOUBTFUL_COMMA;
    public static final long FRACTION = 1L << 12;
    public static final long NEGATIVE = 1L << 13;
    /** +44, which is a number only beside negative numbers or fractions. */
    public static final long PLUS_WHOLE = 1L << 14;

    public static final long EXPONENT = 1L << 15;
    /** 12E3, which is a number only beside fractions or clearer exponents. */
    public static final long BARE_EXPONENT = 1L << 16;

    public static final long NOT_FINITE = 1L << 17;
    public static final long BEYOND_LONG = 1L << 18;
    public static final long BEYOND_DOUBLE = 1L << 19;
    public static final long NO_UNIT = 1L << 20;
    /** Not spelled like an address (192.168.100.200), a phone number (612 345 678) or another code. */
    public static final long PLAINLY_NUMBER = 1L << 21;

    /** A cell of nothing but white space, which has no class. */
    public static final long SPACES = 1L << 22;

    public static final long NOT_DMY = 1L << 24;
    public static final long NOT_MDY = 1L << 25;
    public static final long NOT_YMD = 1L << 26;
    /** A date that is read by a date order, such as 03/04/2026. */
    public static final long ORDERED = 1L << 27;
    /** An ordered date that is not written with dots. Dotted dates are day first unless shown otherwise. */
    public static final long UNDOTTED = 1L << 28;
    /** An ordered date whose first two numbers differ. */
    public static final long ORDER_MATTERS = 1L << 29;

    public static final long CLOCK = 1L << 30;
    public static final long PAST_MIDNIGHT = 1L << 31;
    public static final long ZONED = 1L << 32;
    public static final long UNZONED = 1L << 33;

    private Traits() {}

    public static long ruledOut(DateOrder order) {
        return NOT_DMY << order.ordinal();
    }
}
