package dev.loadbay.core.option;

import dev.loadbay.core.Json;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;

/**
 * A table's remembered choices, as a file that users keep. Its JSON form must stay readable.
 *
 * @param recipe the version of this form
 * @param options by option name, the values as they would be typed
 */
public record Recipe(int recipe, Map<String, List<String>> options) {
    private static final int FORMAT = 1;

    public static Recipe of(Options remembered) {
        return new Recipe(FORMAT, remembered.values());
    }

    /** Throws {@link IllegalArgumentException} for what is not a recipe, or holds a one-off answer. */
    static Options parse(String json) {
        Recipe read;
        try {
            read = Json.read(json, Recipe.class);
        } catch (JacksonException malformed) {
            throw new IllegalArgumentException("use a file that loadbay recipe wrote", malformed);
        }
        if (read == null || read.recipe != FORMAT || read.options == null || read.options.containsValue(null)) {
            throw new IllegalArgumentException("use a file that this version's loadbay recipe wrote");
        }
        Options options = Options.NONE;
        for (Map.Entry<String, List<String>> entry : read.options.entrySet()) {
            Option<?> option = Option.named(entry.getKey());
            for (String value : entry.getValue()) {
                options = options.with(option, String.valueOf(value));
            }
            if (!options.remembered().has(option)) {
                throw new IllegalArgumentException(
                        "--" + option.name() + " is a one-off choice, which no recipe holds");
            }
        }
        return options;
    }
}
