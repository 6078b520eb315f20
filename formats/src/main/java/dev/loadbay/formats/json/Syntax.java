package dev.loadbay.formats.json;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Limits;
import java.util.Locale;
import java.util.regex.Pattern;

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
        return new JsonFactoryBuilder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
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

    /** The refusal of a document that cannot be read on. */
    Refusal refusal(JsonProcessingException failure, JsonParser parser) {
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
    static String remedy(JsonProcessingException failure) {
        return isCutOff(failure) || failure.getLocation() == null
                ? "Complete the line, which ends inside a value."
                : "Correct it near column " + failure.getLocation().getColumnNr() + ": " + complaint(failure) + ".";
    }

    static String place(JsonLocation location) {
        return "line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    private static boolean isCutOff(JsonProcessingException failure) {
        return failure instanceof JsonEOFException
                || failure.getOriginalMessage().startsWith("Unexpected end-of-input");
    }

    private static String complaint(JsonProcessingException failure) {
        String message =
                Words.shortened(ASIDE.matcher(failure.getOriginalMessage()).replaceFirst(""), 200);
        return message.substring(0, 1).toLowerCase(Locale.ROOT) + message.substring(1);
    }
}
