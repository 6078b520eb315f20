package dev.loadbay.formats.json;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Limits;
import java.io.IOException;
import java.util.Locale;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.json.JsonWriteFeature;

/** Jackson as it is set up for one file, and its complaints in Loadbay's words. */
final class Syntax {
    /** The parts of Jackson's messages that speak of its own settings. */
    private static final Pattern ASIDE = Pattern.compile(
            "(?s)(: enable `| \\(start marker| \\(for \\w+ starting| \\(not recognized| \\(consider| in VALUE_| in null).*");

    final JsonFactory factory;
    final int longestRow;
    private final int deepest;

    Syntax(Options options) {
        longestRow = Limits.rowSize(options);
        deepest = (int) Math.min(options.get(Option.MAX_JSON_DEPTH), Integer.MAX_VALUE);
        factory = factory(deepest, longestRow);
    }

    static JsonFactory factory(int deepest, int longestToken) {
        return JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .disable(JsonFactory.Feature.INTERN_PROPERTY_NAMES)
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .rootValueSeparator("")
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(deepest)
                        .maxNameLength(longestToken)
                        .maxNumberLength(longestToken)
                        .maxStringLength(longestToken)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    Refusal pastLimit(StreamConstraintsException failure, String place) {
        return failure.getOriginalMessage().contains("nesting depth")
                ? new Refusal(
                        Code.LIMIT,
                        "The JSON at " + place + " is nested deeper than the limit of " + Words.count(deepest, "level")
                                + ". Raise it with --max-json-depth.")
                : Limits.rowTooLong(place, longestRow);
    }

    /** The refusal of a document that cannot be read on. A failure to read the file itself is thrown as it was. */
    Refusal refusal(JacksonException failure, JsonParser parser) throws IOException {
        if (failure instanceof JacksonIOException wrapper) {
            throw wrapper.getCause();
        }
        String place = place(requireNonNullElse(failure.getLocation(), parser.currentLocation()));
        if (failure instanceof StreamConstraintsException limit) {
            return pastLimit(limit, place);
        }
        return isCutOff(failure)
                ? broken(place, "it ends too soon, so it may be cut off")
                : broken(place, complaint(failure));
    }

    static Refusal broken(String place, String why) {
        return new Refusal(
                Code.DAMAGED_FILE,
                "The file is not valid JSON at " + place + ": " + why
                        + ". Correct it, or export or download it again.");
    }

    static Refusal trailingText(JsonParser parser) {
        return broken(place(parser.currentTokenLocation()), "more follows the end of the document");
    }

    /** The way out for a line of NDJSON. */
    static String remedy(JacksonException failure) {
        return isCutOff(failure) || failure.getLocation() == null
                ? "Complete the line, which ends inside a value."
                : "Correct it near column " + failure.getLocation().getColumnNr() + ": " + complaint(failure) + ".";
    }

    static String place(TokenStreamLocation location) {
        return "line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    private static boolean isCutOff(JacksonException failure) {
        return failure instanceof UnexpectedEndOfInputException
                || failure.getOriginalMessage().startsWith("Unexpected end-of-input");
    }

    private static String complaint(JacksonException failure) {
        String message =
                Words.shortened(ASIDE.matcher(failure.getOriginalMessage()).replaceFirst(""), 200);
        return message.substring(0, 1).toLowerCase(Locale.ROOT) + message.substring(1);
    }
}
