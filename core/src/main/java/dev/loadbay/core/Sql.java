package dev.loadbay.core;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection, and words a database's failures as refusals. Values go in as parameters. */
public final class Sql implements AutoCloseable {
    private static final int ROWS_IN_A_FETCH = 20_000;

    /** Reads the current row. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Gives the true cause of a query's failure, for a driver that may lose it. */
    public interface Diagnosis {
        Diagnosis NONE = (_, failure, _, _) -> failure;

        SQLException causeOf(Sql sql, SQLException failure, String query, @Nullable Object[] parameters);
    }

    private static final Loan NO_LOAN = () -> {};
    private static final Pattern LITERAL = Pattern.compile("'((?:[^']|'')*+)'");

    private final @Nullable DataSource pool;
    private final @Nullable DatabaseFile file;
    private final Diagnosis diagnosis;
    private @Nullable Connection connection;
    private volatile @Nullable Statement latest;

    public Sql(Connection connection) {
        this(connection, null);
    }

    public Sql(Connection connection, @Nullable DatabaseFile file) {
        this(connection, file, Diagnosis.NONE);
    }

    public Sql(Connection connection, @Nullable DatabaseFile file, Diagnosis diagnosis) {
        this.diagnosis = diagnosis;
        this.connection = connection;
        this.file = file;
        pool = null;
    }

    /** Borrows a connection for each statement or transaction, and so holds none while its owner waits for something else. */
    public Sql(DataSource pool) {
        this.pool = pool;
        file = null;
        diagnosis = Diagnosis.NONE;
    }

    /** Null unless it borrows its connections. */
    public @Nullable DataSource pool() {
        return pool;
    }

    public Connection connection() {
        return requireNonNull(connection);
    }

    private interface Loan extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }

    private Loan borrow() throws SQLException {
        if (connection != null) {
            return NO_LOAN;
        }
        Connection borrowed = requireNonNull(pool).getConnection();
        connection = borrowed;
        return () -> {
            connection = null;
            borrowed.close();
        };
    }

    /** Stops the statement that is running, if one is. Called from another thread. */
    public void interrupt() throws SQLException {
        Statement running = latest;
        if (running != null && !running.isClosed()) {
            running.cancel();
        }
    }

    /** Makes a statement of the caller's own the one that {@link #interrupt} stops. */
    public <S extends Statement> S interruptible(S statement) {
        latest = statement;
        return statement;
    }

    public static Refusal refusal(SQLException failure) {
        return SqlFailures.refusal(failure);
    }

    /** The same for a failure on this connection, whose file it can name. */
    public Refusal worded(SQLException failure) {
        return file == null ? refusal(failure) : file.refusal(failure);
    }

    /** Text as a standard literal, for the places where a database takes no parameter. */
    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** The texts of the literals in a piece of SQL, such as an enum's labels. */
    public static List<String> literalsIn(String sql) {
        return LITERAL.matcher(sql)
                .results()
                .map(found -> found.group(1).replace("''", "'"))
                .toList();
    }

    /** Names for a statement, each after {@code prefix}, with commas between. */
    public static String quote(String prefix, Collection<String> names) {
        return names.stream().map(name -> prefix + quote(name)).collect(joining(", "));
    }

    /** A name, quoted the standard way. */
    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A call on the driver itself. */
    public interface Call {
        void run(Connection connection) throws SQLException;
    }

    public void use(Call call) {
        try (Loan _ = borrow()) {
            call.run(connection());
        } catch (SQLException failure) {
            throw worded(failure);
        }
    }

    /** Gives the number of rows that the statement changed. */
    public long execute(String statement, @Nullable Object... parameters) {
        try (Loan _ = borrow();
                Statement open = open(statement, parameters)) {
            return run(open, statement, parameters) ? 0 : open.getLargeUpdateCount();
        } catch (SQLException failure) {
            throw worded(failure);
        }
    }

    public void executeForEach(String statement, List<@Nullable Object[]> rows) {
        try (Loan _ = borrow();
                PreparedStatement prepared = connection().prepareStatement(statement)) {
            for (@Nullable Object[] row : rows) {
                bind(prepared, row);
                prepared.addBatch();
            }
            prepared.executeBatch();
        } catch (SQLException failure) {
            throw worded(failure);
        }
    }

    public <T> void forEach(String query, RowReader<T> reader, Consumer<T> action, @Nullable Object... parameters) {
        forEach(0, query, reader, action, parameters);
    }

    /** For a result that may not fit in memory. A server's driver would otherwise fetch all of it first. */
    public <T> void forEachOfMany(String query, RowReader<T> reader, Consumer<T> action) {
        forEach(ROWS_IN_A_FETCH, query, reader, action);
    }

    private <T> void forEach(
            int fetchSize, String query, RowReader<T> reader, Consumer<T> action, @Nullable Object... parameters) {
        try (Loan _ = borrow();
                Statement open = open(query, parameters)) {
            open.setFetchSize(fetchSize);
            run(open, query, parameters);
            try (ResultSet rows = open.getResultSet()) {
                while (rows.next()) {
                    action.accept(reader.read(rows));
                }
            }
        } catch (SQLException failure) {
            throw worded(diagnosis.causeOf(this, failure, query, parameters));
        }
    }

    public <T> List<T> list(String query, RowReader<T> reader, @Nullable Object... parameters) {
        List<T> found = new ArrayList<>();
        forEach(query, reader, found::add, parameters);
        return found;
    }

    public <T> Optional<T> first(String query, RowReader<T> reader, @Nullable Object... parameters) {
        return list(query, reader, parameters).stream().findFirst();
    }

    public long number(String query, @Nullable Object... parameters) {
        return first(query, row -> row.getLong(1), parameters).orElseThrow();
    }

    /** Runs the work in one transaction, which {@code begin} starts, and rolls back if it throws. */
    public void inTransaction(String begin, Runnable work) {
        use(_ -> {
            execute(begin);
            try {
                work.run();
                execute("COMMIT");
            } catch (RuntimeException | Error failure) {
                rollBack();
                throw failure;
            }
        });
    }

    /** Rolls back, if the database has not already done so. */
    public void rollBack() {
        try {
            execute("ROLLBACK");
        } catch (Refusal _) {
            // A failed COMMIT, or a lost connection, has ended the transaction already.
        }
    }

    /** A statement without parameters is not prepared, so that a question mark in it can be an operator. */
    private Statement open(String statement, @Nullable Object[] parameters) throws SQLException {
        return interruptible(
                parameters.length == 0
                        ? connection().createStatement()
                        : connection().prepareStatement(statement));
    }

    private static boolean run(Statement open, String statement, @Nullable Object[] parameters) throws SQLException {
        if (parameters.length == 0) {
            return open.execute(statement);
        }
        bind((PreparedStatement) open, parameters);
        return ((PreparedStatement) open).execute();
    }

    public static void bind(PreparedStatement prepared, @Nullable Object[] parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            prepared.setObject(i + 1, parameters[i]);
        }
    }

    @Override
    public void close() {
        if (pool == null) {
            use(Connection::close);
        }
    }
}
