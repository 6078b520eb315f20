package dev.loadbay.destinations.duckdb;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.destinations.ConnectedDatabase;
import dev.loadbay.duckdb.ArrowFeed;
import dev.loadbay.duckdb.DuckDb;
import dev.loadbay.duckdb.QuerySource;
import dev.loadbay.duckdb.Select;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** DuckDB's statements and bulk path. Names are always qualified in full, because a schema may be named like the file. */
public final class DuckDbDatabase extends ConnectedDatabase<DuckDbCatalog> {
    private final DuckDb database;

    private final String file;

    public DuckDbDatabase(DuckDb database, String defaultSchema) {
        super(database.sql(), new DuckDbCatalog(database.sql(), defaultSchema), DuckDbCatalog.STORAGE);
        this.database = database;
        file = Sql.quote(
                sql.first("SELECT current_database()", row -> row.getString(1)).orElseThrow());
    }

    @Override
    public String qualified(TableName name) {
        return (name.schema().isEmpty() ? "temp.main" : file) + "." + super.qualified(name);
    }

    /** Having the file open is having every lock. */
    @Override
    public boolean tryLock(String name) {
        return true;
    }

    @Override
    public void commit() {
        database.beforeCommit();
        super.commit();
        database.transactionEnded(true);
    }

    @Override
    public void rollBack() {
        super.rollBack();
        database.transactionEnded(false);
    }

    @Override
    public boolean hasSavepoints() {
        return false;
    }

    @Override
    public boolean blamesRows(SQLException failure) {
        return false;
    }

    @Override
    public void createSchema(String schema) {
        sql.execute("CREATE SCHEMA IF NOT EXISTS " + file + "." + Sql.quote(schema));
    }

    @Override
    public void changeType(TableName table, TableColumn from, TableColumn to) {
        database.useUtc();
        sql.execute(
                "ALTER TABLE " + qualified(table) + " ALTER COLUMN " + Sql.quote(to.name()) + " TYPE " + to.sqlType());
    }

    @Override
    public void beforeStaging(TableName target) {
        expect(target);
    }

    /** Makes room for a table's rows and indexes, if there is such a table. */
    private void expect(TableName table) {
        database.memory().reads(qualified(table), expectIndexes(table));
    }

    /** Gives about how many rows it has. */
    private long expectIndexes(TableName table) {
        return sql.first(
                        "SELECT index_count, estimated_size FROM duckdb_tables()" + DuckDbCatalog.OF_TABLE,
                        row -> {
                            database.memory().indexes(row.getLong(1), row.getLong(2));
                            return row.getLong(2);
                        },
                        table.schema(),
                        table.name())
                .orElse(0L);
    }

    /** Nothing tells how wide the kept rows are. */
    @Override
    public void restoring(Table table, Runnable statements) {
        database.memory().lift();
        statements.run();
    }

    @Override
    public TableName createStaging(String name, String lineColumn, String otherColumns, List<TableColumn> key) {

        sql.execute("CREATE OR REPLACE TEMP TABLE " + name + " (" + lineColumn + " BIGINT, " + otherColumns + ")");
        return new TableName("", name);
    }

    /** Naming a type with a zone would load the time zone rules, which takes longer than a small import. */
    @Override
    public String literal(Constant constant) {
        return constant.type() instanceof DataType.Timestamp
                ? "make_timestamptz("
                        + ChronoUnit.MICROS.between(
                                Instant.EPOCH, Instant.parse(constant.text().replace(' ', 'T'))) + "::BIGINT)"
                : Sql.literal(constant.text());
    }

    /** DuckDB deletes and inserts a row to set an indexed column, which a foreign key to the row forbids. So those that stay the same are not set. */
    @Override
    public long update(TableName table, TableName source, Map<String, String> values, String condition) {
        Map<String, String> changing = new LinkedHashMap<>(values);
        String matching =
                "SELECT count(*) FROM " + qualified(table) + " AS t, " + qualified(source) + " AS s WHERE " + condition;
        long matched = sql.number(matching);
        database.memory().updates(matched);
        if (!catalog.referencesTo(table).isEmpty()) {
            changing.entrySet()
                    .removeIf(value -> sql.number(matching + " AND t." + Sql.quote(value.getKey())
                                    + " IS DISTINCT FROM " + value.getValue())
                            == 0);
        }
        return changing.isEmpty() || matched == 0 ? matched : super.update(table, source, changing, condition);
    }

    @Override
    public String rowsFromNowOn(Table table, List<String> key) {
        return aboveAll(table, "rowid");
    }

    @Override
    public void advanceCounter(TableName table, String column) {
        String call = sql.first(
                        "SELECT column_default FROM duckdb_columns()" + DuckDbCatalog.OF_TABLE + " AND column_name = ?",
                        row -> row.getString(1),
                        table.schema(),
                        table.name(),
                        column)
                .orElseThrow();
        String written = Sql.literalsIn(call).getFirst();
        String sequence = Sql.literal(
                written.contains(".") || table.schema().equals("main")
                        ? written
                        : Sql.quote(table.schema()) + "." + written);
        long top = sql.number("SELECT coalesce(max(" + Sql.quote(column) + "), 0) FROM " + qualified(table));
        if (top > sql.number("SELECT nextval(" + sequence + ")")) {
            sql.number("SELECT setval(" + sequence + ", " + top + ")");
        }
    }

    @Override
    public BulkInsert insert(TableName table, List<Field> fields, List<Constant> constants, boolean isNew) {
        var _ = expectIndexes(table);
        database.memory().limit(fields.size());

        List<String> names = Stream.concat(
                        fields.stream().map(Field::name), constants.stream().map(Constant::name))
                .toList();
        String statement = insertInto(table, names) + "SELECT " + ArrowFeed.columns(fields.size())
                + constants.stream().map(constant -> ", " + literal(constant)).collect(joining()) + " FROM "
                + ArrowFeed.VIEW;
        ArrowFeed feed =
                new ArrowFeed(database, fields.stream().map(Field::type).toList(), statement);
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
    public Source select(TableName table, List<TableColumn> columns, String condition, long expectedRows) {
        database.useUtc();
        expect(table);
        database.memory().limit(columns.size());
        return new QuerySource(
                database,
                Sql.quote("t.", columns.stream().map(TableColumn::name).toList()),
                qualified(table) + " AS t WHERE " + condition,
                expectedRows);
    }

    /** A sealed database can still read and overwrite its own file, so the query must pass as a {@link Select} too. */
    @Override
    public Source query(String query) {
        if (catalog.schemas().contains(catalog.defaultSchema())) {
            sql.execute("SET search_path = "
                    + Sql.literal(file + "." + Sql.quote(catalog.defaultSchema()) + "," + file + ".main"));
        }
        Set<TableName> named;
        try {
            named = new Select(sql, query).tables();
        } catch (Refusal refusal) {
            throw new Refusal(Code.DATABASE, refusal.getMessage() + " Queries are read-only.", refusal);
        }
        named.forEach(table ->
                expect(table.schema().isEmpty() ? new TableName(catalog.defaultSchema(), table.name()) : table));
        database.seal();
        return new QuerySource(database, "*", "query(" + Sql.literal(query) + ")", 0);
    }

    @Override
    public void close() {
        database.close();
    }
}
