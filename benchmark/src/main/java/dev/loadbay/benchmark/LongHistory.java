package dev.loadbay.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Makes a home look as if one table had had very many imports, which would take hours to run. */
final class LongHistory {
    static final int IMPORTS = 100_000;

    private LongHistory() {}

    /** Makes one import, and copies it under new ids in the history and in the warehouse's ledger. */
    static void make(CommandLineClient commands, Inputs inputs) throws IOException {
        commands.load(inputs.csv(Shape.PAYMENTS, 1001), Client.WAREHOUSE);
        Path home = commands.home();
        String id = "printf('%08x-0000-4000-8000-%012x', n * 2654435761 % 4294967296, n)";
        Servers.run(List.of(
                "sqlite3",
                home.resolve("state.sqlite").toString(),
                "CREATE TEMP TABLE copies AS SELECT imports.*, " + id
                        + " AS new_id FROM imports, (SELECT value AS n FROM generate_series(1, " + IMPORTS + "));"
                        + " UPDATE copies SET serial = NULL, entry = replace(entry, id, new_id), id = new_id; ALTER TABLE copies DROP new_id;"
                        + " INSERT INTO imports SELECT * FROM copies"));
        try (Connection warehouse = DriverManager.getConnection("jdbc:duckdb:" + home.resolve("warehouse.duckdb"));
                Statement statement = warehouse.createStatement()) {
            statement.execute("INSERT INTO _loadbay.imports SELECT i.* REPLACE (" + id
                    + " AS id, serial + n AS serial, size + n AS size)"
                    + " FROM _loadbay.imports AS i, generate_series(1, " + IMPORTS + ") AS numbers(n)");
        } catch (SQLException failure) {
            throw new IOException(failure);
        }
    }
}
