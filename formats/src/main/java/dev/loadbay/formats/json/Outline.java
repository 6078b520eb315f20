package dev.loadbay.formats.json;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;

/**
 * Where a file's rows are.
 *
 * @param offset in a document, the place just after the bracket that opens them
 * @param path the way to them through an envelope; empty if there is none
 */
record Outline(Kind kind, long offset, String path, List<String> notes, List<Question> questions) {
    enum Kind {
        /** An object on each line. */
        LINES,
        /** Objects one after another, however they are laid out. */
        SEQUENCE,
        /** The elements of one array. */
        ARRAY,
        /** One object in an envelope. */
        OBJECT
    }

    private static Outline plain(Kind kind) {
        return new Outline(kind, 0, "", List.of(), List.of());
    }

    /** Reads no further than it must, which for an envelope is to its end. */
    static Outline of(JsonText file, Syntax syntax, Options options, Job job) throws IOException {
        JsonPath wanted = options.find(Option.JSON_PATH).map(JsonPath::parse).orElse(null);
        boolean seeks = wanted != null && !wanted.isHere();
        if (!seeks && Opening.of(file.content(), file.encoding()).hasObjectLines()) {
            return plain(Kind.LINES);
        }
        try (DocumentStream text = new DocumentStream(file, syntax.longestRow, job);
                JsonParser parser = syntax.factory.createParser(ObjectReadContext.empty(), text)) {
            try {
                JsonToken first = parser.nextToken();
                if (first == null) {
                    throw new Refusal(Code.EMPTY_FILE, "The file holds only white space. Export or download it again.");
                }
                if (!seeks && first != JsonToken.START_OBJECT) {
                    return plain(first == JsonToken.START_ARRAY ? Kind.ARRAY : Kind.SEQUENCE);
                }
                return ofDocument(parser, wanted, isNamedLines(file.content(), options));
            } catch (JacksonException failure) {
                throw syntax.refusal(failure, parser);
            }
        }
    }

    private static Outline ofDocument(JsonParser parser, @Nullable JsonPath wanted, boolean namedLines)
            throws IOException {
        int firstLine = parser.currentLocation().getLineNr();
        Envelope envelope = new Envelope(parser, wanted);
        boolean oneLine = parser.currentLocation().getLineNr() == firstLine;
        if (wanted != null && !wanted.isHere()) {
            if (parser.nextToken() != null) {
                throw new Refusal(
                        Code.JSON_PATH,
                        "--json-path needs a file of one document, but another starts on line "
                                + parser.currentTokenLocation().getLineNr()
                                + ". Use --json-path '$' to read each as a row.");
            }
            return envelope.chosen();
        }
        try {
            if (parser.nextToken() != null) {
                int secondLine = parser.currentLocation().getLineNr();
                boolean lines = oneLine
                        && secondLine > firstLine
                        && parser.skipChildren().currentLocation().getLineNr() == secondLine;
                return plain(lines ? Kind.LINES : Kind.SEQUENCE);
            }
        } catch (StreamReadException | StreamConstraintsException failure) {
            if (oneLine && parser.currentLocation().getLineNr() > firstLine) {
                return plain(Kind.LINES);
            }
            throw failure;
        }
        if (oneLine && namedLines) {
            return plain(Kind.LINES);
        }
        return wanted != null || envelope.isEmpty() ? plain(Kind.SEQUENCE) : envelope.guessed();
    }

    private static boolean isNamedLines(Content content, Options options) {
        return options.find(Option.FORMAT).orElse(content.name()).matches("(?is)(.*\\.)?(ndjson|jsonl)");
    }
}
