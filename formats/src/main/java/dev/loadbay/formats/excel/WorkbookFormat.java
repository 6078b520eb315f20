package dev.loadbay.formats.excel;

import dev.loadbay.core.Code;
import dev.loadbay.core.FileKind;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Format;
import dev.loadbay.core.read.Source;
import dev.loadbay.formats.unpack.ZipArchive;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Excel workbooks. The content tells xlsx from xls, and the documents that share their containers are refused. */
public final class WorkbookFormat implements Format {
    private static final byte[] COMPOUND_FILE = HexFormat.of().parseHex("d0cf11e0a1b11ae1");

    @Override
    public List<FileKind> kinds() {
        return List.of(FileKind.of("Excel workbook", "xlsx", "xlsm"), FileKind.of("Excel 97–2003 workbook", "xls"));
    }

    @Override
    public boolean recognises(Content content, byte[] head) throws IOException {
        return isCompoundFile(head) || isBareRecords(head) || (ZipArchive.isZip(head) && Parts.isDocument(content));
    }

    @Override
    public List<String> chosenSheets(Content content, Options options) throws IOException {
        if (!options.has(Option.SHEET)) {
            return List.of();
        }
        try (Book book = openBook(content, options, Job.unattended())) {
            return new SheetChoice(book, options, Job.unattended())
                    .chosen().stream().map(Book.Sheet::name).toList();
        }
    }

    @Override
    public Source open(Content content, Options options, Job job) throws IOException {
        Book book = openBook(content, options, job);
        try {
            return new SheetSource(book, options, job);
        } catch (IOException | RuntimeException failure) {
            book.close();
            throw failure;
        }
    }

    private static Book openBook(Content content, Options options, Job job) throws IOException {
        byte[] head = content.head(COMPOUND_FILE.length);
        if (ZipArchive.isZip(head)) {
            return XlsxBook.open(content.file(), options, job);
        }
        if (isCompoundFile(head)) {
            return XlsBook.open(content.file());
        }
        throw isBareRecords(head)
                ? Refusals.tooOld()
                : new Refusal(
                        Code.UNSUPPORTED_FORMAT, "This is no workbook. Leave out --format, and its content decides.");
    }

    private static boolean isCompoundFile(byte[] head) {
        return Arrays.equals(COMPOUND_FILE, Arrays.copyOf(head, COMPOUND_FILE.length));
    }

    /** Excel 2 to 4 wrote no container: a file starts with the id and length of its first record. */
    private static boolean isBareRecords(byte[] head) {
        return head.length >= 8
                && head[0] == 9
                && (head[1] == 0 || head[1] == 2 || head[1] == 4 || head[1] == 8)
                && (head[2] == 4 || head[2] == 6 || head[2] == 8 || head[2] == 16)
                && head[3] == 0
                && head[4] == 0;
    }
}
