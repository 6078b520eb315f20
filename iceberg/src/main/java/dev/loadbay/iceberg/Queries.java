package dev.loadbay.iceberg;

import dev.loadbay.core.Job;
import dev.loadbay.core.Sql;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.Provenance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.expressions.Expressions;

/** What is asked of a table's rows without changing them. */
record Queries(LakeTable table, Job job) {
    private static final String COLUMNS = "* EXCLUDE (" + StoredRows.PLACE + ")";

    /** The manifests have the count, unless rows have been deleted. */
    long rowCount() throws IOException {
        if (table.files().stream().allMatch(task -> task.deletes().isEmpty())) {
            return table.files().stream()
                    .mapToLong(task -> task.file().recordCount())
                    .sum();
        }
        try (Workbench bench = new Workbench(1, job)) {
            return new StoredRows(bench, table, table.files()).count();
        }
    }

    Source all(Workbench bench, long expectedRows) {
        StoredRows rows = new StoredRows(bench, table, table.files());
        return bench.select(COLUMNS, "(" + rows.query() + ")" + rows.order(), expectedRows);
    }

    /** In the stored order, only the files that the window may reach are read. */
    Source some(Workbench bench, Destination.Window window) {
        String sortedBy = window.sortedBy();
        List<FileScanTask> files = new ArrayList<>();
        long offset = window.offset();
        long sure = 0;
        for (FileScanTask task : table.files()) {
            long count = task.deletes().isEmpty() ? task.file().recordCount() : 0;
            if (sortedBy == null && files.isEmpty() && count > 0 && count <= offset) {
                offset -= count;
            } else if (sortedBy != null || sure - window.limit() < offset) {
                files.add(task);
                sure += count;
            }
        }
        StoredRows rows = new StoredRows(bench, table, files);
        String order = sortedBy == null
                ? rows.order()
                : " ORDER BY " + Sql.quote(sortedBy) + (window.descending() ? " DESC, " : ", ") + StoredRows.PLACE;
        return bench.select(
                COLUMNS, "(" + rows.query() + ")" + order + " LIMIT " + window.limit() + " OFFSET " + offset);
    }

    /** Lets a user's query name the table. */
    void show(Workbench bench) {
        bench.show(
                table.name,
                "SELECT " + COLUMNS + " FROM (" + new StoredRows(bench, table, table.files()).query() + ")");
    }

    /** Whether someone has removed all of an import's rows, as far as that can be known. */
    boolean isGone(Ledger.Entry entry) throws IOException {
        if (ImportedRows.isRolledBack(table, entry)) {
            return true;
        }
        // An update gives a row the id of its own import.
        boolean byId = table.memory().provenance()
                && table.ledger.others(entry).stream()
                        .allMatch(other -> other.rows().updated() == 0);
        boolean byKey = !table.key().isEmpty() && ImportedRows.areKnown(table, entry);
        if (entry.rows().inserted() == 0 || !(byId || byKey)) {
            return false;
        }
        try (Workbench bench = new Workbench(1, job)) {
            return byId ? !hasRowOf(entry.id(), bench) : new ImportedRows(table, entry, "found").keysAreGone(bench);
        }
    }

    private boolean hasRowOf(String id, Workbench bench) {
        List<FileScanTask> files = table.mayHold(table.files(), Expressions.equal(Provenance.IMPORT_ID, id));
        String ids = new StoredRows(bench, table, files)
                .query(List.of(table.schema().findField(Provenance.IMPORT_ID)), Map.of());
        return bench.count("(" + ids + ") WHERE " + Provenance.IMPORT_ID + " = " + Sql.literal(id)) > 0;
    }
}
