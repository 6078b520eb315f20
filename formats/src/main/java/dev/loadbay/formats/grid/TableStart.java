package dev.loadbay.formats.grid;

import dev.loadbay.formats.grid.Likeness.Verdict;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The row at which a grid's table starts.
 *
 * @param index its place among the rows that are not empty; those above it are titles
 * @param isHeader whether it names the columns
 */
record TableStart(int index, boolean isHeader, Doubt doubt) {
    /** Why the grid could also be read in another way. */
    enum Doubt {
        NONE,
        MAY_BE_DATA,
        MAY_BE_HEADER,
        TITLES_MAY_BE_TABLE
    }

    private static final int NO_ROW = -1;
    private static final int ROWS_IN_A_LIST = 3;

    /** Most files: a row of distinct words over a row with a number or a date, in an even block of rows. */
    static boolean isPlainlyFirst(List<GridRow> rows) {
        GridRow first = rows.getFirst();
        for (int index = 1; index < rows.size(); index++) {
            GridRow row = rows.get(index);
            if (row.width() != first.width()
                    || row.raw.line() > rows.get(index - 1).raw.lastLine() + 1) {
                return false;
            }
        }
        boolean isNames = first.filled.size() == first.width()
                && first.width() > 2
                && !first.isDetail()
                && !first.hasCommentMark()
                && !first.hasRepeatedValues();
        return isNames && rows.size() > 1 && first.isAllWords() && rows.get(1).hasTypedCell();
    }

    /** A lone row is data if it has a number or a date, unless it is words and then years. */
    static TableStart ofOnlyRow(GridRow row) {
        boolean isYears = (row.classOf(0) & GridRow.TYPED) == 0
                && row.width() > 2
                && IntStream.range(1, row.width()).allMatch(column -> Likeness.isYear(row, column));
        return new TableStart(0, isYears || !row.hasTypedCell(), Doubt.NONE);
    }

    static TableStart find(GridSample sample) {
        int byValues = rowOfNames(sample);
        Titles titles = new Titles(sample);
        boolean isTitle = byValues != NO_ROW
                && byValues < titles.count
                && (sample.rows.get(byValues).isLone()
                        || titles.areCertain
                        || sample.isRemark(sample.rows.get(byValues)));
        if (byValues != NO_ROW && !isTitle) {
            return new TableStart(
                    byValues, true, mayHideTable(sample, byValues) ? Doubt.TITLES_MAY_BE_TABLE : Doubt.NONE);
        }
        Likeness likeness = new Likeness(sample, sample.rows.get(titles.count));
        boolean isHeader = likeness.verdict != Verdict.DATA && !likeness.leansToData();
        if (!titles.areCertain) {
            return new TableStart(titles.count, isHeader, Doubt.TITLES_MAY_BE_TABLE);
        }
        Doubt either = isHeader ? Doubt.MAY_BE_DATA : Doubt.MAY_BE_HEADER;
        return new TableStart(titles.count, isHeader, likeness.verdict == Verdict.EITHER ? either : Doubt.NONE);
    }

    /** The row that has names over the table's numbers and dates. Only rows that could be titles are looked past. */
    private static int rowOfNames(GridSample sample) {
        int best = NO_ROW;
        boolean passedSolidRow = false;
        for (int index = 0; index < sample.rows.size() - 1; index++) {
            GridRow row = sample.rows.get(index);
            Likeness likeness = new Likeness(sample, row);
            boolean mayStart = !passedSolidRow || sample.followsGap(index);
            if (mayStart && likeness.verdict == Verdict.NAMES && takesOver(sample, index, best, likeness)) {
                best = index;
            }
            passedSolidRow |= sample.isSolid(row);
            // Above a table of one or two columns, titles and details are as wide as the data.
            boolean mayBeTitle = sample.usedColumns <= 2 && index < HeaderFinder.MOST_TITLE_ROWS;
            if (passedSolidRow && !mayBeTitle) {
                break;
            }
        }
        return best;
    }

    private static boolean takesOver(GridSample sample, int index, int best, Likeness likeness) {
        GridRow row = sample.rows.get(index);
        if (best == NO_ROW) {
            return index == 0 || (!likeness.echoesData() && sample.isSolid(row)) || onlyTitlesAbove(sample, index);
        }
        GridRow earlier = sample.rows.get(best);
        if (sample.isRemark(earlier)) {
            return true;
        }
        boolean fitsBetter = row.width() == sample.width && earlier.width() != sample.width;
        boolean namesMore = row.filled.size() > earlier.filled.size();
        boolean standsApart = sample.followsGap(index) && row.filled.size() == earlier.filled.size();
        return (fitsBetter || namesMore || standsApart)
                && !sample.isRemark(row)
                && !row.filled.equals(earlier.filled)
                && !likeness.echoesData();
    }

    private static boolean onlyTitlesAbove(GridSample sample, int index) {
        return sample.rows.subList(0, index).stream()
                .allMatch(row -> sample.isRemark(row) || new Likeness(sample, row).verdict != Verdict.DATA);
    }

    /** Whether the rows above this header could be the table's own start, or another table. */
    private static boolean mayHideTable(GridSample sample, int header) {
        GridRow names = sample.rows.get(header);
        boolean isWeak = new Likeness(sample, names).isWeak() && !names.hasRepeatedValues();
        int listed = 0;
        for (int index = 0; index < header; index++) {
            GridRow row = sample.rows.get(index);
            if (sample.isRemark(row) || (row.isLone() && row.isPhrase())) {
                listed = 0;
                continue;
            }
            Verdict verdict = new Likeness(sample, row).verdict;
            boolean hasValues = row.hasTypedCell() && verdict != Verdict.NAMES;
            listed = hasValues ? listed + 1 : 0;
            boolean isRecord = hasValues && (sample.isSolid(row) || row.filled.size() > 2);
            boolean isRival = verdict == Verdict.NAMES
                    && (!row.isLone() || sample.isSolid(row))
                    && (sample.isSolid(row) || !sample.hasGapBetween(index, header));
            if (isRecord || listed >= ROWS_IN_A_LIST || (isWeak && isRival)) {
                return true;
            }
        }
        return Titles.areTooMany(sample, header);
    }
}
