package dev.loadbay.formats.csv;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.formats.grid.HeaderFinder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The start of a file as one dialect reads it, and how well that makes a table. */
final class Reading {
    private static final int MOST_COMMENTS = 1000;

    /** A text is read in many dialects, and the start of a huge row or cell tells as much as all of it. */
    static final int LONGEST_JUDGED = 1 << 20;

    final Dialect dialect;

    /** The records that are not empty. */
    final List<RawRow> rows = new ArrayList<>();

    /** Those of them that have a stray quote. */
    final List<RawRow> strays = new ArrayList<>();

    /** The rows that are judged: not those above a chosen header, nor leading comment lines. */
    final List<RawRow> judged;

    /** The commonest number of fields above one, or 1 if no row has more. */
    final int width;

    final int quotedFields;

    /** Whether there were as many rows as header detection wants. */
    final boolean isFull;

    /** The line of a quote that is still open where the text ends, or 0. */
    final long openQuoteLine;

    /** Reads the rows from {@code firstLine} on. {@code headerLine} is the header that the user chose, or 0. Rows and cells are cut to {@code longest} bytes. */
    Reading(ByteSink text, Dialect dialect, long firstLine, long headerLine, int mostFields, int longest) {
        this.dialect = dialect;
        RecordScanner scanner = new RecordScanner(dialect, mostFields);
        scanner.reset(text);
        int unjudged = 0;
        while (rows.size() < unjudged + HeaderFinder.ROWS_WANTED && scanner.next()) {
            RawRow row = scanner.row(1, longest);
            if (row.line() >= firstLine && hasValue(row)) {
                boolean isComment = headerLine == 0
                        && unjudged < MOST_COMMENTS
                        && row.text().startsWith("#");
                unjudged += rows.size() == unjudged && (isComment || row.line() < headerLine) ? 1 : 0;
                rows.add(row);
                if (scanner.hasStrayQuote) {
                    strays.add(row);
                }
            }
        }
        judged = unjudged < rows.size() ? rows.subList(unjudged, rows.size()) : rows;
        width = commonWidth(judged);
        quotedFields = scanner.quotedFields;
        isFull = rows.size() == unjudged + HeaderFinder.ROWS_WANTED;
        openQuoteLine = !isFull && scanner.position < text.size() ? scanner.linesBeforeOpenQuote + 1 : 0;
    }

    private static boolean hasValue(RawRow row) {
        for (String cell : row.cells()) {
            if (cell != null && !cell.isBlank()) {
                return true;
            }
        }
        return false;
    }

    private static int commonWidth(List<RawRow> rows) {
        Map<Integer, Integer> counts = new HashMap<>();
        int common = 1;
        int most = 0;
        for (RawRow row : rows) {
            int width = row.cells().size();
            int count = width == 1 ? 0 : counts.merge(width, 1, Integer::sum);
            if (count > most) {
                most = count;
                common = width;
            }
        }
        return common;
    }

    /** How many of the judged rows have the common width. */
    int evenRows() {
        int count = 0;
        for (RawRow row : judged) {
            count += row.cells().size() == width ? 1 : 0;
        }
        return count;
    }

    /** The leading rows that are not split. */
    int titles() {
        int count = 0;
        while (width > 1 && judged.get(count).cells().size() == 1) {
            count++;
        }
        return count;
    }

    /** The ragged rows under the titles, and the quotes that are stray or open. */
    int flaws() {
        return judged.size() - titles() - evenRows() + strays.size() + (openQuoteLine > 0 ? 1 : 0);
    }

    /** Whether every row is split into the same number of fields. */
    boolean isFlawless() {
        return width > 1 && titles() == 0 && flaws() == 0;
    }

    /** Whether the rows between any titles and notes are split: half of them, or most of them alike under titles. */
    boolean isTable() {
        int titles = titles();
        List<RawRow> table = judged.subList(titles, Math.max(titles, judged.size() - notes()));
        if (titles > 0) {
            boolean isBlock = evenRows() > 1
                    || judged.get(titles).line() > judged.get(titles - 1).lastLine() + 1;
            return isBlock && 2 * evenRows() > table.size();
        }
        long split = table.stream().filter(row -> row.cells().size() > 1).count();
        boolean startsEven = table.size() > 1
                && table.get(0).cells().size() == width
                && table.get(1).cells().size() == width;
        return width > 1 && (startsEven || 2 * split >= table.size());
    }

    /** The last rows that are not split, from the first of them that follows an empty row. */
    private int notes() {
        int count = 0;
        for (int index = judged.size() - 1;
                index > 0 && judged.get(index).cells().size() == 1;
                index--) {
            count = judged.get(index).line() > judged.get(index - 1).lastLine() + 1 ? judged.size() - index : count;
        }
        return count;
    }
}
