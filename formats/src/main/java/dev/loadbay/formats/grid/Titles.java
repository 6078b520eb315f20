package dev.loadbay.formats.grid;

import dev.loadbay.formats.grid.Likeness.Verdict;
import java.util.List;
import java.util.stream.IntStream;

/** The title rows that their shape alone shows, for grids in which no row has names over numbers or dates. */
final class Titles {
    private enum Role {
        TITLE,
        /** A title, or a header that lacks names. */
        DOUBTFUL,
        TABLE
    }

    private static final int MOST_SHORT_TITLES = 3;

    /** How many of the first rows are titles. */
    final int count;

    final boolean areCertain;

    private final GridSample sample;

    Titles(GridSample sample) {
        this.sample = sample;
        int first = 0;
        while (first < sample.rows.size() - 1 && mayBeTitle(first)) {
            first++;
        }
        int end = first;
        List<Role> roles = IntStream.range(0, end)
                .mapToObj(index -> roleOf(index, end))
                .takeWhile(role -> role != Role.TABLE)
                .toList();
        count = roles.size();
        areCertain = !roles.contains(Role.DOUBTFUL) && !areTooMany(sample, count);
    }

    /** Comment lines do not count against the limit. */
    static boolean areTooMany(GridSample sample, int count) {
        return sample.rows.subList(0, count).stream()
                        .filter(row -> !sample.isComment(row))
                        .count()
                > HeaderFinder.MOST_TITLE_ROWS;
    }

    private boolean mayBeTitle(int index) {
        GridRow row = sample.rows.get(index);
        if (sample.isComment(row)) {
            return true;
        }
        if (row.isDetail()) {
            // In a table whose first column holds such labels, they are data.
            boolean areData = sample.rows.getLast().isDetail()
                    && 2 * sample.rows.stream().filter(GridRow::isDetail).count() > sample.rows.size();
            return !areData || sample.isSparse(row);
        }
        boolean standsApart = sample.followsGap(index + 1) && (row.width() > sample.width || row.isPhrase());
        boolean isThin = sample.isSparse(row) || row.width() < sample.width || (standsApart && isOneText(index));
        return isThin && new Likeness(sample, row).verdict != Verdict.DATA;
    }

    /** One cell, or a sentence that was cut at its commas and stands apart. */
    private boolean isOneText(int index) {
        GridRow row = sample.rows.get(index);
        return row.isLone() || (row.isCutProse() && row.width() != sample.width && sample.followsGap(index + 1));
    }

    /** {@code end} is the first row that cannot be a title. */
    private Role roleOf(int index, int end) {
        GridRow row = sample.rows.get(index);
        GridRow next = sample.rows.get(end);
        boolean apart = sample.hasGapBetween(index, end);
        if (sample.isComment(row) || (row.isDetail() && (apart || !row.isLone() || sample.usedColumns > 1))) {
            return Role.TITLE;
        }
        Likeness below = new Likeness(sample, next);
        if (below.verdict == Verdict.DATA) {
            return apart && isOneText(index) && (sample.usedColumns > 1 || row.isPhrase()) ? Role.TITLE : Role.TABLE;
        }
        if (!apart && below.echoesData()) {
            return Role.TABLE;
        }
        if (isOneText(index)) {
            return roleOfText(row, next, apart, end);
        }
        if (apart && row.hasTypedCell()) {
            return Role.TITLE;
        }
        // A lone narrow row is a short header, which is a question of its own.
        return !apart && end == 1 && row.width() < sample.width ? Role.TABLE : Role.DOUBTFUL;
    }

    private Role roleOfText(GridRow row, GridRow next, boolean apart, int end) {
        if (sample.usedColumns == 1) {
            return apart ? Role.DOUBTFUL : Role.TABLE;
        }
        boolean isPadded = row.width() == sample.width;
        if (!isPadded && next.isCutProse() && !(apart && row.isPhrase())) {
            // The name of a list such as "Smith, John".
            return end == 1 ? Role.TABLE : Role.DOUBTFUL;
        }
        // A header that names one of three columns is rarer than a short title, but a run of such rows may be data.
        boolean isShortTitle = row.wordCount() > 1 ? end <= MOST_SHORT_TITLES : isPadded && end == 1;
        if (apart || row.isPhrase() || (isShortTitle && sample.usedColumns > 2)) {
            return Role.TITLE;
        }
        return end == 1 && (!isPadded || !row.has(0)) ? Role.TABLE : Role.DOUBTFUL;
    }
}
