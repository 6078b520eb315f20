package dev.loadbay.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.value.ValueWriter;
import dev.loadbay.formats.Loaded;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellValuesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            General                     | 19.989999999999998   | 19.99
            General                     | 7.0000000000000007E-2 | 0.07
            General                     | 0.99999999999999989  | 1
            General                     | 1.2E+11              | 120000000000
            General                     | 1234567890123456789  | 1234567890123460000
            General                     | -5.5511151231257827E-17 | -5.55111512312578E-17
            General                     | 1E+300               | 1E+300
            General                     | -0.0                 | 0
            General                     | n/a                  | n/a
            0.0;[Red]-0.0               | 45000                | 45000
            0 "days"                    | 45000                | 45000
            0.0 m                       | 45000                | 45000
            0.00E+00                    | 45000                | 45000
            General\\h                  | 8                    | 8
            #,##0                       | 731                  | 731
            00000                       | 731                  | 00731
            00000                       | 7310000              | 7310000
            00000                       | 7.5                  | 7.5
            00000                       | -7                   | -7
            00000\\-0000                | 7310042              | 00731-0042
            "INV-"0000                  | 42                   | INV-0042
            0#" "##" "##                | 61234                | 06 12 34
            [<=99999]00000;00000\\-0000 | 731                  | 00731
            [<=99999]00000;00000\\-0000 | 7310042              | 00731-0042
            id 14                       | 46085                | 2026-03-04
            id 14                       | 46085.25             | 2026-03-04 06:00:00
            id 14                       | 46085.999999999993   | 2026-03-05
            id 14                       | 0                    | 1900-01-00
            id 14                       | 1                    | 1900-01-01
            id 14                       | 59                   | 1900-02-28
            id 14                       | 60                   | 1900-02-29
            id 14                       | 61                   | 1900-03-01
            id 14                       | -1                   | 1899-12-29
            id 14                       | 20260304             | 20260304
            id 31                       | 46085                | 2026-03-04
            id 22                       | 46085                | 2026-03-04 00:00:00
            [$-411]ggge"年"m"月"        | 46085                | 2026-03-04
            mmm;@                       | 46085                | 2026-03-04
            h:mm AM/PM                  | 0.34027777777777773  | 08:10:00
            mm:ss.000                   | 1.4282407407407406E-5 | 00:00:01.234
            h:mm                        | 46085.5              | 2026-03-04 12:00:00
            h:mm                        | 1.25                 | 30:00:00
            [h]:mm                      | 1.1041666666666667   | 26:30:00
            id 46                       | 400                  | 9600:00:00
            [mm]:ss                     | -0.5                 | -12:00:00
            """)
    void spellsANumberByItsFormat(String format, String stored, String expected) throws IOException {
        assertThat(value(book(" s=\"1\"><v>" + stored + "</v>").format(format))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"id 14,0,1904-01-01", "id 14,60,1904-03-01", "id 14,44623,2026-03-04", "id 20,0.5,12:00:00"})
    void honoursThe1904System(String format, String stored, String expected) throws IOException {
        assertThat(value(book(" s=\"1\"><v>" + stored + "</v>").format(format).from1904()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "id 14,2026-03-04T00:00:00.000Z,2026-03-04",
        "General,2026-03-04,2026-03-04",
        "id 22,2026-03-04T23:59:59.99999999999,2026-03-05 00:00:00",
        "id 21,08:09:59.99999999999680,08:10:00",
        "id 21,1899-12-31T08:10:00,08:10:00",
        "id 46,PT26H30M,26:30:00",
        "id 14,2026-02-30,2026-02-30"
    })
    void readsIsoCells(String format, String stored, String expected) throws IOException {
        assertThat(value(book(" s=\"1\" t=\"d\"><v>" + stored + "</v>").format(format)))
                .isEqualTo(expected);
    }

    @Test
    void roundsAnyDoubleToFifteenDigits() {
        Random random = new Random(1);
        StoredNumber number = new StoredNumber();
        for (int i = 0; i < 20_000; i++) {
            String stored = Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(-25, 25)));
            ByteSink out = new ByteSink();
            assertThat(number.parse(stored.getBytes(UTF_8), 0, stored.length())).isTrue();
            number.round();
            number.write(new ValueWriter(out, ' '), out);
            assertThat(new BigDecimal(out.toString()))
                    .isEqualByComparingTo(new BigDecimal(stored, new MathContext(15)));
        }
    }

    @Test
    void joinsRunsWithoutPhoneticsAndDecodesEscapesOnce() throws IOException {
        Books book = book(" t=\"s\"><v>1</v>")
                .part(
                        "xl/sharedStrings.xml",
                        "<sst><si/><si><r><rPr><b/></rPr><t>東京 </t></r><r><t>a_x000D_<![CDATA[<]]>_x005F_x000D_</t></r>"
                                + "<rPh><t>トウキョウ</t></rPh></si></sst>");
        assertThat(value(book)).isEqualTo("東京 a\r<_x000D_");
    }

    @Test
    void keepsSharedTextsThatFillSeveralPages() {
        SharedStrings strings = new SharedStrings();
        List<String> texts = List.of("a".repeat(700_000), "", "b".repeat(3_000_000), "", "é", "c".repeat(1_048_573));
        texts.forEach(strings::add);
        for (int i = 0; i < texts.size(); i++) {
            ByteSink out = new ByteSink();
            strings.write(i, out);
            assertThat(out.toString().equals(texts.get(i))).as("text " + i).isTrue();
        }
    }

    @Test
    void emptyTextIsNullUnlessFormattedAsText() throws IOException {
        assertThat(value(book(" s=\"1\" t=\"str\"><f>A1</f><v></v>").format("@")))
                .isNull();
        assertThat(value(book(" t=\"inlineStr\"><is><t/></is>"))).isNull();
        assertThat(value(book(" s=\"1\" t=\"inlineStr\"><is><t/></is>").format("@")))
                .isEmpty();
    }

    @Test
    void zerosThatALibrarySavedForEveryFormulaAreBadCells() throws IOException {
        String zeros = Books.rows("id|net", "1|><f>A2*2</f><v>0</v>", "2|><f>A3*2</f><v>0</v>");
        String mixed = Books.rows("id|net", "0|><f>A2*2</f><v>0</v>", "2|><f>A3*2</f><v>4</v>");
        assertThat(Books.of(zeros).awaitingCalculation().read(folder).refusal())
                .hasMessageContainingAll("Orders!B2", "no saved result");
        assertThat(Books.of(zeros).read(folder).column(1)).containsExactly("0", "0");
        assertThat(Books.of(mixed).awaitingCalculation().read(folder).column(1)).containsExactly("0", "4");
    }

    @Test
    void errorsAndUncalculatedFormulasAreBadCells() throws IOException {
        Loaded loaded = Books.of(Books.rows(
                        "|id|share",
                        "|1|><f>1+1</f><v>2</v>",
                        "|2| t=\"e\"><f>1/0</f><v>#DIV/0!</v>",
                        "|3|><f>1+1</f><v></v>",
                        "|4| t=\"str\"><f>A1</f>"))
                .read(folder, "bad-rows=skip");
        assertThat(loaded.rows()).containsExactly(List.of("1", "2"));
        assertThat(loaded.rejects()).extracting(Reject::place).containsExactly("Orders!C3", "Orders!C4", "Orders!C5");
        assertThat(loaded.rejects().getFirst().value()).isEqualTo("#DIV/0!");
    }

    private static Books book(String cell) {
        return Books.of(Books.rows("id|value", "1|" + cell));
    }

    private String value(Books book) throws IOException {
        return book.read(folder, "all-text", "header=1").column(1).getFirst();
    }
}
