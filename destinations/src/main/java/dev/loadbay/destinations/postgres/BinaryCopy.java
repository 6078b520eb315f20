package dev.loadbay.destinations.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.convert.ColumnConverter;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.destinations.Database;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Streams rows with COPY in binary form, which spares the server from parsing them. */
final class BinaryCopy implements Database.BulkInsert {
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
    private static final byte[] TRAILER = {-1, -1};

    /** The server copies each message whole before it reads it, which is quickest while one fits its cache. */
    private static final int MESSAGE_BYTES = 1 << 16;

    private final Sql sql;
    private final BinaryField[] fields;
    private final int width;
    private final byte[] rowEnd;
    private final List<String> afterwards = new ArrayList<>();
    private final CopyIn copy;

    /**
     * A table that this transaction created is frozen, which saves the server a later rewrite of every page. It also
     * gets its constants as defaults, so that the server need not read them in every row.
     */
    BinaryCopy(
            Sql sql,
            String table,
            List<Database.Field> columns,
            List<Database.Constant> constants,
            List<String> jsonb,
            boolean isNew) {
        this.sql = sql;
        fields = columns.stream()
                .map(column -> new BinaryField(column.type(), jsonb.contains(column.name())))
                .toArray(BinaryField[]::new);
        List<String> names =
                new ArrayList<>(columns.stream().map(Database.Field::name).toList());
        ByteSink end = new ByteSink();
        for (Database.Constant constant : constants) {
            String alter = "ALTER TABLE " + table + " ALTER " + Sql.quote(constant.name());
            if (isNew) {
                sql.execute(alter + " SET DEFAULT " + Sql.literal(constant.text()));
                afterwards.add(alter + " DROP DEFAULT");
            } else {
                Column value = ColumnConverter.plain(SourceColumn.untyped(""), constant.type())
                        .convert(Cells.of(CellKind.TEXT, constant.text()), new long[1], 1);
                end.setSize(new BinaryField(constant.type(), false)
                        .write(value, 0, end.reserve(BinaryField.room(value, 1)), end.size()));
                names.add(constant.name());
            }
        }
        rowEnd = Arrays.copyOf(end.bytes(), end.size());
        width = names.size();
        try {
            copy = sql.connection()
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY " + table + " (" + Sql.quote("", names) + ") FROM STDIN (FORMAT binary"
                            + (isNew ? ", FREEZE)" : ")"));
            copy.writeToCopy(HEADER, 0, HEADER.length);
        } catch (SQLException failure) {
            throw Sql.refusal(failure);
        }
    }

    @Override
    public Load.Writer newWriter() {
        ByteSink buffer = new ByteSink();
        return rows -> {
            Column[] columns = rows.columns().toArray(Column[]::new);
            int room = rows.count() * (Short.BYTES + rowEnd.length);
            for (Column column : columns) {
                room = Math.addExact(room, BinaryField.room(column, rows.count()));
            }
            byte[] bytes = buffer.reserve(room);
            int size = write(columns, rows.count(), bytes);
            return () -> sql.use(_ -> {
                for (int at = 0; at < size; at += MESSAGE_BYTES) {
                    copy.writeToCopy(bytes, at, Math.min(MESSAGE_BYTES, size - at));
                }
            });
        };
    }

    private int write(Column[] columns, int rowCount, byte[] bytes) {
        int at = 0;
        for (int row = 0; row < rowCount; row++) {
            at = BinaryField.put(bytes, at, width, Short.BYTES);
            for (int i = 0; i < columns.length; i++) {
                at = fields[i].write(columns[i], row, bytes, at);
            }
            System.arraycopy(rowEnd, 0, bytes, at, rowEnd.length);
            at += rowEnd.length;
        }
        return at;
    }

    @Override
    public long finish() {
        try {
            copy.writeToCopy(TRAILER, 0, TRAILER.length);
            long rowCount = copy.endCopy();
            afterwards.forEach(sql::execute);
            return rowCount;
        } catch (SQLException failure) {
            throw Sql.refusal(failure);
        }
    }

    @Override
    public void close() {
        try {
            if (copy.isActive()) {
                copy.cancelCopy();
            }
        } catch (SQLException _) {
            // The copy had failed already, and the rollback that follows ends it either way.
        }
    }
}
