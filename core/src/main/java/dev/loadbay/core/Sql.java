package dev.loadbay.core;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection, and words a database's failures as refusals. Values go in as parameters. */
public record Sql(Connection connection) implements AutoCloseable {
    /** Reads the current row. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    public static Refusal refusal(SQLException failure) {
        String message = String.valueOf(failure.getMessage())
                .replaceFirst("(?s)^.*pending query result\\s+Error: ", "")
                .replaceFirst("(?s)\\s+LINE \\d+:.*", "");
        return new Refusal(
                Code.DATABASE,
                "The database says: " + Words.shortened(message.strip().replaceAll("\\s*\n\\s*", " "), 600),
                failure);
    }

    /** A name, quoted the standard way. */
    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Gives the number of rows that the statement changed. */
    public long execute(String statement, @Nullable Object... parameters) {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, parameters);
            return prepared.execute() ? 0 : prepared.getLargeUpdateCount();
        } catch (SQLException failure) {
            throw refusal(failure);
        }
    }

    public void executeForEach(String statement, List<@Nullable Object[]> rows) {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            for (@Nullable Object[] row : rows) {
                bind(prepared, row);
                prepared.addBatch();
            }
            prepared.executeBatch();
        } catch (SQLException failure) {
            throw refusal(failure);
        }
    }

    public <T> void forEach(String query, RowReader<T> reader, Consumer<T> action, @Nullable Object... parameters) {
        try (PreparedStatement prepared = connection.prepareStatement(query)) {
            bind(prepared, parameters);
            try (ResultSet rows = prepared.executeQuery()) {
                while (rows.next()) {
                    action.accept(reader.read(rows));
                }
            }
        } catch (SQLException failure) {
            throw refusal(failure);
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
    public <T> T inTransaction(String begin, Supplier<T> work) {
        execute(begin);
        try {
            T result = work.get();
            execute("COMMIT");
            return result;
        } catch (RuntimeException failure) {
            rollBack();
            throw failure;
        }
    }

    /** Rolls back, if the database has not already done so. */
    public void rollBack() {
        try {
            execute("ROLLBACK");
        } catch (Refusal _) {
            // A failed COMMIT, or a lost connection, has ended the transaction already.
        }
    }

    private static void bind(PreparedStatement prepared, @Nullable Object[] parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            prepared.setObject(i + 1, parameters[i]);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException failure) {
            throw refusal(failure);
        }
    }
}
