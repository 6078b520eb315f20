package dev.loadbay.core.batch;

/** One column of a batch. Its arrays may be longer than the batch, and belong to whoever filled them. */
public sealed interface Column permits Cells, Values {
    boolean isNull(int row);

    void setNull(int row);

    /** Overwrites row {@code to} with row {@code from}. */
    void move(int from, int to);

    int countNulls(int rowCount);

    /** A column of these rows, which can be changed without changing this one. */
    Column picked(int[] rows);
}
