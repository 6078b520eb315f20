package dev.loadbay.formats.typed;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Limits;
import java.io.IOException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;

/** The limits on a typed file's nested values, and the JSON that it holds as text. */
public final class JsonRules {
    /** Nested values are read by recursion, so the stack sets a limit of its own. */
    private static final int DEEPEST_EVER = 1000;

    private final JsonFactory factory;
    private final int deepest;
    private final int longestRow;

    public JsonRules(Options options) {
        deepest = (int) Math.min(options.get(Option.MAX_JSON_DEPTH), DEEPEST_EVER);
        longestRow = Limits.rowSize(options);
        factory = JsonFactory.builder()
                .rootValueSeparator("")
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(Integer.MAX_VALUE)
                        .build())
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(deepest)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxNumberLength(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    JsonGenerator generator(ByteSink out) throws IOException {
        return factory.createGenerator(ObjectWriteContext.empty(), out);
    }

    int longestRow() {
        return longestRow;
    }

    public void checkDepth(int depth) {
        if (depth > deepest) {
            throw tooDeep();
        }
    }

    private Refusal tooDeep() {
        return new Refusal(
                Code.LIMIT,
                "The file nests values deeper than the limit of " + Words.count(deepest, "level") + "."
                        + (deepest < DEEPEST_EVER ? " Raise it with --max-json-depth." : ""));
    }

    boolean isJson(String text) {
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), text)) {
            return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
        } catch (StreamConstraintsException _) {
            throw tooDeep();
        } catch (JacksonException _) {
            return false;
        }
    }
}
