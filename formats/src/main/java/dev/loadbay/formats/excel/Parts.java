package dev.loadbay.formats.excel;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Words;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Limits;
import dev.loadbay.formats.unpack.ZipArchive;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** The parts of an Office Open XML package. Their paths are matched whatever their case or slashes. */
final class Parts implements Closeable {
    /** A link to another part. {@code type} is the last word of its type, which both editions of the standard share. */
    record Link(String id, String type, String path) {}

    private static final String USUAL_WORKBOOK = "xl/workbook.xml";
    private static final String OPEN_DOCUMENT_MARK = "mimetype";

    private final ZipArchive zip;
    private final int longestText;
    private final Map<String, String> entries = new HashMap<>();

    Parts(Path file, Options options) {
        zip = new ZipArchive(file, "xlsx", options);
        longestText = Limits.rowSize(options);
        zip.entries().forEach(entry -> entries.put(key(entry), entry));
    }

    /** Whether a zip file is an office document of any kind. */
    static boolean isDocument(Content content) throws IOException {
        try (Parts parts = new Parts(content.file(), Options.NONE)) {
            return Stream.of("[Content_Types].xml", USUAL_WORKBOOK, OPEN_DOCUMENT_MARK)
                    .anyMatch(parts::has);
        }
    }

    private static String key(String path) {
        String slashed = path.replace('\\', '/').replace("%20", " ").replaceFirst("^/+", "");
        return requireNonNullElse(FilenameUtils.normalize(slashed.replace('\0', ' '), true), "")
                .toLowerCase(Locale.ROOT);
    }

    boolean has(String path) {
        return entries.containsKey(key(path));
    }

    XmlPart open(String path) throws IOException {
        String entry = entries.get(key(path));
        if (entry == null) {
            throw Refusals.damaged("its part " + Words.quoted(path) + " is missing");
        }
        try {
            Content.Bytes bytes = zip.open(entry);
            try {
                return new XmlPart(Words.printable(entry), bytes, longestText);
            } catch (RuntimeException failure) {
                bytes.close();
                throw failure;
            }
        } catch (IOException | IllegalArgumentException failure) {
            throw Refusals.damaged("its part " + Words.quoted(path) + " cannot be unpacked", failure);
        }
    }

    /** The path of the workbook's own part. Other documents are refused here. */
    String workbook() throws IOException {
        zip.checkWhole();
        if (has(OPEN_DOCUMENT_MARK) && !has(USUAL_WORKBOOK)) {
            throw Refusals.foreign("an OpenDocument file, such as ods", Refusals.SAVE_AS_XLSX);
        }
        String path = linked(links(""), "officeDocument", has("xl/workbook.bin") ? "xl/workbook.bin" : USUAL_WORKBOOK);
        String key = key(path);
        if (key.endsWith(".bin")) {
            throw Refusals.foreign("a binary workbook (xlsb)", Refusals.SAVE_AS_XLSX);
        }
        if (key.startsWith("word/") || key.startsWith("ppt/")) {
            throw Refusals.foreign(
                    key.startsWith("word/") ? "a Word document" : "a PowerPoint presentation", Refusals.COPY_THE_TABLE);
        }
        if (!has(path) && entries.keySet().stream().noneMatch(entry -> entry.startsWith("xl/"))) {
            throw Refusals.foreign("a document that is no workbook", Refusals.COPY_THE_TABLE);
        }
        return path;
    }

    /** The links from a part, or with an empty path from the package. */
    List<Link> links(String path) throws IOException {
        String folder = folderOf(path);
        String list = folder + "_rels/" + key(path).substring(folder.length()) + ".rels";
        List<Link> links = new ArrayList<>();
        if (has(list)) {
            try (XmlPart xml = open(list)) {
                while (xml.nextChild(1)) {
                    String type = requireNonNullElse(xml.attribute("Type"), "");
                    String target = requireNonNullElse(xml.attribute("Target"), "");
                    boolean fromRoot = target.startsWith("/") || (!has(folder + target) && has(target));
                    links.add(new Link(
                            requireNonNullElse(xml.attribute("Id"), ""),
                            type.substring(type.lastIndexOf('/') + 1),
                            fromRoot ? target : folder + target));
                }
                xml.finish();
            }
        }
        return links;
    }

    /** The path of the first link of a type that leads to a part, else the usual one. */
    String linked(List<Link> links, String type, String usualPath) {
        return links.stream()
                .filter(link -> link.type().equals(type) && has(link.path()))
                .map(Link::path)
                .findFirst()
                .orElse(usualPath);
    }

    /** Empty, or with a slash at its end. */
    static String folderOf(String path) {
        return key(path).substring(0, key(path).lastIndexOf('/') + 1);
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
