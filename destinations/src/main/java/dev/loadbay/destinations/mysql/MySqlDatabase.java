package dev.loadbay.destinations.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Days;
import dev.loadbay.destinations.Catalog;
import dev.loadbay.destinations.ConnectedDatabase;
import dev.loadbay.destinations.Database;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.mariadb.jdbc.Connection;

/** The statements of MySQL and MariaDB. The connection is set to standard quotes for names and strict values, and reads in UTC. Backslashes stay escapes, because MySQL reads a table's own expressions by the connection's rule. */
final class MySqlDatabase extends ConnectedDatabase<MySqlCatalog> {
    /** Errors that a row's value causes although their state is the general one: a check, a text, a default, a shape. */
    private static final Set<Integer> ROW_ERRORS = Set.of(1265, 1364, 1366, 1416, 1526, 1644, 3819, 4025);

    /** An index holds 768 characters in all. */
    private static final int INDEXED_CHARACTERS = 96;

    private static final int KEY_PARTS = 8;

    private static final String HIDDEN_KEY =
            MySqlCatalog.HIDDEN_KEY + " BIGINT UNSIGNED NOT NULL AUTO_INCREMENT INVISIBLE PRIMARY KEY";
    /** MariaDB takes no greater offset for a zone. */
    private static final int MOST_OFFSET_MINUTES = 779;

    private final MySqlTypes types;
    private final ServerSettings server;
    private final ForeignKeys foreignKeys;
    /** The server's present offset from UTC. */
    private final ZoneOffset offset;

    private String mode;
    private Set<String> stagedTimestamps = Set.of();
    private boolean alone;

    MySqlDatabase(Sql sql, String database, String defaultSchema, Duration patience) {
        ServerSettings settings = ServerSettings.of(sql);
        sql.execute("SET time_zone = DEFAULT");
        long minutes = sql.number("SELECT timestampdiff(MINUTE, utc_timestamp(), now())");
        long seconds = Math.clamp(patience.toSeconds(), 1, 31_536_000);
        sql.execute(
                "SET sql_mode = '" + settings.lenientMode() + "', time_zone = '+00:00',"
                        + " lock_wait_timeout = " + seconds + ", innodb_lock_wait_timeout = " + seconds
                        + ", net_write_timeout = 3600, sql_safe_updates = 0, sort_buffer_size = 16777216, sql_quote_show_create = 1");
        sql.execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        MySqlTypes flavour = new MySqlTypes(settings.isMariaDb());
        super(
                sql,
                new MySqlCatalog(sql, settings.version(), flavour, database, defaultSchema),
                flavour.storage(new PacketLimit(settings.packetSize())));
        types = flavour;
        server = settings;
        mode = settings.lenientMode();
        offset = ZoneOffset.ofTotalSeconds(Math.clamp(minutes, -MOST_OFFSET_MINUTES, MOST_OFFSET_MINUTES + 1) * 60);
        foreignKeys = new ForeignKeys(this, catalog, new HiddenCascades(sql, catalog, settings));
    }

    /** A locked table can be used only under the names by which it was locked. */
    @Override
    public void beginAlone(TableName table) {
        String name = qualified(table);
        try {
            sql.execute("LOCK TABLES " + name + " WRITE"
                    + (table.name().equalsIgnoreCase("t") ? "" : ", " + name + " AS t WRITE"));
        } catch (Refusal refusal) {
            throw refusal.code() != Code.PERMISSION
                    ? refusal
                    : new Refusal(
                            Code.PERMISSION,
                            "This user lacks the privilege LOCK TABLES, which keeps other writers safe while " + table
                                    + " is changed. Ask the database's administrator to grant it.",
                            refusal);
        }
        alone = true;
    }

    private void unlock() {
        if (alone) {
            alone = false;
            sql.execute("UNLOCK TABLES");
        }
    }

    @Override
    public void commit() {
        super.commit();
        unlock();
    }

