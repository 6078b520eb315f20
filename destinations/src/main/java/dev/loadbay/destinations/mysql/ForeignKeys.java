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
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Deletes and restores rows without harm to those that refer to them. The server checks each row as it comes, so rows
 * that refer to each other need more than one statement, and its catalog hides the keys of tables that the user cannot see.
 */
record ForeignKeys(Database database, MySqlCatalog catalog, HiddenCascades hidden) {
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
            } else {
                check(table, hidden.delete(table, statement, condition));
            }
        } catch (Refusal refusal) {
            throw refusal.getCause() instanceof SQLException failure
                            && ROW_IS_REFERENCED.contains(failure.getErrorCode())
                    ? referenced(table, "other rows refer to them (" + SqlFailures.message(failure) + ")")
                    : refusal;
        }
    }

    /** A doubt is let pass for a user who sees the table's whole database, or no application's own user could delete. */
    private void check(TableName table, HiddenCascades.Finding finding) {
        if (finding == HiddenCascades.Finding.FOUND) {
            throw referenced(
                    table, "a foreign key or a trigger would pass the change on to a table that this user cannot see");
        }
        if (finding == HiddenCascades.Finding.UNCLEAR && !catalog.showsAllOf(table.schema())) {
            throw new Refusal(
                    Code.REFERENCED,
                    "This would remove rows of " + table
                            + ", and a foreign key might pass that on to a table which this user cannot see. Nothing was changed."
                            + " Let the user see them (GRANT SELECT ON " + table.schema()
                            + ".*), or change rows in place with --mode upsert.");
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
