package dev.loadbay.core.batch;

import java.util.List;

/**
 * Converted rows, a column for each of the plan's. They are valid until their worker takes its next batch.
 *
 * @param lines each row's place in the file; empty for rows that come from no file
 */
public record Rows(int count, List<Column> columns, long[] lines) {
    public Rows(int count, List<Column> columns) {
        this(count, columns, new long[0]);
    }
}
