package dev.loadbay.app.cli;

import dev.loadbay.app.Catalog;
import java.util.List;
import java.util.stream.Stream;

/** What a shell offers for a word that is being typed. The scripts in {@code packaging/share} ask for it. */
final class Completion {
    private Completion() {}

    /** The last of the words is the one being typed. Empty where a file, or any text, fits. */
    static List<String> of(List<String> words) {
        String typed = words.isEmpty() ? "" : words.getLast();
        List<String> before = words.subList(0, Math.max(0, words.size() - 1));
        return Commands.namedBy(before)
                .map(command -> within(command, before.getLast(), typed))
                .orElseGet(() -> verbsAfter(before))
                .filter(word -> word.startsWith(typed))
                .distinct()
                .toList();
    }

    private static Stream<String> verbsAfter(List<String> before) {
        return Commands.all().stream()
                .map(Command::words)
                .filter(verb -> verb.size() > before.size()
                        && verb.subList(0, before.size()).equals(before))
                .map(verb -> verb.get(before.size()));
    }

    private static Stream<String> within(Command command, String previous, String typed) {
        for (Command.Switch option : command.allSwitches()) {
            String label = option.valueLabel();
            if (label != null && (previous.equals("--" + option.name()) || previous.equals("-" + option.letter()))) {
                return option.equals(Command.Switch.TO)
                        ? Catalog.outputs().stream()
                                .map(format -> format.names().getFirst())
                        : Stream.of(label.split("\\|", -1)).filter(value -> value.matches("[a-z-]+"));
            }
        }
        return typed.startsWith("-")
                ? command.allSwitches().stream().map(option -> "--" + option.name())
                : Stream.empty();
    }
}
