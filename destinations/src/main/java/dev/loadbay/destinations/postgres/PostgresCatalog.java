package dev.loadbay.destinations.postgres;

import dev.loadbay.core.Json;
import dev.loadbay.core.Sql;
import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.destinations.Catalog;
import dev.loadbay.destinations.KeyRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's catalog. It reads the system's own tables, which also show what a user may only insert into. */
final class PostgresCatalog implements Catalog {
    private static final String RELATION =
            "(SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE n.nspname = ? AND c.relname = ? AND c.relkind IN ('r', 'p'))";
    private static final String USERS_SCHEMA = "n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'";
    private static final String REFERENCES = """
            SELECT k.conname, cn.nspname, c.relname, ca.attname, pn.nspname, p.relname, pa.attname
            FROM pg_constraint k CROSS JOIN unnest(k.conkey, k.confkey) WITH ORDINALITY AS u(child, parent, place)
            JOIN pg_class c ON c.oid = k.conrelid JOIN pg_namespace cn ON cn.oid = c.relnamespace
            JOIN pg_class p ON p.oid = k.confrelid JOIN pg_namespace pn ON pn.oid = p.relnamespace
            JOIN pg_attribute ca ON ca.attrelid = c.oid AND ca.attnum = u.child
            JOIN pg_attribute pa ON pa.attrelid = p.oid AND pa.attnum = u.parent
            WHERE k.contype = 'f' AND pg_get_constraintdef(k.oid) !~ 'NOT ENFORCED' AND %s ORDER BY k.oid, u.place""";

    private final Sql sql;
    private final String defaultSchema;
    private @Nullable Records records;
    private @Nullable List<String> publications;

    /** Where this user's ledger is, or would be. */
    private enum Records {
        IN_OWN_SCHEMA,
        IN_DEFAULT_SCHEMA,
        NOWHERE
    }

    PostgresCatalog(Sql sql, @Nullable String schema) {
        this.sql = sql;
        defaultSchema = schema != null
                ? schema
                : sql.first("SELECT coalesce(current_schema(), 'public')", row -> row.getString(1))
                        .orElseThrow();
    }

    @Override
    public String product() {
        return "PostgreSQL "
                + sql.first("SHOW server_version", row -> row.getString(1))
                        .orElseThrow()
                        .replaceFirst(" .*", "");
    }

    @Override
    public String defaultSchema() {
        return defaultSchema;
    }

    @Override
    public List<String> schemas() {
        return sql.list("SELECT nspname FROM pg_namespace n WHERE " + USERS_SCHEMA, row -> row.getString(1));
    }

    @Override
    public List<TableName> tables() {
        return sql.list(
                "SELECT n.nspname, c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind IN ('r', 'p') AND "
                        + USERS_SCHEMA + " ORDER BY 1, 2",
                row -> new TableName(row.getString(1), row.getString(2)));
    }

    @Override
    public List<TableColumn> columns(TableName name) {
        return sql.list("""
                WITH RECURSIVE typed AS (
                  SELECT attrelid, attnum, atttypid AS type, atttypmod AS modifier, attnotnull AS required, atthasdef AS filled
                  FROM pg_attribute WHERE attrelid = %s AND attnum > 0 AND NOT attisdropped
                  UNION ALL
                  SELECT attrelid, attnum, typbasetype, typtypmod, required OR typnotnull, filled OR typdefault IS NOT NULL
                  FROM typed JOIN pg_type ON pg_type.oid = type AND typtype = 'd')
                SELECT attname, typname, modifier, format_type(type, modifier) AS sized, format_type(type, -1) AS unsized, required, filled,
                  attgenerated <> '' AS computed,
                  attidentity <> '' OR pg_get_expr(adbin, adrelid) ~ '^nextval\\(' AS counted,
                  CASE WHEN attcollation NOT IN (0, typcollation) THEN attcollation::regcollation::text END AS collation,
                  CASE WHEN typtype = 'e' THEN (SELECT coalesce(json_agg(enumlabel ORDER BY enumsortorder), '[]') FROM pg_enum WHERE enumtypid = type) END AS labels
                FROM typed JOIN pg_attribute USING (attrelid, attnum) JOIN pg_type ON pg_type.oid = type AND typtype <> 'd'
                LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum ORDER BY attnum""".formatted(RELATION), PostgresCatalog::column, name.schema(), name.name());
    }

    private static TableColumn column(ResultSet row) throws SQLException {
        String name = row.getString("attname");
        String labels = row.getString("labels");
        TableColumn column = labels == null
                ? PostgresTypes.column(
                        name,
                        row.getString("typname"),
                        row.getInt("modifier"),
                        row.getString("sized"),
                        row.getString("unsized"))
                : TableColumn.plain(
                        name, new DataType.Labels(List.of(Json.read(labels, String[].class))), row.getString("sized"));
        if (row.getString("collation") != null && column.staging().cast() == null) {
            column = column.stagedAs(column.sqlType() + " COLLATE " + row.getString("collation"), null);
        }
        return column.filled(
                !row.getBoolean("required"),
                TableColumn.Filling.of(
                        row.getBoolean("computed"),
                        row.getBoolean("counted") && column.type() instanceof DataType.Whole,
                        row.getBoolean("filled")));
    }

