package dev.loadbay.destinations;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What differs between SQL databases. It owns one open connection. The defaults are standard SQL.
 *
 * <p>In statements the table that is loaded has the alias {@code t}, and the staging table {@code s}.
 */
public interface Database extends AutoCloseable {

    Sql sql();

    Catalog catalog();

    Storage storage();

    /** The table's name for a statement. */
    default String qualified(TableName name) {
        return (name.schema().isEmpty() ? "" : Sql.quote(name.schema()) + ".") + Sql.quote(name.name());
    }

    /** One try to take a lock of this name, which lasts until this is closed. */
    boolean tryLock(String name);

    /** Starts a transaction whose queries all see the same rows, but for its own changes. */
    default void begin() {
        sql().execute("BEGIN");
    }

    /**
     * Starts a transaction once all other writers of the table have ended, and keeps new ones out until its own end. Its
     * queries see what they committed, and it may use no other table of the user's.
     */
    default void beginAlone(TableName table) {
        begin();
    }

    default void commit() {
        sql().execute("COMMIT");
    }

    default void rollBack() {
        sql().rollBack();
    }

    /** Runs queries whose failure must not end a transaction that holds the locks. */
    default <T> T reading(Supplier<T> queries) {
        return queries.get();
    }

    /**
     * What ends a query whose rows are about to be changed, if changes act on newer rows than queries see. The query then
     * reads the newest, and keeps them as they are.
     */
    default String forChange() {
        return "";
    }

    /** The same for rows that must only stay as they are. */
    default String forShare() {
        return "";
    }

    default boolean rollsBackDefinitions() {
        return true;
    }

    default boolean hasSavepoints() {
        return true;
    }

    /** Whether other rows than those of the failed statement might have gone in. */
    boolean blamesRows(SQLException failure);

    /** Stops the running statement. Called from another thread. */
    default void interrupt() throws SQLException {
        sql().interrupt();
    }

    /** Creates the schema, unless it exists. Even IF NOT EXISTS would need the privilege to create one. */
    default void createSchema(String schema) {
        if (!catalog().schemas().contains(schema)) {
            sql().execute("CREATE SCHEMA IF NOT EXISTS " + Sql.quote(schema));
        }
    }

    /** A column as CREATE TABLE has it. */
    default String definition(TableColumn column) {
        return Sql.quote(column.name()) + " " + column.sizedType();
    }

    /** What follows the columns of a new table that has no key, inside the parentheses. */
    default String withoutKey() {
        return "";
    }

    /** What follows the columns in CREATE TABLE. */
    default String tableOptions() {
        return "";
    }

    /** Creates an empty table with the columns of a query. */
    default void createAs(TableName table, String query) {
        sql().execute("CREATE TABLE " + qualified(table) + " AS " + query);
    }

    /** Runs a statement that copies stored rows, which may be older than the rules for new ones. */
    default void copyRows(String statement) {
        sql().execute(statement);
    }

    default void dropTable(TableName table) {
        sql().execute("DROP TABLE " + qualified(table));
    }

    /** Whether a new table can have other readers than its neighbours, which {@link #restrict} then takes away. */
    default boolean hasDefaultGrants() {
        return false;
    }

    /** Keeps these tables of Loadbay's from anyone who may not read all of the table that they describe. */
    default void restrict(List<TableName> own, TableName described) {}

    /** Comes before rows of a table are updated or deleted. */
    default void beforeChanging(Table table) {}

    /** Gives a column another type, which holds all of its values. */
    void changeType(TableName table, TableColumn from, TableColumn to);

    /** Creates a table for this connection alone, and gives its name. Its first column holds rising line numbers. */
    TableName createStaging(String name, String lineColumn, String otherColumns, List<TableColumn> key);

    /** Comes before rows are staged for a table, which need not exist. */
    default void beforeStaging(TableName target) {}

    /** Readies a filled staging table for joins on these columns. */
    default void analyze(TableName staging, List<String> columns) {}

    /** Readies a filled staging table for statements on a few of its lines. */
    default void indexLines(TableName staging, String lineColumn) {}

    /** Readies a table of Loadbay's for joins on columns that have no index, if the database needs that. */
    default void indexForMatching(TableName table, List<TableColumn> key) {}

