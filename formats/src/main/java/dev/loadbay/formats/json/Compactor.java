package dev.loadbay.formats.json;

import dev.loadbay.core.batch.ByteSink;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Copies objects and arrays without their white space. Numbers stay as written. For one thread. */
final class Compactor {
    private final JsonFactory factory;
    private final ByteSink out;
    private final Deque<Set<String>> openObjects = new ArrayDeque<>();

    /** Null while it is in use, so that one that broken input left half way is not used again. */
    private @Nullable JsonGenerator idle;

    Compactor(JsonFactory factory, ByteSink out) {
        this.factory = factory;
        this.out = out;
    }

    /** Copies the value that the parser is at, to its end. Gives its flaw, if it has one. */
    @Nullable
    Flaw copy(JsonParser parser) throws IOException {
        JsonGenerator json = idle == null ? factory.createGenerator(ObjectWriteContext.empty(), out) : idle;
        idle = null;
        openObjects.clear();
        Flaw flaw = copyToken(parser, json);
        while (!json.streamWriteContext().inRoot()) {
            parser.nextToken();
            Flaw found = copyToken(parser, json);
            flaw = flaw == null ? found : flaw;
        }
        json.flush();
        idle = json;
        return flaw;
    }

    private @Nullable Flaw copyToken(JsonParser parser, JsonGenerator json) throws IOException {
        switch (parser.currentToken()) {
            case START_OBJECT -> {
                openObjects.push(new HashSet<>());
                json.writeStartObject();
            }
            case END_OBJECT -> {
                openObjects.pop();
                json.writeEndObject();
            }
            case PROPERTY_NAME -> {
                String name = parser.currentName();
                boolean wellFormed = Utf8.isWellFormed(name);
                json.writeName(wellFormed ? name : "");
                return !wellFormed ? Flaw.LONE_SURROGATE : openObjects.element().add(name) ? null : Flaw.repeated(name);
            }
            case VALUE_STRING -> {
                String text = parser.getString();
                boolean wellFormed = Utf8.isWellFormed(text);
                json.writeString(wellFormed ? text : "");
                return wellFormed ? null : Flaw.LONE_SURROGATE;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
                String number = parser.getString();
                if (Character.isDigit(number.charAt(number.length() - 1))) {
                    json.writeNumber(number);
                } else {
                    // Valid JSON has no NaN or Infinity.
                    json.writeString(number);
                }
            }
            default -> json.copyCurrentEvent(parser);
        }
        return null;
    }
}