    @Override
    public void rollBack() {
        super.rollBack();
        try {
            unlock();
            useMode(server.lenientMode());
        } catch (Refusal _) {
            // The connection is lost, and its locks with it.
        }
    }

    @Override
    public void dropTable(TableName table) {
        super.dropTable(table);
        unlock();
    }

    @Override
    public String forChange() {
        return " FOR UPDATE";
    }

    @Override
    public String forShare() {
        return " LOCK IN SHARE MODE";
    }

    @Override
    public boolean tryLock(String name) {
        return sql.number("SELECT GET_LOCK(?, 0)", "loadbay " + UUID.nameUUIDFromBytes(name.getBytes(UTF_8))) == 1;
    }

    @Override
    public boolean rollsBackDefinitions() {
        return false;
    }

    /** A trigger may signal any state, and its error number is then 1644 unless it sets another. */
    @Override
    public boolean blamesRows(SQLException failure) {
        return requireNonNullElse(failure.getSQLState(), "").matches("(22|23|45).*")
                || ROW_ERRORS.contains(failure.getErrorCode());
    }

    @Override
    public void interrupt() throws SQLException {
        sql.connection().unwrap(Connection.class).cancelCurrentQuery();
    }

    @Override
    public String definition(TableColumn column) {
        return definition(column, "");
    }

    private String definition(TableColumn column, String attributes) {

        // Names are kept in three-byte UTF-8, and MySQL stores a question mark for what does not fit.
        if (column.name().endsWith(" ") || !column.name().codePoints().allMatch(Character::isBmpCodePoint)) {
            throw new Refusal(
                    Code.COLUMN_NAME,
                    "This database cannot have a column named " + Words.quoted(column.name())
                            + ". Give another name with --rename.");
        }
        return super.definition(column)
                + (column.type() == DataType.TEXT ? types.exactText() : "")
                + (column.nullable() ? "" : " NOT NULL")
                + (column.type() instanceof DataType.Timestamp timestamp && timestamp.zoned()
                        ? MySqlTypes.markedAsUtc(attributes)
                        : attributes);
    }

    @Override
    public String withoutKey() {
        return server.wantsKeys() ? ", " + HIDDEN_KEY : "";
    }

    @Override
    public void createAs(TableName table, String query) {
        sql.execute("CREATE TABLE " + qualified(table) + (server.wantsKeys() ? " (" + HIDDEN_KEY + ")" : "")
                + " ENGINE = InnoDB AS " + query);
    }

    @Override
    public void copyRows(String statement) {
        String former = mode;
        useMode(server.lenientMode());
        sql.execute(statement);
        useMode(former);
    }

    private void useMode(String wanted) {
        if (!mode.equals(wanted)) {
            sql.execute("SET sql_mode = '" + wanted + "'");
            mode = wanted;
        }
    }

    @Override
    public String tableOptions() {
        return " ENGINE = InnoDB" + types.exactText();
    }

    @Override
    public void changeType(TableName table, TableColumn from, TableColumn to) {
        sql.execute("ALTER TABLE " + qualified(table) + " MODIFY COLUMN "
                + definition(to, ColumnChange.attributes(sql, qualified(table), from, to)));
    }

    /** Any later change to a temporary table would commit the transaction, so it gets its indexes at once. */
    @Override
    public TableName createStaging(String name, String lineColumn, String otherColumns, List<TableColumn> key) {
        sql.execute("DROP TEMPORARY TABLE IF EXISTS " + name);
        sql.execute("CREATE TEMPORARY TABLE " + name + " (" + lineColumn + " BIGINT PRIMARY KEY, " + otherColumns
                + (key.isEmpty() ? "" : ", INDEX " + indexed(key)) + ")" + tableOptions());
        return new TableName("", name);
    }

