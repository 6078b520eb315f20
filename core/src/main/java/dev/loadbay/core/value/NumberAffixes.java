package dev.loadbay.core.value;

import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;

/** Peels signs, brackets and a unit off a number: {@code ($45.00)}, {@code 45,00-}, {@code 12 €}. Reused for each cell. */
final class NumberAffixes {
    int start;
    int end;
    int unit;
    boolean negative;
    boolean plus;
    boolean bracketed;

    /** Leaves {@link #start} and {@link #end} around the digits, or returns false if the rest is no number's dress. */
    boolean peel(byte[] bytes, int from, int to) {
        start = from;
        end = to;
        unit = Units.NONE;
        negative = false;
        plus = false;
        bracketed = false;
        return peelFront(bytes) && peelBack(bytes);
    }

    /** Whether the cell is a dash and a currency, as a spreadsheet's accounting format writes zero: {@code $ -}. */
    boolean isAccountingZero(byte[] bytes, int from, int to) {
        boolean dashLast = bytes[to - 1] == '-';
        if (!dashLast && bytes[from] != '-') {
            return false;
        }
        start = dashLast ? from : from + 1;
        end = dashLast ? to - 1 : to;
        unit = Units.find(bytes, dashLast ? start : from, dashLast ? to : end, dashLast);
        int rest = end - start - Units.size(unit);
        return unit > Units.PERCENT
                && Cells.length(Cells.trimmed(bytes, Cells.span(CellKind.TEXT, dashLast ? end - rest : start, rest)))
                        == 0
                && (rest > 0 || !Units.isWord(unit));
    }

    private boolean peelFront(byte[] bytes) {
        while (start < end && !isDigit(bytes[start]) && bytes[start] != '.') {
            byte sign = bytes[start];
            boolean trueMinus =
                    sign == (byte) 0xE2 && bytes[start + 1] == (byte) 0x88 && bytes[start + 2] == (byte) 0x92;
            if (sign == '-' || sign == '+' || sign == '(' || trueMinus) {
                if (negative || plus) {
                    return false;
                }
                plus = sign == '+';
                negative = !plus;
                bracketed = sign == '(';
                start += trueMinus ? 3 : 1;
            } else if (!takeUnit(bytes, true) || unit == Units.PERCENT) {
                return false;
            }
        }
        return start < end;
    }

    private boolean peelBack(byte[] bytes) {
        boolean open = bracketed;
        while (start < end && !isDigit(bytes[end - 1])) {
            if (bytes[end - 1] == ')' && open) {
                open = false;
                end--;
            } else if (bytes[end - 1] == '-' && !negative && !plus) {
                negative = true;
                end--;
            } else if (!takeUnit(bytes, false)) {
                return false;
            }
        }
        return start < end && !open;
    }

    private boolean takeUnit(byte[] bytes, boolean atStart) {
        if (unit != Units.NONE) {
            return false;
        }
        unit = Units.find(bytes, start, end, atStart);
        if (unit == Units.NONE) {
            return false;
        }
        int length = end - start - Units.size(unit);
        long rest = Cells.trimmed(bytes, Cells.span(CellKind.TEXT, atStart ? end - length : start, length));
        start = Cells.start(rest);
        end = start + Cells.length(rest);
        if (!atStart && end - start > 3 && isNarrowSpace(bytes, end - 3)) {
            end -= 3;
        }
        return end - start < length || !Units.isWord(unit);
    }

    /** U+202F or U+2009, which French and SI typography put between digits. */
    static boolean isNarrowSpace(byte[] bytes, int at) {
        return bytes[at] == (byte) 0xE2
                && bytes[at + 1] == (byte) 0x80
                && (bytes[at + 2] == (byte) 0xAF || bytes[at + 2] == (byte) 0x89);
    }

    static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }
}
