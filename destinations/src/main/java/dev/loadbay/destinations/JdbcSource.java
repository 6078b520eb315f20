package dev.loadbay.destinations;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.convert.ColumnConverter;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.LayoutChanged;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.SequentialScan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.type.DataType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query as a source. Each scan runs the query again, and streams it. A column with a value that its
 * type cannot hold, such as MySQL's zero date, becomes text.
 */
public final class JdbcSource implements Source {
    /** Puts a value of the current row into a batch, as text of the kind that it is. NULL is left out. */
    public interface CellReader {
        CellReader TEXT = as(CellKind.TEXT);
        CellReader NUMBER = as(CellKind.NUMBER);
        CellReader BINARY = asBytes(CellKind.BINARY);

        void read(ResultSet row, int index, BatchBuilder batch) throws SQLException;

        static CellReader asBytes(CellKind kind) {
            return (row, index, batch) -> {
                byte[] bytes = row.getBytes(index + 1);
                if (bytes != null) {
                    batch.put(index, kind, bytes, 0, bytes.length);
                }
            };
        }

        private static CellReader as(CellKind kind) {
            return (row, index, batch) -> {
                String text = row.getString(index + 1);
                if (text != null) {
                    batch.put(index, kind, text);
                }
            };
        }
    }

    /** {@code type} is null where the values must decide it. */
    public record Selected(String name, @Nullable DataType type, CellReader reader) {
        /** A stored column, as the widest type of its sort. */
        public static Selected of(String name, @Nullable DataType stored) {
            return switch (stored) {
                case DataType.Whole _ -> new Selected(name, DataType.INTEGER, CellReader.NUMBER);
                case DataType.Decimal decimal ->
                    new Selected(name, decimal.isOversized() ? null : decimal, CellReader.NUMBER);
                case DataType.Floating _ -> new Selected(name, stored, CellReader.NUMBER);
                case DataType.Timestamp timestamp ->
                    new Selected(name, timestamp.zoned() ? DataType.TIMESTAMPTZ : DataType.TIMESTAMP, CellReader.TEXT);
                case DataType.Simple.BINARY -> new Selected(name, stored, CellReader.BINARY);
                case null -> new Selected(name, DataType.TEXT, CellReader.TEXT);
                default ->
                    new Selected(
                            name,
                            stored.isBytes() && stored != DataType.JSON ? DataType.TEXT : stored,
                            CellReader.TEXT);
            };
        }
    }

    /** Gives a column of a query's result its type, from the database's name for that. */
    public interface ResultTypes {
        Selected of(String name, String typeName);
    }

    private static final int FIRST_FETCH = 16;
    private static final int MOST_ROWS_IN_A_FETCH = 5000;
    private static final int BYTES_IN_A_FETCH = 8 << 20;

    private final Sql sql;
    private final String query;
    private final List<Selected> columns;
    private final long expectedRows;

    /** {@code expectedRows} is for progress; 0 if it is not known. */
    public JdbcSource(Sql sql, String query, List<Selected> columns, long expectedRows) {
        this.sql = sql;
        this.query = query;
        this.columns = new ArrayList<>(columns);
        this.expectedRows = expectedRows;
    }

    /** Refuses a statement that gives no rows, without running it. */
    public static JdbcSource ofQuery(Sql sql, String query, ResultTypes types) {
        if (!isSelect(query)) {
            throw notASelect();
        }
        try (PreparedStatement prepared = sql.connection().prepareStatement(query)) {
            List<Selected> columns = columnsOf(prepared.getMetaData(), types);
            if (columns.isEmpty()) {
                throw notASelect();
            }
            return new JdbcSource(sql, query, columns, 0);
        } catch (SQLException failure) {
            throw sql.worded(failure);
        }
    }

    public static List<Selected> columnsOf(@Nullable ResultSetMetaData result, ResultTypes types) throws SQLException {
        List<Selected> columns = new ArrayList<>();
        for (int i = 1; result != null && i <= result.getColumnCount(); i++) {
            columns.add(types.of(result.getColumnLabel(i), result.getColumnTypeName(i)));
        }
        return columns;
    }

