package dev.loadbay.formats.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"xl/workbook.bin,xlsb", "mimetype,ods", "word/document.xml,Word", "visio/document.xml,no workbook"})
    void namesOtherZippedDocuments(String part, String name) throws IOException {
        Path file = Books.zip(
                folder,
                Map.of(
                        "[Content_Types].xml",
                        "<T/>",
                        "_rels/.rels",
                        "<R><R Type='x/officeDocument' Target='" + part + "'/></R>",
                        part,
                        "<a/>"));
        assertThat(Books.refusal(file)).hasMessageContaining(name);
    }

    @ParameterizedTest
    @CsvSource({
        "EncryptedPackage,00,password",
        "Workbook,0908080000060500000000002f0002000100,password",
        "Book,090808000005050000000000,Excel 95",
        "WordDocument,00,Word",
        "Contents,00,no workbook"
    })
    void namesOtherCompoundFiles(String entry, String hex, String name) throws IOException {
        Path file = folder.resolve("file");
        try (POIFSFileSystem container = new POIFSFileSystem();
                OutputStream out = Files.newOutputStream(file)) {
            container.createDocument(new ByteArrayInputStream(HexFormat.of().parseHex(hex)), entry);
            container.writeFilesystem(out);
        }
        assertThat(Books.refusal(file)).hasMessageContaining(name);
    }

    @Test
    void namesBareRecords() throws IOException {
        Path file = Files.write(folder.resolve("old.xls"), HexFormat.of().parseHex("09020600000010000000"));
        assertThat(Books.refusal(file)).hasMessageContaining("Excel 95 or earlier");
    }

    @ParameterizedTest
    @CsvSource({
        "<row r='2'><c><v>1</v></c></row><row r='1'><c><v>1</v></c></row>,out of order",
        "<row><c r='A1'><v>1</v></c><c r='A1'><v>2</v></c></row>,two values",
        "<row><c r='XFE1'><v>1</v></c></row>,last column",
        "<row><c t='s'><v>3</v></c></row>,A1 is missing",
        "<row><c><v>1</v></c><c r='XFD1'><v>1</v></c></row>,--max-columns",
        "<row><c><v>&secret;</v></c></row>,not well-formed"
    })
    void refusesRowsThatWouldLoseValues(String rows, String fault) throws IOException {
        assertThat(Books.refusal(Books.of("<sheetData>" + rows + "</sheetData>").write(folder)))
                .hasMessageContaining(fault);
    }

    @Test
    void refusesADocumentType() throws IOException {
        Books book = Books.of(Books.rows("a"))
                .part("xl/sharedStrings.xml", "<!DOCTYPE sst [<!ENTITY e 'text'>]><sst><si><t>&e;</t></si></sst>");
        assertThat(Books.refusal(book.write(folder))).hasMessageContaining("DTD");
    }

    @Test
    void refusesATextPastTheRowLimit() throws IOException {
        Path file = Books.of(Books.rows("a", "x".repeat(500_000))).write(folder);
        assertThat(Books.refusal(file, "max-row-size=1000")).hasMessageContaining("--max-row-size");
    }

    @Test
    void anyDamageIsReadOrRefusedCleanly() throws IOException {
        String xml = Books.rows("item|qty", "bolt|4", "nut| s=\"1\"><f>A1</f><v>46085</v>", "pin|2");
        Random random = new Random(3);
        List<byte[]> files = List.of(Files.readAllBytes(Books.of(xml).write(folder)), XlsTest.sample(4));
        for (int round = 0; round < 900; round++) {
            Path file = round % 3 == 2
                    ? Books.of(new String(damaged(xml.getBytes(UTF_8), random), ISO_8859_1))
                            .write(folder)
                    : Files.write(folder.resolve("damaged"), damaged(files.get(round % 3), random));
            Refusal refusal = Books.refusal(file);
            if (refusal != null && List.of(Code.INTERNAL, Code.IO).contains(refusal.code())) {
                throw refusal;
            }
        }
    }

    private static byte[] damaged(byte[] whole, Random random) {
        if (random.nextInt(5) == 0) {
            return Arrays.copyOf(whole, random.nextInt(8, whole.length));
        }
        byte[] bytes = whole.clone();
        for (int flips = random.nextInt(1, 4); flips > 0; flips--) {
            bytes[random.nextInt(8, bytes.length)] ^= (byte) (1 << random.nextInt(8));
        }
        return bytes;
    }
}
