package dev.loadbay.core.plan;

import dev.loadbay.core.Code;
import dev.loadbay.core.Words;
import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.option.DateOrder;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.ForColumn;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.plan.Mapping.Slot;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.Limits;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Traits;
import dev.loadbay.core.value.Units;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the plan for one file and one target. Equal profiles give equal plans, however the file was read. */
public final class Planner {
    private final Source source;
    private final Layout layout;
    private final Target target;
    private final Options chosen;
    private final Options options;
    private final TableMemory memory;
    private final FileColumns file;
    private final ColumnTyper typer;
    private final @Nullable List<String> strictHeaders;
    private final Map<List<Integer>, Mapping> mappings = new HashMap<>();

    /** Refuses at once what no value in the file could put right. */
    public Planner(Source source, Target target, Options chosen) {
        this.source = source;
        this.target = target;
        this.chosen = chosen;
        layout = source.layout();
        options = target.withRecipe(chosen);
        memory = target.memory(chosen);
        Limits.checkColumns(layout.columns().size(), options);
        file = new FileColumns(layout, options, target.nameLimit());
        typer = new ColumnTyper(file, target, chosen);
        strictHeaders = TableRules.strictHeaders(layout, memory, chosen);
        chosen.all(Option.SKIP_COLUMN).forEach(column -> file.requireKnown(Option.SKIP_COLUMN, column));
        Stream.of(Option.TYPE, Option.RENAME, Option.DATE_ORDER, Option.DECIMAL, Option.NULL_LIMIT)
                .forEach(option -> chosen.all(option).forEach(value -> file.requireKnown(option, value.column())));
    }

    /** {@code profiles} has one profile for each of the file's columns. */
    public ImportPlan plan(List<ColumnProfile> profiles) {
        List<Integer> vacuous = IntStream.range(0, file.size())
                .filter(index -> layout.isGrid()
                        && file.header(index).isEmpty()
                        && !profiles.get(index).has(Traits.CLASSES | (chosen.has(Option.ALL_TEXT) ? Traits.SPACES : 0)))
                .boxed()
                .toList();
        Mapping mapping = mappings.computeIfAbsent(
                vacuous, _ -> new Mapping(file, target, chosen, Set.copyOf(vacuous)::contains));
        Remarks remarks = new Remarks(new ArrayList<>(layout.notes()), new ArrayList<>(layout.questions()));
        remarks.notes().addAll(mapping.remarks.notes());
        remarks.questions().addAll(mapping.remarks.questions());

        Function<Slot, Evidence> evidence =
                slot -> new Evidence(slot.index(), file.label(slot.index()), profiles.get(slot.index()), source);
        BiFunction<Predicate<DataType>, Long, List<Evidence>> expecting = (sort, valueClass) -> mapping.slots.stream()
                .filter(slot -> typer.expects(slot, profiles.get(slot.index()), sort, valueClass))
                .map(evidence)
                .toList();
        List<ForColumn<DateOrder>> chosenOrders = options.all(Option.DATE_ORDER);
        List<ForColumn<DecimalMark>> chosenMarks = options.all(Option.DECIMAL);
        DateOrders orders = new DateOrders(
                expecting.apply(DataType::hasDate, Traits.DATE),
                index -> file.setting(chosenOrders, index),
                memory.dateOrder(),
                remarks);
        DecimalMarks marks = new DecimalMarks(
                expecting.apply(DataType::isNumber, Traits.NUMBER),
                index -> file.setting(chosenMarks, index),
                memory.decimalMark(),
                layout.details().getOrDefault(Layout.DELIMITER, "").toString(),
                remarks);
        UnitCheck units = new UnitCheck(memory, remarks);

        List<ColumnPlan> columns = new ArrayList<>();
        for (Slot slot : mapping.slots) {
            Evidence column = evidence.apply(slot);
            int index = slot.index();
            ColumnTyper.Typed typed = typer.type(
                    slot,
                    column,
                    marks.of(index),
                    file.setting(chosenMarks, index).isPresent(),
                    remarks);
            DataType type = typed.type();
            boolean confirmed = file.setting(chosen.all(Option.RENAME), index).isPresent();
            Notation notation = new Notation(
                    type.hasDate() ? orders.of(index) : Notation.PLAIN.order(),
                    type.isNumber() ? marks.of(index) : Notation.PLAIN.mark(),
                    type.isNumber() ? units.unit(column, typed.slot().name(), confirmed) : Units.NONE,
                    zone(type, column, remarks));
            TableColumn stored = typed.slot().stored();
            columns.add(new ColumnPlan(
                    index,
                    file.header(index),
                    typed.slot().name(),
                    type,
                    stored == null ? null : stored.type(),
                    stored == null || stored.nullable(),
                    notation,
                    type == DataType.TEXT && typer.ignoresValues(slot)));
        }
        TableMemory after = new TableMemory(
                memory.created(),
                memory.provenance(),
                headers(mapping),
                units.units,
                orders.toRemember(memory.dateOrder()),
                marks.toRemember(memory.decimalMark()),
                recipe(mapping),
                strictHeaders);
        ImportPlan plan = new ImportPlan(
                target, layout, columns, mapping.watched, options, after, remarks.notes(), remarks.questions());
        noteUnfilled(plan, remarks);
        return plan;
    }

    private ZoneId zone(DataType type, Evidence column, Remarks remarks) {
        if (!(type instanceof DataType.Timestamp timestamp && timestamp.zoned())) {
            return Notation.PLAIN.zone();
        }
        if (!options.has(Option.TIMEZONE) && column.profile().has(Traits.UNZONED)) {
            remarks.ask(
                    Code.TIME_ZONE,
                    "The " + column.column() + " is stored as instants, but " + column.cite(Traits.UNZONED)
                            + " has no time zone.",
                    Option.TIMEZONE.answer("UTC", "or any zone, such as Europe/Rome"));
        }
        return options.find(Option.TIMEZONE).orElse(ZoneOffset.UTC);
    }

    private Map<String, String> headers(Mapping mapping) {
        Map<String, String> headers = new TreeMap<>(memory.headers());
        Set<String> current =
                mapping.slots.stream().map(slot -> file.header(slot.index())).collect(Collectors.toSet());
        headers.values().removeAll(current);
        mapping.slots.forEach(slot -> headers.put(slot.name(), file.header(slot.index())));
        return headers;
    }

    private Options recipe(Mapping mapping) {
        Options recipe = options.only(Option::isRemembered).without(Option.SKIP_COLUMN);
        Set<Integer> loaded = mapping.slots.stream().map(Slot::index).collect(Collectors.toSet());
        for (String skipped : Stream.concat(options.all(Option.SKIP_COLUMN).stream(), mapping.declined.stream())
                .toList()) {
            recipe = loaded.contains(file.find(skipped)) ? recipe : recipe.with(Option.SKIP_COLUMN, skipped);
        }
        return recipe;
    }

    private static void noteUnfilled(ImportPlan plan, Remarks remarks) {
        List<String> lacking = plan.unfilled().stream().map(TableColumn::name).toList();
        if (!lacking.isEmpty()) {
            remarks.note("The file does not fill " + Words.quotedList(lacking)
                    + ", so the new rows get the default there, or NULL.");
        }
    }
}
