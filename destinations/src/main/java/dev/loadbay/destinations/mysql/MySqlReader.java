package dev.loadbay.destinations.mysql;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Sql;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.destinations.JdbcSource;
import dev.loadbay.destinations.QueryNames;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;

/** Reads tables and users' queries, so that neither the server nor the driver changes a value on its way. */
record MySqlReader(Sql sql) {
    Source select(String table, List<TableColumn> columns, String condition, long expectedRows) {
        sql.execute("SET time_zone = '+00:00'");
        return new JdbcSource(
                sql,
                columns.stream()
                        .map(MySqlReader::spelled)
                        .collect(joining(", ", "SELECT ", " FROM " + table + " AS t WHERE " + condition)),
                columns.stream().map(MySqlReader::selected).toList(),
                expectedRows);
    }

    /** The driver would move times into the machine's zone, and the server would print six digits of a FLOAT. */
    private static String spelled(TableColumn column) {
        String name = "t." + Sql.quote(column.name());
        DataType type = column.type();
        if (type == null) {
            return "HEX(" + name + ")";
        }
        return type.hasDate() || type == DataType.TIME
                ? "CAST(" + name + " AS CHAR)"
                : name
                        + (type instanceof DataType.Floating
                                ? " + 0e0"
                                : type instanceof DataType.Whole || type == DataType.BOOLEAN ? " + 0" : "");
    }

    private static JdbcSource.Selected selected(TableColumn column) {
        if (!(column.type() instanceof DataType.Floating floating && floating.single())) {
            return JdbcSource.Selected.of(column.name(), column.type());
        }
        return new JdbcSource.Selected(column.name(), floating, (row, index, batch) -> {
            float value = (float) row.getDouble(index + 1);
            if (!row.wasNull()) {
                batch.put(index, CellKind.NUMBER, Float.toString(value));
            }
        });
    }

    Source query(String query) {
        QueryNames.refuse(query, Set.of("load_file", "outfile", "dumpfile"));
        // The user's SQL is read as this server usually reads it.
        sql.execute("SET sql_mode = DEFAULT");
        sql.execute("SET SESSION TRANSACTION READ ONLY");
        return JdbcSource.ofQuery(sql, query, MySqlReader::resultColumn);
    }

    /** The driver's text for a time has been through the machine's zone. It gives no object for a zero date. */
    private static JdbcSource.Selected resultColumn(String name, String typeName) {
        DataType type = MySqlTypes.ofResult(typeName);
        return !(type instanceof DataType.Timestamp)
                ? JdbcSource.Selected.of(name, type)
                : new JdbcSource.Selected(name, type, (row, index, batch) -> {
                    LocalDateTime moment = row.getObject(index + 1, LocalDateTime.class);
                    if (moment == null) {
                        JdbcSource.CellReader.TEXT.read(row, index, batch);
                    } else {
                        batch.put(index, CellKind.TEXT, moment.toString());
                    }
                });
    }
}
