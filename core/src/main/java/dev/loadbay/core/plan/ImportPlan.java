package dev.loadbay.core.plan;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Everything that an import will do, given what has been seen of the file.
 *
 * @param watched unnamed file columns that are left out for as long as they have no values
 * @param key the columns by which rows are matched, or that become a new table's key; else empty
 * @param options the user's choices over the table's recipe; any setting that is absent was detected
 * @param memory what the table will remember afterwards
 * @param questions what must be answered first; the plan follows their first answers
 */
public record ImportPlan(
        Target target,
        Layout layout,
        Intake intake,
        List<ColumnPlan> columns,
        List<Integer> watched,
        List<String> key,
        Options options,
        TableMemory memory,
        List<String> notes,
        List<Question> questions) {

    public boolean replaces() {
        return options.mode() == Policies.Mode.REPLACE;
    }

    /** Whether the file's rows are matched by key with rows that are already stored. */
    public boolean matchesRows() {
        return options.mode().isKeyed() && target.table() != null;
    }

    public boolean updatesRows() {
        return matchesRows() && options.mode().updates();
    }

    /** Whether an empty cell leaves the stored value as it is. */
    public boolean keepsOnEmpty() {
        return matchesRows() && options.keepsOnEmpty();
    }

    public List<String> names() {
        return columns.stream().map(ColumnPlan::name).toList();
    }

    public Policies.BadRows badRows() {
        return options.find(Option.BAD_ROWS).orElse(Policies.BadRows.STOP);
    }

    /** All that decides what a load stores, in a form to compare. A record's own equals is slow on its first call. */
    public List<Object> conversions() {
        List<Object> facts = new ArrayList<>();
        for (ColumnPlan column : columns) {
            Notation notation = column.notation();
            facts.addAll(List.of(
                    column.index(),
                    column.name(),
                    column.type().toString(),
                    String.valueOf(notation.order()),
                    notation.mark(),
                    notation.unit()));
        }
        return facts;
    }

    /** The table's columns that this file does not fill. */
    public List<TableColumn> unfilled() {
        Table table = target.table();
        Set<String> filled = columns.stream().map(ColumnPlan::name).collect(Collectors.toSet());
        return table == null
                ? List.of()
                : table.dataColumns().stream()
                        .filter(column -> !filled.contains(column.name()))
                        .toList();
    }

    /** The refusal to insert rows, if the file lacks a column that every row needs. */
    public Optional<Refusal> lackOfRequired() {
        List<String> required = unfilled().stream()
                .filter(column -> !column.nullable() && column.filling() == TableColumn.Filling.NULL)
                .map(TableColumn::name)
                .toList();
        return required.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new Refusal(
                                Code.REQUIRED_COLUMN,
                                "The table " + target.name() + " requires " + Words.quotedList(required)
                                        + (matchesRows() ? " in new rows" : "")
                                        + ", which the file lacks. Give a value with --constant COLUMN=VALUE, or name the file's column for it with --rename HEADER=COLUMN."));
    }

    /** The changes to the table's definition, in words. */
    public List<String> changes() {
        if (target.table() == null) {
            return target.isFile()
                    ? List.of()
                    : List.of("create table " + target.name()
                            + (key.isEmpty() ? "" : " with the key " + String.join(", ", key)));
        }
        List<String> changes = new ArrayList<>();
        for (ColumnPlan column : columns) {
            if (column.isNew()) {
                changes.add("add column " + column.name() + " as " + column.type());
            } else if (column.changesType()) {
                String former =
                        target.table().column(column.name()).orElseThrow().typeName();
                changes.add("change column " + column.name() + " from " + former + " to " + column.type());
            }
        }
        return changes;
    }
}
