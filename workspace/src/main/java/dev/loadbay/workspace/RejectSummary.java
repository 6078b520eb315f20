package dev.loadbay.workspace;

import dev.loadbay.core.convert.Problem;
import dev.loadbay.workspace.state.FixStore;
import dev.loadbay.workspace.state.HistoryEntry;
import dev.loadbay.workspace.state.RejectStore;
import dev.loadbay.workspace.state.RejectedFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is left to do with an import's rejects.
 *
 * @param headers of the file's columns, which a reject's cells follow
 * @param rows the rows that are not in the table
 * @param fixedRows those of them whose every fault has been fixed
 * @param heldRows those that repeat a key, and are not loaded until they are edited or accepted
 * @param discardedRows the rows that have been discarded, which are not among {@code rows}
 * @param fixable false if the import's other rows are not in the table either, so that the rejects can only be read
 */
public record RejectSummary(
        List<String> headers,
        long rows,
        long fixedRows,
        long heldRows,
        long discardedRows,
        boolean fixable,
        List<ColumnRejects> columns) {
    static final String SWAPPABLE = Problem.OTHER_DATE_ORDER.reason("");

    private static final int VALUES_LOOKED_AT = 20_000;
    private static final int VALUES_LISTED = 12;

    /**
     * The rejects of one column.
     *
     * @param index the column's place in the file, or -1 for the faults of whole rows
     * @param column how a fix names it
     * @param open the bad cells that can be fixed and have not been
     * @param swappable those of them that are dates with day and month swapped
     * @param values the commonest of them
     * @param labels those of an enum
     */
    public record ColumnRejects(
            int index,
            @Nullable String column,
            long count,
            long open,
            long swappable,
            List<RejectStore.ValueCount> values,
            @Nullable List<String> labels) {}

    public static RejectSummary of(RejectStore store, HistoryEntry entry) {
        RejectedFile file = store.file(entry.id()).orElse(null);
        if (file == null) {
            return new RejectSummary(List.of(), 0, 0, 0, 0, false, List.of());
        }
        RejectStore.RowCount rows = store.countRows(entry.id());
        List<ColumnRejects> columns = store.countByColumn(entry.id(), SWAPPABLE).stream()
                .map(counted -> {
                    String name = counted.index() < 0 ? null : file.names().get(counted.index());
                    return new ColumnRejects(
                            counted.index(),
                            name,
                            counted.count(),
                            counted.open(),
                            counted.ofReason(),
                            name == null
                                    ? List.of()
                                    : store.commonValues(entry.id(), counted.index(), VALUES_LOOKED_AT, VALUES_LISTED),
                            name == null ? null : file.labels().get(name));
                })
                .toList();
        return new RejectSummary(
                file.titles(),
                rows.rows(),
                rows.fixed(),
                rows.held(),
                new FixStore(store.sql(), entry.id()).countDiscarded(null),
                entry.report().status() == Status.DONE,
                columns);
    }
}
