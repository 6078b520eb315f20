package dev.loadbay.app.cli;

import static java.util.stream.Collectors.joining;

import dev.loadbay.app.Catalog;
import dev.loadbay.core.option.Option;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * One verb of the command line. It is described to picocli in code, because reading annotations would slow every start.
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
                "connection", "c", "CONNECTION", "The database: duckdb:PATH. Default: the built-in warehouse.");
        static final Switch TO = new Switch(
                "to",
                null,
                "FORMAT",
                "The format to write: "
                        + Catalog.outputs().stream()
                                .map(format -> format.names().getFirst())
                                .collect(joining(", ")) + ". Default: the output's ending.");
        static final Switch OUTPUT = new Switch("output", "o", "FILE", "The file to write, or - for standard output.");
        static final Switch OUTPUT_DIR = new Switch(
                "output-dir", null, "DIR", "The folder to write to. Each file keeps its name, with the new ending.");
        static final Switch FOR_SPREADSHEET =
                new Switch("for-spreadsheet", null, null, "In CSV, add a BOM and keep text from starting a formula.");
        static final Switch LIMIT =
                new Switch("limit", null, "N", "The most entries to list. Default: 50, or all with --json.");
        static final Switch YES = new Switch("yes", null, null, "Do not ask.");
    }

    CommandSpec spec() {
        CommandSpec spec = CommandSpec.create().name("loadbay " + name).interpolateVariables(false);
        spec.parser().expandAtFiles(false).overwrittenOptionsAllowed(true).posixClusteredShortOptionsAllowed(false);
        spec.usageMessage()
                .customSynopsis(("loadbay " + name + " " + operand).strip() + " [OPTIONS]")
                .description("", summary, "")
                .sortOptions(false)
                .width(100)
                .longOptionsMaxWidth(30)
                .footerHeading("%nExamples:%n")
                .footer(examples.stream()
                        .map(example -> "  loadbay " + name + " " + example.replace("%", "%%"))
                        .toArray(String[]::new));
        if (!operand.isEmpty()) {
            spec.addPositional(PositionalParamSpec.builder()
                    .paramLabel(operand.replaceAll("[^A-Z]", ""))
                    .index(operand.endsWith("...") ? "0..*" : "0")
                    .arity(operand.startsWith("[") ? "0..1" : operand.endsWith("...") ? "1..*" : "1")
                    .required(!operand.startsWith("["))
                    .type(operand.endsWith("...") ? String[].class : String.class)
                    .hidden(true)
                    .build());
        }
        Stream.concat(switches.stream(), Stream.of(Switch.JSON))
                .forEach(own -> spec.addOption(option(own.name(), own.letter(), own.valueLabel(), own.help())
                        .build()));
        Option.all().stream()
                .filter(options)
                .sorted(Comparator.comparing(option -> option.group() != Option.Group.LOADING))
                .forEach(option -> spec.addOption(option(
                                option.name(),
                                null,
                                option.valueLabel(),
                                option.help() + (option.isRepeatable() ? " Repeatable." : ""))
                        .build()));
        return spec.addOption(
                option("help", "h", null, "Show this help.").usageHelp(true).build());
    }

    private static OptionSpec.Builder option(
            String name, @Nullable String letter, @Nullable String valueLabel, String help) {
        OptionSpec.Builder option = OptionSpec.builder(
                        letter == null ? new String[] {"--" + name} : new String[] {"-" + letter, "--" + name})
                .description(help.replace("%", "%%"));
        return valueLabel == null
                ? option.type(boolean.class).arity("0")
                : option.type(String.class).paramLabel(valueLabel);
    }
}
