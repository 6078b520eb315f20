package dev.loadbay.formats.excel;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A rectangle of cells, edges included. Rows count from 1, as users see them, and columns from 0. */
record Area(int firstRow, int lastRow, int firstColumn, int lastColumn) {
    static final int MOST_COLUMNS = 16_384;
    static final Area EMPTY = new Area(Integer.MAX_VALUE, 0, Integer.MAX_VALUE, -1);

    private static final Pattern REFERENCE =
            Pattern.compile("(?i)\\$?([A-Z]{1,3})\\$?(\\d{1,9})(?::\\$?([A-Z]{1,3})\\$?(\\d{1,9}))?");

    /** Reads "C14" or "A1:C14". Null if it is neither. */
    static @Nullable Area parse(@Nullable String reference) {
        Matcher parts = REFERENCE.matcher(requireNonNullElse(reference, ""));
        if (!parts.matches()) {
            return null;
        }
        int last = parts.group(3) == null ? 1 : 3;
        return new Area(
                Integer.parseInt(parts.group(2)),
                Integer.parseInt(parts.group(last + 1)),
                columnOf(parts.group(1)),
                columnOf(parts.group(last)));
    }

    /** The column that a reference's leading letters name, or -1 if it has none. */
    static int columnOf(String reference) {
        int number = 0;
        for (int at = 0; at < reference.length() && number <= MOST_COLUMNS; at++) {
            int letter = (reference.charAt(at) | ' ') - 'a';
            if (letter >= 0 && letter < 26) {
                number = number * 26 + letter + 1;
            } else if (reference.charAt(at) != '$') {
                break;
            }
        }
        return number - 1;
    }

    static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }

    /** The smallest area that holds this one and the row's values. */
    Area with(SheetRow row) {
        return with(row.number(), row.firstColumn(), row.lastColumn());
    }

    Area with(int row, int fromColumn, int toColumn) {
        return new Area(
                Math.min(firstRow, row),
                Math.max(lastRow, row),
                Math.min(firstColumn, fromColumn),
                Math.max(lastColumn, toColumn));
    }

    int height() {
        return Math.max(0, lastRow - firstRow + 1);
    }

    int width() {
        return Math.max(0, lastColumn + 1 - firstColumn);
    }
}
