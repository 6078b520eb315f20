package dev.loadbay.formats.excel;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Job;
import dev.loadbay.core.option.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** An xlsx or xlsm workbook. Its styles and shared texts are read once, and its sheets are streamed. */
final class XlsxBook implements Book {
    private static final int MOST_STYLES = 1 << 20;
    private static final int TEXTS_BETWEEN_CHECKPOINTS = 1 << 14;

    private final Parts parts;
    private final List<Sheet> sheets = new ArrayList<>();
    private final SharedStrings strings = new SharedStrings();
    private List<Display> styles = List.of();
    private boolean from1904;
    private boolean awaitsCalculation;

    private XlsxBook(Parts parts) {
        this.parts = parts;
    }

    static Book open(Path file, Options options, Job job) throws IOException {
        XlsxBook book = new XlsxBook(new Parts(file, options));
        try {
            book.read(job);
            return book;
        } catch (IOException | RuntimeException failure) {
            book.close();
            throw failure;
        }
    }

    private void read(Job job) throws IOException {
        String path = parts.workbook();
        String folder = Parts.folderOf(path);
        List<Parts.Link> links = parts.links(path);
        try (XmlPart xml = parts.open(path)) {
            if (!xml.name().equals("workbook")) {
                throw Refusals.foreign("a document that is no workbook", Refusals.COPY_THE_TABLE);
            }
            while (xml.nextChild(1)) {
                if (xml.name().equals("workbookPr")) {
                    from1904 |= isOn(xml, "date1904");
                } else if (xml.name().equals("calcPr")) {
                    awaitsCalculation = isOn(xml, "fullCalcOnLoad");
                } else if (xml.name().equals("sheets")) {
                    readSheets(xml, links, folder);
                }
            }
            xml.finish();
        }
        String stylesPath = parts.linked(links, "styles", folder + "styles.xml");
        if (parts.has(stylesPath)) {
            readStyles(stylesPath);
        }
        String stringsPath = parts.linked(links, "sharedStrings", folder + "sharedStrings.xml");
        if (parts.has(stringsPath)) {
            readStrings(stringsPath, job);
        }
    }

    private static boolean isOn(XmlPart xml, String attribute) {
        return List.of("1", "true").contains(requireNonNullElse(xml.attribute(attribute), ""));
    }

    private void readSheets(XmlPart xml, List<Parts.Link> links, String folder) {
        Map<String, Parts.Link> byId = new HashMap<>();
        links.forEach(link -> byId.put(link.id(), link));
        for (int number = 1; xml.nextChild(2); number++) {
            String name = XmlPart.unescaped(requireNonNullElse(xml.attribute("name"), "Sheet" + number));
            boolean hidden = requireNonNullElse(xml.attribute("state"), "").endsWith("idden");
            Parts.Link link = byId.get(requireNonNullElse(xml.attribute("id"), ""));
            // Only a package with no links at all is read by the usual paths, which need not follow the tabs.
            String path =
                    link != null ? link.path() : links.isEmpty() ? folder + "worksheets/sheet" + number + ".xml" : name;
            if (link == null || link.type().equals("worksheet")) {
                AtomicBoolean calculated = new AtomicBoolean();
                sheets.add(new Sheet(
                        name,
                        hidden,
                        row -> new XlsxRows(
                                parts.open(path),
                                new CellSpeller.Tables(strings, styles, from1904),
                                new FormulaResults(awaitsCalculation, calculated, row),
                                row)));
            }
        }
    }

    private void readStyles(String path) throws IOException {
        Map<Integer, String> codes = new HashMap<>();
        List<Integer> formatIds = new ArrayList<>();
        try (XmlPart xml = parts.open(path)) {
            while (xml.nextChild(1)) {
                String list = xml.name();
                while (xml.nextChild(2)) {
                    if (list.equals("numFmts")) {
                        codes.put(xml.count("numFmtId", -1), requireNonNullElse(xml.attribute("formatCode"), ""));
                    } else if (list.equals("cellXfs")) {
                        formatIds.add(xml.count("numFmtId", 0));
                    }
                    if (formatIds.size() + codes.size() > MOST_STYLES) {
                        throw Refusals.damaged("it has more styles than a spreadsheet program can write");
                    }
                }
            }
            xml.finish();
        }
        styles = NumberFormats.ofStyles(formatIds, codes);
    }

    private void readStrings(String path, Job job) throws IOException {
        try (XmlPart xml = parts.open(path)) {
            PlainStrings plainStrings = new PlainStrings(strings);
            for (int count = 1; xml.nextChild(1); count++) {
                if (xml.name().equals("si")) {
                    strings.add(xml.richText());
                    XmlFeed feed = xml.feedAfterItem();
                    while (feed != null && count <= TEXTS_BETWEEN_CHECKPOINTS && plainStrings.read(feed)) {
                        count++;
                    }
                }
                if (count > TEXTS_BETWEEN_CHECKPOINTS) {
                    job.checkpoint();
                    count = 0;
                }
            }
            xml.finish();
        }
    }

    @Override
    public String format() {
        return "xlsx";
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public void close() throws IOException {
        parts.close();
    }
}
