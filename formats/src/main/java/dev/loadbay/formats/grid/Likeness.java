package dev.loadbay.formats.grid;

import dev.loadbay.core.value.Traits;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Whether a row's values are like those of the rows below it, or name them. */
final class Likeness {
    enum Verdict {
        NAMES,
        DATA,
        /** It shows signs of both. */
        EITHER,
        /** It shows signs of neither, as in a table of text. */
        UNKNOWN
    }

    private static final int FIRST_YEAR = 1900;
    private static final int LAST_YEAR = 2100;
    private static final int LONGEST_STEP_IN_YEARS = 10;
    private static final int DIGITS_IN_A_CODE = 3;

    private final GridSample sample;
    private final GridRow row;

    /** The typed columns in which the row has a value of the column's class. */
    private final int[] alike;

    /** How many typed columns have a word in this row, or a value of another class. */
    final int unlike;

    final Verdict verdict;

    Likeness(GridSample sample, GridRow row) {
        this.sample = sample;
        this.row = row;
        alike = Arrays.stream(sample.typedColumns)
                .filter(column -> row.classOf(column) == sample.classOfColumn(column))
                .toArray();
        unlike = countOf(~Traits.NULL_WORD) - alike.length;
        verdict = alike.length == 0 ? withoutValues() : withValues();
    }

    private int countOf(long classes) {
        return (int) Arrays.stream(sample.typedColumns)
                .filter(column -> (row.classOf(column) & classes) != 0)
                .count();
    }

    private Verdict withoutValues() {
        if (unlike > 0) {
            return Verdict.NAMES;
        }
        List<GridRow> below = sample.bodyBelow(row);
        boolean hasSignsOfData = countOf(Traits.NULL_WORD) > 0
                || (row.filled.size() > 1 && 2 * recurringCells(below) > row.filled.size())
                || sharesPattern(below);
        return hasSignsOfData ? Verdict.EITHER : Verdict.UNKNOWN;
    }

    private Verdict withValues() {
        if (holdsYears(row) && sample.bodyBelow(row).stream().noneMatch(this::holdsYears)) {
            return unlike > 0 || isSeriesOfYears() ? Verdict.NAMES : Verdict.EITHER;
        }
        if (countsColumns(row) && sample.bodyBelow(row).stream().noneMatch(this::countsColumns)) {
            if (unlike > 0 || !row.has(0)) {
                return Verdict.NAMES;
            }
            if (alike.length < row.filled.size() || number(row, alike[0]) == 0) {
                return Verdict.EITHER;
            }
        }
        if (unlike == 0) {
            return Verdict.DATA;
        }
        return unlike > 2 * alike.length ? Verdict.NAMES : Verdict.EITHER;
    }

    private boolean holdsYears(GridRow any) {
        return Arrays.stream(alike).allMatch(column -> isYear(any, column));
    }

    static boolean isYear(GridRow any, int column) {
        int number = number(any, column);
        return number >= FIRST_YEAR && number <= LAST_YEAR;
    }

    /** Whether a single word is all that speaks for names, which could as well be one bad value. */
    boolean isWeak() {
        return unlike + alike.length == 1;
    }

    /** Whether, of a row that could be either, data is the likelier reading. */
    boolean leansToData() {
        return verdict == Verdict.EITHER && unlike > 0 && alike.length > unlike;
    }

    private boolean isSeriesOfYears() {
        return alike.length > 1
                && IntStream.range(1, alike.length)
                        .map(i -> Math.abs(number(row, alike[i]) - number(row, alike[i - 1])))
                        .allMatch(step -> step > 0 && step <= LONGEST_STEP_IN_YEARS);
    }

    /** 0, 1, 2 or 1, 2, 3, and so on. */
    private boolean countsColumns(GridRow any) {
        int start = number(any, alike[0]);
        return alike.length > 2
                && (start == 0 || start == 1)
                && IntStream.range(1, alike.length).allMatch(i -> number(any, alike[i]) == start + i);
    }

    /** The cell as a whole number of up to four digits, else -1. */
    private static int number(GridRow any, int column) {
        String cell = any.cell(column);
        boolean fits = !cell.isEmpty() && cell.length() <= 4 && GridRow.digitCount(cell) == cell.length();
        return fits ? Integer.parseInt(cell) : -1;
    }

    /** Whether any of the row's words is also a value of its column, or is spelled like them. */
    boolean echoesData() {
        List<GridRow> below = sample.bodyBelow(row);
        return recurringCells(below) > 0 || sharesPattern(below);
    }

    private long recurringCells(List<GridRow> below) {
        return textColumns()
                .filter(column ->
                        below.stream().anyMatch(other -> other.cell(column).equals(row.cell(column))))
                .count();
    }

    /** An e-mail address, a link or a code such as AB-1042, above nothing but the same. */
    private boolean sharesPattern(List<GridRow> below) {
        return textColumns().anyMatch(column -> {
            String pattern = pattern(row.cell(column));
            return !pattern.isEmpty()
                    && !below.isEmpty()
                    && below.stream()
                            .allMatch(other -> pattern(other.cell(column)).equals(pattern));
        });
    }

    private IntStream textColumns() {
        return IntStream.range(0, sample.width).filter(column -> row.has(column) && !sample.isTyped(column));
    }

    /** What cells of one kind have in common; empty for ordinary words. */
    private static String pattern(String cell) {
        if (cell.contains("://")) {
            return "://";
        }
        if (cell.indexOf('@') > 0 && cell.lastIndexOf('.') > cell.indexOf('@')) {
            return "@";
        }
        StringBuilder pattern = new StringBuilder();
        if (GridRow.digitCount(cell) >= DIGITS_IN_A_CODE) {
            cell.chars()
                    .forEach(c -> pattern.append(Character.isDigit(c) ? '9' : Character.isLetter(c) ? 'A' : (char) c));
        }
        return pattern.toString();
    }
}
