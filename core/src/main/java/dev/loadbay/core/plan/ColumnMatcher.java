package dev.loadbay.core.plan;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Policies.Match;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Finds the column of an existing table that each file column fills. Surer ways of matching go first. */
final class ColumnMatcher {
    private final FileColumns file;
    private final Table table;
    private final Remarks remarks;
    private final List<Integer> unmatched;
    private final Map<Integer, TableColumn> matches = new TreeMap<>();
    private final Map<String, Integer> filledBy = new HashMap<>();

    ColumnMatcher(FileColumns file, List<Integer> wanted, Table table, Remarks remarks) {
        this.file = file;
        this.table = table;
        this.remarks = remarks;
        this.unmatched = new ArrayList<>(wanted);
    }

    /** By file column, its table column. A column that {@code renames} names goes there or into a new column. */
    Map<Integer, TableColumn> match(Match mode, Map<Integer, String> renames) {
        matchBy(index -> lowerCase(renames.getOrDefault(index, "")), column -> lowerCase(column.name()), true);
        unmatched.removeIf(renames::containsKey);
        if (mode == Match.ORDER) {
            Iterator<TableColumn> columns = vacant().iterator();
            unmatched.removeIf(index -> columns.hasNext() && assign(index, columns.next()));
            return matches;
        }
        // Repeated headers pair off in order with the columns that they filled last time.
        matchBy(file::header, this::lastHeader, false);
        matchBy(index -> file.header(index).isEmpty() ? file.name(index) : "", TableColumn::name, true);
        if (mode == Match.EXACT) {
            matchBy(file::header, TableColumn::name, true);
            return matches;
        }
        matchBy(index -> lowerCase(file.header(index)), column -> lowerCase(lastHeader(column)), false);
        matchBy(index -> lowerCase(file.header(index)), column -> lowerCase(column.name()), true);
        matchBy(index -> Names.essence(file.header(index)), column -> Names.essence(column.name()), true);
        matchBy(index -> Names.essence(file.header(index)), column -> Names.essence(lastHeader(column)), true);
        if (mode == Match.LOOSE) {
            unmatched.removeIf(this::matchLoosely);
        }
        return matches;
    }

    /** The table's columns that no file column fills. */
    List<TableColumn> vacant() {
        return table.dataColumns().stream()
                .filter(column -> !filledBy.containsKey(column.name()))
                .toList();
    }

    String lastHeader(TableColumn column) {
        return table.memory().headers().getOrDefault(column.name(), "");
    }

    private void matchBy(IntFunction<String> fileKey, Function<TableColumn, String> tableKey, boolean asksOnClash) {
        if (unmatched.isEmpty()) {
            return;
        }
        Map<String, List<TableColumn>> byKey = table.dataColumns().stream().collect(Collectors.groupingBy(tableKey));
        byKey.remove("");
        unmatched.removeIf(index -> {
            List<TableColumn> candidates = byKey.getOrDefault(fileKey.apply(index), List.of());
            List<TableColumn> free = candidates.stream()
                    .filter(column -> !filledBy.containsKey(column.name()))
                    .toList();
            if (asksOnClash && free.size() > 1) {
                askWhichColumn(index, free);
            } else if (asksOnClash && free.isEmpty() && !candidates.isEmpty()) {
                askWhichHeader(index, candidates.getFirst());
                return true;
            }
            return !free.isEmpty() && assign(index, free.getFirst());
        });
    }

    private boolean matchLoosely(int index) {
        String essence = Names.essence(file.header(index));
        List<TableColumn> near = vacant().stream()
                .filter(column -> Resemblance.sharesAnEnd(essence, Names.essence(column.name())))
                .toList();
        if (near.size() > 1) {
            askWhichColumn(index, near);
        } else if (near.size() == 1) {
            remarks.note(Words.quoted(file.label(index)) + " was matched loosely to the column "
                    + near.getFirst().name() + ".");
        }
        return !near.isEmpty() && assign(index, near.getFirst());
    }

    private boolean assign(int index, TableColumn column) {
        matches.put(index, column);
        filledBy.put(column.name(), index);
        return true;
    }

    private void askWhichColumn(int index, List<TableColumn> candidates) {
        remarks.ask(
                Code.COLUMN_MATCH,
                Words.quoted(file.label(index)) + " matches more than one of the table's columns.",
                candidates.stream()
                        .map(column ->
                                Option.RENAME.answer(file.label(index) + "=" + column.name(), "fill " + column.name()))
                        .toArray(Question.Answer[]::new));
    }

    private void askWhichHeader(int index, TableColumn column) {
        String first = file.label(requireNonNull(filledBy.get(column.name())));
        String second = file.label(index);
        remarks.ask(
                Code.COLUMN_MATCH,
                "Both " + Words.quoted(first) + " and " + Words.quoted(second) + " match the column " + column.name()
                        + ".",
                Option.RENAME.answer(second + "=" + column.name() + "_2", "give the second a column of its own"),
                Option.SKIP_COLUMN.answer(second, "leave the second out"),
                Option.SKIP_COLUMN.answer(first, "leave the first out"));
    }

    private static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
