package dev.loadbay.destinations.mysql;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Sql;
import dev.loadbay.core.table.TableName;
import java.util.ArrayList;
import java.util.List;

/** Tells from the server's counters whether a delete touched more than the catalog shows to this user. */
record HiddenCascades(Sql sql, MySqlCatalog catalog, ServerSettings server) {
    private static final List<String> REQUESTED = List.of("Handler_delete", "Handler_update");
    private static final List<String> STORED = List.of("Innodb_rows_deleted", "Innodb_rows_updated");
    private static final List<String> OPENED = List.of("Table_open_cache_hits", "Table_open_cache_misses");

    enum Finding {
        NONE,
        FOUND,
        /** A trigger or another writer has moved the counters too. */
        UNCLEAR
    }

    /** Runs {@code statement}, which ends in WHERE, with the condition. */
    Finding delete(TableName table, String statement, String condition) {
        return server.isMariaDb() ? byTables(table, statement, condition) : byRows(table, statement + condition);
    }

    /**
     * The rows of InnoDB's own cascades are counted only for the whole server. Rows that it stored and nobody requested are
     * this delete's if no other session has requested any.
     */
    private Finding byRows(TableName table, String statement) {
        long allBefore = counted("GLOBAL", REQUESTED);
        long storedBefore = counted("GLOBAL", STORED);
        long ownBefore = counted("SESSION", REQUESTED);
        long deleted = sql.execute(statement);
        long own = counted("SESSION", REQUESTED) - ownBefore;
        if (own > deleted) {
            return catalog.hasDeleteTrigger(table) ? Finding.UNCLEAR : Finding.FOUND;
        }
        if (deleted == 0 || server.countsCascades() || counted("GLOBAL", STORED) - storedBefore <= own) {
            return Finding.NONE;
        }
        return counted("GLOBAL", REQUESTED) - allBefore == own ? Finding.FOUND : Finding.UNCLEAR;
    }

    /** MariaDB counts no such rows, but opens each table that a cascade or a trigger could reach. */
    private Finding byTables(TableName table, String statement, String condition) {
        long before = counted("SESSION", OPENED);
        sql.execute(statement + "FALSE");
        long others = counted("SESSION", OPENED) - before - 1;
        if (sql.execute(statement + condition) == 0 || others <= 0) {
            return Finding.NONE;
        }
        List<TableName> reached = new ArrayList<>(catalog.cascadesFrom(table));
        for (int i = 0; i < reached.size(); i++) {
            catalog.cascadesFrom(reached.get(i)).stream()
                    .filter(child -> !reached.contains(child))
                    .forEach(reached::add);
        }
        if (others <= reached.size()) {
            return Finding.NONE;
        }
        return catalog.hasDeleteTrigger(table) || reached.stream().anyMatch(catalog::hasDeleteTrigger)
                ? Finding.UNCLEAR
                : Finding.FOUND;
    }

    private long counted(String scope, List<String> counters) {
        String names = counters.stream().map(Sql::literal).collect(joining(", "));
        return sql
                .list("SHOW " + scope + " STATUS WHERE variable_name IN (" + names + ")", row -> row.getLong(2))
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }
}
