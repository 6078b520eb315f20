package dev.loadbay.formats.excel;

import java.io.Closeable;
import java.util.List;

/** An open workbook of either format. Damage is thrown as a refusal. */
interface Book extends Closeable {
    /** A worksheet. Charts and macro sheets are not among them. */
    record Sheet(String name, boolean hidden, RowReader.Opener rows) {}

    /** "xlsx" or "xls". */
    String format();

    /** In the order of their tabs. */
    List<Sheet> sheets();
}
