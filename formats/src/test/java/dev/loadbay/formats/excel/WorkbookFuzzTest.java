package dev.loadbay.formats.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.option.Options;
import dev.loadbay.formats.Fuzzing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/**
 * An input is a whole xls file, or a byte of options and then the insides of an xlsx file's parts, each ended by a byte
 * of 1: the sheet, the shared strings, a number format, and more of the styles and of the workbook.
 */
public class WorkbookFuzzTest {
    private static final List<String> SETTINGS = List.of("bad-rows=skip", "merged-cells=repeat", "header=none");
    private static final String XLS_MAGIC = "\320\317\21\340";
    private static final String STRINGS =
            "<si><t>a &amp; b</t></si><si><t xml:space=\"preserve\"> \303\251_x000D_</t></si><si><r><t>c</t></r><rPh><t>d</t></rPh></si>";
    private static final String SHEET = "<dimension ref=\"A1:C4\"/>"
            + Books.rows(
                    "name|n|when",
                    " t=\"s\"><v>0</v>|0.30000000000000004| s=\"1\"><v>46085.5</v>",
                    " t=\"s\"><v>1</v>|><f>A1</f><v>1E-3</v>| s=\"1\"><v>731</v>",
                    " t=\"s\"><v>2</v>| t=\"b\"><v>1</v>| t=\"d\"><v>2026-03-31T08:30:00</v>",
                    "| t=\"e\"><v>#DIV/0!</v>| t=\"str\"><f>A1</f><v>x</v>")
            + "<mergeCells><mergeCell ref=\"A4:A5\"/></mergeCells>";

    private static List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>(List.of(XlsTest.sample(4)));
        for (String format :
                List.of("yyyy-mm-dd h:mm AM/PM", "00000", "[h]:mm:ss.000", "[$-409]#,##0.0%;[Red](0)", "000\\-00")) {
            seeds.addAll(Fuzzing.bytes("\3" + SHEET + "\1" + STRINGS + "\1" + format));
        }
        seeds.addAll(
                Fuzzing.bytes(
                        "\4<sheetData><row><c s=\"2\"><v>59</v></c></row><row r=\"3\"><c r=\"B3\" s=\"1\"><v>-1.5</v></c></row></sheetData>"
                                + "\1\1mm:ss\1<xf numFmtId=\"14\"/>\1<workbookPr date1904=\"1\"/><calcPr fullCalcOnLoad=\"1\"/>"));
        return seeds;
    }

    @Test
    void seedsGiveTables() throws IOException {
        for (byte[] seed : seeds()) {
            assertThat(check(seed).refusal()).as(new String(seed, ISO_8859_1)).isNull();
        }
    }

    public static void fuzzerInitialize(String[] corpus) throws IOException {
        Fuzzing.writeSeeds(corpus[0], seeds());
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length > 1) {
            check(input);
        }
    }

    private static Fuzzing.Result check(byte[] input) throws IOException {
        String text = new String(input, ISO_8859_1);
        if (text.startsWith(XLS_MAGIC)) {
            return Fuzzing.read(new WorkbookFormat(), input, 10_000, Fuzzing.options(3, SETTINGS));
        }
        Options options = Fuzzing.options(input[0], SETTINGS);
        Fuzzing.Result quick = Fuzzing.read(new WorkbookFormat(), xlsx(text.substring(1)), 10_000, options);
        if (!text.contains("<!")) {
            // Only the XML parser takes a row or a string that holds a comment.
            String commented = text.substring(1).replaceAll("</(row|si)>", "<!---->$0");
            Fuzzing.Result parsed = Fuzzing.read(new WorkbookFormat(), xlsx(commented), 1, options);
            // The fast path does not check the XML of what bears on no value, such as a formula's text.
            if (parsed.isTable() || !parsed.refusal().getMessage().contains("not well-formed")) {
                parsed.assertSameAs(quick);
            }
        }
        return quick;
    }

    private static byte[] xlsx(String insides) throws IOException {
        Object[] pieces = Arrays.copyOf((insides + "\1\1\1\1").split("\1", -1), 5, Object[].class);
        String parts = """
                xl/worksheets/sheet1.xml <worksheet>%1$s</worksheet>
                xl/sharedStrings.xml <sst>%2$s</sst>
                xl/styles.xml <styleSheet><numFmts><numFmt numFmtId='164' formatCode='%3$s'/></numFmts><cellXfs><xf/><xf numFmtId='164'/>%4$s</cellXfs></styleSheet>
                xl/workbook.xml <workbook xmlns:r='r'>%5$s<sheets><sheet name='S' r:id='s'/></sheets></workbook>
                xl/_rels/workbook.xml.rels <Relationships><Relationship Id='s' Type='/worksheet' Target='worksheets/sheet1.xml'/></Relationships>
                """;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (String part : parts.lines().toList()) {
                String[] nameAndXml = part.split(" ", 2);
                zip.putNextEntry(new ZipEntry(nameAndXml[0]));
                zip.write(nameAndXml[1].formatted(pieces).getBytes(ISO_8859_1));
            }
        }
        return bytes.toByteArray();
    }
}
