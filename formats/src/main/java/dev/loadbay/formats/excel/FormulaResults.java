package dev.loadbay.formats.excel;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Tells saved results from placeholders. Libraries that cannot calculate save 0 for every formula, and mark the
 * workbook to be calculated on opening. There a 0 counts only once the sheet has shown another result: above it, or in
 * its first rows, which are always read before its data. For one reader.
 */
final class FormulaResults {
    private static final int FIRST_ROWS = 100;

    private final AtomicBoolean realInSheet;
    private final SheetRow row;
    private boolean real;

    /** All readers of a sheet share {@code realInSheet}. */
    FormulaResults(boolean marked, AtomicBoolean realInSheet, SheetRow row) {
        this.realInSheet = realInSheet;
        this.row = row;
        real = !marked || realInSheet.get();
    }

    boolean isPlaceholder(byte[] result, int start, int end) {
        if (!real && (end - start != 1 || result[start] != '0')) {
            real = true;
            realInSheet.compareAndSet(false, row.number() <= FIRST_ROWS);
        }
        return !real;
    }
}
