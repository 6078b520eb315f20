package dev.loadbay.destinations;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.SqlFailures;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Changes a table's definition for an import, and takes the change back. */
record Definitions(Database database, Ledger ledger) {
    private static final int ID_LENGTH = 36;

    void apply(ImportPlan plan) {
        TableName name = plan.target().name();
        Table stored = plan.target().table();
        if (stored == null) {
            create(plan);
            return;
        }
        for (ColumnPlan column : plan.columns()) {
            if (column.isNew()) {
                alter(name, "ADD COLUMN " + database.definition(column.target()));
            } else if (column.changesType()) {
                changeType(stored, stored.column(column.name()).orElseThrow(), column.target());
            }
        }
        if (plan.matchesRows() && !stored.isUnique(plan.key())) {
            database.indexForMatching(
                    name,
                    plan.columns().stream()
                            .map(ColumnPlan::target)
                            .filter(column -> plan.key().contains(column.name()))
                            .toList());
        }
    }

    private void create(ImportPlan plan) {
        Stream<TableColumn> provenance = Provenance.COLUMNS.stream()
                .filter(_ -> plan.memory().provenance())
                .map(name -> database.storage().columns().create(name, Provenance.typeOf(name), 0));
        String columns = Stream.concat(plan.columns().stream().map(ColumnPlan::target), provenance)
                .map(database::definition)
                .collect(joining(", "));
        String key = plan.key().isEmpty() ? database.withoutKey() : ", PRIMARY KEY (" + Sql.quote("", plan.key()) + ")";
        database.createSchema(plan.target().name().schema());
        database.sql()
                .execute("CREATE TABLE " + database.qualified(plan.target().name()) + " (" + columns + key + ")"
                        + database.tableOptions());
    }

    /** A column that held only NULLs may get any type, but only as long as no other writer has filled it. */
    private void changeType(Table table, TableColumn from, TableColumn to) {
        TableName name = table.name();
        if (!table.onlyNulls().contains(from.name())) {
            changeType(name, from, to);
        } else if (database.rollsBackDefinitions()) {
            // The change waits for the other writers, and makes their rows visible.
            changeType(name, from, to);
            checkStillEmpty(name, from.name());
        } else {
            alone(name, () -> {
                checkStillEmpty(name, from.name());
                changeType(name, from, to);
            });
        }
    }

    private void checkStillEmpty(TableName table, String column) {
        if (hasRow(table, "t." + Sql.quote(column) + " IS NOT NULL")) {
            throw new Refusal(
                    Code.INTERRUPTED,
                    "Another writer has filled the column " + column + " since the file was read. Try again.");
        }
    }

    private void changeType(TableName table, TableColumn from, TableColumn to) {
        try {
            database.changeType(table, from, to);
        } catch (Refusal refusal) {
            throw refusal.code() != Code.DATABASE
                    ? refusal
                    : new Refusal(
                            Code.TYPE_CHANGE,
                            "The column " + from.name() + " would have to become " + to.typeName() + ". "
                                    + refusal.getMessage() + ". Use --type-change new-column, or --type-change reject.",
                            refusal);
        }
    }

    private void alter(TableName table, String change) {
        database.sql().execute("ALTER TABLE " + database.qualified(table) + " " + change);
    }

    /** Takes back what the table's untidy imports changed, where no other import, row or view has come to need it. Returns whether there were any. */
    boolean tidy(TableName table) {
        List<String> untidy = ledger.untidy(table);
        for (String id : untidy) {
            UndoData data = ledger.undoData(id);
            if (data.createdTable() && !ledger.hasOthers(table, id)) {
                attemptAlone(table, () -> dropIfEmpty(table));
            }
            boolean changedColumns =
                    !data.addedColumns().isEmpty() || !data.formerTypes().isEmpty();
            List<UndoData> others = changedColumns ? ledger.others(table, id) : List.of();
            for (String column : data.addedColumns()) {
                if (others.stream().noneMatch(other -> other.types().containsKey(column))) {
                    attemptAlone(table, () -> dropIfEmpty(table, column));
                }
            }
            data.formerTypes().forEach((column, former) -> {
                String widened = data.types().get(column);
                if (others.stream()
                        .noneMatch(other -> Objects.equals(other.types().get(column), widened))) {
                    attemptAlone(table, () -> narrow(table, column, requireNonNull(widened), StoredTypes.type(former)));
                }
            });
            attempt(() -> dropKept(id, table));
            inTransaction(() -> ledger.markTidy(id));
        }
        return !untidy.isEmpty();
    }

