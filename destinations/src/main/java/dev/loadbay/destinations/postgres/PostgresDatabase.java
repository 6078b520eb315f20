package dev.loadbay.destinations.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.infer.Widening;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Provenance;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.destinations.ConnectedDatabase;
import dev.loadbay.destinations.JdbcSource;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.core.Parser;

/** PostgreSQL's statements. Transactions are REPEATABLE READ, so that the rows kept for undo are the rows that were changed. */
final class PostgresDatabase extends ConnectedDatabase<PostgresCatalog> {
    private static final String TEMPORARY = "pg_temp";

    private final Session session;

    PostgresDatabase(Sql sql, @Nullable String schema, Duration patience) {
        session = Session.open(sql, patience);
        super(sql, new PostgresCatalog(sql, schema), PostgresTypes.STORAGE);
    }

    @Override
    public boolean tryLock(String name) {
        return session.tryLock(UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).getMostSignificantBits());
    }

    /** A transaction that {@link #select} has begun goes on. */
    @Override
    public void begin() {
        if (!session.inTransaction()) {
            session.begin(Session.REPEATABLE_READ);
        }
    }

    @Override
    public void beginAlone(TableName table) {
        rollBack();
        session.begin(Session.READ_COMMITTED);
        sql.execute("SET LOCAL row_security = off; LOCK TABLE " + qualified(table));
    }

    @Override
    public void commit() {
        session.commit();
    }

    @Override
    public void rollBack() {
        try {
            session.rollBack();
        } catch (Refusal _) {
            // A lost connection has ended the transaction already.
        }
    }

    @Override
    public <T> T reading(Supplier<T> queries) {
        return session.reading(queries);
    }

    @Override
    public void close() {
        session.close();
        super.close();
    }

    @Override
    public boolean hasDefaultGrants() {
        return true;
    }

    @Override
    public void restrict(List<TableName> own, TableName described) {
        Readers.restrict(sql, own.stream().map(this::qualified).toList(), qualified(described));
    }

    /** A published table's rows can be changed only if subscribers can find them. Without a key, they do by all values. */
    @Override
    public void beforeChanging(Table table) {
        boolean isOurs =
                table.memory().created() || table.column(Provenance.IMPORT_ID).isPresent();
        if (isOurs && catalog.isPublishedWithoutIdentity(table.name())) {
            sql.execute("ALTER TABLE " + qualified(table.name()) + " REPLICA IDENTITY FULL");
        }
    }

    /** A trigger may raise any state, so the classes that are never a row's fault are named. */
    @Override
    public boolean blamesRows(SQLException failure) {
        String state = requireNonNullElse(failure.getSQLState(), "08");
        return !state.matches("(08|0A|25|40|42|53|55|57|58|XX).*")
                || String.valueOf(failure.getMessage()).contains("row-level security policy");
    }

    @Override
    public void interrupt() throws SQLException {
        sql.connection().unwrap(PGConnection.class).cancelQuery();
    }

    @Override
    public void changeType(TableName table, TableColumn from, TableColumn to) {
        String column = Sql.quote(to.name());
        boolean direct = Widening.isLossless(requireNonNull(to.type()), requireNonNull(from.type()))
                || Widening.isLossless(requireNonNull(from.type()), requireNonNull(to.type()));
        sql.execute("ALTER TABLE " + qualified(table) + " ALTER COLUMN " + column + " TYPE " + to.sqlType() + " USING "
                + column + (direct ? "::" : "::text::") + to.sqlType());
    }

    @Override
    public TableName createStaging(String name, String lineColumn, String otherColumns, List<TableColumn> key) {
        // Deferred constraints would fail only at the commit, where no row can be blamed.
        sql.execute("SET CONSTRAINTS ALL IMMEDIATE; CREATE TEMPORARY TABLE " + name + " (" + lineColumn + " bigint, "
                + otherColumns + ")");
        return new TableName(TEMPORARY, name);
    }

    @Override
    public void analyze(TableName staging, List<String> columns) {
        sql.execute("ANALYZE " + qualified(staging) + " (" + Sql.quote("", columns) + ")");
    }

    @Override
    public void indexLines(TableName staging, String lineColumn) {
        sql.execute("CREATE INDEX ON " + qualified(staging) + " (" + lineColumn + ")");
    }

    @Override
    public String insertInto(TableName table, Collection<String> columns) {
        return super.insertInto(table, columns) + "OVERRIDING SYSTEM VALUE ";
    }

    @Override
    public void delete(TableName table, String condition) {
        String inherited = "SELECT count(*) FROM " + qualified(table) + " AS t WHERE t.tableoid <> "
                + Sql.literal(qualified(table)) + "::regclass AND " + condition;
        if (sql.number(
                                "SELECT (relhassubclass AND relkind = 'r')::int FROM pg_class WHERE oid = ?::regclass",
                                qualified(table))
                        == 1
                && sql.number(inherited) > 0) {
            throw new Refusal(
                    Code.REFERENCED,
                    "This would remove rows of the tables that inherit from " + table
                            + ". Nothing was changed. Load those tables one by one.");
        }
        super.delete(table, condition);
    }

    @Override
    public long countAll(String query) {
        String former = setting("row_security");
        session.set("row_security = off");
        long count = sql.number(query);
        session.set("row_security = " + former);

        return count;
    }

    /** The table's owner can switch off the triggers that may change a row. Those that run afterwards, such as audits, stay on. */
    @Override
    public void restoring(Table table, Runnable statements) {
        String name = qualified(table.name());
        List<String> changing = sql.list(
                "SELECT tgname FROM pg_trigger JOIN pg_class c ON c.oid = tgrelid WHERE tgrelid = ?::regclass AND tgtype & 3 = 3 AND tgenabled = 'O' AND pg_has_role(relowner, 'USAGE')",
                row -> Sql.quote(row.getString(1)),
                name);
        // A table cannot be altered while deferred checks are pending.
        sql.execute("SET CONSTRAINTS ALL IMMEDIATE");
        changing.forEach(trigger -> sql.execute("ALTER TABLE " + name + " DISABLE TRIGGER " + trigger));
        statements.run();
        changing.forEach(trigger -> sql.execute("ALTER TABLE " + name + " ENABLE TRIGGER " + trigger));
    }

    /** Under REPEATABLE READ, no visible row but this transaction's has a writer as young as it is. */
    @Override
    public String rowsFromNowOn(Table table, List<String> key) {
        String own = "age(t.xmin) <= 0";
        sql.execute("SELECT txid_current()");
        TableColumn first = table.column(key.getFirst()).orElseThrow();
        return first.filling() != TableColumn.Filling.IDENTITY ? own : own + " AND " + aboveAll(table, first.name());
    }

    @Override
    public void advanceCounter(TableName table, String column) {
        String query = """
                SELECT coalesce(pg_get_serial_sequence(?, attname), (
                  SELECT refobjid::regclass::text FROM pg_attrdef d JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid
                  JOIN pg_sequence ON seqrelid = refobjid WHERE adrelid = attrelid AND adnum = attnum LIMIT 1), '')
                FROM pg_attribute WHERE attrelid = ?::regclass AND attname = ?""";
        sql.first(query, row -> row.getString(1), qualified(table), qualified(table), column)
                .filter(sequence -> !sequence.isEmpty())
                .ifPresent(sequence -> sql.execute("SELECT setval(" + Sql.literal(sequence) + ", top) FROM (SELECT max("
                        + Sql.quote(column) + ") AS top FROM " + qualified(table) + ") AS t, " + sequence
                        + " WHERE top > last_value - (NOT is_called)::int"));
    }

    @Override
    public BulkInsert insert(TableName table, List<Field> fields, List<Constant> constants, boolean isNew) {
        List<String> jsonb = sql.list(
                "SELECT attname FROM pg_attribute a JOIN pg_type t ON t.oid = atttypid WHERE attrelid = ?::regclass AND 'jsonb'::regtype IN (atttypid, typbasetype)",
                row -> row.getString(1),
                qualified(table));
        return new BinaryCopy(sql, qualified(table), fields, constants, jsonb, isNew);
    }

    @Override
    public Source select(TableName table, List<TableColumn> columns, String condition, long expectedRows) {
        begin();
        return new JdbcSource(
                sql,
                columns.stream()
                        .map(column -> "t." + Sql.quote(column.name())
                                + (column.type() instanceof DataType.Timestamp moment && moment.zoned()
                                        ? " AT TIME ZONE 'UTC'"
                                        : ""))
                        .collect(joining(", ", "SELECT ", " FROM " + qualified(table) + " AS t WHERE " + condition)),
                columns.stream().map(PostgresDatabase::selected).toList(),
                expectedRows);
    }

    /** A range, an array or a record prints its times in the session's zone. Release 0.1.0 used the role's, or else the log's. */
    @Override
    public <T> Stream<T> readInEachSpelling(List<TableColumn> columns, Supplier<T> read) {
        if (columns.stream()
                .noneMatch(column -> column.type() == null
                        || (column.type() == DataType.TEXT && column.staging().cast() != null))) {
            return Stream.of(read.get());
        }
        begin();
        String own = setting("TimeZone");
        return Stream.of("UTC", own, setting("log_timezone")).distinct().map(zone -> {
            useZone(zone);
            T result = read.get();
            useZone(own);
            return result;
        });
    }

    private String setting(String name) {
        return sql.first("SHOW " + name, row -> row.getString(1)).orElseThrow();
    }

    private void useZone(String zone) {
        sql.execute("SET LOCAL TimeZone = " + Sql.literal(zone));
    }

    /** The driver hands over any value's text as the UTF-8 in which it came, which spares making a String of it. */
    private static JdbcSource.Selected selected(TableColumn column) {
        JdbcSource.Selected usual = JdbcSource.Selected.of(column.name(), column.type());
        DataType type = column.type();
        return type == null || type == DataType.BINARY
                ? usual
                : new JdbcSource.Selected(
                        usual.name(),
                        usual.type(),
                        JdbcSource.CellReader.asBytes(type.isNumber() ? CellKind.NUMBER : CellKind.TEXT));
    }

    /** The driver would run several statements, of which one could end the read-only transaction. */
    @Override
    public Source query(String query) {
        String select = query.replaceFirst("[\\s;]+$", "");
        begin();
        sql.execute("SET TRANSACTION READ ONLY");
        QueryGuard.check(sql, select);
        try (Statement statement = sql.connection().createStatement()) {
            if (Parser.parseJdbcSql(select, true, false, true, false, false).size() != 1
                    || !JdbcSource.isSelect(select)) {
                throw JdbcSource.notASelect();
            }
            ResultSetMetaData result = statement
                    .executeQuery("SELECT * FROM (" + select + "\n) AS q LIMIT 0")
                    .getMetaData();
            JdbcSource.ResultTypes types = (name, typeName) -> JdbcSource.Selected.of(
                    name,
                    PostgresTypes.column(name, typeName.replaceFirst("^(small|big)?serial$", "int8"), -1, "", "")
                            .type());
            return new JdbcSource(sql, select, JdbcSource.columnsOf(result, types), 0);
        } catch (SQLException failure) {
            throw Sql.refusal(failure);
        }
    }
}
