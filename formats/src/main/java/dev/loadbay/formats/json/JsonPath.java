package dev.loadbay.formats.json;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is left of a {@code --json-path}. It is matched against keys, not split, so a key may itself hold a dot.
 *
 * @param steps each starts with its separator: a dot, or the slash of a JSON pointer
 */
record JsonPath(String steps) {
    static JsonPath parse(String text) {
        if (text.startsWith("/")) {
            return new JsonPath(text);
        }
        String dotted = text.replaceFirst("\\[\\*?]$", "")
                .replaceAll("\\[(\\d+)]", ".$1")
                .replaceFirst("^\\$?(\\.|$)", "");
        return new JsonPath(dotted.isEmpty() ? "" : "." + dotted);
    }

    /** Dotted where that is unmistakable, else as a JSON pointer. */
    static String spell(List<String> keys) {
        return keys.stream().allMatch(key -> key.matches("[^.$/\\[][^.\\[]*"))
                ? String.join(".", keys)
                : keys.stream().map(JsonPath::escaped).collect(joining("/", "/", ""));
    }

    private static String escaped(String key) {
        return key.replace("~", "~0").replace("/", "~1");
    }

    boolean isHere() {
        return steps.isEmpty();
    }

    /** The rest of the path, or null if it does not lead through this key. */
    @Nullable
    JsonPath after(String key) {
        if (isHere()) {
            return null;
        }
        char separator = steps.charAt(0);
        String step = separator == '/' ? escaped(key) : key;
        int end = 1 + step.length();
        return steps.startsWith(step, 1) && (end == steps.length() || steps.charAt(end) == separator)
                ? new JsonPath(steps.substring(end))
                : null;
    }
}
