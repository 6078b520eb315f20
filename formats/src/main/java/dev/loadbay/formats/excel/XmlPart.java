package dev.loadbay.formats.excel;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.read.Content;
import java.io.Closeable;
import java.io.IOException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** A cursor over one XML part of a workbook. It goes by local names, so prefixes and Strict OOXML make no difference. */
final class XmlPart implements Closeable {
    private static final int DEEPEST = 100;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final XMLInputFactory2 FACTORY = newFactory();

    private final String path;
    private final Content.Bytes bytes;
    private final XmlFeed feed;
    private final int longestText;
    private final XMLStreamReader2 reader;
    private int depth;

    /** Stands on the root element. The caller closes {@code bytes} if this fails. */
    XmlPart(String path, Content.Bytes bytes, int longestText) {
        this.path = path;
        this.bytes = bytes;
        this.longestText = longestText;
        feed = new XmlFeed(bytes.stream());
        try {
            reader = (XMLStreamReader2) FACTORY.createXMLStreamReader(feed);
        } catch (XMLStreamException failure) {
            throw malformed(failure);
        }
        while (depth == 0) {
            step();
        }
    }

    private static XMLInputFactory2 newFactory() {
        XMLInputFactory2 factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        return factory;
    }

    /** Moves to the next child of the open element at this depth, the root's being 1. Returns false at that element's end. */
    boolean nextChild(int parentDepth) {
        while (depth >= parentDepth) {
            if (step() == XMLStreamConstants.START_ELEMENT && depth == parentDepth + 1) {
                return true;
            }
        }
        return false;
    }

    String name() {
        return reader.getLocalName();
    }

    @Nullable
    String attribute(String name) {
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            if (reader.getAttributeLocalName(i).equals(name)) {
                return reader.getAttributeValue(i);
            }
        }
        return null;
    }

    /** An attribute that counts something, or {@code absent} if it is missing or empty. */
    int count(String name, int absent) {
        String value = requireNonNullElse(attribute(name), "").strip();
        try {
            return value.isEmpty() ? absent : Integer.parseInt(value);
        } catch (NumberFormatException failure) {
            throw Refusals.damaged(path + " has " + Words.quoted(value) + " in place of a number", failure);
        }
    }

    /** The text of the current element, with Excel's {@code _x000D_} escapes decoded. It moves to the element's end. */
    String text() {
        CharSequence text = "";
        for (int own = depth; depth >= own; ) {
            int event = step();
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text = joined(text, reader.getText());
            }
        }
        return unescaped(text.toString());
    }

    /** The text of a string item: its runs joined, without their phonetic hints. It moves to the item's end. */
    String richText() {
        CharSequence text = "";
        for (int own = depth; nextChild(own); ) {
            if (name().equals("t")) {
                text = joined(text, text());
            } else if (name().equals("r")) {
                text = joined(text, richText());
            }
        }
        return text.toString();
    }

    /** Most texts come in one piece, which needs no copy. */
    private CharSequence joined(CharSequence text, String piece) {
        if (text.length() > longestText - piece.length()) {
            throw XmlFeed.textTooLong(longestText);
        }
        if (text.isEmpty()) {
            return piece;
        }
        return (text instanceof StringBuilder builder ? builder : new StringBuilder(text)).append(piece);
    }

    static String unescaped(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))))
                : text;
    }

    /** The unread bytes, if the parser has just finished a row or a shared text and holds none of them; else null. */
    @Nullable
    XmlFeed feedAfterItem() {
        try {
            return feed.isAfterItem(reader.getLocationInfo().getEndingByteOffset()) ? feed : null;
        } catch (XMLStreamException failure) {
            throw malformed(failure);
        }
    }

    /** Reads to the part's end, where its checksum is compared. */
    void finish() {
        while (reader.getEventType() != XMLStreamConstants.END_DOCUMENT) {
            step();
        }
    }

    double progress() {
        return bytes.progress().getAsDouble();
    }

    private int step() {
        feed.allow(longestText);
        try {
            int event = reader.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                depth++;
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            }
            if (event == XMLStreamConstants.DTD || depth > DEEPEST) {
                throw Refusals.damaged(path + " has a DTD or deep nesting, which no spreadsheet program writes");
            }
            return event;
        } catch (Refusal refusal) {
            throw refusal;
        } catch (XMLStreamException | RuntimeException failure) {
            throw malformed(failure);
        }
    }

    private Refusal malformed(Exception failure) {
        return Refusals.damaged(path + " is not well-formed XML", failure);
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
