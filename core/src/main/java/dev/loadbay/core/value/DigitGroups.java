package dev.loadbay.core.value;

/** The runs of digits in a number and the marks between them, which show what its decimal mark can be. */
final class DigitGroups {
    static final int IMPOSSIBLE = -1;

    private final int[] runs = new int[16];
    private final byte[] marks = new byte[runs.length];
    private int markCount;
    private boolean startsWithZero;

    void reset(boolean startsWithZero) {
        this.startsWithZero = startsWithZero;
        markCount = 0;
    }

    /** Ends a run of digits at a mark. Returns false if there are more marks than any number has. */
    boolean add(int run, byte mark) {
        runs[markCount] = run;
        marks[markCount] = mark;
        return ++markCount < runs.length;
    }

    void finish(int run) {
        runs[markCount] = run;
    }

    int markCount() {
        return markCount;
    }

    byte firstMark() {
        return marks[0];
    }

    /** Whether the digits start like a code, as in 00731. */
    boolean hasLeadingZero() {
        return startsWithZero && runs[0] > 1;
    }

    /** The digits after the decimal mark if that mark is {@code decimal}, or {@link #IMPOSSIBLE}. */
    int decimals(char decimal, boolean mayGroup) {
        boolean hasFraction = markCount > 0 && marks[markCount - 1] == decimal;
        int groupMarks = hasFraction ? markCount - 1 : markCount;
        if (groupMarks > 0 && (!mayGroup || marks[0] == decimal || !isGrouped(groupMarks))) {
            return IMPOSSIBLE;
        }
        if (!hasFraction) {
            return 0;
        }
        return runs[markCount] > 0 ? runs[markCount] : IMPOSSIBLE;
    }

    /** Thousands, or with commas the Indian lakhs and crores of 12,34,567. */
    private boolean isGrouped(int groupMarks) {
        int middle = groupMarks > 1 && marks[0] == ',' && runs[1] == 2 ? 2 : 3;
        if (startsWithZero || runs[0] < 1 || runs[0] > middle || runs[groupMarks] != 3) {
            return false;
        }
        for (int i = 1; i < groupMarks; i++) {
            if (marks[i] != marks[0] || runs[i] != middle) {
                return false;
            }
        }
        return true;
    }

    /** Whether a whole number with these digits is spelled like an IP address or a phone number. */
    boolean looksLikeCode(long value) {
        if (markCount == 3 && marks[0] == '.') {
            return value / 1_000_000_000 < 256
                    && value / 1_000_000 % 1000 < 256
                    && value / 1000 % 1000 < 256
                    && value % 1000 < 256;
        }
        return markCount >= 2 && marks[0] == ' ' && runs[0] == 3;
    }
}
