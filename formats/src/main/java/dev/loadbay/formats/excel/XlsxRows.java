package dev.loadbay.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a sheet's XML. The parser can read any row, but leaves the plain ones to {@link PlainRows}. */
final class XlsxRows implements RowReader {
    private static final int ROW_DEPTH = 3;

    private final XmlPart xml;
    private final SheetRow row;
    private final XlsxCell cell;
    private final PlainRows plainRows;
    private final List<Area> merges = new ArrayList<>();
    private @Nullable Area statedArea;
    private @Nullable XmlFeed feed;
    private boolean amongRows;
    private int lastNumber;
    private int lastFilledNumber;

    XlsxRows(XmlPart xml, CellSpeller.Tables tables, FormulaResults results, SheetRow row) {
        this.xml = xml;
        this.row = row;
        cell = new XlsxCell(new CellSpeller(tables, row), results);
        plainRows = new PlainRows(row, cell);
    }

    @Override
    public boolean next() throws IOException {
        if ((feed == null || !plainRows.read(feed)) && !parseRow()) {
            return false;
        }
        lastNumber = row.number();
        if (!row.isEmpty()) {
            if (lastNumber <= lastFilledNumber) {
                throw Refusals.damaged("row " + lastNumber + " is out of order");
            }
            lastFilledNumber = lastNumber;
        }
        return true;
    }

    private boolean parseRow() {
        feed = null;
        if (!findRow()) {
            return false;
        }
        int stated = xml.count("r", -1);
        row.start(stated < 0 ? lastNumber + 1 : stated);
        cell.column = -1;
        while (xml.nextChild(ROW_DEPTH)) {
            if (xml.name().equals("c")) {
                Area place = stated < 0 && row.isEmpty() ? Area.parse(xml.attribute("r")) : null;
                if (place != null && place.firstRow() > row.number()) {
                    row.start(place.firstRow());
                }
                parseCell();
            }
        }
        feed = xml.feedAfterItem();
        return true;
    }

    /** Moves to the next row, and takes note of what lies before and after the rows. */
    private boolean findRow() {
        while (true) {
            while (amongRows && xml.nextChild(ROW_DEPTH - 1)) {
                if (xml.name().equals("row")) {
                    return true;
                }
            }
            if (!xml.nextChild(1)) {
                xml.finish();
                return false;
            }
            amongRows = xml.name().equals("sheetData");
            if (xml.name().equals("dimension")) {
                statedArea = Area.parse(xml.attribute("ref"));
            } else if (xml.name().equals("mergeCells")) {
                parseMerges();
            }
        }
    }

    private void parseCell() {
        cell.advance();
        int column = Area.columnOf(requireNonNullElse(xml.attribute("r"), ""));
        cell.column = column < 0 ? cell.column : column;
        cell.style = xml.count("s", 0);
        cell.type = XlsxCell.Type.of(xml.attribute("t"));
        String value = null;
        String inline = null;
        while (xml.nextChild(ROW_DEPTH + 1)) {
            switch (xml.name()) {
                case "v" -> value = xml.text();
                case "is" -> inline = xml.richText();
                case "f" -> cell.hasFormula = true;
                default -> {}
            }
        }
        if (inline != null && (value == null || cell.type == XlsxCell.Type.INLINE_TEXT)) {
            cell.type = XlsxCell.Type.INLINE_TEXT;
            value = inline;
        }
        if (value == null) {
            cell.putNoValue();
        } else {
            byte[] text = (cell.isText() ? value : value.strip()).getBytes(UTF_8);
            cell.putValue(text, 0, text.length);
        }
    }

    private void parseMerges() {
        while (xml.nextChild(2)) {
            Area area = Area.parse(xml.attribute("ref"));
            if (area != null && area.height() > 1) {
                merges.add(area);
            }
        }
    }

    @Override
    public @Nullable Area statedArea() {
        return statedArea;
    }

    @Override
    public List<Area> merges() {
        return merges;
    }

    @Override
    public double progress() {
        return xml.progress();
    }

    @Override
    public void close() throws IOException {
        xml.close();
    }
}