    /** Whether a statement starts as a query does. What keeps it from writing is the read-only transaction around it. */
    public static boolean isSelect(String statement) {
        return statement.matches("(?is)(?:\\s++|\\(|--[^\\n]*+|/\\*.*?\\*/)*+(select|with|values|table)\\b.*");
    }

    public static Refusal notASelect() {
        return new Refusal(
                Code.DATABASE, "Only one SELECT can be run: queries are read-only. To remove rows, use undo or drop.");
    }

    @Override
    public Layout layout() {
        List<SourceColumn> typed = columns.stream()
                .map(column -> new SourceColumn(column.name(), column.type()))
                .toList();
        return new Layout(typed, Layout.Shape.RECORDS, Map.of("format", "table"), List.of(), List.of());
    }

    @Override
    public String place(long line) {
        return "row " + line;
    }

    @Override
    public Scan scan() {
        RowScan rows = new RowScan();
        return new Scan() {
            @Override
            public Reader newReader() {
                Reader cells = rows.newReader();
                Map<Integer, ColumnConverter> converters = new HashMap<>();
                return () -> {
                    Batch batch = cells.next();
                    return batch == null ? null : typed(batch, converters);
                };
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    private Batch typed(Batch batch, Map<Integer, ColumnConverter> converters) {
        List<Column> converted = new ArrayList<>(batch.columns());
        for (int i = 0; i < converted.size(); i++) {
            Selected column = columns.get(i);
            DataType type = column.type();
            if (type != null && type != DataType.TEXT) {
                ColumnConverter converter =
                        converters.computeIfAbsent(i, _ -> ColumnConverter.plain(SourceColumn.untyped(""), type));
                converted.set(i, converter.convert(converted.get(i), batch.lines(), batch.rowCount()));
                int index = i;
                if (converter.misfits().count() > 0) {
                    throw new LayoutChanged(() -> columns.set(index, Selected.of(column.name(), DataType.TEXT)));
                }
            }
        }
        return new Batch(
                batch.sequence(), batch.rowCount(), converted, batch.lines(), List.of(), batch.progress(), null);
    }

    private final class RowScan extends SequentialScan {
        private @Nullable Statement statement;
        private @Nullable ResultSet rows;
        private long count;
        private long rowsSinceFit;
        private long bytesSinceFit;

        RowScan() {
            super(columns.size());
        }

        @Override
        protected boolean readRow(BatchBuilder batch) {
            try {
                if (rows == null) {
                    statement = sql.interruptible(sql.connection().createStatement());
                    statement.setFetchSize(FIRST_FETCH);
                    rows = statement.executeQuery(query);
                }
                if (!rows.next()) {
                    return false;
                }
                int start = batch.bytes().size();
                for (int i = 0; i < columns.size(); i++) {
                    columns.get(i).reader().read(rows, i, batch);
                }
                fitFetch(rows, batch.bytes().size() - start);
                batch.endRow(++count);
                return true;
            } catch (SQLException failure) {
                throw sql.worded(failure);
            }
        }

        /** A driver holds a whole fetch in memory, so its size follows that of the latest rows. */
        private void fitFetch(ResultSet result, int rowBytes) throws SQLException {
            bytesSinceFit += rowBytes;
            if (++rowsSinceFit == FIRST_FETCH) {
                result.setFetchSize(
                        Math.clamp(BYTES_IN_A_FETCH * rowsSinceFit / (bytesSinceFit + 1), 1, MOST_ROWS_IN_A_FETCH));
                rowsSinceFit = 0;
                bytesSinceFit = 0;
            }
        }

        @Override
        protected double progress() {
            return expectedRows <= 0 ? 0 : Math.min(1, count / (double) expectedRows);
        }

        @Override
        public void close() {
            try {
                if (statement != null) {
                    statement.close();
                }
            } catch (SQLException failure) {
                throw sql.worded(failure);
            }
        }
    }
}
