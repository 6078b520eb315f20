package dev.loadbay.destinations.duckdb;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.destinations.Database;
import dev.loadbay.duckdb.ArrowFeed;
import dev.loadbay.duckdb.DuckDb;
import dev.loadbay.duckdb.DuckTypes;
import dev.loadbay.duckdb.QuerySource;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** DuckDB's catalog and bulk path. Names are always qualified in full, because a schema may be named like the file. */
final class DuckDbDatabase implements Database {
    private static final TableName STAGING = new TableName("", "loadbay_staging");
    private static final String OF_TABLE =
            " WHERE database_name = current_database() AND schema_name = ? AND table_name = ?";

    private final DuckDb database;
    private final Sql sql;
    private final String defaultSchema;
    private final String catalog;

    DuckDbDatabase(DuckDb database, String defaultSchema) {
        this.database = database;
        this.defaultSchema = defaultSchema;
        sql = database.sql();
        catalog = Sql.quote(
                sql.first("SELECT current_database()", row -> row.getString(1)).orElseThrow());
    }

    @Override
    public Sql sql() {
        return sql;
    }

    @Override
    public String qualified(TableName name) {
        return (name.equals(STAGING) ? "temp.main" : catalog + "." + Sql.quote(name.schema())) + "."
                + Sql.quote(name.name());
    }

    @Override
    public String createSchema(String schema) {
        return "CREATE SCHEMA IF NOT EXISTS " + catalog + "." + Sql.quote(schema);
    }

    @Override
    public String typeName(DataType type) {
        return DuckTypes.name(type);
    }

    @Override
    public DataType type(String name) {
        return DuckTypes.exact(name).orElseThrow();
    }

    @Override
    public TableName resolve(TableName name) {
        String schema = schemas().stream()
                .filter(stored -> sameName(stored, name.schema()))
                .findFirst()
                .orElse(name.schema());
        return tables().stream()
                .filter(stored -> stored.schema().equals(schema) && sameName(stored.name(), name.name()))
                .findFirst()
                .orElse(new TableName(schema, name.name()));
    }

    /** DuckDB ignores the case of ASCII letters only. */
    private static boolean sameName(String one, String other) {
        return one.equalsIgnoreCase(other)
                && IntStream.range(0, one.length())
                        .allMatch(i -> one.charAt(i) < 128 || one.charAt(i) == other.charAt(i));
    }

    private List<String> schemas() {
        return sql.list(
                "SELECT schema_name FROM duckdb_schemas() WHERE database_name = current_database()",
                row -> row.getString(1));
    }

    @Override
    public List<TableName> tables() {
        return sql.list(
                "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = current_database() ORDER BY ALL",
                row -> new TableName(row.getString(1), row.getString(2)));
    }

    @Override
    public List<TableColumn> columns(TableName name) {
        return sql.list(
                "SELECT column_name, data_type, is_nullable, is_generated, column_default FROM duckdb_columns()"
                        + OF_TABLE + " ORDER BY column_index",
                row -> new TableColumn(
                        row.getString(1),
                        DuckTypes.forLoading(row.getString(2)).orElse(null),
                        row.getString(2),
                        row.getBoolean(3),
                        row.getBoolean(4)
                                ? TableColumn.Filling.GENERATED
                                : row.getString(5) == null ? TableColumn.Filling.NULL : TableColumn.Filling.DEFAULT),
                name.schema(),
                name.name());
    }

    @Override
    public List<String> key(TableName name) {
        List<List<String>> keys = sql.list(
                "SELECT to_json(constraint_column_names)::TEXT FROM duckdb_constraints()" + OF_TABLE
                        + " AND constraint_type IN ('PRIMARY KEY', 'UNIQUE') ORDER BY constraint_type, constraint_index",
                row -> List.of(Json.read(row.getString(1), String[].class)),
                name.schema(),
                name.name());
        List<String> required = keys.isEmpty()
                ? List.of()
                : columns(name).stream()
                        .filter(column -> !column.nullable())
                        .map(TableColumn::name)
                        .toList();
        return keys.stream().filter(required::containsAll).findFirst().orElse(List.of());
    }

    @Override
    public String changeType(TableName table, String column, String typeName, boolean lenient) {
        database.useUtc();
        return "ALTER TABLE " + qualified(table) + " ALTER COLUMN " + Sql.quote(column) + " TYPE " + typeName
                + (lenient ? " USING TRY_CAST(" + Sql.quote(column) + " AS " + typeName + ")" : "");
    }

    @Override
    public String losesValue(String column, String currentType, String newType) {
        return Sql.quote(column) + " IS DISTINCT FROM TRY_CAST(TRY_CAST(" + Sql.quote(column) + " AS " + newType
                + ") AS " + currentType + ")";
    }

    @Override
    public TableName createStaging(List<ColumnPlan> columns) {
        sql.execute(columns.stream()
                .map(column -> Sql.quote(column.name()) + " " + typeName(column.type()))
                .collect(joining(", ", "CREATE OR REPLACE TEMP TABLE " + STAGING.name() + " (", ")")));
        return STAGING;
    }

    @Override
    public BulkInsert insert(TableName table, List<ColumnPlan> columns, Map<String, Object> constants) {
        if (!table.equals(STAGING)
                && sql.number("SELECT index_count FROM duckdb_tables()" + OF_TABLE, table.schema(), table.name())
                        == 0) {
            database.limitMemory(columns.size());
        }
        String names = Stream.concat(columns.stream().map(ColumnPlan::name), constants.keySet().stream())
                .map(Sql::quote)
                .collect(joining(", "));
        String statement = "INSERT INTO " + qualified(table) + " (" + names + ") SELECT "
                + ArrowFeed.columns(columns.size()) + ", ?".repeat(constants.size()) + " FROM " + ArrowFeed.VIEW;
        ArrowFeed feed = new ArrowFeed(
                database,
                columns.stream().map(ColumnPlan::type).toList(),
                statement,
                constants.values().toArray());
        return new BulkInsert() {
            @Override
            public Load.Writer newWriter() {
                return feed.newWriter();
            }

            @Override
            public long finish() {
                return feed.finish();
            }

            @Override
            public void close() {
                feed.close();
            }
        };
    }

    @Override
    public Source select(
            TableName table, List<String> columns, String condition, long expectedRows, Object... parameters) {
        database.useUtc();
        if (key(table).isEmpty()) {
            database.limitMemory(columns(table).size());
        }
        String list = columns.isEmpty() ? "*" : columns.stream().map(Sql::quote).collect(joining(", "));
        return new QuerySource(sql, list, qualified(table) + " AS t WHERE " + condition, expectedRows, parameters);
    }

    /** The {@code query} function takes one SELECT and nothing else. */
    @Override
    public Source query(String query) {
        if (schemas().contains(defaultSchema)) {
            sql.execute("SET search_path = "
                    + DuckDb.literal(catalog + "." + Sql.quote(defaultSchema) + "," + catalog + ".main"));
        }
        database.seal();
        try {
            return new QuerySource(sql, "*", "query(" + DuckDb.literal(query) + ")", 0);
        } catch (Refusal refusal) {
            if (String.valueOf(refusal.getMessage()).contains("single SELECT")) {
                throw new Refusal(
                        Code.DATABASE,
                        "Only one SELECT can be run: queries are read-only. To remove rows, use undo or drop.",
                        refusal);
            }
            throw refusal;
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
