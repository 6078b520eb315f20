package dev.loadbay.destinations.duckdb;

import dev.loadbay.core.Sql;
import dev.loadbay.core.table.Bound;
import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.destinations.Catalog;
import dev.loadbay.destinations.KeyRows;
import dev.loadbay.duckdb.DuckTypes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** DuckDB's catalog. */
record DuckDbCatalog(Sql sql, String defaultSchema) implements Catalog {
    /** DuckDB has no limit on names, but a paragraph makes a poor one. */
    static final Storage STORAGE = new Storage(
            255, Integer.MAX_VALUE, List.of(), (name, type, _) -> TableColumn.plain(name, type, DuckTypes.name(type)));

    static final String OF_TABLE = " WHERE database_name = current_database() AND schema_name = ? AND table_name = ?";

    private static final String REFERENCES =
            "SELECT constraint_name, schema_name, table_name, unnest(constraint_column_names), schema_name, referenced_table, unnest(referenced_column_names)"
                    + " FROM duckdb_constraints() WHERE database_name = current_database() AND constraint_type = 'FOREIGN KEY' AND schema_name = ? AND ";

    @Override
    public String product() {
        return "DuckDB "
                + sql.first("SELECT ltrim(version(), 'v')", row -> row.getString(1))
                        .orElseThrow();
    }

    @Override
    public List<String> schemas() {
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

    /** DuckDB ignores the case of ASCII letters only. */
    @Override
    public boolean isSameName(String one, String other) {
        return one.equalsIgnoreCase(other)
                && IntStream.range(0, one.length())
                        .allMatch(i -> one.charAt(i) < 128 || one.charAt(i) == other.charAt(i));
    }

    @Override
    public List<TableColumn> columns(TableName name) {
        // Listing columns binds every view, which takes a while, so it is not done for a table that is not there.
        if (!tables().contains(name)) {
            return List.of();
        }
        return sql.list(
                "SELECT column_name, data_type, is_nullable, is_generated, column_default FROM duckdb_columns()"
                        + OF_TABLE + " ORDER BY column_index",
                DuckDbCatalog::column,
                name.schema(),
                name.name());
    }

    private static TableColumn column(ResultSet row) throws SQLException {
        DataType type = DuckTypes.forLoading(row.getString(2)).orElse(null);
        String byDefault = row.getString(5);
        Bound[] bounds = row.getString(2).matches("U(BIG|HUGE)INT")
                ? new Bound[] {new Bound.Range(0, Long.MAX_VALUE)}
                : new Bound[0];
        return TableColumn.plain(row.getString(1), type, row.getString(2), bounds)
                .filled(
                        row.getBoolean(3),
                        TableColumn.Filling.of(
                                row.getBoolean(4),
                                byDefault != null && byDefault.startsWith("nextval(") && type instanceof DataType.Whole,
                                byDefault != null));
    }

    @Override
    public Constraints constraints(TableName name) {
        Object[] table = {name.schema(), name.name()};
        Set<String> kinds = Set.copyOf(sql.list(
                "SELECT constraint_type FROM duckdb_constraints()" + OF_TABLE
                        + " UNION SELECT 'INDEX' FROM duckdb_indexes()" + OF_TABLE
                        + " AND is_unique UNION SELECT 'TRIGGER' FROM duckdb_triggers()" + OF_TABLE,
                row -> row.getString(1),
                name.schema(),
                name.name(),
                name.schema(),
                name.name(),
                name.schema(),
                name.name()));
        if (kinds.isEmpty()) {
            return new Constraints(List.of(), List.of(), List.of(), false);
        }
        List<Constraints.Key> declared = KeyRows.keys(
                sql,
                "SELECT constraint_name, unnest(constraint_column_names), constraint_type = 'PRIMARY KEY' FROM (FROM duckdb_constraints()"
                        + OF_TABLE
                        + " AND constraint_type IN ('PRIMARY KEY', 'UNIQUE') ORDER BY constraint_type, constraint_index)",
                table);
        return new Constraints(
                Stream.concat(declared.stream(), uniqueIndexes(name).stream()).toList(),
                sql.list(
                        "SELECT constraint_name, expression FROM duckdb_constraints()" + OF_TABLE
                                + " AND constraint_type = 'CHECK'",
                        row -> new Constraints.Check(row.getString(1), row.getString(2)),
                        table),
                KeyRows.references(sql, REFERENCES + "table_name = ?", table),
                kinds.contains("TRIGGER"));
    }

    /** The catalog has an index's columns only as expressions, of which the plain names are taken. */
    private List<Constraints.Key> uniqueIndexes(TableName name) {
        return KeyRows.keys(
                sql,
                "SELECT index_name, (SELECT column_name FROM duckdb_columns()" + OF_TABLE
                        + " AND expression IN (column_name, '\"' || replace(column_name, '\"', '\"\"') || '\"')), false"
                        + " FROM (SELECT index_name, unnest(expressions::TEXT[]) AS expression FROM duckdb_indexes()"
                        + OF_TABLE + " AND is_unique) ORDER BY 1, 2",
                name.schema(),
                name.name(),
                name.schema(),
                name.name());
    }

    @Override
    public List<Constraints.Reference> referencesTo(TableName name) {
        return KeyRows.references(sql, REFERENCES + "lower(referenced_table) = lower(?)", name.schema(), name.name());
    }

    @Override
    public TableName own(String name) {
        return new TableName(OWN, name);
    }
}
