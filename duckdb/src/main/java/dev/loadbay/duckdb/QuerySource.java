package dev.loadbay.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.type.DataType;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** The rows of a DuckDB query as a source with declared types. Each scan runs the query again, and streams it. */
public final class QuerySource implements Source {
    private static final int CELLS_IN_A_BATCH = 1 << 16;
    private static final int FEWEST_ROWS_IN_A_BATCH = 2048;

    /** All that the driver says of a streamed query that fails before its first rows are fetched. */
    private static final String LOST_ERROR = "Invalid result set";

    private final Sql sql;
    private final String query;
    private final Object[] parameters;
    private final Layout layout;
    private final long expectedRows;

    /**
     * @param from what follows FROM: a table or a table function, and any conditions
     * @param expectedRows for progress; 0 if it is not known
     */
    public QuerySource(Sql sql, String selectList, String from, long expectedRows, Object... parameters) {
        this.sql = sql;
        this.parameters = parameters;
        this.expectedRows = expectedRows;
        String inner = "SELECT " + selectList + " FROM " + from;
        List<SourceColumn> columns = sql.list(
                "DESCRIBE " + inner,
                row -> new SourceColumn(row.getString(1), DuckTypes.forReading(row.getString(2))),
                parameters);
        layout = new Layout(columns, Layout.Shape.RECORDS, Map.of("format", "table"), List.of(), List.of());
        query = IntStream.range(0, columns.size())
                .mapToObj(i -> cast("#" + (i + 1), requireNonNull(columns.get(i).declared())))
                .collect(joining(", ", "SELECT ", " FROM (" + inner + ")"));
    }

    private static String cast(String column, DataType type) {
        return "CAST(" + column + " AS " + DuckTypes.name(type instanceof DataType.Floating ? DataType.DOUBLE : type)
                + ")";
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public String place(long line) {
        return "row " + line;
    }

    @Override
    public Scan scan() {
        try {
            return new QueryScan();
        } catch (SQLException failure) {
            throw sql.worded(failure);
        }
    }

    private final class QueryScan implements Scan {
        private final PreparedStatement statement =
                sql.interruptible(sql.connection().prepareStatement(query));
        private final BufferAllocator allocator = new RootAllocator();
        private final ArrowReader results;
        private long sequence;
        private long rowsRead;
        private boolean ended;

        QueryScan() throws SQLException {
            try {
                int batchRows = Math.max(
                        FEWEST_ROWS_IN_A_BATCH,
                        CELLS_IN_A_BATCH / layout.columns().size());
                results = (ArrowReader) bound(statement)
                        .executeQuery()
                        .unwrap(DuckDBResultSet.class)
                        .arrowExportStream(allocator, batchRows);
            } catch (SQLException failure) {
                statement.close();
                if (String.valueOf(failure.getMessage()).endsWith(LOST_ERROR)) {
                    runForItsError();
                }
                throw failure;
            }
        }

        /** The driver's chunked results keep the error that its result sets lose. */
        private void runForItsError() throws SQLException {
            try (PreparedStatement again = sql.interruptible(sql.connection().prepareStatement(query));
                    DuckDBChunkedResult chunks =
                            bound(again).unwrap(DuckDBPreparedStatement.class).query()) {
                while (chunks.nextChunk()) {
                    // Only the error is wanted.
                }
            }
        }

        private PreparedStatement bound(PreparedStatement prepared) throws SQLException {
            for (int i = 0; i < parameters.length; i++) {
                prepared.setObject(i + 1, parameters[i]);
            }
            return prepared;
        }

        @Override
        public Reader newReader() {
            List<ArrowVectors> vectors = layout.columns().stream()
                    .map(column -> new ArrowVectors(requireNonNull(column.declared())))
                    .toList();
            return () -> next(vectors);
        }

        private synchronized @Nullable Batch next(List<ArrowVectors> vectors) {
            try {
                ended = ended || !results.loadNextBatch();
                if (ended) {
                    return null;
                }
                VectorSchemaRoot root = results.getVectorSchemaRoot();
                int rowCount = root.getRowCount();
                List<Column> columns = IntStream.range(0, vectors.size())
                        .mapToObj(i -> vectors.get(i).copy(root.getVector(i), rowCount))
                        .toList();
                long[] lines = LongStream.rangeClosed(rowsRead + 1, rowsRead + rowCount)
                        .toArray();
                rowsRead += rowCount;
                return new Batch(
                        sequence++,
                        rowCount,
                        columns,
                        lines,
                        List.of(),
                        expectedRows == 0 ? 0 : Math.min(1, rowsRead / (double) expectedRows),
                        null);
            } catch (IOException failure) {
                ended = true;
                // Arrow wraps DuckDB's words in its own.
                String message = String.valueOf(failure.getMessage()).replaceFirst("(?s)^.*?, message=(.*)}$", "$1");
                throw sql.worded(new SQLException(message, failure));
            }
        }

        @Override
        public void close() throws IOException {
            try (allocator;
                    statement) {
                results.close();
            } catch (SQLException failure) {
                throw sql.worded(failure);
            }
        }
    }
}
