package dev.loadbay.destinations.mysql;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.SqlFailures;
import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.destinations.Database;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Deletes and restores rows without harm to those that refer to them. The server checks each row as it comes, so rows
 * that refer to each other need more than one statement, and its catalog hides the keys of tables that the user cannot see.
 */
record ForeignKeys(Database database, MySqlCatalog catalog, boolean isMariaDb) {
    private static final Set<Integer> ROW_IS_REFERENCED = Set.of(1217, 1451);
    private static final Set<Integer> NO_PARENT = Set.of(1216, 1452);

    /** No row of another table that the user can see may refer to these. The caller rolls back after a refusal. */
    void delete(TableName table, String condition) {
        String statement = "DELETE t FROM " + database.qualified(table) + " AS t WHERE ";
        Constraints constraints = catalog.constraints(table);
        boolean seesAll = catalog.showsEverything();
        if (constraints.refersToItself() && seesAll && !constraints.hasTriggers()) {
            unchecked(() -> database.sql().execute(statement + condition));
            return;
        }
        unlink(table, constraints, condition);
        try {
            if (seesAll) {
                database.sql().execute(statement + condition);
            } else if (reachesHiddenTable(table, statement, condition)) {
                throw referenced(
                        table,
                        "a foreign key or a trigger would pass the change on to a table that this user cannot see");
            }
        } catch (Refusal refusal) {
            throw refusal.getCause() instanceof SQLException failure
                            && ROW_IS_REFERENCED.contains(failure.getErrorCode())
                    ? referenced(table, "other rows refer to them (" + SqlFailures.message(failure) + ")")
                    : refusal;
        }
    }

    private static Refusal referenced(TableName table, String cause) {
        return new Refusal(
                Code.REFERENCED,
                "This would remove rows of " + table + ", and " + cause
                        + ". Nothing was changed. Connect as a user who may"
                        + " see all tables and triggers, or change rows in place with --mode upsert.");
    }

    /** Empties the columns by which the rows refer to each other. */
    private void unlink(TableName table, Constraints constraints, String condition) {
        for (Constraints.Reference reference : constraints.references()) {
            if (reference.isWithinTable()) {
                catalog.columns(table).stream()
                        .filter(column ->
                                column.nullable() && reference.columns().contains(column.name()))
                        .map(TableColumn::name)
                        .findFirst()
                        .ifPresent(name -> database.sql()
                                .execute("UPDATE " + database.qualified(table) + " AS t SET t." + Sql.quote(name)
                                        + " = NULL WHERE " + condition));
            }
        }
    }

    /**
     * Deletes the rows, and tells from the session's counters whether that touched more than the catalog accounts for.
     * MySQL counts the rows of a cascade, from version 9.6 on. MariaDB counts only the tables that one could reach.
     */
    private boolean reachesHiddenTable(TableName table, String statement, String condition) {
        Sql sql = database.sql();
        if (!isMariaDb) {
            long before = counted("'Handler_delete', 'Handler_update'");
            long deleted = sql.execute(statement + condition);
            return counted("'Handler_delete', 'Handler_update'") - before > deleted && !catalog.hasDeleteTrigger(table);
        }
        long before = counted("'Table_open_cache_hits', 'Table_open_cache_misses'");
        sql.execute(statement + "FALSE");
        long others = counted("'Table_open_cache_hits', 'Table_open_cache_misses'") - before - 1;
        if (sql.execute(statement + condition) == 0 || others <= 0) {
            return false;
        }
        List<TableName> reached = new ArrayList<>(catalog.cascadesFrom(table));
        for (int i = 0; i < reached.size(); i++) {
            catalog.cascadesFrom(reached.get(i)).stream()
                    .filter(child -> !reached.contains(child))
                    .forEach(reached::add);
        }
        return others > reached.size()
                && !catalog.hasDeleteTrigger(table)
                && reached.stream().noneMatch(catalog::hasDeleteTrigger);
    }

    private long counted(String counters) {
        return database
                .sql()
                .list("SHOW SESSION STATUS WHERE variable_name IN (" + counters + ")", row -> row.getLong(2))
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** If a row names one that comes later, the statement is run again unchecked, and the keys are checked afterwards. */
    void restore(Table table, Runnable statement) {
        try {
            statement.run();
        } catch (Refusal refusal) {
            if (!(refusal.getCause() instanceof SQLException failure && NO_PARENT.contains(failure.getErrorCode()))
                    || !table.constraints().refersToItself()) {
                throw refusal;
            }
            long before = orphans(table);
            unchecked(statement);
            if (orphans(table) > before) {
                throw refusal;
            }
        }
    }

    private long orphans(Table table) {
        return table.constraints().references().stream()
                .mapToLong(this::orphans)
                .sum();
    }

    private long orphans(Constraints.Reference key) {
        String filled = key.columns().stream()
                .map(column -> "t." + Sql.quote(column) + " IS NOT NULL")
                .collect(joining(" AND "));
        String named = IntStream.range(0, key.columns().size())
                .mapToObj(i -> "p." + Sql.quote(key.parentColumns().get(i)) + " = t."
                        + Sql.quote(key.columns().get(i)))
                .collect(joining(" AND "));
        return database.sql()
                .number("SELECT count(*) FROM " + database.qualified(key.child()) + " AS t LEFT JOIN "
                        + database.qualified(key.parent())
                        + " AS p ON " + named + " WHERE " + filled + " AND p."
                        + Sql.quote(key.parentColumns().getFirst()) + " IS NULL"
                        + database.forShare());
    }

    private void unchecked(Runnable statements) {
        database.sql().execute("SET foreign_key_checks = 0");
        try {
            statements.run();
        } finally {
            database.sql().execute("SET foreign_key_checks = 1");
        }
    }
}
