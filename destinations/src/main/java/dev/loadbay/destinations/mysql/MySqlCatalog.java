package dev.loadbay.destinations.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.SqlFailures;
import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.destinations.Catalog;
import dev.loadbay.destinations.KeyRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The catalog of MySQL and MariaDB, whose databases are Loadbay's schemas. The ledger is in the connection's. */
final class MySqlCatalog implements Catalog {
    /** The invisible key that Loadbay gives its tables where the server demands one. It is no column of theirs. */
    static final String HIDDEN_KEY = OWN + "_row";

    private static final String NOT_HIDDEN = " AND NOT column_name <=> '" + HIDDEN_KEY + "'";
    private static final String USERS_SCHEMA = " NOT IN ('mysql', 'information_schema', 'performance_schema', 'sys')";
    private static final String OF_TABLE = " WHERE table_schema = ? AND table_name = ?";
    private static final String REFERENCES =
            "SELECT constraint_name, table_schema, table_name, column_name, referenced_table_schema, referenced_table_name, referenced_column_name"
                    + " FROM information_schema.key_column_usage WHERE %s ORDER BY table_schema, table_name, constraint_name, ordinal_position";

    private final Sql sql;
    private final MySqlTypes types;
    private final String version;
    private final String database;
    private final String defaultSchema;
    private final Map<String, Boolean> mayCreateIn = new HashMap<>();

    MySqlCatalog(Sql sql, String version, MySqlTypes types, String database, String defaultSchema) {
        this.sql = sql;
        this.version = version;
        this.types = types;
        this.database = database;
        this.defaultSchema = defaultSchema;
    }

    @Override
    public String product() {
        return (types.isMariaDb() ? "MariaDB " : "MySQL ") + version.replaceFirst("-.*", "");
    }

    @Override
    public String defaultSchema() {
        return defaultSchema;
    }

    @Override
    public List<String> schemas() {
        return sql.list(
                "SELECT schema_name FROM information_schema.schemata WHERE schema_name" + USERS_SCHEMA,
                row -> row.getString(1));
    }

    @Override
    public List<TableName> tables() {
        return Stream.of(database, defaultSchema)
                .distinct()
                .flatMap(schema -> tablesIn(schema).stream())
                .toList();
    }

    @Override
    public List<TableName> tablesIn(String schema) {
        return sql.list(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = ? AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED') ORDER BY 1",
                row -> new TableName(schema, row.getString(1)),
                schema);
    }

    @Override
    public List<TableColumn> columns(TableName name) {
        if (engine(name).isEmpty()) {
            return List.of();
        }
        // MariaDB's JSON is LONGTEXT with this check.
        Set<String> checks = types.isMariaDb()
                ? checks(name).stream().map(Constraints.Check::condition).collect(Collectors.toSet())
                : Set.of();
        return sql.list(
                "SELECT * FROM information_schema.columns" + OF_TABLE + NOT_HIDDEN + " ORDER BY ordinal_position",
                row -> column(row, checks),
                name.schema(),
                name.name());
    }

    private TableColumn column(ResultSet row, Set<String> checks) throws SQLException {
        String name = row.getString("column_name");
        String scale =
                row.getString(row.getString("datetime_precision") == null ? "numeric_scale" : "datetime_precision");
        TableColumn column = checks.contains("json_valid(" + Sql.quote(name) + ")")
                        || checks.contains("json_valid(`" + name.replace("`", "``") + "`)")
                ? types.json(name)
                : types.column(new MySqlTypes.Listed(
                        name,
                        row.getString("data_type"),
                        row.getString("column_type"),
                        Math.max(row.getLong("character_maximum_length"), row.getLong("numeric_precision")),
                        scale == null ? -1 : Integer.parseInt(scale),
                        requireNonNullElse(row.getString("character_set_name"), ""),
                        requireNonNullElse(row.getString("collation_name"), ""),
                        row.getString("column_comment")));
        String extra = row.getString("extra").toLowerCase(Locale.ROOT);
        String byDefault = row.getString("column_default");
        boolean hasDefault =
                (byDefault != null && !(types.isMariaDb() && byDefault.equals("NULL"))) || extra.contains("on update");
        return column.filled(
                row.getString("is_nullable").equals("YES"),
                TableColumn.Filling.of(extra.contains(" generated"), extra.contains("auto_increment"), hasDefault));
    }

    private List<Constraints.Check> checks(TableName name) {
        String query = types.isMariaDb()
                ? "SELECT constraint_name, check_clause FROM information_schema.check_constraints WHERE constraint_schema = ? AND table_name = ?"
                : "SELECT constraint_name, check_clause FROM information_schema.table_constraints JOIN information_schema.check_constraints USING (constraint_schema, constraint_name)"
                        + OF_TABLE + " AND constraint_type = 'CHECK' AND enforced = 'YES'";
        // MySQL lists a check with its quotes escaped. One with other escapes would read differently here, and is left
        // out.
        return sql
                .list(
                        query,
                        row -> new Constraints.Check(
                                row.getString(1),
                                types.isMariaDb()
                                        ? row.getString(2)
                                        : row.getString(2).replace("\\'", "'")),
                        name.schema(),
                        name.name())
                .stream()
                .filter(check -> !check.condition().contains("\\")
                        && (types.isMariaDb() || US_ASCII.newEncoder().canEncode(check.condition())))
                .toList();
    }