    /** A statement that inserts the rows of a query, identity columns included, and drops none silently. */
    default String insertInto(TableName table, Collection<String> columns) {
        return "INSERT " + onConflict() + "INTO " + qualified(table) + " (" + Sql.quote("", columns) + ") ";
    }

    /** Sets columns of {@code t} from the rows of {@code s} that meet the condition. Gives the number of rows that matched. */
    default long update(TableName table, TableName source, Map<String, String> values, String condition) {
        return sql().execute("UPDATE " + onConflict() + qualified(table) + " AS t SET " + assignments("", values)
                + " FROM " + qualified(source) + " AS s WHERE " + condition);
    }

    /** What follows INSERT or UPDATE to make a conflict an error, whatever the table says. */
    default String onConflict() {
        return "";
    }

    static String assignments(String prefix, Map<String, String> values) {
        return values.entrySet().stream()
                .map(value -> prefix + Sql.quote(value.getKey()) + " = " + value.getValue())
                .collect(joining(", "));
    }

    /** Deletes rows of {@code t}, once no row that the user can see refers to them. Refuses if others would suffer. */
    default void delete(TableName table, String condition) {
        sql().execute("DELETE FROM " + qualified(table) + " AS t WHERE " + condition);
    }

    /** A count that fails rather than leave out rows which a policy hides. */
    default long countAll(String query) {
        return sql().number(query);
    }

    /** Runs statements that put kept rows back, with as little as possible in the way of their being the same. */
    default void restoring(Table table, Runnable statements) {
        statements.run();
    }

    /** The condition that a staged value is the one in a column of {@code t}. */
    default String isSame(String value, TableColumn column) {
        return value + " = t." + Sql.quote(column.name());
    }

    /** Comes before rows with these columns are written, whose defaults should be what an application would get. */
    default void beforeWriting(List<TableColumn> columns) {}

    default String literal(Constant constant) {
        return Sql.literal(constant.text());
    }

    /** Whether {@link #rowsFromNowOn} can tell new rows of a table that has this key. */
    default boolean tellsNewRows(Table table, List<String> key) {
        return true;
    }

    /** A condition on {@code t} that will hold for the rows which this transaction inserts from now on. */
    String rowsFromNowOn(Table table, List<String> key);

    /** A condition on {@code t} for the values of a counting column that are above all of its present ones. */
    default String aboveAll(Table table, String column) {
        String name = "t." + Sql.quote(column);
        return name + " > "
                + sql().number("SELECT coalesce(max(" + name + "), " + -Long.MAX_VALUE + ") FROM "
                        + qualified(table.name()) + " AS t");
    }

    /** Moves an identity column's counter past its values, so that the application's next insert works. */
    default void advanceCounter(TableName table, String column) {}

    /**
     * Starts to insert converted rows in the open transaction, with {@code constants} in further columns.
     *
     * @param isNew whether this transaction created the table
     */
    BulkInsert insert(TableName table, List<Field> fields, List<Constant> constants, boolean isNew);

    /** Streams columns of a table, where a condition on {@code t} holds. */
    Source select(TableName table, List<TableColumn> columns, String condition, long expectedRows);

    /**
     * What a read of these columns gives, lazily, under each setting that may have shaped their text when a checksum was
     * taken. New checksums use the first.
     */
    default <T> Stream<T> readInEachSpelling(List<TableColumn> columns, Supplier<T> read) {
        return Stream.of(read.get());
    }

    /** See {@link Destination#query}. */
    Source query(String sql);

    @Override
    default void close() {
        sql().close();
    }

    /** A column, and the type in which batches hold its values. */
    record Field(String name, DataType type) {
        static List<Field> of(ImportPlan plan) {
            return plan.columns().stream()
                    .map(column -> new Field(column.name(), column.type()))
                    .toList();
        }
    }

    /** A value for every row, spelled as {@link ValueWriter} does. */
    record Constant(String name, DataType type, String text) {}

    /** Rows on their way in. The connection is its own until it is finished or closed. */
    interface BulkInsert extends AutoCloseable {
        Load.Writer newWriter();

        /** Gives the number of rows that went in. */
        long finish();

        @Override
        void close();
    }
}
