package dev.loadbay.destinations;

import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import java.util.List;
import java.util.Map;

/** What differs between SQL databases: their catalog, type names and bulk paths. It owns one open connection. */
public interface Database extends AutoCloseable {
    /** Where Loadbay keeps its ledger and undo data. */
    String OWN_SCHEMA = "_loadbay";

    Sql sql();

    /** The table's name for a statement. */
    String qualified(TableName name);

    /** The statement that creates a schema unless it exists. */
    String createSchema(String schema);

    String typeName(DataType type);

    /** Reads what {@link #typeName} gives. */
    DataType type(String name);

    /** The name as it is stored, where there is such a schema or table. */
    TableName resolve(TableName name);

    List<TableName> tables();

    /** Empty if there is no such table. */
    List<TableColumn> columns(TableName name);

    /** See {@link Table#key}. */
    List<String> key(TableName name);

    /** The statement that changes a column's type. If {@code lenient}, a value that does not convert becomes NULL. */
    String changeType(TableName table, String column, String typeName, boolean lenient);

    /** A condition that holds where a column's value would not survive a change of type, and the change back. */
    String losesValue(String column, String currentType, String newType);

    /** A table for this connection alone, with these columns. It is gone when the connection closes. */
    TableName createStaging(List<ColumnPlan> columns);

    /** Starts to insert converted rows, with {@code constants} in further columns, in the open transaction. */
    BulkInsert insert(TableName table, List<ColumnPlan> columns, Map<String, Object> constants);

    /** Streams columns of a table, all if none is named, where a condition on the alias {@code t} holds. */
    Source select(TableName table, List<String> columns, String condition, long expectedRows, Object... parameters);

    /** See {@link Destination#query}. */
    Source query(String sql);

    @Override
    void close();

    /** Rows on their way in. The connection is its own until it is finished or closed. */
    interface BulkInsert extends AutoCloseable {
        Load.Writer newWriter();

        /** Gives the number of rows that went in. */
        long finish();

        @Override
        void close();
    }
}
