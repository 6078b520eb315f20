package dev.loadbay.destinations;

import dev.loadbay.core.table.Constraints;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.table.TableName;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a database says of its tables, and where Loadbay's own are. */
public interface Catalog {
    /** The schema of Loadbay's own tables or, where it has none, the start of their names. */
    String OWN = "_loadbay";

    String product();

    String defaultSchema();

    List<String> schemas();

    List<TableName> tables();

    default List<TableName> tablesIn(String schema) {
        return tables().stream().filter(table -> table.schema().equals(schema)).toList();
    }

    /** Empty if there is no such table. */
    List<TableColumn> columns(TableName name);

    Constraints constraints(TableName name);

    /** The foreign keys that name this table's rows. */
    List<Constraints.Reference> referencesTo(TableName name);

    /** Where Loadbay's own table of this name is, or would be. */
    TableName own(String name);

    /** The same for one that holds rows of this table. */
    default TableName ownFor(TableName table, String name) {
        return own(name);
    }

    /** Loadbay's own tables, among them all that hold rows of this one. */
    default List<TableName> ownTables(TableName table) {
        return tables().stream().filter(Catalog::isOwn).toList();
    }

    /** Whether this user may use, or else create, Loadbay's own tables. */
    default boolean allowsRecords() {
        return true;
    }

    /** The same for those that hold rows of this table. */
    default boolean allowsRecordsFor(TableName table) {
        return allowsRecords();
    }

    /** Whether a ledger can be read, if there is one. */
    default boolean showsRecords() {
        return allowsRecords();
    }

    /** A publication that would send Loadbay's own tables to other databases, and so keeps them from being written. */
    default Optional<String> publicationOfRecords() {
        return Optional.empty();
    }

    /** Whether no policy or missing privilege hides rows of this table from the user. */
    default boolean showsAllRows(TableName table) {
        return true;
    }

    /** Refuses a table that cannot be loaded whole or not at all. */
    default void checkLoadable(TableName name) {}

    /** Whether two names would be taken for one, or are alike enough that a user means the same. */
    default boolean isSameName(String one, String other) {
        return one.equalsIgnoreCase(other);
    }

    /** A shared state has a schema whose name starts like the ledger's. */
    static boolean isOwnSchema(String schema) {
        return schema.toLowerCase(Locale.ROOT).startsWith(OWN);
    }

    static boolean isOwn(TableName name) {
        return isOwnSchema(name.schema())
                || name.name().toLowerCase(Locale.ROOT).startsWith(OWN + "_");
    }

    /** The name as it is stored, where there is such a schema or table. */
    default TableName resolve(TableName name) {
        String schema = closest(schemas(), name.schema());
        List<String> inSchema = tablesIn(schema).stream().map(TableName::name).toList();
        return new TableName(schema, closest(inSchema, name.name()));
    }

    private String closest(List<String> stored, String typed) {
        return stored.contains(typed)
                ? typed
                : stored.stream()
                        .filter(name -> isSameName(name, typed))
                        .findFirst()
                        .orElse(typed);
    }
}
