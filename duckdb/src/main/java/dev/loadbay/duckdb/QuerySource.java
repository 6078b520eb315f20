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
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** The rows of a DuckDB query as a source with declared types. Each scan runs the query again, and streams it. */
public final class QuerySource implements Source {
    private static final int CELLS_IN_A_BATCH = 1 << 16;
    private static final int BYTES_IN_A_BATCH = 8 << 20;
    /** One long cell makes a table's rows seem wide, and smaller batches would then be slow. */
    private static final int FEWEST_ROWS_IN_A_BATCH = 128;

    private final Sql sql;
    private final MemoryNeed memory;
    private final String query;

    private final Layout layout;
    private final long expectedRows;

    /**
     * @param from what follows FROM: a table or a table function, and any conditions
     * @param expectedRows for progress; 0 if it is not known
     */
    public QuerySource(DuckDb database, String selectList, String from, long expectedRows) {
        sql = database.sql();
        memory = database.memory();

        this.expectedRows = expectedRows;
        String inner = "SELECT " + selectList + " FROM " + from;
        List<SourceColumn> columns = sql.list(
                "DESCRIBE " + inner, row -> new SourceColumn(row.getString(1), DuckTypes.forReading(row.getString(2))));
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
        int usualRows = Math.max(
                MemoryNeed.VECTOR_ROWS, CELLS_IN_A_BATCH / layout.columns().size());
        if (memory.canStream()) {
            return new QueryScan(
                    List.of(query),
                    Math.clamp(BYTES_IN_A_BATCH / (memory.rowBytes() + 1), FEWEST_ROWS_IN_A_BATCH, usualRows),
                    null);
        }
        KeptResult kept = new KeptResult(
                sql,
                query,
                layout.columns().stream()
                        .map(column -> requireNonNull(column.declared()))
                        .toList());
        return new QueryScan(kept.parts(), usualRows, kept);
    }

    /** Gives the rows of some queries, one after another. */
    private final class QueryScan implements Scan {
        private final Iterator<String> later;
        private final int batchRows;
        private final @Nullable KeptResult kept;
        private final BufferAllocator allocator = new RootAllocator();
        private @Nullable PreparedStatement statement;
        private @Nullable ArrowReader results;
        private long sequence;
        private long rowsRead;
        private boolean ended;

        QueryScan(List<String> queries, int batchRows, @Nullable KeptResult kept) {
            later = queries.iterator();
            this.batchRows = batchRows;
            this.kept = kept;
        }

        /** Null at the end. */
        private @Nullable VectorSchemaRoot load() throws IOException, SQLException {
            while (results == null || !results.loadNextBatch()) {
                endQuery();
                if (!later.hasNext()) {
                    return null;
                }
                start(later.next());
            }
            return results.getVectorSchemaRoot();
        }

        private void start(String part) throws SQLException {
            statement = sql.interruptible(sql.connection().prepareStatement(part));
            try {
                results = (ArrowReader)
                        statement.executeQuery().unwrap(DuckDBResultSet.class).arrowExportStream(allocator, batchRows);
            } catch (SQLException failure) {
                if (LostError.is(failure)) {
                    try (PreparedStatement again =
                            sql.interruptible(sql.connection().prepareStatement(part))) {
                        LostError.raise(again);
                    }
                }
                throw failure;
            }
        }

        private void endQuery() throws IOException, SQLException {
            try (PreparedStatement _ = statement;
                    ArrowReader _ = results) {
                statement = null;
                results = null;
            }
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
                VectorSchemaRoot root = ended ? null : load();
                if (root == null) {
                    return null;
                }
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
            } catch (SQLException failure) {
                ended = true;
                throw sql.worded(failure);
            } catch (IOException failure) {
                ended = true;
                // Arrow wraps DuckDB's words in its own.
                String message = String.valueOf(failure.getMessage()).replaceFirst("(?s)^.*?, message=(.*)}$", "$1");
                throw sql.worded(new SQLException(message, failure));
            }
        }

        @Override
        public void close() throws IOException {
            try (kept;
                    allocator) {
                endQuery();
            } catch (SQLException failure) {
                throw sql.worded(failure);
            }
        }
    }
}
