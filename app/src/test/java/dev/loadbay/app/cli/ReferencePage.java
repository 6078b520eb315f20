package dev.loadbay.app.cli;

import static java.util.stream.Collectors.joining;

import dev.loadbay.app.BuiltIn;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Lays out the text of --help as one page, with the options that commands share printed once. */
final class ReferencePage {
    private static final List<Command.Switch> COMMON =
            List.of(Command.Switch.CONNECTION, Command.Switch.JSON, Command.Switch.HELP);

    private ReferencePage() {}

    static String text() {
        StringBuilder page = new StringBuilder("""
                # Command reference

                This is what `loadbay COMMAND --help` prints, with the [shared options](#shared-options) given once, at the end.
                Every command takes `--json` and `--help`. The examples use the files in `examples`, and `5f0c2e9a` stands for an
                import's id. The [manual](manual.md) goes through the common tasks.
                """);
        Commands.all().forEach(command -> page.append(section(command)));
        page.append("\n## Shared options\n\n").append(fenced(Help.entries(COMMON, BuiltIn.ADAPTERS)));
        for (Option.Group group : Option.Group.values()) {
            page.append("\n### " + title(group) + "\n\n");
            page.append(fenced(Help.entries(
                    Option.all().stream()
                            .filter(option -> option.group() == group)
                            .map(Command.Switch::of)
                            .toList(),
                    BuiltIn.ADAPTERS)));
        }
        return page.toString();
    }

    private static String section(Command command) {
        List<Command.Switch> own = command.switches().stream()
                .filter(option -> !COMMON.contains(option))
                .toList();
        List<String> shared = new ArrayList<>();
        if (command.switches().contains(Command.Switch.CONNECTION)) {
            shared.add("[`-c`](#shared-options)");
        }
        for (Option.Group group : Option.Group.values()) {
            shared.addAll(linksTo(group, command));
        }
        return "\n## " + command.name() + "\n\n" + command.summary()
                + (shared.isEmpty() ? "" : " Shared options: " + String.join("; ", shared) + ".") + "\n\n"
                + fenced(Help.usage(command) + "\n" + Help.entries(own, BuiltIn.ADAPTERS) + "Examples:\n"
                        + Help.examples(command));
    }

    /** Names the group or its options, whichever is shorter. */
    private static List<String> linksTo(Option.Group group, Command command) {
        List<Option<?>> all =
                Option.all().stream().filter(option -> option.group() == group).toList();
        List<Option<?>> taken = all.stream().filter(command.options()).toList();
        List<Option<?>> others = all.stream().filter(command.options().negate()).toList();
        String target = "(#" + title(group).toLowerCase(Locale.ROOT).replace(' ', '-') + ")";
        if (taken.size() <= others.size()) {
            return taken.stream()
                    .map(option -> "[`--" + option.name() + "`]" + target)
                    .toList();
        }
        return List.of("[" + title(group).toLowerCase(Locale.ROOT) + "]" + target
                + (others.isEmpty()
                        ? ""
                        : others.stream()
                                .map(option -> "`--" + option.name() + "`")
                                .collect(joining(", ", " except ", ""))));
    }

    private static String title(Option.Group group) {
        String words = Words.of(group).replace('-', ' ');
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    private static String fenced(String text) {
        return "```text\n" + text + "```\n";
    }
}