    private void dropIfEmpty(TableName table) {
        if (!hasRow(table, "TRUE")) {
            database.dropTable(table);
        }
    }

    private void dropIfEmpty(TableName table, String column) {
        if (!hasRow(table, "t." + Sql.quote(column) + " IS NOT NULL")) {
            alter(table, "DROP COLUMN " + Sql.quote(column));
        }
    }

    private boolean hasRow(TableName table, String condition) {
        return database.sql()
                .first(
                        "SELECT 1 FROM " + database.qualified(table) + " AS t WHERE " + condition + " LIMIT 1",
                        _ -> true)
                .isPresent();
    }

    private void narrow(TableName table, String name, String widened, DataType former) {
        TableColumn current = database.catalog().columns(table).stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElse(null);
        if (current != null
                && StoredTypes.name(current.type()).equals(widened)
                && ReadBack.of(database, table, List.of(current), List.of(former), "TRUE", _ -> {}) == 0) {
            List<String> key = database.catalog().constraints(table).keys().stream()
                    .findFirst()
                    .map(Constraints.Key::columns)
                    .orElse(List.of());
            TableColumn narrowed =
                    database.storage().columns().create(name, former, key.contains(name) ? key.size() : 0);
            database.changeType(table, current, narrowed.filled(current.nullable(), current.filling()));
        }
    }

    /** Drops the undo data that no import can use any longer, and keeps the table's own from those who may not read it. */
    void purge(TableName table) {
        Map<String, List<TableName>> kept = database.catalog().ownTables(table).stream()
                .filter(name -> name.name().length() > ID_LENGTH)
                .collect(groupingBy(name -> name.name().substring(name.name().length() - ID_LENGTH)));
        if (!kept.isEmpty()) {
            for (String id : ledger.expired(kept.keySet())) {
                attempt(() -> kept.getOrDefault(id, List.of()).forEach(database::dropTable));
            }
        }
        if (database.hasDefaultGrants()) {
            List<TableName> own = new ArrayList<>(List.of(ledger.name()));
            if (!kept.isEmpty()) {
                ledger.ids(table).forEach(id -> own.addAll(kept.getOrDefault(id, List.of())));
            }
            attempt(() -> database.restrict(own, table));
        }
    }

    void dropKept(String id, TableName table) {
        for (UndoData.Kept kept : UndoData.Kept.values()) {
            database.sql()
                    .execute("DROP TABLE IF EXISTS " + database.qualified(kept.of(id, table, database.catalog())));
        }
    }

    /** Makes a change that the database may decline, because something depends on what it would remove. */
    boolean attempt(Runnable change) {
        return unlessDeclined(() -> inTransaction(change));
    }

    /** The same for a change that rests on what the table holds. See {@link Database#beginAlone}. */
    boolean attemptAlone(TableName table, Runnable change) {
        return unlessDeclined(() -> alone(table, change));
    }

    private static boolean unlessDeclined(Runnable change) {
        try {
            change.run();
            return true;
        } catch (Refusal refusal) {
            if (!SqlFailures.isDeclined(refusal)) {
                throw refusal;
            }
            return false;
        }
    }

    private void alone(TableName table, Runnable work) {
        commitAfter(() -> {
            database.beginAlone(table);
            work.run();
        });
    }

    void inTransaction(Runnable work) {
        database.begin();
        commitAfter(work);
    }

    private void commitAfter(Runnable work) {
        try {
            work.run();
            database.commit();
        } catch (RuntimeException failure) {
            database.rollBack();
            throw failure;
        }
    }
}
