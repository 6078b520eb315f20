package dev.loadbay.destinations.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import dev.loadbay.destinations.Database;
import java.io.ByteArrayInputStream;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mariadb.jdbc.Statement;

/**
 * Sends each batch as one LOAD DATA from a stream or, where the server forbids that, as a few INSERTs. Both spell values
 * alike. LOAD DATA LOCAL turns errors into warnings and stores something else, so any warning is a failure.
 */
final class TextInsert implements Database.BulkInsert {
    /** The server makes objects of every value in an INSERT, which is quickest while they all fit the processor's cache. */
    private static final int BYTES_IN_AN_INSERT = 1 << 16;

    private final Sql sql;
    private final DataType[] types;
    private final boolean streams;
    private final String statement;
    private final byte[] rowEnd;
    private final long[] shifts;
    private final long bytesInAnInsert;
    private long rowCount;

    /** {@code shifts} are, by field, the microseconds that turn UTC into the time of the connection. */
    TextInsert(
            Database database,
            TableName table,
            List<TableColumn> stored,
            List<Database.Field> fields,
            long[] shifts,
            List<Database.Constant> constants,
            ServerSettings server) {
        sql = database.sql();
        this.shifts = shifts;
        streams = server.loadsStreams();
        bytesInAnInsert = Math.min(BYTES_IN_AN_INSERT, new PacketLimit(server.packetSize()).room(fields.size()));
        types = fields.stream().map(Database.Field::type).toArray(DataType[]::new);
        statement = streams
                ? loadData(database, table, stored, fields, constants)
                : database.insertInto(
                                table,
                                Stream.concat(
                                                fields.stream().map(Database.Field::name),
                                                constants.stream().map(Database.Constant::name))
                                        .toList())
                        + "VALUES ";
        rowEnd = (streams
                        ? "\n"
                        : constants.stream()
                                .map(constant -> "," + database.literal(constant))
                                .collect(joining("", "", "),")))
                .getBytes(UTF_8);
    }

    private static String loadData(
            Database database,
            TableName table,
            List<TableColumn> stored,
            List<Database.Field> fields,
            List<Database.Constant> constants) {
        List<String> targets = new ArrayList<>();
        Map<String, String> computed = new LinkedHashMap<>();
        Set<String> bits = stored.stream()
                .filter(column -> column.sqlType().startsWith("bit("))
                .map(TableColumn::name)
                .collect(Collectors.toSet());
        for (Database.Field field : fields) {
            // A stream has no way to write bytes, or a number for a BIT column.
            boolean direct = field.type() != DataType.BINARY && !bits.contains(field.name());
            targets.add(direct ? Sql.quote(field.name()) : "@v" + targets.size());
            if (!direct) {
                computed.put(
                        field.name(),
                        field.type() == DataType.BINARY
                                ? "UNHEX(" + targets.getLast() + ")"
                                : "CAST(" + targets.getLast() + " AS UNSIGNED)");
            }
        }
        constants.forEach(constant -> computed.put(constant.name(), database.literal(constant)));
        return "LOAD DATA LOCAL INFILE 'loadbay' INTO TABLE " + database.qualified(table)
                + " CHARACTER SET utf8mb4 FIELDS TERMINATED BY ',' ENCLOSED BY 0x27 ESCAPED BY '' LINES TERMINATED BY 0x0A ("
                + String.join(", ", targets) + ")"
                + (computed.isEmpty() ? "" : " SET " + Database.assignments("", computed));
    }

    @Override
    public Load.Writer newWriter() {
        ByteSink out = new ByteSink();
        ValueWriter values = new ValueWriter(out, ' ');
        return rows -> {
            out.setSize(0);
            Column[] columns = new Column[types.length];
            Arrays.setAll(columns, i -> shifted(rows.columns().get(i), shifts[i]));
            List<Integer> cuts = new ArrayList<>(List.of(0));
            for (int row = 0; row < rows.count(); row++) {
                int start = out.size();
                writeRow(columns, row, values, out);
                if (!streams && out.size() - cuts.getLast() > bytesInAnInsert && start > cuts.getLast()) {
                    cuts.add(start);
                }
            }
            if (rows.count() > 0) {
                cuts.add(out.size());
            }

            return () -> {
                for (int i = 1; i < cuts.size(); i++) {
                    send(out.bytes(), cuts.get(i - 1), cuts.get(i) - cuts.get(i - 1));
                }
            };
        };
    }

    private static Column shifted(Column column, long micros) {
        return micros != 0 && column instanceof Values(long[] values, long[] high, long[] nulls)
                ? new Values(Arrays.stream(values).map(value -> value + micros).toArray(), high, nulls)
                : column;
    }

    private void writeRow(Column[] columns, int row, ValueWriter values, ByteSink out) {
        for (int i = 0; i < columns.length; i++) {
            if (i > 0 || !streams) {
                out.write(i > 0 ? ',' : '(');
            }
            if (columns[i].isNull(row)) {
                out.write("NULL");
            } else if (columns[i] instanceof Values fixed) {
                write(types[i], fixed, row, values, out);
            } else {
                write(types[i], (Cells) columns[i], row, out);
            }
        }
        out.write(rowEnd);
    }

    private static void write(DataType type, Values column, int row, ValueWriter values, ByteSink out) {
        if (type == DataType.BOOLEAN) {
            values.decimal(column.values()[row], 0);
        } else if (type.isNumber()) {
            // The server reads a FLOAT as a double first, so it is given all the digits of one.
            values.write(type instanceof DataType.Floating ? DataType.DOUBLE : type, column, row);
        } else {
            out.write('\'');
            values.write(type instanceof DataType.Timestamp ? DataType.TIMESTAMP : type, column, row);
            out.write('\'');
        }
    }

    private void write(DataType type, Cells cells, int row, ByteSink out) {
        byte[] bytes = cells.bytes();
        int copied = Cells.start(cells.spans()[row]);
        int end = copied + Cells.length(cells.spans()[row]);
        if (type == DataType.BINARY) {
            out.write((streams ? "'" : "X'") + HexFormat.of().formatHex(bytes, copied, end) + "'");
            return;
        }
        out.write('\'');
        for (int at = copied; at < end; at++) {
            if (bytes[at] == '\'' || (bytes[at] == '\\' && !streams)) {
                out.write(bytes, copied, at + 1 - copied);
                copied = at;
            }
        }
        out.write(bytes, copied, end - copied);
        out.write('\'');
    }

    private void send(byte[] rows, int start, int length) {
        sql.use(connection -> {
            try (var open = connection.createStatement().unwrap(Statement.class)) {
                if (streams) {
                    open.setLocalInfileInputStream(new ByteArrayInputStream(rows, start, length));
                }
                open.setEscapeProcessing(false);
                rowCount += open.executeLargeUpdate(
                        streams ? statement : statement + new String(rows, start, length - 1, UTF_8));
                SQLWarning warning = open.getWarnings();
                if (warning != null) {
                    throw new SQLException(warning.getMessage(), "22000");
                }
            }
        });
    }

    @Override
    public long finish() {
        return rowCount;
    }

    @Override
    public void close() {}
}
