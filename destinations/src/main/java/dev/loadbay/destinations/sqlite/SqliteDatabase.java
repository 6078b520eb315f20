package dev.loadbay.destinations.sqlite;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.convert.ColumnConverter;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import dev.loadbay.destinations.ConnectedDatabase;
import dev.loadbay.destinations.JdbcSource;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sqlite.Function;
import org.sqlite.SQLiteConnection;

/**
 * SQLite's statements. Its one write lock is a table's turn: the transaction that takes it stays open until a commit,
 * and work that is rolled back goes back to a savepoint in it.
 */
final class SqliteDatabase extends ConnectedDatabase<SqliteCatalog> {
    private static final Set<Integer> ROW_ERRORS = Set.of(18, 19, 20);
    private static final String RETYPE = "loadbay_retype";

    private final boolean writes;
    private final String patience;
    private boolean locked;

    SqliteDatabase(Sql sql, Destination.Access access, Duration patience) {
        super(sql, new SqliteCatalog(sql), SqliteTypes.STORAGE);
        this.patience = "PRAGMA busy_timeout = " + Math.min(patience.toMillis(), Integer.MAX_VALUE);

        writes = access == Destination.Access.WRITE;
        sql.execute(this.patience);
    }

    @Override
    public boolean tryLock(String name) {
        sql.execute("PRAGMA busy_timeout = 0");
        try {
            lock();
        } catch (Refusal refusal) {
            if (refusal.code() != Code.BUSY) {
                throw refusal;
            }
        } finally {
            sql.execute(patience);
        }
        return locked;
    }

    private void lock() {
        if (!locked) {
            sql.execute("BEGIN IMMEDIATE");
            locked = true;
        }
    }

    @Override
    public void begin() {
        if (writes) {
            lock();
        }
        sql.execute("PRAGMA cache_size = -16384");
        sql.execute("SAVEPOINT work");
    }

    @Override
    public void commit() {
        sql.execute("COMMIT");
        locked = false;
    }

    @Override
    public void rollBack() {
        try {
            sql.execute("ROLLBACK TO work");
            sql.execute("RELEASE work");
        } catch (Refusal _) {
            sql.rollBack();
            locked = false;
        }
    }

    @Override
    public boolean blamesRows(SQLException failure) {
        return ROW_ERRORS.contains(failure.getErrorCode());
    }

    @Override
    public void interrupt() throws SQLException {
        sql.connection().unwrap(SQLiteConnection.class).getDatabase().interrupt();
    }

    /**
     * SQLite has no statement for this, and rebuilding the table would lose its indexes, triggers and views' hold on it.
     * So the declared type is edited in place, as SQLite's manual describes, and the values are written again.
     */
    @Override
    public void changeType(TableName table, TableColumn from, TableColumn to) {
        String created = sql.first(
                        "SELECT sql FROM sqlite_schema WHERE type = 'table' AND name = ?",
                        row -> row.getString(1),
                        table.name())
                .orElseThrow();
        Matcher place = Pattern.compile("(?<=[(\\s])" + Pattern.quote(definition(from)) + "(?=[,)\\s])")
                .matcher(created);
        if (place.results().count() != 1) {
            throw new Refusal(
                    Code.DATABASE, "The table's definition has been edited, and SQLite cannot change a column's type");
        }
        long version = sql.number("PRAGMA schema_version");
        sql.execute("PRAGMA writable_schema = ON");
        sql.execute(
                "UPDATE sqlite_schema SET sql = ? WHERE type = 'table' AND name = ?",
                place.replaceFirst(Matcher.quoteReplacement(definition(to))),
                table.name());
        sql.execute("PRAGMA schema_version = " + (version + 1));
        sql.execute("PRAGMA writable_schema = RESET");
        sql.use(connection -> Function.create(connection, RETYPE, new Retyping(requireNonNull(to.type())), 1, 0));
        String column = Sql.quote(to.name());
        String value = from.type() == DataType.BOOLEAN ? "iif(" + column + ", 'true', 'false')" : column;
        sql.execute("UPDATE " + qualified(table) + " SET " + column + " = " + RETYPE + "(" + value + ") WHERE " + column
                + " IS NOT NULL");
    }

