package dev.loadbay.formats.json;

import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.read.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Cuts objects into the cells of a batch. For one thread. */
final class RowParser {
    private record Novelty(Key key, Key.Use use) {}

    /** Deeper objects stay nested, which bounds the recursion. */
    private static final int DEEPEST_FLATTENED = 200;

    private static final int MOST_STRAY_KEYS = 10_000;

    private final Reading reading;
    private final int flattenedLevels;
    private final Utf8 utf8 = new Utf8();
    private final List<Novelty> novelties = new ArrayList<>();
    private Key root;
    private long objects;
    private int strayKeys;
    private @Nullable Flaw flaw;
    private final BatchBuilder batch;
    private final Compactor compactor;

    RowParser(Reading reading, BatchBuilder batch) {
        this.reading = reading;
        this.batch = batch;
        flattenedLevels = reading.options().has(Option.FLATTEN) ? DEEPEST_FLATTENED : 0;
        root = Key.tree(reading.columns());
        compactor = new Compactor(reading.syntax().factory, batch.bytes());
    }

    /** Reads the value that the parser is at, to its end. Then the row must be kept or dropped. */
    @Nullable
    Flaw read(JsonParser parser) throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            parser.skipChildren().finishToken();
            return Flaw.NO_OBJECT;
        }
        flaw = null;
        readObject(parser, root);
        return flaw;
    }

    void keep(long line) {
        for (int i = 0; i < novelties.size(); i++) {
            Novelty novelty = novelties.get(i);
            novelty.key().use = novelty.use();
            reading.learner().learn(novelty.key().path, novelty.use());
        }
        novelties.clear();
        batch.endRow(line);
    }

    /** The keys of a dropped row make no columns, and must not pile up. */
    void drop() {
        strayKeys += novelties.size();
        novelties.clear();
        batch.dropRow();
        if (strayKeys > MOST_STRAY_KEYS) {
            root = Key.tree(reading.columns());
            strayKeys = 0;
        }
    }

    /** Returns whether the object has any key. */
    private boolean readObject(JsonParser parser, Key parent) throws IOException {
        long object = ++objects;
        Key previous = null;
        while (true) {
            Key key = previous == null ? parent.firstChild : previous.next;
            if (key == null || !parser.nextName(key.name)) {
                if ((key == null ? parser.nextToken() : parser.currentToken()) != JsonToken.PROPERTY_NAME) {
                    return previous != null;
                }
                key = unexpectedKey(parser.currentName(), parent, previous);
            }
            if (key.lastObject == object) {
                flaw = Flaw.repeated(key.name.getValue());
            }
            key.lastObject = object;
            readValue(parser, key);
            previous = key;
        }
    }

    private Key unexpectedKey(String name, Key parent, @Nullable Key previous) {
        Key key = parent.child(name);
        if (!key.wellFormed) {
            flaw = Flaw.LONE_SURROGATE;
        } else if (previous == null) {
            parent.firstChild = key;
        } else {
            previous.next = key;
        }
        return key;
    }

    private void readValue(JsonParser parser, Key key) throws IOException {
        JsonToken token = parser.nextToken();
        int start = batch.bytes().size();
        if (token == JsonToken.VALUE_NULL) {
            if (key.use == Key.Use.NONE) {
                notice(key, Key.Use.NULL);
            }
        } else if (token.isStructStart()) {
            readNested(parser, key, start);
        } else {
            if (!utf8.write(parser, batch.bytes())) {
                flaw = Flaw.LONE_SURROGATE;
            }
            put(
                    key,
                    token == JsonToken.VALUE_STRING
                            ? CellKind.STRING
                            : token.isNumeric() ? CellKind.NUMBER : CellKind.TEXT,
                    start);
        }
    }

    private void readNested(JsonParser parser, Key key, int start) throws IOException {
        if (parser.isExpectedStartArrayToken() || key.path.size() > flattenedLevels) {
            Flaw found = compactor.copy(parser);
            flaw = found == null ? flaw : found;
            put(key, CellKind.JSON, start);
        } else if (!readObject(parser, key)) {
            batch.bytes().write("{}");
            put(key, CellKind.JSON, start);
        }
    }

    private void put(Key key, CellKind kind, int start) {
        if (key.column != Key.NO_COLUMN) {
            batch.putWritten(key.column, kind, start);
        } else if (key.use != Key.Use.VALUE) {
            notice(key, Key.Use.VALUE);
        }
    }

    private void notice(Key key, Key.Use use) {
        novelties.add(new Novelty(key, use));
        Limits.checkColumns(novelties.size(), reading.options());
    }
}
