package dev.loadbay.destinations.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.destinations.Catalog;
import dev.loadbay.destinations.ConnectedDatabase;
import dev.loadbay.destinations.Database;
import dev.loadbay.destinations.JdbcSource;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.mariadb.jdbc.Connection;

/** The statements of MySQL and MariaDB. The connection is set to standard quotes for names, strict values and UTC. Backslashes stay escapes, because MySQL reads a table's own expressions by the connection's rule. */
final class MySqlDatabase extends ConnectedDatabase<MySqlCatalog> {
    /** Errors that a row's value causes although their state is the general one: a check, a text, a default, a shape. */
    private static final Set<Integer> ROW_ERRORS = Set.of(1265, 1364, 1366, 1416, 1526, 1644, 3819, 4025);

    /** An index holds 768 characters in all. */
    private static final int INDEXED_CHARACTERS = 96;

    private static final int KEY_PARTS = 8;

    private static final String IN_UTC = "SET time_zone = '+00:00'";

    private final MySqlTypes types;

    private final boolean loadsStreams;

    MySqlDatabase(Sql sql, String database, String defaultSchema, Duration patience) {
        long seconds = Math.clamp(patience.toSeconds(), 1, 31_536_000);
        sql.execute(
                "SET sql_mode = 'ANSI_QUOTES,STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION', time_zone = '+00:00',"
                        + " lock_wait_timeout = " + seconds + ", innodb_lock_wait_timeout = " + seconds
                        + ", net_write_timeout = 3600, sql_safe_updates = 0, sort_buffer_size = 16777216");
        sql.execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        String version = sql.first("SELECT version()", row -> row.getString(1)).orElseThrow();
        loadsStreams = sql.number("SELECT @@local_infile") == 1;
        MySqlTypes flavour = new MySqlTypes(version.contains("MariaDB"));
        super(sql, new MySqlCatalog(sql, version, flavour, database, defaultSchema), flavour.storage());
        types = flavour;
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
                        ? " COMMENT " + Sql.literal(MySqlTypes.IN_UTC)
                        : "");
    }

    @Override
    public String tableOptions() {
        return " ENGINE = InnoDB" + types.exactText();
    }

    @Override
    public void changeType(TableName table, TableColumn from, TableColumn to) {
        sql.execute("ALTER TABLE " + qualified(table) + " MODIFY COLUMN " + definition(to));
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
        String statement = "DELETE t FROM " + qualified(table) + " AS t WHERE " + condition;
        // The catalog hides the foreign keys of tables that this user may not see. A trial lets those object that
        // would.
        if (!catalog.showsEveryTable() && !catalog.constraints(table).refersToItself()) {
            sql.execute("SAVEPOINT trial");
            sql.execute(statement);
            sql.execute("ROLLBACK TO SAVEPOINT trial");
        }
        withoutForeignKeys(() -> sql.execute(statement));
    }

    /** MySQL checks each row as it comes, so a row that names a later one would fail. */
    @Override
    public void restoring(Table table, Runnable statements) {
        if (table.constraints().refersToItself()) {
            withoutForeignKeys(statements);
        } else {
            statements.run();
        }
    }

    private void withoutForeignKeys(Runnable statements) {
        sql.execute("SET foreign_key_checks = 0");
        try {
            statements.run();
        } finally {
            sql.execute("SET foreign_key_checks = 1");
        }
    }

    /** A default of now() should be in the server's zone, but a TIMESTAMP can be written exactly only in UTC. */
    @Override
    public void beforeWriting(List<TableColumn> columns) {
        sql.execute(
                columns.stream().anyMatch(column -> column.sqlType().startsWith("timestamp"))
                        ? IN_UTC
                        : "SET time_zone = DEFAULT");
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
        return new TextInsert(this, table, fields, constants, loadsStreams);
    }

    @Override
    public Source select(TableName table, List<TableColumn> columns, String condition, long expectedRows) {
        sql.execute(IN_UTC);
        return new JdbcSource(
                sql,
                columns.stream()
                        .map(MySqlDatabase::spelled)
                        .collect(joining(", ", "SELECT ", " FROM " + qualified(table) + " AS t WHERE " + condition)),
                columns.stream().map(MySqlDatabase::selected).toList(),
                expectedRows);
    }

    /** The driver would move times into the machine's zone, and the server would print six digits of a FLOAT. */
    private static String spelled(TableColumn column) {
        String name = "t." + Sql.quote(column.name());
        DataType type = column.type();
        if (type == null) {
            return "HEX(" + name + ")";
        }
        return type.hasDate() || type == DataType.TIME
                ? "CAST(" + name + " AS CHAR)"
                : name
                        + (type instanceof DataType.Floating
                                ? " + 0e0"
                                : type instanceof DataType.Whole || type == DataType.BOOLEAN ? " + 0" : "");
    }

    private static JdbcSource.Selected selected(TableColumn column) {
        if (!(column.type() instanceof DataType.Floating floating && floating.single())) {
            return JdbcSource.Selected.of(column.name(), column.type());
        }
        return new JdbcSource.Selected(column.name(), floating, (row, index, batch) -> {
            float value = (float) row.getDouble(index + 1);
            if (!row.wasNull()) {
                batch.put(index, CellKind.NUMBER, Float.toString(value));
            }
        });
    }

    @Override
    public Source query(String query) {
        JdbcSource.refuseNaming(query, Set.of("load_file", "outfile", "dumpfile"));
        // The user's SQL is read as this server usually reads it.
        sql.execute("SET sql_mode = DEFAULT");
        sql.execute("SET SESSION TRANSACTION READ ONLY");
        return JdbcSource.ofQuery(sql, query, MySqlDatabase::resultColumn);
    }

    /** The driver's text for a time has been through the machine's zone. It gives no object for a zero date. */
    private static JdbcSource.Selected resultColumn(String name, String typeName) {
        DataType type = MySqlTypes.ofResult(typeName);
        return !(type instanceof DataType.Timestamp)
                ? JdbcSource.Selected.of(name, type)
                : new JdbcSource.Selected(name, type, (row, index, batch) -> {
                    LocalDateTime moment = row.getObject(index + 1, LocalDateTime.class);
                    if (moment == null) {
                        JdbcSource.CellReader.TEXT.read(row, index, batch);
                    } else {
                        batch.put(index, CellKind.TEXT, moment.toString());
                    }
                });
    }
}
