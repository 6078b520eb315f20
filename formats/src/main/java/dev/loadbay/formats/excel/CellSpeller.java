package dev.loadbay.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.value.ValueWriter;
import java.util.List;

/** Turns the stored values of either format into the cells of a row. For one thread. */
final class CellSpeller {
    /** What a workbook's cells refer to. {@code styles} gives the display of each style. */
    record Tables(SharedStrings strings, List<Display> styles, boolean from1904) {}

    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

    private final SheetRow row;
    private final ByteSink out;
    private final SharedStrings strings;
    private final Display[] styles;
    private final StoredNumber number = new StoredNumber();
    private final ValueWriter writer;
    private final Serials serials;

    CellSpeller(Tables tables, SheetRow row) {
        this.row = row;
        out = row.bytes();
        strings = tables.strings();
        styles = tables.styles().toArray(Display[]::new);
        writer = new ValueWriter(out, ' ');
        serials = new Serials(tables.from1904(), out);
    }

    /** Takes a number in decimal notation. Anything else is kept as text. */
    void number(int column, int style, byte[] text, int start, int end) {
        int at = out.size();
        if (!number.parse(text, start, end)) {
            out.write(text, start, end - start);
            row.putWritten(column, CellKind.TEXT, at);
            return;
        }
        Display display = display(style);
        if (display != Display.Simple.NUMBER && writeAs(display)) {
            row.putWritten(column, CellKind.TEXT, at);
            return;
        }
        number.round();
        number.write(writer, out);
        row.putWritten(column, CellKind.NUMBER, at);
    }

    void number(int column, int style, double value) {
        byte[] text = Double.toString(value).getBytes(UTF_8);
        number(column, style, text, 0, text.length);
    }

    /** Returns false if the format leaves the number a number. */
    private boolean writeAs(Display display) {
        if (display instanceof Display.Moment moment) {
            return serials.write(number.approximate(), moment);
        }
        if (display instanceof Display.Either either) {
            return writeAs(number.approximate() < either.bound() + 1 ? either.upToBound() : either.above());
        }
        if (display instanceof Display.Mask mask) {
            number.round();
            if (number.asCode() >= 0) {
                out.write(mask.apply(number.asCode()));
                return true;
            }
        }
        return false;
    }

    void sharedText(int column, int style, int index) {
        if (!strings.has(index)) {
            throw Refusals.damaged("the text of cell " + Area.letters(column) + row.number() + " is missing");
        }
        int at = out.size();
        strings.write(index, out);
        putText(column, style, at);
    }

    void text(int column, int style, byte[] text, int start, int end) {
        int at = out.size();
        out.write(text, start, end - start);
        putText(column, style, at);
    }

    /** Empty text is what pasted formulas leave behind, and is NULL as in the sheet's CSV, unless formatted as text. */
    private void putText(int column, int style, int start) {
        if (out.size() > start || display(style) == Display.Simple.TEXT) {
            row.putWritten(column, CellKind.TEXT, start);
        } else if (display(style) == Display.Simple.ROW_OF_NULLS) {
            row.putNull(column);
        }
    }

    void isoMoment(int column, int style, String text) {
        int at = out.size();
        if (!serials.writeIso(text, display(style))) {
            out.write(text);
        }
        row.putWritten(column, CellKind.TEXT, at);
    }

    void bool(int column, boolean value) {
        byte[] word = value ? TRUE : FALSE;
        text(column, 0, word, 0, word.length);
    }

    void error(int column, String text) {
        row.put(column, CellKind.ERROR, text);
    }

    void missingResult(int column) {
        error(column, "formula with no saved result");
    }

    private Display display(int style) {
        return style >= 0 && style < styles.length ? styles[style] : Display.Simple.NUMBER;
    }
}
