package dev.loadbay.destinations.mysql;

import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.type.DataType;
import java.util.List;

/** The server hangs up on a statement that is larger than its max_allowed_packet. */
record PacketLimit(long bytes) implements Storage.RowLimit {
    /** Room for a statement's own words. */
    private static final int MARGIN = 4096;
    /** A column's name, and its value if that is no text. */
    private static final int BYTES_FOR_A_COLUMN = 128;

    /** How many bytes of rows one statement can hold. */
    long room(int columns) {
        return bytes - Math.min(bytes / 2, MARGIN + (long) BYTES_FOR_A_COLUMN * columns);
    }

    @Override
    public boolean isPassedBy(List<DataType> types, List<Column> columns, int row) {
        long plain = 0;
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i) instanceof Cells cells && !cells.isNull(row)) {
                plain += Cells.length(cells.spans()[row]);
            }
        }
        long room = room(columns.size());
        return 2 * plain > room && plain + doubled(types, columns, row) > room;
    }

    /** The bytes that {@link TextInsert} spells with two. */
    private static long doubled(List<DataType> types, List<Column> columns, int row) {
        long count = 0;
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i) instanceof Cells cells && !cells.isNull(row)) {
                int start = Cells.start(cells.spans()[row]);
                for (int at = start; at < start + Cells.length(cells.spans()[row]); at++) {
                    if (types.get(i) == DataType.BINARY || cells.bytes()[at] == '\'' || cells.bytes()[at] == '\\') {
                        count++;
                    }
                }
            }
        }
        return count;
    }

    @Override
    public String cause() {
        return "is too large for the server's max_allowed_packet of " + Words.count(bytes, "byte");
    }

    @Override
    public String remedy() {
        return "Shorten it, or have that setting raised.";
    }
}
