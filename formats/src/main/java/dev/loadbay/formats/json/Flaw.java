package dev.loadbay.formats.json;

import dev.loadbay.core.Words;
import dev.loadbay.core.batch.MalformedRow;
import dev.loadbay.core.batch.RawRow;

/** Why a piece of JSON cannot be a row, in the words of a {@link MalformedRow}. */
record Flaw(String reason, String remedy) {
    static final Flaw NO_OBJECT = new Flaw("is not a JSON object", "Write it as {\"key\": value}, or remove it.");
    static final Flaw LONE_SURROGATE = new Flaw(
            "has half of a surrogate pair, which is no character",
            "Complete or remove the escape between \\uD800 and \\uDFFF.");

    static Flaw repeated(String key) {
        return new Flaw("has a key twice in one object", "Rename or remove one " + Words.quoted(key) + ".");
    }

    static Flaw broken(String remedy) {
        return new Flaw("is not valid JSON", remedy);
    }

    MalformedRow at(RawRow row) {
        return new MalformedRow(row, reason, remedy);
    }
}
