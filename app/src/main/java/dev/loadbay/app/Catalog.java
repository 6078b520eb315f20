package dev.loadbay.app;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.read.Input;
import dev.loadbay.destinations.duckdb.DuckDbConnector;
import dev.loadbay.destinations.mysql.MySqlConnector;
import dev.loadbay.destinations.postgres.PostgresConnector;
import dev.loadbay.destinations.sqlite.SqliteConnector;
import dev.loadbay.formats.Formats;
import dev.loadbay.formats.avro.AvroFormat;
import dev.loadbay.formats.avro.AvroOutput;
import dev.loadbay.formats.csv.CsvFormat;
import dev.loadbay.formats.csv.CsvOutput;
import dev.loadbay.formats.excel.WorkbookFormat;
import dev.loadbay.formats.excel.XlsxOutput;
import dev.loadbay.formats.json.JsonFormat;
import dev.loadbay.formats.json.JsonOutput;
import dev.loadbay.formats.parquet.ParquetFormat;
import dev.loadbay.formats.parquet.ParquetOutput;
import dev.loadbay.iceberg.FolderConnector;
import dev.loadbay.iceberg.RestConnector;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Home;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The one list of the formats that Loadbay reads and writes, and of the destinations that it loads. */
public final class Catalog {

    private Catalog() {}

    /** Delimited text comes last, because it takes whatever the others do not recognise. */
    public static Input.Opener inputs() {
        return new Formats(List.of(
                new ParquetFormat(), new AvroFormat(), new WorkbookFormat(), new JsonFormat(), new CsvFormat()));
    }

    /** The form in which flows keep rows. */
    public static FileFormat parquet() {
        return new ParquetOutput();
    }

    public static List<FileFormat> outputs() {
        return List.of(
                new CsvOutput("csv", ','),
                new CsvOutput("tsv", '\t'),
                JsonOutput.lines(),
                JsonOutput.array(),
                new XlsxOutput(),
                new ParquetOutput(),
                new AvroOutput());
    }

    /** A refusal repeats only the URL's scheme, because the rest may hold a password. */
    public static Destination.Connector connector(String url, @Nullable String password, Home home) {
        if (url.equals(Connection.WAREHOUSE)) {
            return new DuckDbConnector(home.warehouse(), url, "uploads", home.locks());
        }
        String[] parts = url.split(":", 2);
        String scheme = parts.length == 2 && !parts[1].isEmpty() ? parts[0].toLowerCase(Locale.ROOT) : "";
        return switch (scheme) {
            case "duckdb" -> new DuckDbConnector(file(parts[1]), "duckdb:" + file(parts[1]), "main", home.locks());
            case "sqlite" -> new SqliteConnector(file(parts[1]));
            case "postgresql", "postgres" -> PostgresConnector.of(url, password);
            case "mysql", "mariadb" -> MySqlConnector.of(url, password);
            case "iceberg" -> new FolderConnector(file(parts[1]));
            case "iceberg+http", "iceberg+https" -> RestConnector.of(url, password, home.locks());
            default ->
                throw new Refusal(
                        Code.USAGE,
                        "A connection's URL starts with postgresql://, mysql://, mariadb://, sqlite:, duckdb:, iceberg: or iceberg+https://, and goes on with the server or the file.");
        };
    }

    /** The PostgreSQL database that holds a shared state. Refuses one that does not answer. */
    public static DataSource stateDatabase(String url, @Nullable String password) {
        if (!url.matches("(?is)postgres(ql)?://.*")) {
            throw new Refusal(
                    Code.USAGE,
                    "Loadbay's state can be kept in PostgreSQL only. Give a URL that starts with postgresql://.");
        }
        return PostgresConnector.of(url, password).dataSource();
    }

    private static Path file(String path) {
        if (path.startsWith(":memory:")) {
            throw new Refusal(Code.USAGE, "A database in memory would be gone when the command ends. Name a file.");
        }
        return Path.of(path.replaceFirst("^//", "")).toAbsolutePath().normalize();
    }
}
