package dev.loadbay.formats.excel;

import dev.loadbay.core.batch.Swar;

/** Reads rows that start with their number, and whose cells start with their reference. */
final class PlainRows extends PlainXml {
    private static final long ROW = Swar.wordOf("<row r=\"");
    private static final long ROW_END = Swar.wordOf("</row>");
    private static final long CELL = Swar.wordOf("<c r=\"");
    private static final long CELL_END = Swar.wordOf("</c>");
    private static final long STYLE = Swar.wordOf(" s=\"");
    private static final long TYPE = Swar.wordOf(" t=\"");
    private static final long INLINE_TYPE = Swar.wordOf("inlineSt");
    private static final long FORMULA_TYPE = Swar.wordOf("str\"");
    private static final long VALUE = Swar.wordOf("<v>");
    private static final long VALUE_END = Swar.wordOf("</v></c>");
    private static final long INLINE = Swar.wordOf("<is><t");
    private static final long INLINE_END = Swar.wordOf("</t></is");
    private static final long FORMULA_END = Swar.wordOf("</f>");

    private final SheetRow row;
    private final XlsxCell cell;
    /** The value of the last {@link #digits}. */
    private int number;

    PlainRows(SheetRow row, XlsxCell cell) {
        this.row = row;
        this.cell = cell;
    }

    @Override
    int element(int start) {
        int at = rowStart(start);
        while (at != NOT_PLAIN && is(at, CELL, 6)) {
            at = cellAttributes(at + 6);
            at = at == NOT_PLAIN ? NOT_PLAIN : cellContent(at);
        }
        return at != NOT_PLAIN && is(at, ROW_END, 6) ? at + 6 : NOT_PLAIN;
    }

    private int rowStart(int start) {
        int at = is(start, ROW, 8) ? digits(start + 8) : NOT_PLAIN;
        if (at == NOT_PLAIN) {
            return NOT_PLAIN;
        }
        row.start(number);
        at = otherAttributes(at);
        return at != NOT_PLAIN && bytes[at] == '>' ? at + 1 : NOT_PLAIN;
    }

    private int cellAttributes(int start) {
        int at = start;
        int column = 0;
        for (; bytes[at] >= 'A' && bytes[at] <= 'Z' && at - start < 3; at++) {
            column = column * 26 + bytes[at] - 'A' + 1;
        }
        cell.advance();
        cell.column = column - 1;
        at = column == 0 ? NOT_PLAIN : digits(at);
        while (at != NOT_PLAIN && bytes[at] == ' ') {
            if (is(at, STYLE, 4)) {
                at = digits(at + 4);
                cell.style = number;
            } else {
                at = is(at, TYPE, 4) ? type(at + 4) : NOT_PLAIN;
            }
        }
        return at;
    }

    private int type(int at) {
        if (bytes[at + 1] == '"' && (bytes[at] == 's' || bytes[at] == 'b' || bytes[at] == 'n')) {
            cell.type = bytes[at] == 's'
                    ? XlsxCell.Type.SHARED_TEXT
                    : bytes[at] == 'b' ? XlsxCell.Type.BOOLEAN : XlsxCell.Type.NUMBER;
            return at + 2;
        }
        if (is(at, FORMULA_TYPE, 4)) {
            cell.type = XlsxCell.Type.FORMULA_TEXT;
            return at + 4;
        }
        cell.type = XlsxCell.Type.INLINE_TEXT;
        return is(at, INLINE_TYPE, 8) && bytes[at + 8] == 'r' && bytes[at + 9] == '"' ? at + 10 : NOT_PLAIN;
    }

    /** Starts at the end of the cell's attributes. */
    private int cellContent(int start) {
        if (bytes[start] != '>') {
            return bytes[start] == '/' && bytes[start + 1] == '>' ? start + 2 : NOT_PLAIN;
        }
        int at = bytes[start + 1] == '<' && bytes[start + 2] == 'f' ? formula(start + 3) : start + 1;
        if (at == NOT_PLAIN || !is(at, VALUE, 3)) {
            return at == NOT_PLAIN || cell.hasFormula ? NOT_PLAIN : withoutValueTag(at);
        }
        int end = textEnd(at + 3, cell.isText() ? ' ' : '!');
        if (!is(end, VALUE_END, 8)) {
            return NOT_PLAIN;
        }
        cell.putValue(bytes, at + 3, end);
        return end + 8;
    }

    private int withoutValueTag(int start) {
        if (is(start, CELL_END, 4)) {
            return start + 4;
        }
        int at =
                cell.type == XlsxCell.Type.INLINE_TEXT && is(start, INLINE, 6) ? otherAttributes(start + 6) : NOT_PLAIN;
        if (at == NOT_PLAIN || bytes[at] != '>') {
            return NOT_PLAIN;
        }
        int end = textEnd(at + 1, ' ');
        if (!is(end, INLINE_END, 8) || bytes[end + 8] != '>' || !is(end + 9, CELL_END, 4)) {
            return NOT_PLAIN;
        }
        cell.putValue(bytes, at + 1, end);
        return end + 13;
    }

    private int formula(int start) {
        cell.hasFormula = true;
        int at = otherAttributes(start);
        if (at == NOT_PLAIN || bytes[at] != '>') {
            return at != NOT_PLAIN && bytes[at] == '/' && bytes[at + 1] == '>' ? at + 2 : NOT_PLAIN;
        }
        while (bytes[at] != '<' && bytes[at] != 0) {
            at++;
        }
        return is(at, FORMULA_END, 4) ? at + 4 : NOT_PLAIN;
    }

    /** Reads a number and the quote that ends it. */
    private int digits(int start) {
        int at = start;
        int value = 0;
        for (; bytes[at] >= '0' && bytes[at] <= '9'; at++) {
            value = value * 10 + bytes[at] - '0';
        }
        number = value;
        return at > start && at - start <= 9 && bytes[at] == '"' ? at + 1 : NOT_PLAIN;
    }
}
