package dev.loadbay.app.cli;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.option.Option;
import dev.loadbay.workspace.Adapters;
import java.util.List;
import java.util.Locale;

/** The text of {@code --help}, which is also the reference in the docs. */
final class Help {
    private static final int WIDTH = 100;
    private static final int MARGIN = 32;

    private Help() {}

    static String list(List<Command> commands) {
        return commands.stream()
                .map(command -> String.format(
                        Locale.ROOT, "  %-24s %s\n", command.name() + " " + command.operand(), command.summary()))
                .collect(joining());
    }

    static String overview() {
        return """
                Usage: loadbay COMMAND [OPTIONS]

                Gets a file into a database table correctly, the first time.

                %s
                Examples:
                  loadbay import orders.csv
                  loadbay sql 'select count(*) from orders'
                  loadbay import --help

                State lives in $LOADBAY_HOME, by default in your data folder.
                """.formatted(list(Commands.all()));
    }

    static String of(Command command, Adapters adapters) {
        return "Usage: " + usage(command) + "\n\n" + command.summary() + "\n\nOptions:\n"
                + entries(command.allSwitches(), adapters) + "\nExamples:\n" + examples(command);
    }

    static String usage(Command command) {
        return ("loadbay " + command.name() + " " + command.operand()).strip() + " [OPTIONS]";
    }

    static String entries(List<Command.Switch> options, Adapters adapters) {
        return options.stream().map(option -> entry(option, adapters)).collect(joining());
    }

    /** A test runs them among the files of {@code examples}, but for those that end in a comment that starts "# template". */
    static String examples(Command command) {
        return command.examples().stream()
                .map(example -> "  " + ("loadbay " + command.name() + " " + example).strip() + "\n")
                .collect(joining());
    }

    /** The values of an option that names a format or a destination. */
    private static String values(Command.Switch option, Adapters adapters) {
        if (option.equals(Command.Switch.CONNECTION)) {
            return " URLs: " + adapters.urlShapes() + ".";
        }
        if (option.equals(Command.Switch.TO)) {
            return " Formats: " + FileKind.list(adapters.outputKinds()) + ".";
        }
        return option.name().equals(Option.FORMAT.name())
                ? " Formats: " + FileKind.list(adapters.inputs().kinds()) + "."
                : "";
    }

    private static String entry(Command.Switch option, Adapters adapters) {
        StringBuilder entry = new StringBuilder("  " + (option.letter() == null ? "" : "-" + option.letter() + ", ")
                + "--" + option.name() + (option.valueLabel() == null ? "" : " " + option.valueLabel()));
        int column = entry.length() < MARGIN ? entry.length() : WIDTH;
        for (String word : (option.help() + values(option, adapters)).split(" ", -1)) {
            if (column + word.length() >= WIDTH) {
                entry.append('\n');
                column = 0;
            }
            int gap = Math.max(1, MARGIN + 1 - column);
            entry.repeat(' ', gap).append(word);
            column += gap + word.length();
        }
        return entry.append('\n').toString();
    }
}
