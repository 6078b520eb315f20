package dev.loadbay.formats.json;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamContext;

/** The places in one document that may hold its rows: the arrays of objects, and what {@code --json-path} names. */
final class Envelope {
    /** A value, with the keys that lie beside it, as many as a note can use. */
    private record Place(@Nullable Place parent, String key, List<String> siblings) {
        List<String> keys() {
            List<String> keys = parent == null ? new ArrayList<>() : parent.keys();
            keys.add(key);
            return keys;
        }

        List<String> leftOut() {
            List<String> paths = parent == null ? new ArrayList<>() : parent.leftOut();
            String prefix = parent == null ? "" : String.join(".", parent.keys()) + ".";
            siblings.stream().filter(other -> !other.equals(key)).forEach(other -> paths.add(prefix + other));
            return paths;
        }
    }

    private record Candidate(Place place, Outline.Kind kind, long offset, long size) {
        String path() {
            return JsonPath.spell(place.keys());
        }
    }

    /** Bounds the recursion. */
    private static final int DEEPEST = 1000;

    private static final int MOST_KEPT = 10_000;
    private static final int MOST_OFFERED = 8;

    /** The keys under which APIs give their rows, even when there are none. */
    private static final Set<String> ROW_KEYS = Set.of("data", "items", "records", "results", "rows", "value");

    private final JsonParser parser;
    private final List<Candidate> arrays = new ArrayList<>();
    private final List<Candidate> named = new ArrayList<>();
    private @Nullable Candidate withoutRows;

    /** Reads the value that the parser is at, to its end. */
    Envelope(JsonParser parser, @Nullable JsonPath wanted) throws IOException {
        this.parser = parser;
        walk(null, wanted, true);
        arrays.sort(Comparator.comparingLong(Candidate::size).reversed());
    }

    private void walk(@Nullable Place place, @Nullable JsonPath wanted, boolean outsideArrays) throws IOException {
        if (!parser.currentToken().isStructStart() || parser.streamReadContext().getNestingDepth() > DEEPEST) {
            parser.skipChildren();
            return;
        }
        long offset = parser.currentLocation().getByteOffset();
        boolean array = parser.isExpectedStartArrayToken();
        TokenStreamContext inside = parser.streamReadContext();
        long objects = array ? walkArray(place, wanted) : walkObject(place, wanted, outsideArrays);
        if (place != null) {
            Candidate candidate =
                    new Candidate(place, array ? Outline.Kind.ARRAY : Outline.Kind.OBJECT, offset, objects);
            if (wanted != null && wanted.isHere() && named.size() < MOST_KEPT) {
                named.add(candidate);
            }
            if (array && objects > 0 && outsideArrays && arrays.size() < MOST_KEPT) {
                arrays.add(candidate);
            } else if (array
                    && inside.getEntryCount() == 0
                    && outsideArrays
                    && ROW_KEYS.contains(place.key().toLowerCase(Locale.ROOT))) {
                withoutRows = candidate;
            }
        }
    }

    private long walkObject(@Nullable Place place, @Nullable JsonPath wanted, boolean outsideArrays)
            throws IOException {
        List<String> keys = new ArrayList<>();
        for (String key; (key = parser.nextName()) != null; ) {
            if (keys.size() < MOST_KEPT) {
                keys.add(key);
            }
            parser.nextToken();
            walk(new Place(place, key, keys), wanted == null ? null : wanted.after(key), outsideArrays);
        }
        return 1;
    }

    /** Gives the number of objects in the array. */
    private long walkArray(@Nullable Place place, @Nullable JsonPath wanted) throws IOException {
        long objects = 0;
        for (long index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
            objects += parser.isExpectedStartObjectToken() ? 1 : 0;
            JsonPath rest = wanted == null ? null : wanted.after(Long.toString(index));
            if (rest == null) {
                parser.skipChildren();
            } else {
                walk(new Place(place, Long.toString(index), List.of()), rest, false);
            }
        }
        return objects;
    }

    boolean isEmpty() {
        return arrays.isEmpty() && withoutRows == null;
    }

    /** The only array of objects, or the largest and a question. */
    Outline guessed() {
        if (arrays.isEmpty() && withoutRows != null) {
            throw new Refusal(
                    Code.EMPTY_FILE,
                    "The array " + Words.quoted(withoutRows.path())
                            + " is empty, so there are no rows to load. To load the whole document as one row, use --json-path '$'.");
        }
        return open(
                arrays.getFirst(),
                arrays.size() == 1
                        ? List.of()
                        : List.of(ask("The document has several arrays of objects. Which holds the rows?")));
    }

    Outline chosen() {
        if (named.size() > 1) {
            throw new Refusal(
                    Code.JSON_PATH,
                    "--json-path fits more than one place in the document. If a key holds a dot, give a JSON pointer,"
                            + " such as /data/items. If a key is repeated, rename one.");
        }
        if (named.isEmpty()) {
            throw ask("The document has no array or object where --json-path points.")
                    .refusal();
        }
        return open(named.getFirst(), List.of());
    }

    private Question ask(String text) {
        List<Question.Answer> answers = new ArrayList<>();
        arrays.stream()
                .limit(MOST_OFFERED)
                .forEach(array -> answers.add(Option.JSON_PATH.answer(
                        array.path(),
                        Words.count(array.size(), "object") + " in " + Words.shortened(array.path(), 40))));
        answers.add(Option.JSON_PATH.answer("$", "the whole document"));
        return new Question(Code.JSON_PATH, text, answers);
    }

    private static Outline open(Candidate rows, List<Question> questions) {
        for (Place place = rows.place(); place != null; place = place.parent()) {
            if (Collections.frequency(place.siblings(), place.key()) > 1) {
                throw new Refusal(
                        Code.DAMAGED_FILE,
                        "The document has the key " + Words.quoted(place.key())
                                + " twice on the way to its rows. Rename or remove one.");
            }
        }
        List<String> leftOut = rows.place().leftOut();
        String note = "The rows are read from " + Words.quoted(rows.path()) + "."
                + (leftOut.isEmpty()
                        ? ""
                        : " The rest of the document is left out: " + Words.quotedList(leftOut)
                                + ". To keep all of it, as one row, use --json-path '$'.");
        return new Outline(rows.kind(), rows.offset(), rows.path(), List.of(note), questions);
    }
}
