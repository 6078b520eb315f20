package dev.loadbay.formats.grid;

import static dev.loadbay.formats.grid.GridRow.TYPED;

import dev.loadbay.core.value.Traits;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The table that a grid's first rows show, judged by the later of them, and how each row's shape compares with it. */
final class GridSample {
    private static final int BODY_ROWS = 30;
    private static final long[] TYPED_CLASSES = {Traits.NUMBER, Traits.DATE, Traits.TIME, Traits.BOOLEAN};

    final List<GridRow> rows;

    /** The table's number of fields. */
    final int width;

    /** The rows that are taken to be data. In a small grid the header may be among them. */
    final List<GridRow> body;

    /** The columns that hold numbers, dates, times or booleans. */
    final int[] typedColumns;

    /** How many cells a full row fills. */
    final int usedColumns;

    private final long[] columnClasses;
    private final int typicalFill;
    private final boolean doubleSpaced;

    GridSample(List<GridRow> all) {
        int comments = (int) all.stream().takeWhile(GridRow::hasCommentMark).count();
        rows = all.subList(0, Math.min(all.size(), comments + HeaderFinder.MOST_TITLE_ROWS + 1 + BODY_ROWS));
        int from = Math.max(comments < rows.size() ? Math.max(1, comments) : 1, rows.size() - BODY_ROWS);
        List<GridRow> later = rows.subList(from, rows.size());
        width = tableWidth(rows.getFirst(), later);
        List<GridRow> even = later.stream().filter(row -> row.width() == width).toList();
        List<GridRow> full =
                even.stream().filter(row -> !row.isLone() && !row.isDetail()).toList();
        body = 2 * full.size() < even.size()
                        && (full.size() < 2 || even.getLast().isLone())
                ? even
                : full;
        columnClasses = IntStream.range(0, width).mapToLong(this::classify).toArray();
        typedColumns = IntStream.range(0, width).filter(this::isTyped).toArray();
        int fullest = rows.stream()
                .filter(row -> row.width() == width)
                .mapToInt(row -> row.filled.size())
                .max()
                .orElse(0);
        usedColumns = Math.max(
                fullest, (int) IntStream.range(0, width).filter(this::isUsed).count());
        typicalFill = body.stream()
                .mapToInt(row -> row.filled.size())
                .sorted()
                .skip(body.size() / 2)
                .findFirst()
                .orElse(width);
        doubleSpaced = rows.size() > 2 && IntStream.range(1, rows.size()).allMatch(this::followsEmptyRow);
    }

    /** The first row's width if half of the later rows have it. Else the width that holds the most values. */
    private static int tableWidth(GridRow first, List<GridRow> later) {
        long likeFirst =
                later.stream().filter(row -> row.width() == first.width()).count();
        if (first.width() > 2 && 2 * likeFirst >= later.size()) {
            return first.width();
        }
        Map<Integer, Integer> values = new LinkedHashMap<>();
        withoutProse(later).forEach(row -> values.merge(row.width(), row.filled.size(), Integer::sum));
        return Collections.max(values.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    /** Around rows with numbers or dates, leading titles and labelled notes say nothing of the table's width. */
    private static List<GridRow> withoutProse(List<GridRow> rows) {
        List<GridRow> rest = rows.stream()
                .dropWhile(row -> row.isLone() && row.isPhrase())
                .filter(row -> !row.first().contains(": "))
                .toList();
        return rest.stream().anyMatch(row -> !row.isLone() && row.hasTypedCell())
                        && rest.stream()
                                .allMatch(row -> row.width() == rest.getFirst().width())
                ? rest
                : rows;
    }

    /** The typed class that at least half of a column's values have, else text; 0 if it has no values. */
    private long classify(int column) {
        int values = count(column, ~Traits.NULL_WORD);
        for (long typed : TYPED_CLASSES) {
            if (values > 0 && 2 * count(column, typed) >= values) {
                return typed;
            }
        }
        return count(column, Traits.CLASSES) > 0 ? Traits.TEXT : 0;
    }

    private int count(int column, long classes) {
        int count = 0;
        for (GridRow row : body) {
            count += (row.classOf(column) & classes) != 0 ? 1 : 0;
        }
        return count;
    }

    long classOfColumn(int column) {
        return column < width ? columnClasses[column] : 0;
    }

    boolean isTyped(int column) {
        return (classOfColumn(column) & TYPED) != 0;
    }

    boolean isUsed(int column) {
        return classOfColumn(column) != 0;
    }

    /** The body's rows under this one, but for copies of it. */
    List<GridRow> bodyBelow(GridRow row) {
        return body.stream()
                .filter(other -> other.raw.line() > row.raw.line() && !other.filled.equals(row.filled))
                .toList();
    }

    /** Whether the row has one value, half as many as a typical row, or is a mere pair above fuller rows. */
    boolean isSparse(GridRow row) {
        return (row.isLone() && usedColumns > 1)
                || 2 * row.filled.size() <= typicalFill
                || (row.isPair() && typicalFill > 2);
    }

    /** A row that starts with # is a comment only if it cannot be a row of the table, or reads "# Source: …". */
    boolean isComment(GridRow row) {
        boolean isLabelled = row.first().startsWith("# ") && row.first().contains(":");
        return row.hasCommentMark() && (row.width() != width || (row.isLone() && usedColumns > 1) || isLabelled);
    }

    /** Whether the row says by its marks that it is about the table, and no part of it. */
    boolean isRemark(GridRow row) {
        return isComment(row) || row.isDetail();
    }

    /** Whether the row has the shape of the table's own rows. */
    boolean isSolid(GridRow row) {
        return row.width() == width && !isSparse(row) && !isRemark(row);
    }

    /** Whether an empty row sets this row apart from the one above, in a grid where not every row is set apart. */
    boolean followsGap(int index) {
        return !doubleSpaced && index > 0 && index < rows.size() && followsEmptyRow(index);
    }

    /** Whether there is a gap anywhere under the row {@code from} and above the row {@code to}. */
    boolean hasGapBetween(int from, int to) {
        return IntStream.rangeClosed(from + 1, to).anyMatch(this::followsGap);
    }

    private boolean followsEmptyRow(int index) {
        return rows.get(index).raw.line() > rows.get(index - 1).raw.lastLine() + 1;
    }
}
