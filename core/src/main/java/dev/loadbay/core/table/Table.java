package dev.loadbay.core.table;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A stored table as it is now.
 *
 * @param rowCount {@link #UNCOUNTED} if the user may not read the table
 * @param onlyNulls the columns that hold no value; filled in only for a table that Loadbay created
 */
public record Table(
        TableName name,
        List<TableColumn> columns,
        Constraints constraints,
        long rowCount,
        Set<String> onlyNulls,
        TableMemory memory) {
    public static final long UNCOUNTED = -1;

    /** The keys that every row has a value for, the primary key first. */
    public List<List<String>> sureKeys() {
        return constraints.keys().stream()
                .map(Constraints.Key::columns)
                .filter(key -> key.stream()
                        .allMatch(name -> !column(name).orElseThrow().nullable()))
                .toList();
    }

    /** Whether no two rows can have the same values in these columns. */
    public boolean isUnique(List<String> names) {
        return constraints.keys().stream().anyMatch(key -> names.containsAll(key.columns()));
    }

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
