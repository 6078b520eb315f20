package dev.loadbay.app.cli;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.jspecify.annotations.Nullable;

/**
 * One verb of the command line.
 *
 * @param operand what follows the verb, as in {@code FILE...} or {@code [TABLE]}; empty for nothing
 * @param options which of the import options it takes
 */
record Command(
        String name,
        String operand,
        String summary,
        List<Switch> switches,
        Predicate<Option<?>> options,
        List<String> examples,
        Action action) {
    /** Gives the exit status. */
    interface Action {
        int run(Invocation invocation) throws IOException;
    }

    /** An option that is about the command rather than about an import. A flag has no {@code valueLabel}. */
    record Switch(
            String name, @Nullable String letter, @Nullable String valueLabel, String help) {
        static final Switch JSON = new Switch("json", null, null, "Print one JSON object a line, also on refusal.");
        static final Switch CONNECTION = new Switch(
                "connection",
                "c",
                "CONNECTION",
                "A saved connection's name, or a URL. Default: the built-in warehouse.");
        static final Switch SAME_CONNECTION = new Switch(
                CONNECTION.name(),
                "c",
                "CONNECTION",
                "The import's database, if its password is neither saved nor in $LOADBAY_PASSWORD.");
        static final Switch TO = new Switch("to", null, "FORMAT", "The format to write. Default: the output's ending.");
        static final Switch OUTPUT = new Switch("output", "o", "FILE", "The file to write, or - for standard output.");
        static final Switch OUTPUT_DIR = new Switch(
                "output-dir", null, "DIR", "The folder to write to. Each file keeps its name, with the new ending.");
        static final Switch FOR_SPREADSHEET =
                new Switch("for-spreadsheet", null, null, "In CSV, add a BOM and keep text from starting a formula.");
        static final Switch LIMIT =
                new Switch("limit", null, "N", "The most entries to list. Default: 50, or all with --json.");
        static final Switch YES = new Switch("yes", null, null, "Do not ask.");
        static final Switch HELP = new Switch("help", "h", null, "Show this help.");

        static Switch of(Option<?> option) {
            return new Switch(
                    option.name(),
                    null,
                    option.valueLabel(),
                    option.help() + (option.isRepeatable() ? " Repeatable." : ""));
        }
    }

    List<String> words() {
        return List.of(name.split(" ", -1));
    }

    /** An argument as a message may repeat it. */
    static String withoutPassword(String argument) {
        return argument.replaceFirst("(?s)(://[^:/]*:).*@", "$1…@");
    }

    /** Everything that it takes, in the order of its help. */
    List<Switch> allSwitches() {
        Stream<Switch> shared = Option.all().stream()
                .filter(options)
                .sorted(Comparator.comparing(option -> option.group() != Option.Group.LOADING))
                .map(Switch::of);
        return Stream.of(switches.stream(), Stream.of(Switch.JSON), shared, Stream.of(Switch.HELP))
                .flatMap(part -> part)
                .toList();
    }

    /** Reads what follows the verb. */
    CommandLine parse(List<String> arguments) {
        var known = new Options();
        allSwitches().forEach(own -> known.addOption(own.letter(), own.name(), own.valueLabel() != null, own.help()));
        CommandLine line;
        try {
            DefaultParser parser = DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get();
            line = parser.parse(known, withListsSpelledOut(arguments).toArray(String[]::new));
        } catch (ParseException wrong) {
            throw misuse(withoutPassword(String.valueOf(wrong.getMessage())));
        }
        int given = line.getArgList().size();
        List<String> operands = operand.isEmpty() ? List.of() : List.of(operand.split(" ", -1));
        int most = operand.endsWith("...") ? given : operands.size();
        if (given > most) {
            throw misuse("Too many arguments, from "
                    + Words.quoted(withoutPassword(line.getArgList().get(most))) + " on");
        }
        if (given < operands.size() && !operand.startsWith("[") && !line.hasOption(Switch.HELP.name())) {
            throw misuse(operands.get(given).replace(".", "") + " is missing");
        }
        return line;
    }

    /** Reads {@code --source a=x b=y} as {@code --source a=x --source b=y}, for a switch whose label ends in dots. */
    private List<String> withListsSpelledOut(List<String> arguments) {
        List<String> spelled = new ArrayList<>();
        for (String argument : arguments) {
            String before = spelled.size() < 2 ? "" : spelled.get(spelled.size() - 2);
            String joined = spelled.isEmpty() ? "" : spelled.getLast();
            switches.stream()
                    .filter(own -> own.valueLabel() != null && own.valueLabel().endsWith("..."))
                    .map(own -> "--" + own.name())
                    .filter(list -> (before.equals(list) || joined.startsWith(list + "="))
                            && argument.matches("(?s)[^-][^=]*=.*"))
                    .forEach(spelled::add);
            spelled.add(argument);
        }
        return spelled;
    }

    private Refusal misuse(String fault) {
        return new Refusal(Code.USAGE, fault + ". See loadbay " + name + " --help.");
    }
}
