package dev.loadbay.duckdb;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.SqlFailures;
import dev.loadbay.core.Words;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Copies all of an open database into a new file, and checks the copy. DuckDB's own COPY FROM DATABASE is used only for
 * the definitions: it leaves triggers out, and fails on the rows of a table that refers to itself.
 */
final class DatabaseCopy {
    private static final String COPY = "loadbay copy";

    /** Each schema's name as a statement has it. Schemas can lie in one another. */
    private static final String SCHEMAS = """
            WITH RECURSIVE named AS (
                SELECT oid, '"' || replace(schema_name, '"', '""') || '"' AS path FROM duckdb_schemas() WHERE parent_schema_oid IS NULL
                UNION ALL SELECT s.oid, path || '."' || replace(schema_name, '"', '""') || '"'
                FROM duckdb_schemas() s JOIN named ON s.parent_schema_oid = named.oid)
            """;

    /** One line for each thing that a database defines. */
    private static final String OBJECTS = """
            SELECT concat_ws(' ', kind, schema_name, name) FROM (
                SELECT database_name, 'schema' AS kind, schema_name, '' AS name FROM duckdb_schemas()
                UNION ALL SELECT database_name, 'column', schema_name, concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default) FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid)
                UNION ALL SELECT database_name, 'constraint', schema_name, concat_ws(' ', table_name, constraint_type, constraint_column_names, expression) FROM duckdb_constraints()
                UNION ALL SELECT database_name, 'view', schema_name, sql FROM duckdb_views()
                UNION ALL SELECT database_name, 'index', schema_name, index_name FROM duckdb_indexes()
                UNION ALL SELECT database_name, 'sequence', schema_name, sql FROM duckdb_sequences()
                UNION ALL SELECT database_name, 'trigger', schema_name, trigger_name FROM duckdb_triggers()
                UNION ALL SELECT database_name, 'type', schema_name, type_name FROM duckdb_types() WHERE NOT internal
                UNION ALL SELECT database_name, 'macro', schema_name, function_name FROM duckdb_functions() WHERE NOT internal)
            WHERE database_name = ?""";

    /** {@code schema} is quoted already. */
    private record Stored(long oid, String schema, String name) {
        String in(String database) {
            return Sql.quote(database) + "." + schema + "." + Sql.quote(name);
        }
    }

    private record Reference(String parent, List<String> columns, List<String> parentColumns) {}

    private final DuckDb database;
    private final Sql sql;
    private final Path file;
    private final Job job;
    private final String source;
    private final List<Stored> tables;
    private final Set<Stored> begun = new HashSet<>();

    DatabaseCopy(DuckDb database, Path file, Job job) {
        this.database = database;
        this.file = file;
        this.job = job;
        sql = database.sql();
        source = sql.first("SELECT current_database()", row -> row.getString(1)).orElseThrow();
        tables = sql.list(
                SCHEMAS
                        + "SELECT table_oid, path, table_name FROM duckdb_tables() JOIN named ON oid = schema_oid WHERE database_name = ?",
                row -> new Stored(row.getLong(1), row.getString(2), row.getString(3)),
                source);
    }

    /** Creates the file, with everything but rows and triggers. */
    void define(String storageVersion) {
        long blockSize = sql.number("SELECT block_size FROM pragma_database_size() WHERE database_name = ?", source);
        sql.execute("ATTACH " + Sql.literal(file.toString()) + " AS " + Sql.quote(COPY) + " (STORAGE_VERSION "
                + Sql.literal(storageVersion) + ", BLOCK_SIZE " + blockSize + ")");
        sql.execute("COPY FROM DATABASE " + Sql.quote(source) + " TO " + Sql.quote(COPY) + " (SCHEMA)");
    }

    /** The same for an older version. If that cannot hold the database, it says why and leaves no file. */
    Optional<String> tryToDefine(String storageVersion) {
        if (sql.number("SELECT count(*) FROM duckdb_triggers() WHERE database_name = ?", source) > 0) {
            return Optional.of("it has triggers");
        }
        try {
            define(storageVersion);
            return Optional.empty();
        } catch (Refusal refusal) {
            if (refusal.code() != Code.DATABASE || !(refusal.getCause() instanceof SQLException cause)) {
                throw refusal;
            }
            discard();
            return Optional.of(SqlFailures.message(cause).replaceAll("^[\\w ]+ Error: | \\(database .*", ""));
        }
    }

    /** Adds the rest, and closes the file. */
    void fill() {
        tables.forEach(this::copy);
        copyTriggers();
        sql.execute("CHECKPOINT " + Sql.quote(COPY));
        sql.execute("DETACH " + Sql.quote(COPY));
        // What is compared is read from the disk.
        sql.execute("ATTACH " + Sql.literal(file.toString()) + " AS " + Sql.quote(COPY) + " (READ_ONLY)");
        compare();
        sql.execute("DETACH " + Sql.quote(COPY));
    }

