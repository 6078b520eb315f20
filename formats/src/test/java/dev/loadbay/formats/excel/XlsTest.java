package dev.loadbay.formats.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Code;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.formats.Loaded;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.poi.hssf.usermodel.HSSFCellStyle;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.util.CellRangeAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XlsTest {
    @TempDir
    Path folder;

    /** A hidden sheet, then one with each kind of cell and enough text to need continued records. */
    static byte[] sample(int rowCount) throws IOException {
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            book.createSheet("Setup").createRow(0).createCell(0).setCellValue("key");
            HSSFSheet sheet = book.createSheet("Q1 sales");
            book.setSheetHidden(0, true);
            HSSFRow header = sheet.createRow(4);
            List<String> names = List.of("item", "price", "due", "zip", "paid", "label");
            names.forEach(name -> header.createCell(2 + names.indexOf(name)).setCellValue(name));
            HSSFCellStyle date = book.createCellStyle();
            date.setDataFormat((short) 14);
            HSSFCellStyle zip = book.createCellStyle();
            zip.setDataFormat(book.createDataFormat().getFormat("00000"));
            for (int i = 0; i < rowCount; i++) {
                HSSFRow row = sheet.createRow(5 + i);
                row.createCell(2).setCellValue("Болт " + i);
                row.createCell(3).setCellValue(0.1 + 0.2);
                row.createCell(4).setCellValue(46085);
                row.getCell(4).setCellStyle(date);
                row.createCell(5).setCellValue(731);
                row.getCell(5).setCellStyle(zip);
                row.createCell(6).setCellValue(true);
                row.createCell(7).setCellFormula("A1");
                row.getCell(7).setCellValue(i == 0 ? "cached" : "");
            }
            sheet.getRow(7).getCell(3).setCellErrorValue(FormulaError.DIV0);
            sheet.getRow(6).getCell(2).setBlank();
            sheet.addMergedRegion(new CellRangeAddress(5, 6, 2, 2));
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            book.write(out);
            return out.toByteArray();
        }
    }

    @Test
    void readsLikeXlsx() throws IOException {
        Path file = Files.write(folder.resolve("book"), sample(2000));
        Loaded loaded = Loaded.read(new WorkbookFormat(), file, "bad-rows=skip", "merged-cells=repeat");
        assertThat(loaded.columns())
                .containsExactly(
                        "item text", "price decimal(18,1)", "due date", "zip text", "paid boolean", "label text");
        assertThat(loaded.rows())
                .hasSize(1999)
                .startsWith(
                        List.of("Болт 0", "0.3", "2026-03-04", "00731", "true", "cached"),
                        Arrays.asList("Болт 0", "0.3", "2026-03-04", "00731", "true", null));
        assertThat(loaded.column(0)).endsWith("Болт 1999");
        assertThat(loaded.rejects()).extracting(Reject::place).containsExactly("'Q1 sales'!D8");
        assertThat(Books.refusal(file, "bad-rows=skip").code()).isEqualTo(Code.MERGED_CELLS);
    }

    @Test
    void sortsCellsThatWereWrittenOutOfOrder() throws IOException {
        byte[] bytes = sample(4);
        // The record of a number, then row 6 and column D, counted from 0. It moves below the last row.
        int record = new String(bytes, ISO_8859_1).indexOf("\3\2\16\0\5\0\3\0");
        bytes[record + 4] = 9;
        Path file = Files.write(folder.resolve("book"), bytes);
        assertThat(Loaded.read(new WorkbookFormat(), file, "bad-rows=null", "merged-cells=first", "skip-footer=0")
                        .column(1))
                .containsExactly(null, "0.3", null, "0.3", "0.3");
    }
}
