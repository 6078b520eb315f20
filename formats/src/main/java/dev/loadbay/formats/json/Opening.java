package dev.loadbay.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import dev.loadbay.formats.text.TextEncoding;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * What the start of a text shows: whether it is JSON, and whether it has an object on each line.
 *
 * @param whole whether the text is all of the file
 */
record Opening(String text, boolean whole) {
    private static final int SIZE = 1 << 16;
    private static final int LINES_JUDGED = 200;
    private static final JsonFactory PARSERS = Syntax.factory(SIZE, SIZE);
    private static final Pattern FIRST_KEY = Pattern.compile("[\\s\\[]*+(\\{\\s*+}[\\s,]*+)?\\{\\s*+\"[^\"]*+\"\\s*+:");
    private static final Pattern NEXT_CELL = Pattern.compile(" *+[,;|\\t][ \\t]*+[^{\\s]");

    static Opening of(Content content, byte[] head) throws IOException {
        TextEncoding encoding = TextEncoding.of(content, Options.NONE);
        int start = encoding.bomLength();
        return new Opening(
                new String(head, start, head.length - start, encoding.charset()).strip(), head.length < SIZE);
    }

    static Opening of(Content content, TextEncoding encoding) throws IOException {
        try (Content.Bytes bytes = encoding.open(content)) {
            byte[] head = bytes.stream().readNBytes(SIZE);
            return new Opening(new String(head, UTF_8).strip(), head.length < SIZE);
        }
    }

    /** Tells JSON, even broken, from delimited text whose first cell starts with a bracket. */
    boolean isJson() throws IOException {
        int end = endOfValue(text);
        if (end > 0 && NEXT_CELL.matcher(text).region(end, text.length()).lookingAt()) {
            return false;
        }
        return FIRST_KEY.matcher(text).lookingAt() || end == text.length() || hasObjectLines();
    }

    /** Whether a file that is named as JSON, but starts with no bracket, is still meant to be JSON. */
    boolean isJsonWithoutBracket() throws IOException {
        return text.startsWith("//")
                || text.startsWith("/*")
                || text.startsWith("```json")
                || endOfValue(text) == text.length()
                || hasObjectLines();
    }

    /** Whether most lines are whole objects, which no single document allows. */
    boolean hasObjectLines() throws IOException {
        List<String> lines = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .limit(LINES_JUDGED)
                .toList();
        if (lines.size() < 2 || opensArray(lines.getFirst())) {
            return false;
        }
        int objects = 0;
        for (String line : lines) {
            objects += line.startsWith("{") && line.endsWith("}") && endOfValue(line) == line.length() ? 1 : 0;
        }
        return 2 * objects > lines.size() || (whole && lines.size() == 2 && objects == 1);
    }

    private boolean opensArray(String line) throws IOException {
        return line.endsWith("[") || (line.startsWith("[") && endOfValue(line) != line.length());
    }

    /** Where the first value ends, or -1 if it is broken. One that runs past the opening ends with it. */
    private int endOfValue(String json) throws IOException {
        try (JsonParser parser = PARSERS.createParser(ObjectReadContext.empty(), json.toCharArray())) {
            parser.nextToken();
            parser.skipChildren().finishToken();
            return (int) Math.min(json.length(), parser.currentLocation().getCharOffset());
        } catch (JacksonException broken) {
            boolean runsOn = !whole
                    && json.length() == text.length()
                    && broken.getLocation() != null
                    && broken.getLocation().getCharOffset() >= json.length() - "-Infinity".length();
            return runsOn ? json.length() : -1;
        }
    }
}
