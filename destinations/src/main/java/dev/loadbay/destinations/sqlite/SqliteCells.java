package dev.loadbay.destinations.sqlite;

import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.destinations.JdbcSource;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads SQLite's values, each of which has a type of its own whatever its column declares. */
final class SqliteCells {
    private static final Pattern ISO_START = Pattern.compile("\\d{4}-\\d\\d-\\d\\d|\\d\\d:\\d\\d");
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    private SqliteCells() {}

    static JdbcSource.Selected untyped(String name) {
        return new JdbcSource.Selected(name, null, reader(_ -> CellKind.STRING));
    }

    /** Text that is not spelled as Loadbay would have stored it is not guessed at: it makes its column text. */
    static JdbcSource.Selected of(TableColumn column) {
        DataType type = JdbcSource.Selected.of(column.name(), column.type()).type();
        if (type == null || SqliteTypes.isUntyped(column.sqlType())) {
            return untyped(column.name());
        }
        return new JdbcSource.Selected(column.name(), type, reader(text -> {
            if (type.isNumber()) {
                return PLAIN_NUMBER.matcher(text).matches() ? CellKind.NUMBER : CellKind.ERROR;
            }
            boolean fits = type.isBytes()
                    ? type != DataType.BINARY
                    : ISO_START.matcher(text).lookingAt();
            return fits ? CellKind.TEXT : CellKind.ERROR;
        }));
    }

    private static JdbcSource.CellReader reader(Function<String, CellKind> kindOfText) {
        return (row, index, batch) -> {
            switch (row.getObject(index + 1)) {
                case null -> {}
                case String text -> {
                    CellKind kind = kindOfText.apply(text);
                    batch.put(index, kind, kind == CellKind.ERROR ? "?" : text);
                }
                case byte[] bytes -> batch.put(index, CellKind.BINARY, bytes, 0, bytes.length);
                case Object number -> batch.put(index, CellKind.NUMBER, number.toString());
            }
        };
    }
}
