package dev.loadbay.core.plan;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Words;
import dev.loadbay.core.convert.Adjustment;
import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.option.DateOrder;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.ForColumn;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.Mapping.Slot;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.Limits;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Traits;
import dev.loadbay.core.value.Units;
import java.time.ZoneId;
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
    private final Intake intake;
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
        intake = new Intake(layout, source.skippedLines(), target, chosen);
        file = intake.file;
        typer = new ColumnTyper(file, target, chosen);
        strictHeaders = TableRules.strictHeaders(layout, memory, chosen);
        chosen.all(Option.SKIP_COLUMN).forEach(column -> file.requireKnown(Option.SKIP_COLUMN, column));
        Stream.of(
                        Option.TYPE,
                        Option.RENAME,
                        Option.DATE_ORDER,
                        Option.DECIMAL,
                        Option.TO_ZONE,
                        Option.NULL_LIMIT,
                        Option.TRIM,
                        Option.MAP,
                        Option.IF_EMPTY,
                        Option.FACTOR,
                        Option.ROUND)
                .forEach(option -> chosen.all(option).forEach(value -> file.requireKnown(option, value.column())));
    }

    public Intake intake() {
        return intake;
    }

    /** {@code profiles} has one profile for each of the intake's columns. */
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
        remarks.notes().addAll(intake.notes);
        remarks.notes().addAll(mapping.remarks.notes());
        remarks.questions().addAll(mapping.remarks.questions());

        // Until it is settled where the columns go, a fault in the key may only be an effect of that.
        List<String> key = remarks.questions().isEmpty()
                ? new KeyChoice(file, mapping.slots, target, options, remarks).columns()
                : List.of();
        Function<Slot, Evidence> evidence =
                slot -> new Evidence(slot.index(), file.label(slot.index()), profiles.get(slot.index()), source);
        BiFunction<Predicate<DataType>, Long, List<Evidence>> expecting = (sort, valueClass) -> mapping.slots.stream()
                .filter(slot -> typer.expects(slot, profiles.get(slot.index()), sort, valueClass))
                .map(evidence)
                .toList();
        List<ForColumn<DateOrder>> chosenOrders = options.all(Option.DATE_ORDER);
        List<ForColumn<DecimalMark>> chosenMarks = options.all(Option.DECIMAL);
        DateOrder usualOrder = options.find(Option.USUAL_DATE_ORDER).orElse(memory.dateOrder());
        DecimalMarks.Habit usualMark = options.find(Option.USUAL_DECIMAL)
                .map(mark -> new DecimalMarks.Habit(mark, null))
                .orElse(new DecimalMarks.Habit(memory.decimalMark(), memory.delimiter()));
        DateOrders orders = new DateOrders(
                expecting.apply(DataType::hasDate, Traits.DATE),
                index -> file.setting(chosenOrders, index),
                usualOrder,
                remarks);
        DecimalMarks marks = new DecimalMarks(
                expecting.apply(DataType::isNumber, Traits.NUMBER),
                index -> file.setting(chosenMarks, index),
                usualMark,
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
                    zone(type, column, remarks),
                    adjustment(typed, column, remarks));
            columns.add(place(typed, notation, key, type == DataType.TEXT && typer.ignoresValues(slot)));
        }
        TableMemory after = new TableMemory(
                memory.created(),
                memory.provenance(),
                headers(mapping),
                units.units,
                orders.toRemember(usualOrder),
                marks.toRemember().mark(),
                marks.toRemember().delimiter(),
                recipe(mapping),
                strictHeaders);
        ImportPlan plan = new ImportPlan(
                target,
                layout,
                intake,
                columns,
                mapping.watched,
                key,
                options,
                after,
                remarks.notes(),
                remarks.questions());
        noteUnfilled(plan, remarks);
        return plan;
    }

    private ColumnPlan place(ColumnTyper.Typed typed, Notation notation, List<String> key, boolean fixedText) {
        Slot slot = typed.slot();
        TableColumn stored = slot.stored();
        Table table = target.table();
        boolean keeps = stored != null
                && (typed.type().equals(stored.type())
                        || (stored.type() instanceof DataType.Decimal roomy && roomy.isOversized()));
        List<String> primary =
                table == null ? key : table.sureKeys().stream().findFirst().orElse(List.of());
        TableColumn column = keeps
                ? requireNonNull(stored)
                : target.storage()
                        .columns()
                        .create(slot.name(), typed.type(), primary.contains(slot.name()) ? primary.size() : 0)
                        .filled(stored == null || stored.nullable(), TableColumn.Filling.NULL);
        // An empty cell that keeps the stored value is bad only in a new row, which the destination finds out.
        boolean mayKeep = table != null && options.keepsOnEmpty();
        return new ColumnPlan(
                slot.index(),
                file.header(slot.index()),
                typed.type(),
                typer.sized(column, slot.index()),
                keeps ? ColumnPlan.Change.NONE : stored == null ? ColumnPlan.Change.ADD : ColumnPlan.Change.RETYPE,
                (column.nullable() || mayKeep) && !key.contains(slot.name()),
                notation,
                fixedText);
    }

    /** Arithmetic that cannot be done is a question, since loading the values without it would store wrong ones. */
    private Adjustment adjustment(ColumnTyper.Typed typed, Evidence column, Remarks remarks) {
        DataType type = typed.type();
        Adjustment adjustment = typer.adjustment(column.index());
        boolean possible = type.isNumber() || (!type.isBytes() && !adjustment.multiplies());
        if (!adjustment.isNone() && !possible && column.profile().classes() != 0) {
            remarks.ask(
                    Code.TYPE_CHANGE,
                    "The " + column.column() + " is " + type + ", so --factor and --round cannot apply to it.",
                    Option.TYPE.answer(
                            column.label() + "=decimal", "make it a number column, in which other values are bad"));
        }
        boolean hasNoLimit = typed.slot().stored() == null
                && file.setting(options.all(Option.TYPE), column.index()).isEmpty();
        if (adjustment.rounds() && adjustment.decimals().isEmpty() && hasNoLimit && type instanceof DataType.Decimal) {
            remarks.ask(
                    Code.TYPE_CHANGE,
                    "The " + column.column() + " is new, so it has no decimals of its own to round to.",
                    Option.ROUND.answer(column.label() + "=2", "round to two decimals"),
                    Option.ROUND.answer(column.label() + "=0", "round to whole numbers"));
        }
        return possible ? adjustment : Adjustment.NONE;
    }

    private @Nullable ZoneId zone(DataType type, Evidence column, Remarks remarks) {
        if (!(type instanceof DataType.Timestamp timestamp && timestamp.zoned())) {
            return type.hasDate()
                    ? file.setting(options.all(Option.TO_ZONE), column.index()).orElse(null)
                    : null;
        }
        if (!options.has(Option.TIMEZONE) && column.profile().has(Traits.UNZONED)) {
            remarks.ask(
                    Code.TIME_ZONE,
                    "The " + column.column() + " is stored as instants, but " + column.cite(Traits.UNZONED)
                            + " has no time zone.",
                    Option.TIMEZONE.answer("UTC", "or any zone, such as Europe/Rome"));
        }
        return options.find(Option.TIMEZONE).orElse(null);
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
        // The usual notation is remembered as a guess, which the next file's evidence replaces.
        Options recipe = options.remembered()
                .without(Option.SKIP_COLUMN)
                .without(Option.USUAL_DATE_ORDER)
                .without(Option.USUAL_DECIMAL);
        if (!recipe.has(Option.MODE)
                && options.mode() != Policies.Mode.APPEND
                && memory.recipe().has(Option.MODE)) {
            recipe = recipe.with(Option.MODE, Words.of(memory.recipe().mode()));
        }
        Set<Integer> loaded = mapping.slots.stream().map(Slot::index).collect(Collectors.toSet());
        for (String skipped : Stream.concat(options.all(Option.SKIP_COLUMN).stream(), mapping.declined.stream())
                .toList()) {
            recipe = loaded.contains(file.find(skipped)) ? recipe : recipe.with(Option.SKIP_COLUMN, skipped);
        }
        return recipe;
    }

    private void noteUnfilled(ImportPlan plan, Remarks remarks) {
        if (plan.matchesRows()) {
            remarks.note("Rows are matched by " + Words.quotedList(plan.key())
                    + (chosen.has(Option.MODE)
                            ? "."
                            : ", because the recipe says upsert. To only add rows, use --mode append."));
        }
        List<String> lacking = plan.unfilled().stream().map(TableColumn::name).toList();
        if (!lacking.isEmpty() && (plan.updatesRows() || plan.lackOfRequired().isEmpty())) {
            remarks.note("The file does not fill " + Words.quotedList(lacking) + fateOfUnfilled(plan));
        }
    }

    private static String fateOfUnfilled(ImportPlan plan) {
        if (plan.target().isFile()) {
            return ", which the file before it had. The source no longer has them.";
        }
        if (!plan.updatesRows()) {
            return ", so the new rows get the default there, or NULL.";
        }
        return ". Updated rows keep their values there"
                + (plan.options().mode() == Policies.Mode.UPDATE ? "." : ", and new rows get the default, or NULL.");
    }
}