    @Override
    public TableName createStaging(String name, String lineColumn, String otherColumns, List<TableColumn> key) {
        sql.execute(
                "CREATE TEMPORARY TABLE " + name + " (" + lineColumn + " INTEGER PRIMARY KEY, " + otherColumns + ")");
        return new TableName("temp", name);
    }

    /** A table's own ON CONFLICT clause could otherwise drop or replace rows without a word. */
    @Override
    public String onConflict() {
        return "OR ABORT ";
    }

    /** Other programs spell a time with a T or with more zeros, and put numbers into a column that has no type. */
    @Override
    public String isSame(String value, TableColumn column) {
        List<String> spellings = new ArrayList<>();
        if (column.type() instanceof DataType.Timestamp) {
            String plain = "rtrim(" + value + ", 'Z')";
            String padded = "substr(" + plain + " || iif(length(" + plain + ") = 19, '.', '') || '000000', 1, %s)";
            for (String digits : List.of(
                    plain, padded.replace("%s", "26"), padded.replace("%s", "max(23, length(" + plain + "))"))) {
                for (String ending : List.of("", " || 'Z'", " || '+00:00'")) {
                    spellings.addAll(List.of(digits + ending, "replace(" + digits + ", ' ', 'T')" + ending));
                }
            }
        } else if (SqliteTypes.isUntyped(column.sqlType())) {
            String number = "CAST(" + value + " AS NUMERIC)";
            spellings.addAll(
                    List.of(value, "iif(CAST(" + number + " AS TEXT) = " + value + ", " + number + ", " + value + ")"));
        }
        return spellings.isEmpty()
                ? super.isSame(value, column)
                : "t." + Sql.quote(column.name()) + " IN (" + String.join(", ", spellings) + ")";
    }

    /** A trigger changes its own row by updating its table. Such triggers are taken away for the while; others stay. */
    @Override
    public void restoring(Table table, Runnable statements) {
        Pattern updatesItself = Pattern.compile("(?is)\\bBEGIN\\b.*\\bUPDATE\\s+[\"`\\[]?"
                + Pattern.quote(table.name().name()) + "[\"`\\]]?\\s+SET\\b");
        List<Map.Entry<String, String>> changing = sql
                .list(
                        "SELECT name, sql FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE",
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        table.name().name())
                .stream()
                .filter(trigger -> updatesItself.matcher(trigger.getValue()).find())
                .toList();
        changing.forEach(trigger -> sql.execute("DROP TRIGGER " + Sql.quote(trigger.getKey())));
        statements.run();
        changing.forEach(trigger -> sql.execute(trigger.getValue()));
    }

    @Override
    public boolean tellsNewRows(Table table, List<String> key) {
        return catalog.hasRowIds(table.name());
    }

    @Override
    public String rowsFromNowOn(Table table, List<String> key) {
        return aboveAll(table, "_rowid_");
    }

    @Override
    public BulkInsert insert(TableName table, List<Field> fields, List<Constant> constants, boolean isNew) {
        return new MultiRowInsert(this, table, fields, constants);
    }

    @Override
    public Source select(TableName table, List<TableColumn> columns, String condition, long expectedRows) {
        return new JdbcSource(
                sql,
                "SELECT "
                        + Sql.quote(
                                "t.", columns.stream().map(TableColumn::name).toList()) + " FROM " + qualified(table)
                        + " AS t WHERE " + condition,
                columns.stream().map(SqliteCells::of).toList(),
                expectedRows);
    }

    @Override
    public Source query(String query) {
        sql.execute("PRAGMA query_only = ON");
        return JdbcSource.ofQuery(sql, query, (name, _) -> SqliteCells.untyped(name));
    }

    /** Spells a stored value as a column of another type has it. */
    private static final class Retyping extends Function {
        private final DataType type;
        private final ColumnConverter converter;

        Retyping(DataType type) {
            this.type = type;
            converter = ColumnConverter.plain(SourceColumn.untyped(""), type);
        }

        @Override
        protected void xFunc() throws SQLException {
            String text = ValueWriter.text(
                    type, converter.convert(Cells.of(CellKind.TEXT, value_text(0)), new long[1], 1), 0);
            if (text == null) {
                error(Words.quoted(value_text(0)) + " is not " + type);
            } else {
                result(type == DataType.BOOLEAN ? (text.equals("true") ? "1" : "0") : text);
            }
        }
    }
}
