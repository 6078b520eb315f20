package dev.loadbay.duckdb;

import dev.loadbay.core.Code;
import dev.loadbay.core.Sql;
import dev.loadbay.core.SqlFailures;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/** The driver's result sets lose the error of a streamed query. Its chunked results keep it, so the query runs once more. */
final class LostError {
    private LostError() {}

    static boolean is(SQLException failure) {
        return String.valueOf(failure.getMessage()).endsWith(SqlFailures.LOST_ERROR);
    }

    /** Throws the query's error, if it fails again. */
    static void raise(PreparedStatement query) throws SQLException {
        try (DuckDBChunkedResult chunks =
                query.unwrap(DuckDBPreparedStatement.class).query()) {
            while (chunks.nextChunk()) {
                // Only the error is wanted.
            }
        }
    }

    /**
     * The failure has ended the query's transaction, so another connection asks. That one lacks the temporary tables, and
     * is believed only about the file, the disk and the memory.
     */
    static SQLException causeOf(Sql sql, SQLException failure, String query, @Nullable Object[] parameters) {
        if (!is(failure)) {
            return failure;
        }
        try (Connection other = sql.connection().unwrap(DuckDBConnection.class).duplicate();
                Statement begin = other.createStatement()) {
            begin.execute("BEGIN TRANSACTION READ ONLY");
            try (PreparedStatement again = sql.interruptible(other.prepareStatement(query))) {
                Sql.bind(again, parameters);
                raise(again);
            }
            return failure;
        } catch (SQLException cause) {
            return sql.worded(cause).code() == Code.DATABASE ? failure : cause;
        }
    }
}
