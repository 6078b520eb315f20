package dev.loadbay.iceberg;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.table.TableName;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;

/** A catalog's tables by Loadbay's names. A schema is a namespace, whose levels are joined by dots. */
final class Lake implements AutoCloseable {
    /** A JDBC catalog shows its tables only to engines that call it by this name. */
    static final String CATALOG_NAME = "loadbay";

    static final String DEFAULT_SCHEMA = "uploads";

    final String defaultSchema;
    final String kind;

    private final Catalog catalog;
    private final SupportsNamespaces namespaces;
    private final Closeable connection;
    private final Supplier<FileIO> files;
    private final Function<TableName, @Nullable String> locations;

    /** {@code locations} gives a new table's place, or null to leave that to the catalog. */
    Lake(
            Catalog catalog,
            Closeable connection,
            Supplier<FileIO> files,
            String defaultSchema,
            String kind,
            Function<TableName, @Nullable String> locations) {
        this.catalog = catalog;
        this.connection = connection;
        this.files = files;
        this.defaultSchema = defaultSchema;
        this.kind = kind;
        this.locations = locations;
        namespaces = (SupportsNamespaces) catalog;
    }

    /** The store, for the files of a table that was never committed. */
    FileIO files() {
        return files.get();
    }

    List<String> schemas() {
        return below(Namespace.empty()).map(Namespace::toString).sorted().toList();
    }

    private Stream<Namespace> below(Namespace parent) {
        // A catalog without nested namespaces may list the top ones whatever it is asked.
        return namespaces.listNamespaces(parent).stream()
                .filter(child -> child.length() > parent.length())
                .flatMap(child -> Stream.concat(Stream.of(child), below(child)));
    }

    List<TableName> tablesIn(String schema) {
        try {
            return catalog.listTables(namespace(schema)).stream()
                    .map(TableIdentifier::name)
                    .sorted()
                    .map(name -> new TableName(schema, name))
                    .toList();
        } catch (NoSuchNamespaceException _) {
            return List.of();
        }
    }

    /** Spark and Trino ignore case, so a name is taken for a stored one that differs only in that. */
    TableName resolve(TableName name) {
        if (Stream.of(name.schema().split("\\.", -1)).anyMatch(String::isEmpty)) {
            throw new Refusal(Code.USAGE, Words.quoted(name.schema()) + " is not a namespace's name.");
        }
        if (exists(name)) {
            return name;
        }
        List<String> schemas = schemas();
        String schema = closest(schemas, name.schema());
        List<TableName> tables = schemas.contains(schema) ? tablesIn(schema) : List.of();
        return new TableName(
                schema, closest(tables.stream().map(TableName::name).toList(), name.name()));
    }

    private static String closest(List<String> stored, String typed) {
        return stored.contains(typed)
                ? typed
                : stored.stream().filter(typed::equalsIgnoreCase).findFirst().orElse(typed);
    }

    /** The table as it is now. */
    Optional<LakeTable> find(TableName name) {
        try {
            // Any other kind is a view of a table's metadata, such as t.files.
            if (!(catalog.loadTable(identifier(name)) instanceof BaseTable table)) {
                return Optional.empty();
            }
            renewKeys(table, () -> catalog.loadTable(identifier(name)));
            return Optional.of(new LakeTable(name, table));
        } catch (NoSuchTableException | NoSuchNamespaceException absent) {
            return Optional.empty();
        }
    }

    /** The table appears only with the transaction's commit. */
    Transaction create(TableName name, Schema schema) {
        Namespace namespace = namespace(name.schema());
        try {
            if (!namespaces.namespaceExists(namespace)) {
                namespaces.createNamespace(namespace);
            }
        } catch (RuntimeException failure) {
            // Another writer may have been quicker.
            if (!namespaces.namespaceExists(namespace)) {
                throw failure;
            }
        }
        try {
            Transaction creation = stageCreation(name, schema, locations.apply(name));
            String location = creation.table().location();
            renewKeys(
                    creation.table(),
                    () -> stageCreation(name, schema, location).table());
            return creation;
        } catch (AlreadyExistsException failure) {
            throw find(name).isPresent() ? Failures.collision() : failure;
        }
    }

    private Transaction stageCreation(TableName name, Schema schema, @Nullable String location) {
        return catalog.buildTable(identifier(name), schema)
                .withLocation(location)
                .withProperty(TableProperties.FORMAT_VERSION, "2")
                .createTransaction();
    }

    private static void renewKeys(Table table, Supplier<Table> again) {
        if (table.io() instanceof S3Files store) {
            store.renewKeysBy(() -> again.get().io());
        }
    }

    boolean exists(TableName name) {
        return catalog.tableExists(identifier(name));
    }

    void rename(TableName from, TableName to) {
        catalog.renameTable(identifier(from), identifier(to));
    }

    /** False if the table's files stay. Some catalogs insist on a purge, and Polaris forbids one by default. */
    boolean drop(TableName name) {
        try {
            catalog.dropTable(identifier(name), true);
            return true;
        } catch (ForbiddenException | BadRequestException purgeRefused) {
            catalog.dropTable(identifier(name), false);
            return false;
        }
    }

    private static Namespace namespace(String schema) {
        return Namespace.of(schema.split("\\.", -1));
    }

    private static TableIdentifier identifier(TableName name) {
        return TableIdentifier.of(namespace(name.schema()), name.name());
    }

    @Override
    public void close() throws IOException {
        connection.close();
    }
}
