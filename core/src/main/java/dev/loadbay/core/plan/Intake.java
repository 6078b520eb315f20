package dev.loadbay.core.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.convert.Edits;
import dev.loadbay.core.convert.NullRules;
import dev.loadbay.core.option.ForColumn;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the pipeline takes from a file: the rows that are not skipped, its columns, and after those the constants. */
public final class Intake {
    private final List<SourceColumn> columns;
    private final List<Cells> constants = new ArrayList<>();
    private final List<Edits> edits = new ArrayList<>();
    private final Map<Integer, Set<String>> skippedValues = new HashMap<>();
    private final @Nullable LongPredicate skippedLines;
    final FileColumns file;
    final List<String> notes = new ArrayList<>();

    Intake(Layout layout, @Nullable LongPredicate skippedBySource, Target target, Options chosen) {
        Options options = target.withRecipe(chosen);
        columns = new ArrayList<>(layout.columns());
        FileColumns own = new FileColumns(columns, layout, options, target.storage());
        constantsFor(own, target, options).forEach((name, value) -> {
            columns.add(SourceColumn.untyped(name));
            constants.add(Edits.typed(value));
            notes.add("The column " + name + " gets the constant " + Words.quoted(value) + ".");
        });
        file = constants.isEmpty() ? own : new FileColumns(columns, layout, options, target.storage());
        readEdits(options);
        for (ForColumn<String> skip : options.all(Option.SKIP_ROWS)) {
            file.requireKnown(Option.SKIP_ROWS, skip.column());
            skippedValues
                    .computeIfAbsent(file.find(requireNonNull(skip.column())), _ -> new HashSet<>())
                    .add(skip.value().strip());
        }
        long afterLine = options.find(Option.AFTER_LINE).orElse(0L);
        skippedLines = afterLine == 0
                ? skippedBySource
                : line -> line <= afterLine || (skippedBySource != null && skippedBySource.test(line));
    }

    private Map<String, String> constantsFor(FileColumns own, Target target, Options options) {
        Set<Integer> skipped =
                options.all(Option.SKIP_COLUMN).stream().map(own::find).collect(Collectors.toSet());
        Map<String, String> values = new LinkedHashMap<>();
        Stream.concat(options.all(Option.PERMANENT_CONSTANT).stream(), options.all(Option.CONSTANT).stream())
                .forEach(constant -> {
                    String name = storedName(requireNonNull(constant.column()), target);
                    int index = own.find(name);
                    if (index == FileColumns.NONE || skipped.contains(index)) {
                        values.put(name, constant.value());
                    } else {
                        notes.add("The file has a column " + Words.quoted(own.label(index))
                                + ", so its constant is not used.");
                    }
                });
        return values;
    }

    private static String storedName(String typed, Target target) {
        Table table = target.table();
        if (table == null) {
            return typed;
        }
        List<String> names = table.dataColumns().stream().map(TableColumn::name).toList();
        Optional<String> stored = names.contains(typed)
                ? Optional.of(typed)
                : names.stream()
                        .filter(name -> Names.essence(name).equals(Names.essence(typed)))
                        .findFirst();
        if (stored.isEmpty() && !table.memory().created()) {
            throw new Refusal(
                    Code.COLUMN_NAME,
                    "A constant is given for " + Words.quoted(typed) + ", but " + table.name()
                            + " has no such column. It has " + Words.quotedList(names) + ".");
        }
        return stored.orElse(typed);
    }

    private void readEdits(Options options) {
        NullRules nullRules = new NullRules(options);
        List<ForColumn<Boolean>> trims = options.all(Option.TRIM);
        List<ForColumn<String>> fillers = options.all(Option.IF_EMPTY);
        Map<Integer, Map<String, String>> maps = new HashMap<>();
        options.all(Option.MAP)
                .forEach(map -> maps.computeIfAbsent(file.find(requireNonNull(map.column())), _ -> new HashMap<>())
                        .put(map.value().getKey(), map.value().getValue()));
        for (int index = 0; index < columns.size(); index++) {
            String filler = file.setting(fillers, index).orElse(null);
            edits.add(new Edits(
                    nullRules, file.setting(trims, index).isPresent(), maps.getOrDefault(index, Map.of()), filler));
            if (filler != null && filler.strip().matches("0+([.,]0+)?")) {
                notes.add("Empty cells of " + Words.quoted(file.label(index))
                        + " become 0. A zero drags an average down, which a NULL does not.");
            }
        }
    }

    public List<SourceColumn> columns() {
        return columns;
    }

    /** The words by which an option refers to this column and no other. */
    public String label(int column) {
        return file.label(column);
    }

    /** The same, in a form that can stand before the {@code =} or the {@code :} in an option's value. */
    public String reference(int column) {
        return file.reference(column);
    }

    /** The {@link #reference} of each of a file's columns, whether or not a plan can be made for it. */
    public static List<String> references(Layout layout, Target target, Options chosen) {
        FileColumns own = new FileColumns(layout.columns(), layout, target.withRecipe(chosen), target.storage());
        return IntStream.range(0, own.size()).mapToObj(own::reference).toList();
    }

    public Edits edits(int column) {
        return edits.get(column);
    }

    /** The batch without its skipped rows, and with the constants. */
    public Batch take(Batch batch) {
        Batch kept = skippedValues.isEmpty() && skippedLines == null ? batch : withoutSkipped(batch);
        if (constants.isEmpty()) {
            return kept;
        }
        List<Column> all = new ArrayList<>(kept.columns());
        for (Cells constant : constants) {
            long[] spans = new long[kept.rowCount()];
            Arrays.fill(spans, constant.spans()[0]);
            all.add(new Cells(constant.bytes(), spans));
        }
        return new Batch(
                kept.sequence(),
                kept.rowCount(),
                all,
                kept.lines(),
                kept.malformed(),
                kept.progress(),
                kept.originals());
    }

    private Batch withoutSkipped(Batch batch) {
        int[] rows = IntStream.range(0, batch.rowCount())
                .filter(row -> !isSkipped(batch, row))
                .toArray();
        IntFunction<RawRow> originals = batch.originals();
        return new Batch(
                batch.sequence(),
                rows.length,
                batch.columns().stream().map(column -> column.picked(rows)).toList(),
                Arrays.stream(rows).mapToLong(row -> batch.lines()[row]).toArray(),
                batch.malformed().stream()
                        .filter(bad -> !isSkipped(bad.row().line()))
                        .toList(),
                batch.progress(),
                originals == null ? null : row -> originals.apply(rows[row]));
    }

    private boolean isSkipped(Batch batch, int row) {
        for (Map.Entry<Integer, Set<String>> skip : skippedValues.entrySet()) {
            int index = skip.getKey();
            DataType type = requireNonNullElse(columns.get(index).declared(), DataType.TEXT);
            String value = index < batch.columns().size()
                    ? ValueWriter.text(type, batch.columns().get(index), row)
                    : null;
            if (skip.getValue().contains(value == null ? "" : value.strip())) {
                return true;
            }
        }
        return isSkipped(batch.lines()[row]);
    }

    private boolean isSkipped(long line) {
        return skippedLines != null && skippedLines.test(line);
    }
}
