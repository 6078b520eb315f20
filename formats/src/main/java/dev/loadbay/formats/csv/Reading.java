package dev.loadbay.formats.csv;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.RawRow;
import java.util.ArrayList;
import java.util.List;

/**
 * The start of a file as one dialect reads it.
 *
 * @param rows its records that are not empty
 * @param strayQuotes how many of them have a stray quote
 * @param openQuoteLine the line of a quote that is still open where the text ends, or 0
 */
record Reading(Dialect dialect, List<RawRow> rows, int strayQuotes, int quotedFields, long openQuoteLine) {
    /** Reads the rows from {@code firstLine} on, up to {@code rowLimit} of them. */
    static Reading of(ByteSink text, Dialect dialect, long firstLine, long rowLimit, int mostFields) {
        RecordScanner scanner = new RecordScanner(dialect, mostFields);
        scanner.reset(text);
        List<RawRow> rows = new ArrayList<>();
        int strayQuotes = 0;
        while (rows.size() < rowLimit && scanner.next()) {
            RawRow row = scanner.row(1);
            if (row.line() >= firstLine && !row.filledCells().isEmpty()) {
                rows.add(row);
                strayQuotes += scanner.hasStrayQuote ? 1 : 0;
            }
        }
        boolean open = rows.size() < rowLimit && scanner.position < text.size();
        return new Reading(
                dialect, rows, strayQuotes, scanner.quotedFields, open ? scanner.linesBeforeOpenQuote + 1 : 0);
    }
}
