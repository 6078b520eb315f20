package dev.loadbay.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.MergeCellsRecord;
import org.apache.poi.hssf.record.MulRKRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RKRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** The cells of an xls sheet that have values, in the order of their records. */
final class XlsCells {
    /** A cell, whose row counts from 1, and the call that spells its value. */
    record Cell(int row, int column, Consumer<CellSpeller> value) {}

    /** A label with formatting runs after its text. */
    private static final short RICH_LABEL = 0xD6;

    private final RecordInputStream records;
    private final Deque<Cell> pending = new ArrayDeque<>();
    private final List<Area> merges = new ArrayList<>();
    /** Charts on the sheet open further levels, with cells of their own. */
    private int level = 1;

    private @Nullable FormulaRecord awaitingText;

    /** {@code records} stand in the sheet's first. */
    XlsCells(RecordInputStream records) {
        this.records = records;
    }

    /** Leaves the current record, and returns the id of the next. */
    static short nextRecord(RecordInputStream records) {
        records.readRemainder();
        if (!records.hasNextRecord()) {
            throw Refusals.damaged("it ends too early");
        }
        records.nextRecord();
        return records.getSid();
    }

    /** Null at the end. */
    @Nullable
    Cell next() {
        while (pending.isEmpty() && level > 0) {
            short id = nextRecord(records);
            if (id == BOFRecord.sid || id == EOFRecord.sid) {
                level += id == BOFRecord.sid ? 1 : -1;
                giveUpOnText();
            } else if (level == 1) {
                read(id);
            }
        }
        return pending.poll();
    }

    /** Those that span several rows, so far. */
    List<Area> merges() {
        return merges;
    }

    private void read(short id) {
        switch (id) {
            case NumberRecord.sid -> {
                NumberRecord cell = new NumberRecord(records);
                addNumber(cell.getRow(), cell.getColumn(), cell.getXFIndex(), cell.getValue());
            }
            case RKRecord.sid -> {
                RKRecord cell = new RKRecord(records);
                addNumber(cell.getRow(), cell.getColumn(), cell.getXFIndex(), cell.getRKNumber());
            }
            case MulRKRecord.sid -> {
                MulRKRecord run = new MulRKRecord(records);
                for (int i = 0; i < run.getNumColumns(); i++) {
                    addNumber(run.getRow(), run.getFirstColumn() + i, run.getXFAt(i), run.getRKNumberAt(i));
                }
            }
            case LabelSSTRecord.sid -> {
                LabelSSTRecord cell = new LabelSSTRecord(records);
                int column = cell.getColumn();
                add(
                        cell.getRow(),
                        column,
                        speller -> speller.sharedText(column, cell.getXFIndex(), cell.getSSTIndex()));
            }
            case LabelRecord.sid, RICH_LABEL ->
                addText(records.readUShort(), records.readUShort(), records.readUShort(), records.readString());
            case BoolErrRecord.sid -> {
                BoolErrRecord cell = new BoolErrRecord(records);
                if (cell.isError()) {
                    addError(cell.getRow(), cell.getColumn(), cell.getErrorValue());
                } else {
                    add(
                            cell.getRow(),
                            cell.getColumn(),
                            speller -> speller.bool(cell.getColumn(), cell.getBooleanValue()));
                }
            }
            case FormulaRecord.sid -> readFormula(new FormulaRecord(records));
            case StringRecord.sid -> readFormulaText(records.readString());
            case MergeCellsRecord.sid -> readMerges(new MergeCellsRecord(records));
            default -> {}
        }
    }

    private void readFormula(FormulaRecord cell) {
        giveUpOnText();
        int column = cell.getColumn();
        switch (cell.getCachedResultType()) {
            case NUMERIC -> addNumber(cell.getRow(), column, cell.getXFIndex(), cell.getValue());
            case BOOLEAN -> add(cell.getRow(), column, speller -> speller.bool(column, cell.getCachedBooleanValue()));
            case ERROR -> addError(cell.getRow(), column, cell.getCachedErrorValue());
            default -> awaitingText = cell.hasCachedResultString() ? cell : null;
        }
    }

    private void readFormulaText(String text) {
        FormulaRecord cell = awaitingText;
        awaitingText = null;
        if (cell != null && !text.isEmpty()) {
            addText(cell.getRow(), cell.getColumn(), cell.getXFIndex(), text);
        }
    }

    /** A formula's text follows it in a record of its own, unless it was never worked out. */
    private void giveUpOnText() {
        FormulaRecord cell = awaitingText;
        awaitingText = null;
        if (cell != null) {
            add(cell.getRow(), cell.getColumn(), speller -> speller.missingResult(cell.getColumn()));
        }
    }

    private void readMerges(MergeCellsRecord list) {
        for (int i = 0; i < list.getNumAreas(); i++) {
            CellRangeAddress area = list.getAreaAt(i);
            if (area.getLastRow() > area.getFirstRow()) {
                merges.add(new Area(
                        area.getFirstRow() + 1, area.getLastRow() + 1, area.getFirstColumn(), area.getLastColumn()));
            }
        }
    }

    private void addNumber(int row, int column, int style, double value) {
        add(row, column, speller -> speller.number(column, style, value));
    }

    private void addText(int row, int column, int style, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        add(row, column, speller -> speller.text(column, style, bytes, 0, bytes.length));
    }

    private void addError(int row, int column, int code) {
        String text = FormulaError.isValidCode(code) ? FormulaError.forInt(code).getString() : "#ERROR!";
        add(row, column, speller -> speller.error(column, text));
    }

    private void add(int row, int column, Consumer<CellSpeller> value) {
        if (column < 0) {
            throw Refusals.damaged("row " + (row + 1) + " has a cell in no column");
        }
        pending.add(new Cell(row + 1, column, value));
    }
}
