package dev.loadbay.formats.excel;

import dev.loadbay.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.ContinueRecord;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FilePassRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.common.UnicodeString;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** A workbook of Excel 97 to 2003: a stream of BIFF8 records in a compound file. */
final class XlsBook implements Book {
    private static final int BIFF8 = 0x0600;

    static {
        // POI logs through Log4j, which would print that it has no provider, and then POI's errors.
        System.getProperties().putIfAbsent("log4j.provider", "org.apache.logging.log4j.simple.internal.SimpleProvider");
        System.getProperties().putIfAbsent("org.apache.logging.log4j.simplelog.level", "OFF");
    }

    /** Work that reads through POI. */
    interface Reading<T> {
        T run() throws IOException;
    }

    private final POIFSFileSystem container;
    private final List<Sheet> sheets = new ArrayList<>();

    private XlsBook(POIFSFileSystem container) {
        this.container = container;
    }

    static Book open(Path file) throws IOException {
        XlsBook book = new XlsBook(guarded(() -> new POIFSFileSystem(file.toFile(), true)));
        try {
            return guarded(book::read);
        } catch (RuntimeException failure) {
            book.close();
            throw failure;
        }
    }

    /** POI reports damage with exceptions of every kind. */
    static <T> T guarded(Reading<T> reading) {
        try {
            return reading.run();
        } catch (Refusal refusal) {
            throw refusal;
        } catch (IOException | RuntimeException failure) {
            throw Refusals.damaged("its records are cut off or make no sense", failure);
        }
    }

    private Book read() throws IOException {
        refuseOtherDocuments(container.getRoot());
        RecordInputStream records = recordsFrom(0);
        if (new BOFRecord(records).getVersion() != BIFF8) {
            throw Refusals.tooOld();
        }
        List<BoundSheetRecord> tabs = new ArrayList<>();
        Map<Integer, String> codes = new HashMap<>();
        List<Integer> formatIds = new ArrayList<>();
        SharedStrings strings = new SharedStrings();
        boolean from1904 = false;
        while (XlsCells.nextRecord(records) != EOFRecord.sid) {
            switch (records.getSid()) {
                case FilePassRecord.sid -> throw Refusals.encrypted();
                case BoundSheetRecord.sid -> tabs.add(new BoundSheetRecord(records));
                case DateWindow1904Record.sid -> from1904 = new DateWindow1904Record(records).getWindowing() == 1;
                case ExtendedFormatRecord.sid ->
                    formatIds.add(Short.toUnsignedInt(new ExtendedFormatRecord(records).getFormatIndex()));
                case FormatRecord.sid -> codes.put(records.readUShort(), records.readString());
                case SSTRecord.sid -> readStrings(records, strings);
                default -> {}
            }
        }
        var tables = new CellSpeller.Tables(strings, NumberFormats.ofStyles(formatIds, codes), from1904);
        for (BoundSheetRecord tab : tabs) {
            int start = tab.getPositionOfBof();
            if (new BOFRecord(recordsFrom(start)).getType() == BOFRecord.TYPE_WORKSHEET) {
                sheets.add(new Sheet(
                        tab.getSheetname(),
                        tab.isHidden() || tab.isVeryHidden(),
                        new XlsRows.Opener(() -> new XlsCells(recordsFrom(start)), tables)));
            }
        }
        return this;
    }

    private static void refuseOtherDocuments(DirectoryNode root) {
        if (root.hasEntryCaseInsensitive("EncryptedPackage")) {
            throw Refusals.encrypted();
        }
        if (root.hasEntryCaseInsensitive("WordDocument")) {
            throw Refusals.foreign("a Word document", Refusals.COPY_THE_TABLE);
        }
        if (!root.hasEntryCaseInsensitive("Workbook") && !root.hasEntryCaseInsensitive("Book")) {
            throw Refusals.foreign("an Office file that is no workbook", Refusals.COPY_THE_TABLE);
        }
    }

    /** The stated count is not trusted: a cell that refers to a missing text is refused when it is read. */
    private static void readStrings(RecordInputStream records, SharedStrings strings) {
        records.readLong();
        while (records.remaining() > 0 || (records.hasNextRecord() && records.getNextSid() == ContinueRecord.sid)) {
            strings.add(new UnicodeString(records).getString());
        }
    }

    /** The records of the workbook or a sheet, standing in their first. The stream needs no closing. */
    private RecordInputStream recordsFrom(int offset) throws IOException {
        DirectoryNode root = container.getRoot();
        InputStream stream = root.createDocumentInputStream(
                root.getEntryCaseInsensitive(root.hasEntryCaseInsensitive("Workbook") ? "Workbook" : "Book"));
        stream.skipNBytes(offset);
        RecordInputStream records = new RecordInputStream(stream);
        records.nextRecord();
        if (records.getSid() != BOFRecord.sid) {
            throw Refusals.damaged("a sheet is not where it should be");
        }
        return records;
    }

    @Override
    public String format() {
        return "xls";
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public void close() throws IOException {
        container.close();
    }
}
