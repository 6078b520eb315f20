package dev.loadbay.app;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.read.Input;
import dev.loadbay.destinations.duckdb.DuckDbConnector;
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
import dev.loadbay.workspace.Home;
import java.nio.file.Path;
import java.util.List;

/** The one list of the formats that Loadbay reads and writes, and of the destinations that it loads. */
public final class Catalog {
    /** The connection of the built-in warehouse. */
    public static final String WAREHOUSE = "warehouse";

    private Catalog() {}

    /** Delimited text comes last, because it takes whatever the others do not recognise. */
    public static Input.Opener inputs() {
        return new Formats(List.of(
                new ParquetFormat(), new AvroFormat(), new WorkbookFormat(), new JsonFormat(), new CsvFormat()));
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

    public static Destination.Connector connector(String connection, Home home) {
        if (connection.equals(WAREHOUSE)) {
            return new DuckDbConnector(home.warehouse(), WAREHOUSE, "uploads", home.locks());
        }
        String[] parts = connection.split(":", 2);
        if (parts[0].equals("duckdb") && parts.length == 2 && !parts[1].isEmpty()) {
            Path file = Path.of(parts[1]).toAbsolutePath().normalize();
            return new DuckDbConnector(file, "duckdb:" + file, "main", home.locks());
        }
        // Only the scheme is repeated, because the rest may hold a password.
        throw new Refusal(
                Code.USAGE,
                "-c cannot be " + Words.quoted(parts[0] + (parts.length == 2 ? ":…" : ""))
                        + ". Use duckdb:PATH, or leave it out for the built-in warehouse.");
    }
}
