package dev.loadbay.app;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;

/** Another program that writes one commit to a table with the column id, as a streaming job does: without reading it. */
final class IcebergApplication {
    private final Table table;
    private final Path folder;
    private final RowDelta delta;

    IcebergApplication(Table table, Path folder) {
        this.table = table;
        this.folder = folder;
        delta = table.newRowDelta();
    }

    /** {@code values} are SQL, one for each of the columns. */
    IcebergApplication insert(String values, String... columns) {
        delta.addRows(DataFiles.builder(table.spec())
                .withInputFile(file(values, List.of(columns)))
                .withFormat(FileFormat.PARQUET)
                .withRecordCount(1)
                .build());
        return this;
    }

    IcebergApplication delete(long id) {
        delta.addDeletes(FileMetadata.deleteFileBuilder(table.spec())
                .ofEqualityDeletes(fieldId("id"))
                .withInputFile(file(id + "::BIGINT", List.of("id")))
                .withFormat(FileFormat.PARQUET)
                .withRecordCount(1)
                .build());
        return this;
    }

    void commit() {
        delta.commit();
    }

    private int fieldId(String column) {
        return table.schema().findField(column).fieldId();
    }

    private InputFile file(String values, List<String> columns) {
        Path local = folder.resolve(UUID.randomUUID() + ".tmp");
        String ids = columns.stream().map(name -> name + ": " + fieldId(name)).collect(joining(", "));
        OutputFile stored =
                table.io().newOutputFile(table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet"));
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement();
                PositionOutputStream out = stored.create()) {
            statement.execute("COPY (FROM (VALUES (%s)) AS v(%s)) TO '%s' (FORMAT parquet, FIELD_IDS {%s})"
                    .formatted(values, String.join(", ", columns), local, ids));
            Files.copy(local, out);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
        return stored.toInputFile();
    }
}
