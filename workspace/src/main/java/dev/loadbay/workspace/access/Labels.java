package dev.loadbay.workspace.access;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import java.text.Normalizer;
import java.util.stream.Stream;

/** The rule for the names that people give to users, groups, folders and the like. */
public final class Labels {
    private static final int LONGEST = 100;

    private Labels() {}

    /** The name without the spaces around it. Refuses one that is empty, unprintable or {@code taken}, in any letter case. */
    public static String checked(String name, String kind, Stream<String> taken) {
        String trimmed = Normalizer.normalize(name.strip(), Normalizer.Form.NFC);
        if (!trimmed.matches("[^\\p{Cc}\\p{Cf}]{1," + LONGEST + "}")) {
            throw new Refusal(Code.USAGE, "A " + kind + " needs a name of up to " + LONGEST + " printable characters.");
        }
        if (taken.anyMatch(trimmed::equalsIgnoreCase)) {
            throw new Refusal(
                    Code.NAME_TAKEN,
                    "There is a " + kind + " " + Words.quoted(trimmed) + " already. Choose another name.");
        }
        return trimmed;
    }
}
