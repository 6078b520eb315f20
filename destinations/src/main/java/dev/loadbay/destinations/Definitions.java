package dev.loadbay.destinations;

import static java.util.Objects.requireNonNull;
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
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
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
                changeType(name, stored.column(column.name()).orElseThrow(), column.target());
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
        String key = plan.key().isEmpty() ? "" : ", PRIMARY KEY (" + Sql.quote("", plan.key()) + ")";
        database.createSchema(plan.target().name().schema());
        database.sql()
                .execute("CREATE TABLE " + database.qualified(plan.target().name()) + " (" + columns + key + ")"
                        + database.tableOptions());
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
                attempt(() -> dropIfEmpty(table));
            }
            boolean changedColumns =
                    !data.addedColumns().isEmpty() || !data.formerTypes().isEmpty();
            List<UndoData> others = changedColumns ? ledger.others(table, id) : List.of();
            for (String column : data.addedColumns()) {
                if (others.stream().noneMatch(other -> other.types().containsKey(column))) {
                    attempt(() -> dropIfEmpty(table, column));
                }
            }
            data.formerTypes().forEach((column, former) -> {
                String widened = data.types().get(column);
                if (others.stream()
                        .noneMatch(other -> Objects.equals(other.types().get(column), widened))) {
                    attempt(() -> narrow(table, column, requireNonNull(widened), StoredTypes.type(former)));
                }
            });
            attempt(() -> dropKept(id));
            inTransaction(() -> ledger.markTidy(id));
        }
        return !untidy.isEmpty();
    }

    private void dropIfEmpty(TableName table) {
        if (!hasRow(table, "TRUE")) {
            database.sql().execute("DROP TABLE " + database.qualified(table));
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

    /** Drops the undo data that no import can use any longer. */
    void purge() {
        Set<String> ids = database.catalog().tables().stream()
                .filter(name -> Catalog.isOwn(name) && name.name().length() > ID_LENGTH)
                .map(name -> name.name().substring(name.name().length() - ID_LENGTH))
                .collect(Collectors.toSet());
        if (!ids.isEmpty()) {
            ledger.expired(ids).forEach(id -> attempt(() -> dropKept(id)));
        }
    }

    void dropKept(String id) {
        for (UndoData.Kept kept : UndoData.Kept.values()) {
            database.sql().execute("DROP TABLE IF EXISTS " + database.qualified(kept.of(id, database.catalog())));
        }
    }

    /** Makes a change that the database may decline, because something depends on what it would remove. */
    boolean attempt(Runnable change) {
        try {
            inTransaction(change);
            return true;
        } catch (Refusal refusal) {
            if (!SqlFailures.isDeclined(refusal)) {
                throw refusal;
            }
            return false;
        }
    }

    void inTransaction(Runnable work) {
        database.begin();
        try {
            work.run();
            database.commit();
        } catch (RuntimeException failure) {
            database.rollBack();
            throw failure;
        }
    }
}
