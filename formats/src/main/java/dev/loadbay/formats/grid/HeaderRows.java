package dev.loadbay.formats.grid;

import static java.util.stream.Collectors.toSet;

import dev.loadbay.core.value.Traits;
import dev.loadbay.formats.grid.Likeness.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The rows that make up a header: the names, and perhaps group names above them and units below.
 *
 * @param first the highest row of group names, or {@code index} if the names need none
 * @param index the row of names
 * @param hasUnits whether the row under it holds units, or is a ruled line
 */
record HeaderRows(int first, int index, boolean hasUnits) {
    private static final Set<String> UNITS = Set.of(
            "$", "€", "£", "¥", "%", "usd", "eur", "gbp", "chf", "mg", "g", "kg", "t", "lb", "mm", "cm", "m", "km",
            "ft", "m2", "m²", "m3", "m³", "ml", "l", "ms", "s", "sec", "min", "h", "hz", "v", "mv", "ma", "w", "kw",
            "kwh", "mw", "mwh", "°", "°c", "°f", "deg", "degc", "pa", "hpa", "kpa", "bar", "m/s", "km/h", "mph", "mg/l",
            "ppm", "rpm", "kb", "mb", "gb", "pcs");

    static HeaderRows only(int index) {
        return new HeaderRows(index, index, false);
    }

    /** {@code start} is the first row that names the columns. */
    static HeaderRows around(GridSample sample, int start) {
        List<GridRow> rows = sample.rows;
        int index = start;
        while (index + 2 < rows.size() && isCopy(sample, index + 1)) {
            index++;
        }
        boolean hasRowsBelow = index + 2 < rows.size();
        if (hasRowsBelow && isUnits(sample, rows.get(index + 1))) {
            return new HeaderRows(index, index, true).withGroups(sample);
        }
        if (hasRowsBelow && dividesGroups(sample, rows.get(index), rows.get(index + 1))) {
            return new HeaderRows(index, index + 1, false).withGroups(sample);
        }
        return only(index).withGroups(sample);
    }

    private static boolean isCopy(GridSample sample, int index) {
        GridRow row = sample.rows.get(index);
        return row.filled.equals(sample.rows.get(index - 1).filled)
                && new Likeness(sample, row).verdict == Verdict.NAMES;
    }

    /** Nothing but units over numbers, words in brackets and dashes. */
    private static boolean isUnits(GridSample sample, GridRow row) {
        return new Likeness(sample, row).verdict == Verdict.NAMES
                && sample.usedColumns > 1
                && IntStream.range(0, row.width()).filter(row::has).allMatch(column -> {
                    String cell = row.cell(column).toLowerCase(Locale.ROOT);
                    boolean inBrackets = (cell.startsWith("(") && cell.endsWith(")"))
                            || (cell.startsWith("[") && cell.endsWith("]"));
                    boolean isUnit = sample.classOfColumn(column) == Traits.NUMBER && UNITS.contains(cell);
                    return isUnit || cell.equals("-") || (inBrackets && !row.hasTypedCell());
                });
    }

    /** "Travel,," over "Air,Rail,Taxi": the lower row names several typed columns that the upper leaves alike. */
    private static boolean dividesGroups(GridSample sample, GridRow upper, GridRow lower) {
        Likeness likeness = new Likeness(sample, lower);
        boolean fillsGaps = IntStream.range(1, sample.width)
                .anyMatch(column -> sample.isTyped(column) && !upper.has(column) && lower.has(column));
        return likeness.verdict == Verdict.NAMES
                && !likeness.isWeak()
                && !likeness.echoesData()
                && lower.width() == upper.width()
                && (fillsGaps || upper.hasRepeatedValues())
                && (!lower.has(0) || lower.hasRepeatedValues());
    }

    /** Takes in the rows above {@code first} for as long as they tell repeated or missing names apart. */
    private HeaderRows withGroups(GridSample sample) {
        if (first == 0 || sample.followsGap(first)) {
            return this;
        }
        GridRow upper = sample.rows.get(first - 1);
        List<String> names = names(sample.rows);
        boolean isGroups = upper.width() == names.size()
                && !sample.isRemark(upper)
                && !(upper.isLone() && upper.has(0))
                && !upper.filled.equals(sample.rows.get(first).filled);
        boolean fillsGaps = IntStream.range(0, names.size())
                .anyMatch(column -> sample.isUsed(column) && names.get(column).isBlank() && upper.has(column));
        return isGroups && (fillsGaps || !repeated(names).isEmpty())
                ? new HeaderRows(first - 1, index, hasUnits).withGroups(sample)
                : this;
    }

    /** The columns' names, untrimmed. */
    List<String> names(List<GridRow> rows) {
        GridRow row = rows.get(index);
        List<String> names = new ArrayList<>();
        for (int column = 0; column < row.width(); column++) {
            names.add(row.written(column));
        }
        for (int above = index - 1; above >= first; above--) {
            join(rows.get(above), names);
        }
        return names;
    }

    /** A group's name reaches to the next one. Where some names are repeated, only those take it. */
    private static void join(GridRow groups, List<String> names) {
        Set<String> repeated = repeated(names);
        String group = "";
        for (int column = 0; column < names.size(); column++) {
            group = groups.has(column) ? groups.cell(column) : group;
            String name = names.get(column).strip();
            if (name.isEmpty()) {
                names.set(column, groups.cell(column));
            } else if (repeated.isEmpty() || repeated.contains(name)) {
                names.set(column, (group + " " + name).strip());
            }
        }
    }

    private static Set<String> repeated(List<String> names) {
        Set<String> seen = new HashSet<>();
        return names.stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty() && !seen.add(name))
                .collect(toSet());
    }
}
