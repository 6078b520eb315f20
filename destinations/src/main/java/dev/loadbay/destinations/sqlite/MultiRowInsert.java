package dev.loadbay.destinations.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import dev.loadbay.destinations.Database;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Inserts many rows with each run of one prepared statement. Workers make the values, so only binding is left in turn. */
final class MultiRowInsert implements Database.BulkInsert {
    private static final int VALUES_IN_A_STATEMENT = 1000;

    private final Sql sql;
    private final DataType[] types;
    private final boolean textAsBytes;
    private final String start;
    private final String row;
    private final int rowsInAStatement;
    private final Map<Integer, PreparedStatement> statements = new HashMap<>();
    private long rowCount;

    MultiRowInsert(Database database, TableName table, List<Database.Field> fields, List<Database.Constant> constants) {
        sql = database.sql();
        types = fields.stream().map(Database.Field::type).toArray(DataType[]::new);
        start = database.insertInto(
                        table,
                        Stream.concat(
                                        fields.stream().map(Database.Field::name),
                                        constants.stream().map(Database.Constant::name))
                                .toList())
                + "VALUES ";
        // Text is bound as its UTF-8 bytes, which spares making a String of it and encoding that again.
        textAsBytes = sql.first("PRAGMA encoding", found -> found.getString(1))
                .orElseThrow()
                .equals("UTF-8");

        row = Stream.concat(
                        Arrays.stream(types).map(type -> isText(type) && textAsBytes ? "CAST(? AS TEXT)" : "?"),
                        constants.stream().map(database::literal))
                .collect(joining(",", "(", ")"));
        rowsInAStatement = Math.max(1, VALUES_IN_A_STATEMENT / types.length);
    }

    private static boolean isText(DataType type) {
        return !(type instanceof DataType.Whole
                || type instanceof DataType.Floating
                || type == DataType.BOOLEAN
                || type == DataType.BINARY);
    }

    @Override
    public Load.Writer newWriter() {
        ByteSink text = new ByteSink();
        ValueWriter speller = new ValueWriter(text, ' ');
        return rows -> {
            @Nullable Object[] values = new @Nullable Object[rows.count() * types.length];
            for (int i = 0; i < types.length; i++) {
                Column column = rows.columns().get(i);
                for (int row = 0; row < rows.count(); row++) {
                    values[row * types.length + i] =
                            column.isNull(row) ? null : value(types[i], column, row, speller, text);
                }
            }
            return () -> sql.use(_ -> insert(values, rows.count()));
        };
    }

    private Object value(DataType type, Column column, int row, ValueWriter speller, ByteSink text) {
        byte[] bytes;
        if (column instanceof Cells cells) {
            int from = Cells.start(cells.spans()[row]);
            bytes = Arrays.copyOfRange(cells.bytes(), from, from + Cells.length(cells.spans()[row]));
        } else if (isText(type)) {
            text.setSize(0);
            speller.write(type, (Values) column, row);
            bytes = Arrays.copyOf(text.bytes(), text.size());
        } else {
            long value = ((Values) column).values()[row];
            return type instanceof DataType.Floating ? (Object) Double.longBitsToDouble(value) : (Object) value;
        }
        return textAsBytes || type == DataType.BINARY ? bytes : new String(bytes, UTF_8);
    }

    private void insert(@Nullable Object[] values, int count) throws SQLException {
        for (int done = 0; done < count; ) {
            // What is left of a batch goes in powers of two, so that few statements are ever prepared.
            int size = count - done >= rowsInAStatement ? rowsInAStatement : Integer.highestOneBit(count - done);
            PreparedStatement statement = statements.get(size);
            if (statement == null) {
                statement = sql.connection().prepareStatement(start + String.join(",", Collections.nCopies(size, row)));
                statements.put(size, statement);
            }
            for (int i = 0; i < size * types.length; i++) {
                statement.setObject(i + 1, values[done * types.length + i]);
            }
            rowCount += statement.executeLargeUpdate();
            done += size;
        }
    }

    @Override
    public long finish() {
        close();
        return rowCount;
    }

    @Override
    public void close() {
        for (PreparedStatement statement : statements.values()) {
            try {
                statement.close();
            } catch (SQLException _) {
                // Closing a statement reports its last failure once more.
            }
        }
        statements.clear();
    }
}
