package dev.loadbay.app;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.read.Format;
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
import dev.loadbay.workspace.Adapters;
import dev.loadbay.workspace.Connection;
import dev.loadbay.workspace.Scheme;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The one list of the formats that Loadbay reads and writes, and of the destinations that it loads. */
public final class BuiltIn {
    /** Delimited text comes last, because it takes whatever the others do not recognise. */
    static final List<Format> INPUTS =
            List.of(new ParquetFormat(), new AvroFormat(), new WorkbookFormat(), new JsonFormat(), new CsvFormat());

    static final List<FileFormat> OUTPUTS = List.of(
            new CsvOutput("csv", ','),
            new CsvOutput("tsv", '\t'),
            JsonOutput.lines(),
            JsonOutput.array(),
            new XlsxOutput(),
            new ParquetOutput(),
            new AvroOutput());

    /** A method reference, unlike a lambda, would load its destination's classes at every start. */
    static final List<Scheme> DESTINATIONS = List.of(
            new Scheme("postgresql", "PostgreSQL", 5432, (url, password, _) -> PostgresConnector.of(url, password)),
            new Scheme("mysql", "MySQL", 3306, (url, password, _) -> MySqlConnector.of(url, password)),
            new Scheme("mariadb", "MariaDB", 3306, (url, password, _) -> MySqlConnector.of(url, password)),
            Scheme.ofFile("sqlite", "SQLite file", (file, _) -> new SqliteConnector(file)),
            Scheme.ofFile(
                    "duckdb",
                    "DuckDB file",
                    (file, home) -> new DuckDbConnector(file, "duckdb:" + file, "main", home.locks())),
            Scheme.ofFile("iceberg", "Iceberg folder", (folder, _) -> new FolderConnector(folder)),
            new Scheme(
                    "iceberg+https",
                    "Iceberg REST catalog",
                    443,
                    (url, password, home) -> RestConnector.of(url, password, home.locks())),
            new Scheme(
                    "iceberg+http",
                    "Iceberg REST catalog, unencrypted",
                    80,
                    (url, password, home) -> RestConnector.of(url, password, home.locks())));

    public static final Adapters ADAPTERS = new Adapters(
            new Formats(INPUTS),
            OUTPUTS,
            DESTINATIONS,
            home -> new DuckDbConnector(home.warehouse(), Connection.WAREHOUSE, "uploads", home.locks()));

    private BuiltIn() {}

    /** The PostgreSQL database that holds a shared state. Refuses one that does not answer. */
    public static DataSource stateDatabase(String url, @Nullable String password) {
        if (!url.matches("(?is)postgres(ql)?://.*")) {
            throw new Refusal(
                    Code.USAGE,
                    "Loadbay's state can be kept in PostgreSQL only. Give a URL that starts with postgresql://.");
        }
        return PostgresConnector.of(url, password).dataSource();
    }
}
