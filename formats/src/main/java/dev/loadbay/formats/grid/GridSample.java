package dev.loadbay.formats.grid;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.core.value.Traits;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A grid's first rows that are not empty, with the class of each cell and of each column's data. */
final class GridSample {
    private static final long TYPED = Traits.NUMBER | Traits.DATE | Traits.TIME | Traits.BOOLEAN;
    private static final int BODY_ROWS = 30;

    final List<RawRow> rows;

    /** The commonest number of fields among the rows that are surely data. */
    final int width;

    private final Classifier classifier = new Classifier();
    private final long[] columnClasses;
    private final int usedColumns;
    private final List<RawRow> body;

    GridSample(List<RawRow> rows) {
        this.rows = rows;
        int end = Math.min(rows.size(), HeaderFinder.MOST_TITLE_ROWS + 1 + BODY_ROWS);
        List<RawRow> later = rows.subList(Math.min(rows.size() - 1, Math.max(1, end - BODY_ROWS)), end);
        // Titles and notes are the narrow rows, so a row counts for as much as it fills.
        Map<Integer, Integer> weights = new LinkedHashMap<>();
        later.forEach(row -> weights.merge(row.cells().size(), row.filledCells().size(), Integer::sum));
        int firstWidth = rows.getFirst().cells().size();
        boolean firstFits = 2
                                * later.stream()
                                        .filter(row -> row.cells().size() == firstWidth)
                                        .count()
                        >= later.size()
                && firstWidth > 1;
        width = firstFits
                ? firstWidth
                : Collections.max(weights.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
        body = later.stream().filter(row -> row.cells().size() == width).toList();
        columnClasses = IntStream.range(0, width).mapToLong(this::classOfColumn).toArray();
        usedColumns =
                (int) Arrays.stream(columnClasses).filter(found -> found != 0).count();
    }

    /** The typed class that at least half of a column's values have, else text; 0 if it has no values. */
    private long classOfColumn(int column) {
        Map<Long, Integer> counts = new TreeMap<>();
        body.stream()
                .map(row -> classOf(row, column))
                .filter(found -> found != 0)
                .forEach(found -> counts.merge(found, 1, Integer::sum));
        int values = counts.values().stream().mapToInt(count -> count).sum() - counts.getOrDefault(Traits.NULL_WORD, 0);
        return counts.entrySet().stream()
                .filter(count -> (count.getKey() & TYPED) != 0 && 2 * count.getValue() >= values)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(counts.isEmpty() ? 0 : Traits.TEXT);
    }

    static String cell(RawRow row, int column) {
        return column < row.cells().size()
                ? requireNonNullElse(row.cells().get(column), "").strip()
                : "";
    }

    /** A code of digits, such as 00731, is no name either, so it counts as a number here. */
    private long classOf(RawRow row, int column) {
        String cell = cell(row, column);
        long found = classifier.classOf(cell);
        return found == Traits.TEXT
                        && cell.length() > 1
                        && cell.chars().allMatch(c -> c == '+' || (c >= '0' && c <= '9'))
                ? Traits.NUMBER
                : found;
    }

    private IntStream typedColumns() {
        return IntStream.range(0, width).filter(column -> (columnClasses[column] & TYPED) != 0);
    }

    /** How many of the columns that have data this row fills. */
    int coverage(RawRow row) {
        return (int) IntStream.range(0, width)
                .filter(column ->
                        columnClasses[column] != 0 && !cell(row, column).isEmpty())
                .count();
    }

    boolean isSparse(RawRow row) {
        return 2 * row.filledCells().size() <= usedColumns;
    }

    /** Whether the row has names where the rows below have numbers or dates. */
    boolean contrasts(RawRow row) {
        long unlike = typedColumns()
                .filter(column -> (classOf(row, column) & ~(columnClasses[column] | Traits.NULL_WORD)) != 0)
                .count();
        return (unlike > 0 && unlike >= alike(row))
                || isNumberedHeader(row)
                || (unlike > 0 && isNumberedHeader(withoutText(row)));
    }

    /** Whether the row has numbers and dates like the rows below, and nothing else in their columns. */
    boolean looksLikeData(RawRow row) {
        return alike(row) > 0 && !contrasts(row);
    }

    boolean isAllLikeData(RawRow row) {
        return looksLikeData(row) && typedColumns().noneMatch(column -> classOf(row, column) == Traits.TEXT);
    }

    private long alike(RawRow row) {
        return typedColumns()
                .filter(column -> classOf(row, column) == columnClasses[column])
                .count();
    }

    private RawRow withoutText(RawRow row) {
        return RawRow.of(
                row.line(),
                IntStream.range(0, width)
                        .<@Nullable String>mapToObj(
                                column -> classOf(row, column) == Traits.TEXT ? null : cell(row, column))
                        .toList());
    }

    /** Years over amounts, or the columns counted off, where no row below does the same. */
    private boolean isNumberedHeader(RawRow row) {
        return isNumbered(row) && body.stream().noneMatch(other -> other.line() > row.line() && isNumbered(other));
    }

    private boolean isNumbered(RawRow row) {
        List<String> cells = typedColumns()
                .mapToObj(column -> cell(row, column))
                .filter(cell -> !cell.isEmpty())
                .toList();
        if (cells.isEmpty()
                || !cells.stream()
                        .allMatch(cell -> cell.length() <= 4 && cell.chars().allMatch(c -> c >= '0' && c <= '9'))) {
            return false;
        }
        int[] numbers = cells.stream().mapToInt(Integer::parseInt).toArray();
        boolean years = Arrays.stream(numbers).allMatch(number -> number >= 1900 && number <= 2100)
                && Arrays.stream(numbers).distinct().count() == numbers.length;
        boolean counted = numbers.length >= 3
                && numbers[0] <= 1
                && IntStream.range(0, numbers.length).allMatch(i -> numbers[i] == numbers[0] + i);
        return (years && numbers.length >= 2) || (counted && numbers.length < width);
    }

    /** Whether an empty row stands between this row and the one above it. */
    boolean followsGap(int index) {
        return index > 0 && rows.get(index).line() > rows.get(index - 1).lastLine() + 1;
    }
}
