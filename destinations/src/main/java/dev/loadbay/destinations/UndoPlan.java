package dev.loadbay.destinations;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How an import's rows will be found again.
 *
 * @param key see {@link UndoData#key}
 * @param databaseFillsKey whether the keys of new rows can only be had by reading them back
 * @param keepsRows whether the rows that it updates or removes are kept
 */
record UndoPlan(UndoData.Finder finder, List<String> key, boolean databaseFillsKey, boolean keepsRows) {
    static UndoPlan of(Database database, ImportPlan plan) {
        Table table = plan.target().table();
        boolean possible = database.catalog().allowsRecords() && (table == null || table.rowCount() != Table.UNCOUNTED);
        boolean wanted =
                plan.options().get(Option.UNDO_DAYS) > 0 && !plan.options().has(Option.APPEND_ONLY);
        if (plan.memory().provenance() && possible) {
            return new UndoPlan(UndoData.Finder.IMPORT_ID, plan.key(), false, wanted);
        }
        if (!possible
                || !wanted
                || !database.catalog().allowsRecordsFor(plan.target().name())) {
            return new UndoPlan(UndoData.Finder.NONE, List.of(), false, false);
        }
        if (!plan.key().isEmpty()) {
            return new UndoPlan(UndoData.Finder.KEYS, plan.key(), false, true);
        }
        List<List<String>> keys = table == null ? List.of() : table.sureKeys();
        Optional<List<String>> filled =
                keys.stream().filter(plan.names()::containsAll).findFirst();
        Optional<List<String>> key = filled.or(() -> keys.stream()
                .filter(candidate -> candidate.stream()
                        .allMatch(name ->
                                isLoadable(requireNonNull(table).column(name).orElseThrow())))
                .filter(candidate -> database.tellsNewRows(requireNonNull(table), candidate))
                .findFirst());
        if (key.isPresent()) {
            return new UndoPlan(UndoData.Finder.KEYS, key.get(), filled.isEmpty(), true);
        }
        boolean alone = table == null
                || table.rowCount() == 0
                || plan.replaces()
                || plan.options().has(Option.SUPERSEDE);
        return new UndoPlan(alone ? UndoData.Finder.WHOLE_TABLE : UndoData.Finder.NONE, List.of(), false, alone);
    }

    private static boolean isLoadable(TableColumn column) {
        return column.type() != null && column.staging().cast() == null;
    }

    List<UndoData.Kept> tables(ImportPlan plan) {
        List<UndoData.Kept> tables = new ArrayList<>();
        if (finder == UndoData.Finder.KEYS) {
            tables.add(UndoData.Kept.KEYS);
        }
        if (keepsRows && plan.updatesRows()) {
            tables.add(UndoData.Kept.UPDATED);
        }
        if (keepsRows
                && plan.target().table() != null
                && (plan.replaces() || plan.options().has(Option.SUPERSEDE))) {
            tables.add(UndoData.Kept.REMOVED);
        }
        return tables;
    }
}
