package dev.loadbay.app.cli;

import dev.loadbay.core.FileKind;
import dev.loadbay.workspace.Adapters;
import java.util.List;
import java.util.stream.Stream;

/** What a shell offers for a word that is being typed. The scripts in {@code packaging/share} ask for it. */
final class Completion {
    private Completion() {}

    /** The last of the words is the one being typed. Empty where a file, or any text, fits. */
    static List<String> of(List<String> words, Adapters adapters) {
        String typed = words.isEmpty() ? "" : words.getLast();
        List<String> before = words.subList(0, Math.max(0, words.size() - 1));
        return Commands.namedBy(before)
                .map(command -> within(command, before.getLast(), typed, adapters))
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

    private static Stream<String> within(Command command, String previous, String typed, Adapters adapters) {
        for (Command.Switch option : command.allSwitches()) {
            String label = option.valueLabel();
            if (label != null && (previous.equals("--" + option.name()) || previous.equals("-" + option.letter()))) {
                return option.equals(Command.Switch.TO)
                        ? adapters.outputKinds().stream().map(FileKind::ending)
                        : Stream.of(label.split("\\|", -1)).filter(value -> value.matches("[a-z-]+"));
            }
        }
        return typed.startsWith("-")
                ? command.allSwitches().stream().map(option -> "--" + option.name())
                : Stream.empty();
    }
}