    @Override
    public Constraints constraints(TableName name) {
        Object[] table = {name.schema(), name.name()};
        return new Constraints(
                KeyRows.keys(sql, """
                        SELECT c.relname, attname, indisprimary
                        FROM pg_index JOIN pg_class c ON c.oid = indexrelid CROSS JOIN unnest(indkey::int2[]) WITH ORDINALITY AS u(number, place)
                        LEFT JOIN pg_attribute ON attrelid = indrelid AND attnum = number
                        WHERE indrelid = %s AND indisunique AND indisvalid AND indpred IS NULL AND place <= indnkeyatts
                        ORDER BY indisprimary DESC, indexrelid, place""".formatted(RELATION), table),
                sql.list(
                        "SELECT conname, pg_get_expr(conbin, conrelid) FROM pg_constraint WHERE contype = 'c' AND pg_get_constraintdef(oid) !~ 'NOT ENFORCED' AND conrelid = "
                                + RELATION + " ORDER BY 1",
                        row -> new Constraints.Check(row.getString(1), row.getString(2)),
                        table),
                // A foreign key sees the parent's rows that row-level security hides from a query.
                KeyRows.references(
                        sql,
                        REFERENCES.formatted("NOT p.relrowsecurity AND NOT p.relispartition AND c.oid = " + RELATION),
                        table),
                sql.first(
                                "SELECT relhasrules OR EXISTS (SELECT FROM pg_trigger WHERE NOT tgisinternal AND tgenabled <> 'D' AND (tgrelid = r.oid OR tgrelid IN (SELECT relid FROM pg_partition_tree(r.oid)))) FROM pg_class r WHERE oid = "
                                        + RELATION,
                                row -> row.getBoolean(1),
                                table)
                        .orElse(false));
    }

    @Override
    public List<Constraints.Reference> referencesTo(TableName name) {
        // A key on a partitioned table has a copy for each partition, which adds nothing if the key itself is listed.
        String tree = "(SELECT relid FROM pg_partition_tree(" + RELATION + ") UNION SELECT " + RELATION + ")";
        return KeyRows.references(
                sql,
                "WITH tree (oid) AS " + tree
                        + REFERENCES.formatted(
                                "p.oid IN (TABLE tree) AND NOT EXISTS (SELECT FROM pg_constraint o WHERE o.oid = k.conparentid AND o.confrelid IN (TABLE tree))"),
                name.schema(),
                name.name(),
                name.schema(),
                name.name());
    }

    @Override
    public boolean showsAllRows(TableName name) {
        return sql.first(
                        "SELECT has_table_privilege(oid, 'SELECT') AND NOT row_security_active(oid) FROM pg_class WHERE oid = "
                                + RELATION,
                        row -> row.getBoolean(1),
                        name.schema(),
                        name.name())
                .orElse(true);
    }

    boolean isPublishedWithoutIdentity(TableName name) {
        return sql.first("""
                SELECT 1 FROM pg_class c WHERE oid = %s AND relreplident = 'd' AND EXISTS (SELECT FROM pg_publication)
                AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary)
                AND EXISTS (SELECT FROM pg_publication_tables WHERE schemaname = ? AND tablename = ?)""".formatted(RELATION), _ -> true, name.schema(), name.name(), name.schema(), name.name())
                .isPresent();
    }

    @Override
    public TableName own(String name) {
        return records() == Records.IN_DEFAULT_SCHEMA
                ? new TableName(defaultSchema, OWN + "_" + name)
                : new TableName(OWN, name);
    }

    @Override
    public boolean allowsRecords() {
        return showsRecords() && publicationOfRecords().isEmpty();
    }

    @Override
    public boolean showsRecords() {
        return records() != Records.NOWHERE;
    }

    @Override
    public Optional<String> publicationOfRecords() {
        if (publications == null) {
            publications = showsRecords() ? publicationsOf(own("imports")) : List.of();
        }
        return publications.stream().findFirst();
    }

    /** Those that have this table, or would have it once it is created. Before version 15 none names a schema. */
    private List<String> publicationsOf(TableName name) {
        boolean ofSchemas = sql.number("SELECT (to_regclass('pg_publication_namespace') IS NOT NULL)::int") == 1;
        return sql.list(
                "WITH n AS (SELECT oid FROM pg_namespace WHERE nspname = ?) SELECT pubname FROM pg_publication WHERE puballtables"
                        + " OR oid IN (SELECT prpubid FROM pg_publication_rel WHERE prrelid = " + RELATION + ")"
                        + (ofSchemas
                                ? " OR oid IN (SELECT pnpubid FROM pg_publication_namespace WHERE pnnspid IN (TABLE n))"
                                : "")
                        + " ORDER BY 1",
                row -> row.getString(1),
                name.schema(),
                name.schema(),
                name.name());
    }

    /** A ledger that exists comes first, so that a later grant does not hide it. */
    private Records records() {
        if (records == null) {
            int beside = standing(new TableName(defaultSchema, OWN + "_imports"));
            int apart = standing(new TableName(OWN, "imports"));
            records = beside == 2 || beside > apart
                    ? Records.IN_DEFAULT_SCHEMA
                    : apart > 0 ? Records.IN_OWN_SCHEMA : Records.NOWHERE;
        }
        return records;
    }

    /** 2 for a ledger that this user may use, 1 for one that they may create, else 0. */
    private int standing(TableName ledger) {
        return (int) sql.number("""
                SELECT CASE
                  WHEN n.oid IS NULL THEN has_database_privilege(current_database(), 'CREATE')::int
                  WHEN NOT (has_schema_privilege(n.oid, 'USAGE') AND has_schema_privilege(n.oid, 'CREATE')) THEN 0
                  WHEN c.oid IS NULL THEN 1
                  ELSE 2 * (SELECT bool_and(has_table_privilege(c.oid, p)) FROM unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) p)::int END
                FROM (SELECT) AS one LEFT JOIN pg_namespace n ON n.nspname = ? LEFT JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = ?""", ledger.schema(), ledger.name());
    }
}
