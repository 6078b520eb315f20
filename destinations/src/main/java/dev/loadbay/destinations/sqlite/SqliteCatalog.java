package dev.loadbay.destinations.sqlite;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.destinations.Catalog;
import dev.loadbay.destinations.KeyRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** SQLite's catalog. A file has one schema. Checks are not listed, so they are left to the database to find. */
record SqliteCatalog(Sql sql) implements Catalog {
    static final String SCHEMA = "main";

    private static final String TABLES =
            "FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\'";
    private static final String REFERENCES = """
            SELECT 'number ' || (k.id + 1), 'main', c.name, k."from", 'main', p.name,
              coalesce(k."to", (SELECT name FROM pragma_table_info(p.name) WHERE pk = k.seq + 1), 'rowid')
            FROM sqlite_schema c, pragma_foreign_key_list(c.name) k, sqlite_schema p
            WHERE c.type = 'table' AND p.type = 'table' AND p.name = k."table" COLLATE NOCASE AND %s = ? ORDER BY c.name, k.id, k.seq""";

    @Override
    public String product() {
        return "SQLite "
                + sql.first("SELECT sqlite_version()", row -> row.getString(1)).orElseThrow();
    }

    @Override
    public String defaultSchema() {
        return SCHEMA;
    }

    @Override
    public List<String> schemas() {
        return List.of(SCHEMA);
    }

    @Override
    public List<TableName> tables() {
        return sql.list("SELECT name " + TABLES + " ORDER BY 1", row -> new TableName(SCHEMA, row.getString(1)));
    }

    @Override
    public TableName resolve(TableName name) {
        if (!name.schema().equalsIgnoreCase(SCHEMA)) {
            throw new Refusal(
                    Code.USAGE,
                    "A SQLite file has no schema " + Words.quoted(name.schema()) + ". Name the table alone.");
        }
        return Catalog.super.resolve(name);
    }

    boolean hasRowIds(TableName name) {
        return sql.number("SELECT count(*) " + TABLES + " AND name = ? AND NOT wr", name.name()) > 0;
    }

    @Override
    public List<TableColumn> columns(TableName name) {
        return sql.list("""
                SELECT c.name, c.type, c."notnull" OR c.pk > 0, c.hidden > 1,
                  c.pk = 1 AND upper(c.type) = 'INTEGER' AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'pk'),
                  upper(coalesce(c.dflt_value, 'NULL')) <> 'NULL',
                  (SELECT x.coll FROM pragma_index_list(?1) i, pragma_index_xinfo(i.name) x WHERE i."unique" AND NOT i.partial AND x.key AND x.cid = c.cid AND x.coll <> 'BINARY')
                FROM pragma_table_xinfo(?1, 'main') c WHERE EXISTS (SELECT 1 %s AND name = ?1) ORDER BY c.cid""".formatted(TABLES), SqliteCatalog::column, name.name());
    }

    private static TableColumn column(ResultSet row) throws SQLException {
        TableColumn column = SqliteTypes.column(row.getString(1), row.getString(2));
        String collation = row.getString(7) == null ? "" : " COLLATE " + Sql.quote(row.getString(7));
        return column.stagedAs(Sql.quote(column.staging().sqlType()) + collation, null)
                .filled(
                        !row.getBoolean(3),
                        TableColumn.Filling.of(row.getBoolean(4), row.getBoolean(5), row.getBoolean(6)));
    }

    @Override
    public Constraints constraints(TableName name) {
        return new Constraints(
                KeyRows.keys(sql, """
                        SELECT 'PRIMARY KEY', name, 1, pk FROM pragma_table_info(?1) WHERE pk > 0
                        UNION ALL SELECT i.name, x.name, 0, x.seqno FROM pragma_index_list(?1) i, pragma_index_info(i.name) x
                        WHERE i."unique" AND NOT i.partial AND i.origin <> 'pk' ORDER BY 3 DESC, 1, 4""", name.name()),
                List.of(),
                KeyRows.references(sql, REFERENCES.formatted("c.name"), name.name()),
                sql.number(
                                "SELECT count(*) FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE",
                                name.name())
                        > 0);
    }

    @Override
    public List<Constraints.Reference> referencesTo(TableName name) {
        return KeyRows.references(sql, REFERENCES.formatted("p.name"), name.name());
    }

    @Override
    public TableName own(String name) {
        return new TableName(SCHEMA, OWN + "_" + name);
    }
}
