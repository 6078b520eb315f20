package dev.loadbay.formats.excel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Layout;
import dev.loadbay.formats.Loaded;
import dev.loadbay.formats.unpack.PlainContent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SheetSourceTest {
    private static final String TABLE = Books.rows("item|qty", "bolt|4", "nut|9");

    @TempDir
    Path folder;

    private static Books manySheets() {
        return new Books()
                .sheet("Setup", "veryHidden", Books.rows("key"))
                .sheet("Blank", "visible", "<sheetData/>")
                .sheet("March", "visible", "<dimension ref='A1'/>" + TABLE)
                .sheet("1", "visible", TABLE);
    }

    @Test
    void readsTheFirstVisibleSheetWithValuesAndNamesTheRest() throws IOException {
        Layout layout = manySheets().read(folder).outcome().layout();
        assertThat(layout.details()).containsEntry("format", "xlsx").containsEntry("sheet", "March");
        assertThat(layout.details().get("sheets"))
                .hasToString("[Setup (1 row by 1 column, hidden), Blank (empty), March (3 rows by 2 columns),"
                        + " 1 (3 rows by 2 columns)]");
        assertThat(layout.notes()).singleElement().asString().contains("not \"1\"");
    }

    @Test
    void picksSheetsByNameThenByNumber() throws IOException {
        PlainContent file = new PlainContent(manySheets().write(folder), "book");
        assertThat(new WorkbookFormat()
                        .chosenSheets(file, Loaded.options("sheet=1", "sheet=setup", "sheet=3", "sheet=March")))
                .containsExactly("1", "Setup", "March");
        assertThat(new WorkbookFormat().chosenSheets(file, Loaded.options("sheet=all")))
                .containsExactly("March", "1");
        assertThat(Books.refusal(file.file(), "sheet=May")).hasMessageContaining("\"March\"");
        assertThat(Books.refusal(file.file(), "sheet=Blank").code()).isEqualTo(Code.EMPTY_FILE);
    }

    @Test
    void findsATableAwayFromTheCornerUnderATitle() throws IOException {
        Loaded loaded = Books.of(
                        Books.rows("", "||Stock in March", "", "", "||item|qty|bay", "||bolt|4|A", "", "||nut|9|B"))
                .read(folder);
        assertThat(loaded.columns()).containsExactly("item text", "qty integer", "bay text");
        assertThat(loaded.column(0)).containsExactly("bolt", "nut");
    }

    @Test
    void keepsLateValuesOnEitherSideOfTheTable() throws IOException {
        List<String> rows = new ArrayList<>(List.of("|item|qty"));
        rows.addAll(Collections.nCopies(300, "|bolt|4"));
        rows.addAll(List.of("|nut|9|right", "left|pin|2"));
        Loaded loaded = Books.of(Books.rows(rows.toArray(String[]::new))).read(folder);
        assertThat(loaded.columns()).hasSize(4).contains("item text", "qty integer");
        assertThat(loaded.rows().subList(300, 302))
                .containsExactly(Arrays.asList(null, "nut", "9", "right"), Arrays.asList("left", "pin", "2", null));
    }

    @Test
    void asksAboutACellMergedDownDataRows() throws IOException {
        Books book = Books.of(
                Books.rows("bay|qty", "A|4", "|9", "|2", "B|7") + "<mergeCells><mergeCell ref='A2:A3'/></mergeCells>");
        Refusal question = book.read(folder).refusal();
        assertThat(question.code()).isEqualTo(Code.MERGED_CELLS);
        assertThat(question).hasMessageContaining("Orders!A2").hasMessageContaining("--merged-cells repeat");
        assertThat(book.read(folder, "merged-cells=repeat").column(0)).containsExactly("A", "A", null, "B");
        assertThat(book.read(folder, "merged-cells=first").column(0)).containsExactly("A", null, null, "B");
    }

    @Test
    void doesNotAskAboutMergesThatChangeNoRow() throws IOException {
        Books book = Books.of(Books.rows("bay|qty", "A|4", "", "|9", "|2", "B|7")
                + "<mergeCells><mergeCell ref='A2:A3'/><mergeCell ref='A4:A5'/></mergeCells>");
        assertThat(book.read(folder).column(0)).containsExactly("A", null, null, "B");
    }

    @Test
    void readsAStrictPackageWithPrefixesOddPathsAndNoReferences() throws IOException {
        String links = "http://purl.oclc.org/ooxml/officeDocument/relationships";
        Path file = Books.zip(
                folder,
                Map.of(
                        "[Content_Types].xml", "<Types/>",
                        "_rels/.rels", "<R><R Type='" + links + "/officeDocument' Target='/data/book.xml'/></R>",
                        "data\\Book.xml",
                                "<workbook xmlns:q='" + links
                                        + "'><sheets><sheet name='S' q:id='a'/></sheets></workbook>",
                        "data/_rels/book.xml.rels",
                                "<R><R Id='a' Type='" + links + "/worksheet' Target='../my%20tab.xml'/></R>",
                        "my tab.xml", """
                            <x:worksheet xmlns:x="http://purl.oclc.org/ooxml/spreadsheetml/main"><x:sheetData>
                              <x:row><x:c t="str"><x:v>a</x:v></x:c><x:c t="str"><x:v>b</x:v></x:c></x:row>
                              <x:row hidden="1"><x:c s=""/><x:c><x:v> 4 </x:v></x:c></x:row>
                              <x:row><x:c t="b"><x:v>1</x:v></x:c></x:row>
                            </x:sheetData></x:worksheet>"""));
        assertThat(Loaded.read(new WorkbookFormat(), file).rows())
                .containsExactly(Arrays.asList(null, "4"), Arrays.asList("true", null));
    }

    @Test
    void theShortCutReadsWhatTheParserReads() throws IOException {
        List<String> cells = List.of(
                "",
                "12.5",
                "word",
                "a &amp; b",
                "café",
                "x_x000A_y",
                " padded ",
                "long".repeat(3000),
                " s=\"1\"><v>46085</v>",
                " t=\"b\" s=\"0\"><v>0</v>",
                " t=\"n\"><v> 7</v>",
                " s=\"1\"><!-- </row> -->",
                "><f>A1&gt;2</f><v>3</v>",
                "><f t=\"shared\" si=\"0\"/><v>4</v>",
                " t=\"str\"><f>A1</f><v></v>",
                " t=\"s\"><v>0</v>",
                " t=\"inlineStr\"><is><t xml:space=\"preserve\"> a</t></is>",
                "line\r\nbreak");
        Random random = new Random(2);
        String xml = Books.rows(Stream.generate(() ->
                        "1|" + cells.get(random.nextInt(cells.size())) + "|" + cells.get(random.nextInt(cells.size())))
                .limit(2000)
                .toArray(String[]::new));
        String strings = "<sst><si/><si><t>a</t></si><si><t>b</t></si>\n<si><t xml:space=\"preserve\"> c</t></si>"
                + "<si><t>_x0041_</t></si><si><t>é&lt;</t></si><si><t>d</t><rPh><t>e</t></rPh></si><si><t>f</t></si></sst>";
        List<List<List<String>>> readings = new ArrayList<>();
        for (String tagEnd : List.of(">", " >")) {
            readings.add(Books.of(xml.replace("</row>", "</row" + tagEnd))
                    .format("id 14")
                    .part("xl/sharedStrings.xml", strings.replace("</si>", "</si" + tagEnd))
                    .read(folder, "header=none", "all-text", "skip-footer=0")
                    .rows());
        }
        assertThat(readings.getFirst()).hasSize(2000).isEqualTo(readings.getLast());
    }

    @Test
    void theParserHandsOverAfterARow() throws IOException {
        try (Parts parts = new Parts(Books.of(TABLE).write(folder), Options.NONE);
                XmlPart xml = parts.open("xl/worksheets/sheet1.xml")) {
            assertThat(xml.nextChild(1) && xml.nextChild(2)).isTrue();
            xml.text();
            assertThat(xml.feedAfterItem()).isNotNull();
        }
    }
}
