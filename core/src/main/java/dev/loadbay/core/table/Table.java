package dev.loadbay.core.table;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A stored table as it is now.
 *
 * @param key the columns of its primary key, or else of a unique key without NULLs; empty if it has neither
 * @param onlyNulls the columns that hold no value; filled in only for a table that Loadbay created
 */
public record Table(
        TableName name,
        List<TableColumn> columns,
        List<String> key,
        long rowCount,
        Set<String> onlyNulls,
        TableMemory memory) {
    public Optional<TableColumn> column(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    /** The columns that a file can fill. */
    public List<TableColumn> dataColumns() {
        return columns.stream()
                .filter(column -> column.filling() != TableColumn.Filling.GENERATED)
                .filter(column -> !(memory.provenance() && Provenance.isColumn(column.name())))
                .toList();
    }
}
