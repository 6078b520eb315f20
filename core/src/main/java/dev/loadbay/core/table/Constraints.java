package dev.loadbay.core.table;

import java.util.List;

/**
 * The rules that a database holds a table's rows to, as far as its catalog shows them.
 *
 * @param keys the primary key first; partial and expression indexes are left out
 * @param hasTriggers whether code of the table's own may change, drop or refuse a row
 */
public record Constraints(List<Key> keys, List<Check> checks, List<Reference> references, boolean hasTriggers) {
    public record Key(String name, List<String> columns, boolean primary) {}

    /** {@code condition} is SQL over the table's columns. */
    public record Check(String name, String condition) {}

    /** A foreign key: {@code columns} of {@code child} name a row of {@code parent}. */
    public record Reference(
            String name, TableName child, List<String> columns, TableName parent, List<String> parentColumns) {
        public boolean isWithinTable() {
            return parent.equals(child);
        }
    }

    /** Whether rows of the table name other rows of it. */
    public boolean refersToItself() {
        return references.stream().anyMatch(Reference::isWithinTable);
    }

    public boolean isEmpty() {
        return keys.isEmpty() && checks.isEmpty() && references.isEmpty();
    }
}
