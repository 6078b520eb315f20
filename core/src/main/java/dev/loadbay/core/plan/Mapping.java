package dev.loadbay.core.plan;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.ForColumn;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies.Match;
import dev.loadbay.core.option.Policies.NewColumns;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides where each file column goes: into a stored column, into a new one, or nowhere. */
final class Mapping {
    /** A file column and its place. {@code stored} is null for a new column. */
    record Slot(int index, String name, @Nullable TableColumn stored) {}

    private final FileColumns file;
    private final Target target;
    private final Options chosen;
    private final Options options;
    private final Map<Integer, String> renames = new HashMap<>();
    private final Names names;

    final Remarks remarks = new Remarks();
    final List<Slot> slots = new ArrayList<>();
    final List<Integer> watched = new ArrayList<>();

    /** The new columns that {@code --new-columns skip} leaves out. */
    final List<String> declined = new ArrayList<>();

    /** {@code isVacuous} tells the unnamed columns that have no values. */
    Mapping(FileColumns file, Target target, Options chosen, IntPredicate isVacuous) {
        this.file = file;
        this.target = target;
        this.chosen = chosen;
        options = target.withRecipe(chosen);
        names = Names.forColumns(target.storage());
        for (ForColumn<String> rename : options.all(Option.RENAME)) {
            renames.put(file.find(requireNonNull(rename.column())), rename.value());
        }
        IntStream.range(0, file.size())
                .filter(file::isConstant)
                .forEach(index -> renames.put(index, file.header(index)));
        List<Integer> wanted = wanted(isVacuous);
        Table table = target.table();
        if (table == null) {
            addNew(wanted);
        } else {
            fill(table, wanted);
        }
        checkWidth();
    }

    private void checkWidth() {
        Table table = target.table();
        long width = slots.stream().filter(slot -> slot.stored() == null).count()
                + (table != null
                        ? table.columns().size()
                        : target.memory(options).provenance() ? Provenance.COLUMNS.size() : 0);
        if (width > target.storage().mostColumns()) {
            throw new Refusal(
                    Code.LIMIT,
                    "The table would have " + Words.count(width, "column") + ", and this database allows "
                            + Words.number(target.storage().mostColumns())
                            + ". Leave some out with --skip-column, or use the built-in warehouse.");
        }
    }

    private List<Integer> wanted(IntPredicate isVacuous) {
        Set<Integer> skipped =
                options.all(Option.SKIP_COLUMN).stream().map(file::find).collect(Collectors.toCollection(HashSet::new));
        chosen.all(Option.RENAME).forEach(rename -> skipped.remove(file.find(requireNonNull(rename.column()))));
        List<Integer> wanted = new ArrayList<>();
        for (int index = 0; index < file.size(); index++) {
            if (skipped.contains(index)) {
                remarks.note("The column " + Words.quoted(file.label(index)) + " is left out.");
            } else if (target.memory(options).provenance()
                    && Provenance.isColumn(renames.getOrDefault(index, file.name(index)))) {
                remarks.note("The file's " + file.name(index) + " is left out: Loadbay fills that column itself.");
            } else {
                wanted.add(index);
            }
        }
        Table table = target.table();
        boolean holdsPlaces = table != null
                && matchMode() == Match.ORDER
                && wanted.size() == table.dataColumns().size();
        wanted.removeIf(index -> !holdsPlaces && isVacuous.test(index) && watched.add(index));
        return wanted;
    }

    private Match matchMode() {
        return options.find(Option.MATCH).orElse(Match.NAME);
    }

    private void fill(Table table, List<Integer> wanted) {
        ColumnMatcher matcher = new ColumnMatcher(file, wanted, table, remarks);
        Map<Integer, TableColumn> matches = matcher.match(matchMode(), renames);
        matches.forEach((index, column) -> slots.add(new Slot(index, column.name(), column)));
        table.columns().forEach(column -> names.reserve(column.name()));
        List<Integer> fresh = new ArrayList<>(
                wanted.stream().filter(index -> !matches.containsKey(index)).toList());
        leaveOutGenerated(table, fresh);
        NewColumns policy = chosen.find(Option.NEW_COLUMNS).orElse(null);
        if (policy == null && remarks.questions().isEmpty()) {
            askAbout(fresh.stream().filter(index -> !renames.containsKey(index)).toList(), table, matcher);
        }
        if (policy == NewColumns.SKIP) {
            fresh.forEach(index -> declined.add(file.label(index)));
            if (!declined.isEmpty()) {
                remarks.note("Left out, because the table lacks them: " + Words.quotedList(declined) + ".");
            }
        } else {
            addNew(fresh);
        }
        slots.sort(Comparator.comparingInt(Slot::index));
    }