    /** The tables that it refers to come first. */
    private void copy(Stored table) {
        if (!begun.add(table)) {
            return;
        }
        List<Reference> withinTable = new ArrayList<>();
        for (Reference reference : references(table)) {
            if (reference.parent().equalsIgnoreCase(table.name())) {
                withinTable.add(reference);
            }
            tables.stream()
                    .filter(other -> other.schema().equals(table.schema())
                            && other.name().equalsIgnoreCase(reference.parent()))
                    .forEach(this::copy);
        }
        job.checkpoint();
        List<String> columns = columns(table);
        database.memory()
                .reads(
                        table.in(source),
                        sql.number("SELECT estimated_size FROM duckdb_tables() WHERE table_oid = ?", table.oid()));
        if (database.memory().hasWideRows()) {
            database.skipLog();
        }
        if (sql.number("SELECT index_count FROM duckdb_tables() WHERE table_oid = ?", table.oid()) == 0) {
            database.memory().limit(columns.size());
        } else {
            database.memory().lift();
        }
        String insert = "INSERT INTO " + table.in(COPY) + " (" + Sql.quote("", columns) + ") SELECT "
                + Sql.quote("t.", columns) + " FROM " + table.in(source) + " AS t";
        if (withinTable.isEmpty()) {
            sql.execute(insert);
        } else {
            copyByGenerations(table, insert, withinTable);
        }
        job.listener().progress(begun.size() / (double) tables.size());
    }

    /** DuckDB takes no row in the same statement as the row that it refers to. */
    private void copyByGenerations(Stored table, String insert, List<Reference> references) {
        String hasParents = references.stream()
                .map(reference -> "("
                        + reference.columns().stream()
                                .map(column -> "t." + Sql.quote(column) + " IS NULL OR ")
                                .collect(joining())
                        + "(" + Sql.quote("t.", reference.columns()) + ") IN (SELECT "
                        + Sql.quote("", reference.parentColumns())
                        + " FROM " + table.in(COPY) + "))")
                .collect(joining(" AND "));
        sql.execute("CREATE OR REPLACE TEMP TABLE copied (place BIGINT, generation BIGINT)");
        for (long generation = 0;
                sql.execute("INSERT INTO temp.main.copied SELECT t.rowid, " + generation + " FROM " + table.in(source)
                                + " AS t WHERE t.rowid NOT IN (SELECT place FROM temp.main.copied) AND " + hasParents)
                        > 0;
                generation++) {
            sql.execute(insert + " WHERE t.rowid IN (SELECT place FROM temp.main.copied WHERE generation = "
                    + generation + ") ORDER BY t.rowid");
            job.checkpoint();
        }
    }

    private List<Reference> references(Stored table) {
        return sql.list(
                "SELECT referenced_table, to_json(constraint_column_names)::TEXT, to_json(referenced_column_names)::TEXT FROM duckdb_constraints()"
                        + " WHERE table_oid = ? AND constraint_type = 'FOREIGN KEY'",
                row -> new Reference(
                        row.getString(1),
                        List.of(Json.read(row.getString(2), String[].class)),
                        List.of(Json.read(row.getString(3), String[].class))),
                table.oid());
    }

    /** Those that are stored. */
    private List<String> columns(Stored table) {
        return sql.list(
                "SELECT column_name FROM duckdb_columns() WHERE table_oid = ? AND NOT is_generated ORDER BY column_index",
                row -> row.getString(1),
                table.oid());
    }

    private void copyTriggers() {
        for (Map.Entry<String, String> trigger : sql.list(
                SCHEMAS
                        + "SELECT path, sql FROM duckdb_triggers() JOIN named ON oid = schema_oid WHERE database_name = ?",
                row -> Map.entry(row.getString(1), row.getString(2)),
                source)) {
            sql.execute("USE " + Sql.quote(COPY) + "." + trigger.getKey());
            try {
                sql.execute(trigger.getValue());
            } finally {
                sql.execute("USE " + Sql.quote(source));
            }
        }
    }

    private void compare() {
        for (Stored table : tables) {
            job.checkpoint();
            List<String> columns = columns(table);
            database.memory().limit(columns.size());
            String checksum = "SELECT count(*) || ' ' || coalesce(sum(hash(" + Sql.quote("", columns) + ")), 0) FROM ";
            if (!sql.list(checksum + table.in(source), row -> row.getString(1))
                    .equals(sql.list(checksum + table.in(COPY), row -> row.getString(1)))) {
                throw differs("rows of the table " + Words.quoted(table.name())
                        + ", which may refer to one another in a ring");
            }
        }
        Set<String> copied = Set.copyOf(sql.list(OBJECTS, row -> row.getString(1), COPY));
        for (String object : sql.list(OBJECTS, row -> row.getString(1), source)) {
            if (!copied.contains(object)) {
                throw differs("the " + Words.shortened(object, 200));
            }
        }
    }

    private static Refusal differs(String what) {
        return new Refusal(Code.DATABASE, "DuckDB cannot copy " + what + ". Change or remove that, and try again.");
    }

    /** Closes and deletes the file, if there is one. */
    void discard() {
        try {
            sql.execute("DETACH DATABASE IF EXISTS " + Sql.quote(COPY));
        } catch (Refusal _) {
            // After a full disk DuckDB may refuse even this. The file goes all the same.
        }
        var _ = SideFiles.log(file).toFile().delete();
        var _ = file.toFile().delete();
    }
}