    @Override
    public Constraints constraints(TableName name) {
        Object[] table = {name.schema(), name.name()};
        return new Constraints(
                KeyRows.keys(
                        sql,
                        "SELECT index_name, column_name, index_name = 'PRIMARY' FROM information_schema.statistics"
                                + OF_TABLE + NOT_HIDDEN + " AND non_unique = 0 ORDER BY 3 DESC, 1, seq_in_index",
                        table),
                checks(name).stream()
                        .filter(check -> !check.condition().startsWith("json_valid("))
                        .toList(),
                KeyRows.references(
                        sql,
                        REFERENCES.formatted(
                                "table_schema = ? AND table_name = ? AND referenced_table_name IS NOT NULL"),
                        table),
                sql.number(
                                "SELECT count(*) FROM information_schema.triggers WHERE event_object_schema = ? AND event_object_table = ?",
                                table)
                        > 0);
    }

    @Override
    public List<Constraints.Reference> referencesTo(TableName name) {
        return KeyRows.references(
                        sql,
                        REFERENCES.formatted("referenced_table_schema = ? AND referenced_table_name = ?"),
                        name.schema(),
                        name.name())
                .stream()
                .filter(reference -> reference.parent().equals(name))
                .toList();
    }

    @Override
    public TableName own(String name) {
        return new TableName(database, OWN + "_" + name);
    }

    /** Privileges are mostly granted by database, so copies of rows stay in their table's. Release 0.1.0 put them beside the ledger. */
    @Override
    public TableName ownFor(TableName table, String name) {
        return table.schema().equals(database) || engine(own(name)).isPresent()
                ? own(name)
                : new TableName(table.schema(), own(name).name());
    }

    @Override
    public List<TableName> ownTables(TableName table) {
        return Stream.of(database, table.schema())
                .distinct()
                .flatMap(schema -> tablesIn(schema).stream())
                .filter(Catalog::isOwn)
                .toList();
    }

    @Override
    public boolean allowsRecords() {
        return mayCreateIn.computeIfAbsent(database, this::mayCreateIn);
    }

    @Override
    public boolean allowsRecordsFor(TableName table) {
        return allowsRecords() && mayCreateIn.computeIfAbsent(table.schema(), this::mayCreateIn);
    }

    private boolean mayCreateIn(String schema) {
        return isGranted("CREATE TABLE " + probeIn(schema) + " (id INT PRIMARY KEY)");
    }

    /** Whether this user sees all tables of a database, and so their keys. */
    boolean showsAllOf(String schema) {
        return isGranted("SELECT 1 FROM " + probeIn(schema));
    }

    /** A table that does not exist, so that only a privilege on its whole database covers it. */
    private static String probeIn(String schema) {
        return Sql.quote(schema) + "." + OWN + "_probe";
    }

    /** Preparing a statement checks its privileges, roles included, and runs nothing. */
    private boolean isGranted(String statement) {
        try {
            sql.execute("PREPARE probe FROM " + Sql.literal(statement.replace("\\", "\\\\")));
            return true;
        } catch (Refusal refusal) {
            if (!SqlFailures.isDeclined(refusal)) {
                throw refusal;
            }
            return refusal.code() != Code.PERMISSION;
        }
    }

    /** Whether this user sees the keys and triggers of all databases. A privilege that comes from a role is not seen. */
    boolean showsEverything() {
        return sql.number(
                        "SELECT count(*) FROM information_schema.user_privileges WHERE privilege_type IN ('SELECT', 'TRIGGER') AND replace(grantee, '''', '') = current_user()")
                == 2;
    }

    boolean hasDeleteTrigger(TableName name) {
        return sql.number(
                        "SELECT count(*) FROM information_schema.triggers WHERE event_object_schema = ? AND event_object_table = ? AND event_manipulation = 'DELETE'",
                        name.schema(),
                        name.name())
                > 0;
    }

    /** The tables whose rows a foreign key deletes or changes when rows of this one are deleted. MariaDB may hide a key's rule. */
    List<TableName> cascadesFrom(TableName name) {
        return referencesTo(name).stream()
                .filter(key -> sql.number(
                                "SELECT count(*) FROM information_schema.referential_constraints WHERE constraint_schema = ? AND table_name = ?"
                                        + " AND constraint_name = ? AND delete_rule IN ('RESTRICT', 'NO ACTION')",
                                key.child().schema(),
                                key.child().name(),
                                key.name())
                        == 0)
                .map(Constraints.Reference::child)
                .distinct()
                .toList();
    }

    private Optional<String> engine(TableName name) {
        return sql.first(
                "SELECT engine FROM information_schema.tables" + OF_TABLE + " AND engine IS NOT NULL",
                row -> row.getString(1),
                name.schema(),
                name.name());
    }

    @Override
    public void checkLoadable(TableName name) {
        engine(name).filter(engine -> !engine.equals("InnoDB")).ifPresent(engine -> {
            throw new Refusal(
                    Code.DATABASE,
                    "The table " + name + " uses the engine " + engine
                            + ", which cannot take back a failed import. Convert it first: ALTER TABLE " + name.name()
                            + " ENGINE = InnoDB.");
        });
    }
}
