package dev.loadbay.formats.excel;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Streams rows into a sheet. Texts are written inline, because a table of shared texts would grow with the rows. */
final class XlsxLoad implements Load {
    private static final int MOST_ROWS = 1 << 20;
    private static final int LONGEST_TEXT = 32_767;
    private static final int NUMBER_WIDTH = 20;
    private static final int FAST_COMPRESSION = 1;

    private final List<ColumnPlan> columns;
    private final OutputStream file;
    private final Workbook workbook;
    private final Worksheet sheet;
    private int rowCount;

    XlsxLoad(ImportPlan plan, Path path) throws IOException {
        columns = plan.columns();
        boolean keepsHeaders =
                plan.options().has(Option.KEEP_NAMES) && !plan.options().has(Option.RENAME);
        List<String> names = columns.stream()
                .map(column -> keepsHeaders ? column.source() : column.name())
                .map(name -> checked(name, name))
                .toList();
        file = new BufferedOutputStream(Files.newOutputStream(path), 1 << 16);
        workbook = new Workbook(file, "Loadbay", null);
        workbook.setCompressionLevel(FAST_COMPRESSION);
        sheet = workbook.newWorksheet("Sheet1");
        for (int column = 0; column < columns.size(); column++) {
            // A number or a date that is wider than its column shows as ####.
            if (OutputCells.format(columns.get(column).type()) != null) {
                sheet.width(column, NUMBER_WIDTH);
            }
        }
        if (plan.layout().hasHeader() || plan.options().has(Option.COLUMNS)) {
            for (int column = 0; column < columns.size(); column++) {
                putText(0, column, names.get(column));
                sheet.style(0, column).bold().set();
            }
            sheet.freezePane(0, 1);
            rowCount = 1;
        }
    }

    static Refusal tooLarge(String sentence) {
        return new Refusal(Code.LIMIT, sentence + " Write CSV or Parquet instead.");
    }

    /** The text, escaped, if a cell can hold it. */
    private static String checked(String text, String column) {
        if (text.length() > LONGEST_TEXT) {
            throw tooLarge("A cell holds " + Words.count(LONGEST_TEXT, "character") + ", but " + Words.quoted(text)
                    + " in column " + Words.quoted(column) + " has " + Words.number(text.length()) + ".");
        }
        return OutputCells.escaped(text);
    }

    @Override
    public Writer newWriter() {
        return rows -> {
            @Nullable Object[][] values = new Object[columns.size()][rows.count()];
            for (int column = 0; column < values.length; column++) {
                ColumnPlan plan = columns.get(column);
                for (int row = 0; row < rows.count(); row++) {
                    Object value = OutputCells.of(plan.type(), rows.columns().get(column), row);
                    values[column][row] = value instanceof String text ? checked(text, plan.name()) : value;
                }
            }

            return () -> write(values, rows.count());
        };
    }

    /** An import skips an empty row, unless it has empty text in this format. */
    private void markIfAllNull(@Nullable Object[][] values, int row) {
        for (@Nullable Object[] column : values) {
            if (column[row] != null) {
                return;
            }
        }
        sheet.inlineString(rowCount + row, 0, "");
        sheet.style(rowCount + row, 0).format(NumberFormats.ROW_OF_NULLS).set();
    }

    private void write(@Nullable Object[][] values, int count) throws IOException {
        if (rowCount + count > MOST_ROWS) {
            throw tooLarge(
                    "A sheet holds " + Words.count(MOST_ROWS, "row") + " with its header, and the table has more.");
        }
        // The last column comes first, so that each row is allocated once.
        for (int column = values.length - 1; column >= 0; column--) {
            String format = OutputCells.format(columns.get(column).type());
            if (format != null) {
                sheet.range(rowCount, column, rowCount + count - 1, column)
                        .style()
                        .format(format)
                        .set();
            }
            for (int row = 0; row < count; row++) {
                switch (values[column][row]) {
                    case Number number -> sheet.value(rowCount + row, column, number);
                    case Boolean flag -> sheet.value(rowCount + row, column, flag);
                    case String text -> putText(rowCount + row, column, text);
                    case null, default -> {}
                }
            }
        }
        for (int row = 0; row < count; row++) {
            markIfAllNull(values, row);
        }
        rowCount += count;
        sheet.flush();
    }

    private void putText(int row, int column, String text) {
        if (text.strip().length() < text.length()) {
            // Only rich text is written with xml:space, without which Excel trims it.
            sheet.inlineString(row, column, RichText.builder().run(text).end().build());
        } else {
            sheet.inlineString(row, column, text);
        }
        if (text.isEmpty()) {
            sheet.style(row, column).format("@").set();
        }
    }

    @Override
    public void commit(RowCounts counts) throws IOException {
        workbook.finish();
        file.close();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
