package dev.loadbay.workspace.state;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.ForColumn;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Names;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What it takes to read an import's rejects as their file was read. Its JSON form is stored.
 *
 * @param names by file column, the name that it was loaded under, or an empty string
 * @param choices what a few rows cannot show and no recipe holds: the date orders, decimal marks, mode and constants
 * @param labels by name, the labels of the enum columns
 */
public record RejectedFile(
        List<String> headers,
        boolean hasHeader,
        List<String> names,
        Map<String, List<String>> choices,
        Map<String, List<String>> labels) {
    public RejectedFile {
        labels = requireNonNullElse(labels, Map.of());
    }

    public static RejectedFile of(ImportPlan plan) {
        List<String> headers =
                plan.layout().columns().stream().map(SourceColumn::header).toList();
        List<String> names = new ArrayList<>(Collections.nCopies(headers.size(), ""));
        Map<String, String> marks = new LinkedHashMap<>();
        Map<String, String> orders = new LinkedHashMap<>();
        Map<String, List<String>> labels = new LinkedHashMap<>();
        for (ColumnPlan column : plan.columns().stream()
                .filter(column -> column.index() < headers.size())
                .toList()) {
            names.set(column.index(), column.name());
            String label = plan.intake().label(column.index());
            if (column.type() instanceof DataType.Labels(List<String> known)) {
                labels.put(column.name(), known);
            }
            if (column.type().isNumber()) {
                marks.put(label, Words.of(column.notation().mark()));
            }
            Optional.ofNullable(column.notation().order()).ifPresent(order -> orders.put(label, Words.of(order)));
        }
        Options choices = plan.options()
                .only(Set.of(Option.CONSTANT, Option.KEY, Option.EMPTY_CELLS)::contains)
                .with(
                        Option.MODE,
                        Words.of(
                                plan.replaces()
                                        ? Policies.Mode.APPEND
                                        : plan.options().mode()));
        return new RejectedFile(
                headers,
                plan.layout().hasHeader(),
                names,
                with(with(choices, Option.DECIMAL, marks), Option.DATE_ORDER, orders)
                        .values(),
                labels);
    }

    /** The commonest value is given for all columns, and the others by name. */
    private static Options with(Options options, Option<?> option, Map<String, String> byColumn) {
        String usual = new TreeSet<>(byColumn.values())
                .stream()
                        .max(Comparator.comparingInt(value -> Collections.frequency(byColumn.values(), value)))
                        .orElse(null);
        Options all = usual == null ? options : options.with(option, usual);
        for (Map.Entry<String, String> column : byColumn.entrySet()) {
            all = column.getValue().equals(usual) ? all : all.with(option, column.getKey() + "=" + column.getValue());
        }
        return all;
    }

    /** The headers, or the names if the file had none. */
    public List<String> titles() {
        return hasHeader ? headers : names;
    }

    /** The place of the column that has this header or name. */
    public int indexOf(String reference) {
        return Stream.<IntPredicate>of(
                        i -> names.get(i).equals(reference),
                        i -> headers.get(i).equals(reference),
                        i -> !headers.get(i).isEmpty()
                                && Names.snakeCase(headers.get(i)).equals(Names.snakeCase(reference)))
                .flatMap(matches ->
                        IntStream.range(0, headers.size()).filter(matches).boxed())
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Code.COLUMN_NAME,
                        "The file had no column " + Words.quoted(reference) + ". It had " + Words.quotedList(headers)
                                + "."));
    }

    /** Whether a column's numbers were read with a decimal comma. */
    public boolean hasDecimalComma(int index) {
        List<ForColumn<DecimalMark>> marks = new Options(choices).all(Option.DECIMAL);
        return ForColumn.find(
                                marks,
                                reference -> reference.equals(headers.get(index)) || reference.equals(names.get(index)))
                        .orElse(null)
                == DecimalMark.COMMA;
    }
}
