package dev.loadbay.app;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A command in the docs, and the output that is shown under it.
 *
 * <p>Each line of a {@code sh} block is a command. In a {@code console} block commands follow a {@code $}, and the other
 * lines are their output, in which {@code …} stands for any text. Times, ids and the widths of columns may differ.
 */
record Example(String command, String shown) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");
    private static final Pattern TOKEN = Pattern.compile("(?<id>[0-9a-f]{8})-…|\\d+\\.\\d+ s\\b|\\s*…\\s*|─+|\\s+|.");
    private static final String ID = "[0-9a-f]{8}-[0-9a-f-]{27}";

    static List<Example> onPage(String page) {
        List<Example> examples = new ArrayList<>();
        for (Matcher block = BLOCK.matcher(page); block.find(); ) {
            String text = block.group(2).replace("\\\n", "");
            switch (block.group(1)) {
                case "sh" ->
                    text.lines().filter(line -> !line.isBlank()).forEach(line -> examples.add(new Example(line, "")));
                case "console" ->
                    Pattern.compile("(?m)^\\$ ")
                            .splitAsStream(text)
                            .skip(1)
                            .map(step -> step.split("\n", 2))
                            .forEach(step -> examples.add(new Example(step[0], step[1].strip())));
                default -> {
                    if (text.lines().anyMatch(line -> line.matches("(\\$ )?(\\./)?loadbay .*"))) {
                        throw new AssertionError("Mark this block as sh or console, so that it is run:\n" + text);
                    }
                }
            }
        }
        return examples;
    }

    /** Whether it needs something of the reader's own, and says so. */
    boolean isTemplate() {
        return command.contains("# template");
    }

    int status() {
        return shown.contains("Error: ") ? 1 : 0;
    }

    /** Whether the output is as shown. If so, {@code ids} learns the real id for each one that is shown. */
    boolean fits(String output, Map<String, String> ids) {
        if (shown.isEmpty()) {
            return true;
        }
        List<String> named = new ArrayList<>();
        String pattern = TOKEN.matcher(shown)
                .results()
                .map(token -> {
                    String text = token.group();
                    if (token.group("id") != null) {
                        named.add(token.group("id"));
                        return "(" + ids.getOrDefault(token.group("id"), ID) + ")";
                    }
                    return text.contains("…")
                            ? ".*?"
                            : text.isBlank()
                                    ? "\\s+"
                                    : text.startsWith("─")
                                            ? "─+"
                                            : text.endsWith(" s") ? "[\\d.]+ s" : Pattern.quote(text);
                })
                .collect(joining());
        Matcher match = Pattern.compile(pattern, Pattern.DOTALL).matcher(output.strip());
        if (!match.matches()) {
            return false;
        }
        for (int i = 0; i < named.size(); i++) {
            ids.put(named.get(i), match.group(i + 1));
        }
        return true;
    }
}
