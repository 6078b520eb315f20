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
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Streams rows with COPY in binary form, which spares the server from parsing them. */
final class BinaryCopy implements Database.BulkInsert {
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
    private static final byte[] TRAILER = {-1, -1};

    private final Sql sql;
    private final List<BinaryField> fields;
    private final int width;
    private final byte[] rowEnd;
    private final CopyIn copy;

    /** {@code freezes} saves the server a later rewrite of every page, and needs a table that this transaction created. */
    BinaryCopy(
            Sql sql,
            String table,
            List<Database.Field> columns,
            List<Database.Constant> constants,
            List<String> jsonb,
            boolean freezes) {
        this.sql = sql;
        fields = columns.stream()
                .map(column -> new BinaryField(column.type(), jsonb.contains(column.name())))
                .toList();
        width = columns.size() + constants.size();
        ByteSink end = new ByteSink();
        for (Database.Constant constant : constants) {
            Column value = ColumnConverter.plain(SourceColumn.untyped(""), constant.type())
                    .convert(Cells.of(CellKind.TEXT, constant.text()), new long[1], 1);
            new BinaryField(constant.type(), false).write(value, 0, end);
        }
        rowEnd = Arrays.copyOf(end.bytes(), end.size());
        List<String> names = Stream.concat(
                        columns.stream().map(Database.Field::name),
                        constants.stream().map(Database.Constant::name))
                .toList();
        try {
            copy = sql.connection()
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY " + table + " (" + Sql.quote("", names) + ") FROM STDIN (FORMAT binary"
                            + (freezes ? ", FREEZE)" : ")"));
            copy.writeToCopy(HEADER, 0, HEADER.length);
        } catch (SQLException failure) {
            throw Sql.refusal(failure);
        }
    }

    @Override
    public Load.Writer newWriter() {
        ByteSink out = new ByteSink();
        BinaryField[] encoders = fields.toArray(BinaryField[]::new);
        return rows -> {
            out.setSize(0);
            Column[] columns = rows.columns().toArray(Column[]::new);
            for (int row = 0; row < rows.count(); row++) {
                writeRow(encoders, columns, row, out);
            }
            return () -> sql.use(_ -> copy.writeToCopy(out.bytes(), 0, out.size()));
        };
    }

    private void writeRow(BinaryField[] encoders, Column[] columns, int row, ByteSink out) {
        BinaryField.put(out, width, Short.BYTES);
        for (int i = 0; i < columns.length; i++) {
            encoders[i].write(columns[i], row, out);
        }
        out.write(rowEnd);
    }

    @Override
    public long finish() {
        try {
            copy.writeToCopy(TRAILER, 0, TRAILER.length);
            return copy.endCopy();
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
