package dev.loadbay.formats.excel;

import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Options;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A sheet as the report lists it. Its size includes the header and any titles.
 *
 * @param rows null if the sheet is long and does not state its size, or is damaged
 */
public record SheetSummary(
        String name, @Nullable Integer rows, @Nullable Integer columns, boolean hidden) {
    private static final int COUNTED_ROWS = 50;
    private static final int COUNTED_ROWS_IF_UNSTATED = 10_000;

    /** Short sheets are counted. Others are taken at their word, where their first rows bear it out. */
    static SheetSummary of(Book.Sheet sheet, Options options, Job job) throws IOException {
        SheetRow row = new SheetRow(options);
        try (RowReader reader = sheet.rows().open(row)) {
            Area used = Area.EMPTY;
            for (int count = 1; reader.nextFilled(row, job); count++) {
                used = used.with(row);
                Area stated = reader.statedArea();
                if (count > COUNTED_ROWS && stated != null && stated.with(row).equals(stated)) {
                    return sized(sheet, stated);
                }
                if (count > COUNTED_ROWS_IF_UNSTATED) {
                    return new SheetSummary(sheet.name(), null, used.width(), sheet.hidden());
                }
            }
            return sized(sheet, used);
        } catch (Refusal _) {
            // A fault in one sheet does not keep the others from being read. A job that must stop still does.
            job.checkpoint();
            return new SheetSummary(sheet.name(), null, null, sheet.hidden());
        }
    }

    private static SheetSummary sized(Book.Sheet sheet, Area area) {
        return new SheetSummary(sheet.name(), area.height(), area.width(), sheet.hidden());
    }

    boolean offersTable() {
        return !hidden && (rows == null || rows > 0);
    }

    @Override
    public String toString() {
        String size = columns == null
                ? "unreadable"
                : columns == 0
                        ? "empty"
                        : (rows == null
                                        ? "over " + Words.count(COUNTED_ROWS_IF_UNSTATED, "row")
                                        : Words.count(rows, "row"))
                                + " by " + Words.count(columns, "column");
        return Words.printable(name) + " (" + size + (hidden ? ", hidden)" : ")");
    }
}