    /** Without an index, MariaDB compares every row with every other. */
    @Override
    public void indexForMatching(TableName table, List<TableColumn> key) {
        String name = Catalog.OWN + "_" + UUID.nameUUIDFromBytes(indexed(key).getBytes(UTF_8));
        if (sql.number(
                        "SELECT count(*) FROM information_schema.statistics WHERE table_schema = ? AND table_name = ? AND index_name = ?",
                        table.schema(),
                        table.name(),
                        name)
                == 0) {
            sql.execute("CREATE INDEX " + Sql.quote(name) + " ON " + qualified(table) + " " + indexed(key));
        }
    }

    private static String indexed(List<TableColumn> key) {
        return key.stream()
                .limit(KEY_PARTS)
                .map(column -> Sql.quote(column.name())
                        + (column.sqlType().matches("(?i)long(text|blob)") ? "(" + INDEXED_CHARACTERS + ")" : ""))
                .collect(joining(", ", "(", ")"));
    }

    @Override
    public long update(TableName table, TableName source, Map<String, String> values, String condition) {
        return sql.execute("UPDATE " + qualified(table) + " AS t, " + qualified(source) + " AS s SET "
                + Database.assignments("t.", values) + " WHERE " + condition);
    }

    @Override
    public void delete(TableName table, String condition) {
        useOffset();
        foreignKeys.delete(table, condition);
    }

    @Override
    public void restoring(Table table, Runnable statements) {
        useOffset();
        foreignKeys.restore(table, statements);
    }

    /** A default of now() should be in the server's zone, but only a fixed offset can name every TIMESTAMP. */
    @Override
    public void beforeWriting(List<TableColumn> columns) {
        useMode(server.strictMode());
        stagedTimestamps = timestampsAmong(columns);
        if (stagedTimestamps.isEmpty()) {
            sql.execute("SET time_zone = DEFAULT");
        } else {
            useOffset();
        }
    }

    private static Set<String> timestampsAmong(List<TableColumn> columns) {
        return columns.stream()
                .filter(column -> column.sqlType().startsWith("timestamp"))
                .map(TableColumn::name)
                .collect(toSet());
    }

    private void useOffset() {
        sql.execute("SET time_zone = '" + offset.getId().replace("Z", "+00:00") + "'");
    }

    @Override
    public String literal(Constant constant) {
        // A typed literal is read once, and not for every row.
        return constant.type() instanceof DataType.Timestamp
                ? "TIMESTAMP " + Sql.literal(constant.text().replace("Z", ""))
                : Sql.literal(constant.text().replace("\\", "\\\\"));
    }

    @Override
    public boolean tellsNewRows(Table table, List<String> key) {
        return counter(table).isPresent();
    }

    /** Rows that other connections add have such numbers too, but this transaction's queries do not see them. */
    @Override
    public String rowsFromNowOn(Table table, List<String> key) {
        return aboveAll(table, counter(table).orElseThrow());
    }

    private static Optional<String> counter(Table table) {
        return table.columns().stream()
                .filter(column -> column.filling() == TableColumn.Filling.IDENTITY)
                .map(TableColumn::name)
                .findFirst();
    }

    @Override
    public BulkInsert insert(TableName table, List<Field> fields, List<Constant> constants, boolean isNew) {
        List<TableColumn> stored = table.schema().isEmpty() ? List.of() : catalog.columns(table);
        Set<String> timestamps = table.schema().isEmpty() ? stagedTimestamps : timestampsAmong(stored);
        if (fields.stream().map(Field::name).anyMatch(timestamps::contains)) {
            useOffset();
        }
        long[] shifts = fields.stream()
                .mapToLong(field ->
                        timestamps.contains(field.name()) ? offset.getTotalSeconds() * Days.MICROS_PER_SECOND : 0)
                .toArray();
        return new TextInsert(this, table, stored, fields, shifts, constants, server);
    }

    @Override
    public Source select(TableName table, List<TableColumn> columns, String condition, long expectedRows) {
        return new MySqlReader(sql).select(qualified(table), columns, condition, expectedRows);
    }

    @Override
    public Source query(String query) {
        return new MySqlReader(sql).query(query);
    }
}