    private void leaveOutGenerated(Table table, List<Integer> fresh) {
        for (TableColumn column : table.columns()) {
            if (column.filling() == TableColumn.Filling.GENERATED
                    && fresh.removeIf(index -> index == file.find(column.name()))) {
                remarks.note("The file's " + column.name() + " is left out: the database computes that column.");
            }
        }
    }

    private void askAbout(List<Integer> fresh, Table table, ColumnMatcher matcher) {
        if (fresh.isEmpty()) {
            return;
        }
        List<TableColumn> vacant = matcher.vacant();
        if (slots.stream().allMatch(slot -> file.isConstant(slot.index()))
                && fresh.stream().allMatch(index -> file.header(index).isEmpty())) {
            remarks.ask(
                    Code.COLUMN_MATCH,
                    "The file has no header to match with the columns of " + table.name() + ".",
                    Option.MATCH.answer("order", "fill the columns from left to right"));
        } else if (!chosen.has(Option.TABLE) && fresh.size() > slots.size() && vacant.size() > slots.size()) {
            remarks.ask(
                    Code.OTHER_TABLE,
                    "The table " + table.name() + " exists, and has mostly other columns than this file.",
                    Option.TABLE.answer(
                            new TableName(table.name().schema(), table.name().name() + "_2").toString(),
                            "use another table"),
                    Option.TABLE.answer(table.name().toString(), "use this one"));
        } else if (matchMode() != Match.EXACT) {
            Map<String, TableColumn> vanished = new LinkedHashMap<>();
            vacant.forEach(column -> vanished.put(Names.essence(column.name()), column));
            fresh.forEach(index -> askIfRenamed(index, vanished));
        }
        if (remarks.questions().isEmpty() && !table.memory().created()) {
            remarks.ask(
                    Code.NEW_COLUMNS,
                    "The table " + table.name() + " has no column for "
                            + Words.quotedList(fresh.stream().map(file::label).toList()) + ".",
                    Option.NEW_COLUMNS.answer("add", "add them to the table"),
                    Option.NEW_COLUMNS.answer("skip", "leave them out"));
        }
    }

    private void askIfRenamed(int index, Map<String, TableColumn> vanished) {
        String essence = Names.essence(file.name(index));
        vanished.keySet().stream()
                .filter(old -> Resemblance.isNear(essence, old))
                .findFirst()
                .map(vanished::remove)
                .ifPresent(old -> remarks.ask(
                        Code.RENAMED_COLUMN,
                        "The file has a new column " + Words.quoted(file.label(index)) + " and lacks " + old.name()
                                + ". Is it renamed, or new?",
                        Option.RENAME.answer(file.label(index) + "=" + old.name(), "it is renamed"),
                        Option.NEW_COLUMNS.answer("add", "it is new")));
    }

    private void addNew(List<Integer> fresh) {
        Set<String> untouched = fresh.stream()
                .filter(index -> !renames.containsKey(index))
                .map(file::name)
                .collect(Collectors.toSet());
        for (int index : fresh) {
            String typed = renames.get(index);
            if (typed != null
                    && (typed.isBlank()
                            || typed.contains("\0")
                            || !names.fits(typed)
                            || (!file.isConstant(index) && untouched.contains(typed.toLowerCase(Locale.ROOT)))
                            || !names.reserve(typed))) {
                throw new Refusal(
                        Code.COLUMN_NAME,
                        "The column " + Words.quoted(file.label(index)) + " cannot be named " + Words.quoted(typed)
                                + ": that name is empty, too long or taken. Give another with --rename.");
            }
        }
        for (int index : fresh) {
            slots.add(new Slot(
                    index, renames.containsKey(index) ? renames.get(index) : names.claim(file.name(index)), null));
        }
    }
}
