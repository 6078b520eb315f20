package dev.loadbay.iceberg;

import dev.loadbay.core.Code;
import dev.loadbay.core.DatabaseFile;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.jdbc.UncheckedSQLException;

/** Iceberg tables in a folder on this machine, with a JDBC catalog in a SQLite file beside them. */
public record FolderConnector(Path file) implements Destination.Connector {
    private static final String CATALOG_FILE = "catalog.db";
    /** A namespace, a table, its metadata folder and a file. */
    private static final int METADATA_DEPTH = 4;

    @Override
    public String address() {
        return "iceberg:" + file;
    }

    @Override
    public Storage storage() {
        return ColumnTypes.STORAGE;
    }

    @Override
    public String defaultSchema() {
        return Lake.DEFAULT_SCHEMA;
    }

    @Override
    public boolean exists() {
        return Files.exists(file.resolve(CATALOG_FILE));
    }

    @Override
    public Destination open(Destination.Access access, Duration patience, Job job) {
        if (Files.exists(file) && !Files.isDirectory(file)) {
            throw new Refusal(Code.USAGE, file + " is a file. After iceberg: comes the folder that holds the tables.");
        }
        return Failures.worded(() -> {
            boolean isBlank = access != Destination.Access.WRITE && !exists();
            if (!isBlank) {
                Files.createDirectories(file);
            }
            refuseEmptiedCatalog();
            JdbcCatalog catalog = new JdbcCatalog(_ -> new LocalFiles(), null, true);
            try {
                catalog.initialize(
                        Lake.CATALOG_NAME,
                        Map.of(
                                "uri",
                                "jdbc:sqlite:"
                                        + (isBlank
                                                ? ":memory:"
                                                : file.resolve(CATALOG_FILE).toUri()),
                                "warehouse",
                                LocalFiles.location(file),
                                "clients",
                                "1",
                                "jdbc.busy_timeout",
                                Long.toString(Math.min(patience.toMillis(), Integer.MAX_VALUE))));
            } catch (UncheckedSQLException failure) {
                throw failure.getCause() instanceof SQLException cause
                        ? catalogFile().refusal(cause)
                        : failure;
            }
            Lake lake =
                    new Lake(catalog, catalog, LocalFiles::new, defaultSchema(), "a local folder", this::locationOf);
            return new IcebergDestination(lake, new Turns(file.resolve(".loadbay"), ""), patience, job);
        });
    }

    private DatabaseFile catalogFile() {
        return new DatabaseFile(file.resolve(CATALOG_FILE), "It lists the folder's tables. Put a backup in its place.");
    }

    /** An empty catalog is a new one only as long as the folder holds no table. */
    private void refuseEmptiedCatalog() throws IOException {
        if (!exists() || !catalogFile().lacksFirstPage()) {
            return;
        }
        try (Stream<Path> tables =
                Files.find(file, METADATA_DEPTH, (path, _) -> path.toString().endsWith(".metadata.json"))) {
            if (tables.findAny().isPresent()) {
                throw catalogFile().cutOff();
            }
        }
    }

    private String locationOf(TableName name) {
        return LocalFiles.location(file.resolve(folderName(name.schema())).resolve(folderName(name.name())));
    }

    /** A name that could lead out of the folder, or that a reader could misread, gives way to its plain letters and a hash. */
    private static String folderName(String name) {
        String plain = name.replaceAll("[^\\p{L}\\p{N}_-]", "_");
        return plain.equals(name) ? name : plain + "-" + Integer.toHexString(name.hashCode());
    }
}
