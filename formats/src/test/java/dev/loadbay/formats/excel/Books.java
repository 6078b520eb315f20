package dev.loadbay.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Refusal;
import dev.loadbay.formats.Loaded;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes small xlsx files part by part, so that a test shows the XML that it is about. */
final class Books {
    static final String NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    private static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private final StringBuilder tabs = new StringBuilder();
    private final StringBuilder links = new StringBuilder();
    private String properties = "";
    private int sheetCount;

    /** Rows from row 1, with cells split at bars. A cell is a number, text, or what follows {@code <c r="A1"}. */
    static String rows(String... rows) {
        StringBuilder xml = new StringBuilder();
        for (int row = 1; row <= rows.length; row++) {
            xml.append("<row r=\"%d\">".formatted(row));
            String[] cells = rows[row - 1].split("\\|", -1);
            for (int column = 0; column < cells.length; column++) {
                String cell = cells[column];
                String content = cell.endsWith(">")
                        ? cell
                        : cell.matches("-?[\\d.]+")
                                ? "><v>" + cell + "</v>"
                                : " t=\"inlineStr\"><is><t>" + cell + "</t></is>";
                xml.append(cell.isEmpty() ? "" : "<c r=\"" + Area.letters(column) + row + "\"" + content + "</c>");
            }
            xml.append("</row>");
        }
        return "<sheetData>" + xml + "</sheetData>";
    }

    static Books of(String content) {
        return new Books().sheet("Orders", "visible", content);
    }

    Books sheet(String name, String state, String content) {
        sheetCount++;
        tabs.append("<sheet name='%s' state='%s' r:id='s%d'/>".formatted(name, state, sheetCount));
        links.append("<Relationship Id='s%d' Type='%s/worksheet' Target='worksheets/sheet%1$d.xml'/>"
                .formatted(sheetCount, LINKS));
        return part(
                "xl/worksheets/sheet" + sheetCount + ".xml",
                "<?xml version='1.0' encoding='UTF-8'?>\r\n<worksheet xmlns='" + NAMESPACE + "'>" + content
                        + "</worksheet>");
    }

    /** Gives style 1 a format, by its code or as "id 14". */
    Books format(String code) {
        return part(
                "xl/styles.xml",
                "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts><cellXfs><xf/><xf numFmtId='%s'/></cellXfs></styleSheet>"
                        .formatted(code.replace("<", "&lt;"), code.startsWith("id ") ? code.substring(3) : "164"));
    }

    Books awaitingCalculation() {
        properties = "<calcPr fullCalcOnLoad='1'/>";
        return this;
    }

    Books from1904() {
        properties = "<workbookPr date1904='true'/>";
        return this;
    }

    Books part(String path, String xml) {
        parts.put(path, xml);
        return this;
    }

    Path write(Path folder) throws IOException {
        parts.putIfAbsent(
                "xl/workbook.xml",
                "<workbook xmlns:r='" + LINKS + "'>" + properties + "<sheets>" + tabs + "</sheets></workbook>");
        parts.putIfAbsent("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        return zip(folder, parts);
    }

    static Path zip(Path folder, Map<String, String> parts) throws IOException {
        Path file = Files.createTempFile(folder, "book", ".bin");
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return file;
    }

    Loaded read(Path folder, String... settings) throws IOException {
        return Loaded.read(new WorkbookFormat(), write(folder), settings);
    }

    /** The refusal, whether it comes on opening or later, or null. */
    static Refusal refusal(Path file, String... settings) throws IOException {
        try {
            return Loaded.read(new WorkbookFormat(), file, settings).refusal();
        } catch (Refusal refusal) {
            return refusal;
        }
    }
}
