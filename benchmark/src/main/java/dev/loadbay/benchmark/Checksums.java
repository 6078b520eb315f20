package dev.loadbay.benchmark;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Shows that both sides stored the same values in the same order, whatever types each gave its numbers. */
final class Checksums {
    private Checksums() {}

    /** {@code database} is null for none. Loadbay's provenance columns are left out. */
    static String of(@Nullable Path database, String relation) {
        return of(database, relation, true);
    }

    /** For a peer that keeps no order, and takes a time without a zone for one in UTC. */
    static String inAnyOrder(String relation) {
        return of(null, relation, false);
    }

    private static String of(@Nullable Path database, String relation, boolean strict) {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + (database == null ? "" : database));
                Statement statement = connection.createStatement()) {
            StringJoiner values = new StringJoiner(", ");
            try (ResultSet columns = statement.executeQuery("DESCRIBE FROM " + relation)) {
                while (columns.next()) {
                    boolean number = columns.getString(2).matches("DECIMAL.*|DOUBLE|.*INT.*");
                    boolean moment = !strict && columns.getString(2).startsWith("TIMESTAMP");
                    if (!columns.getString(1).startsWith("_")) {
                        values.add('"'
                                + columns.getString(1)
                                + '"'
                                + (number ? "::DOUBLE" : moment ? "::TIMESTAMP" : "::VARCHAR"));
                    }
                }
            }
            String query =
                    "SELECT count(*) || ' rows, ' || " + (strict ? "bit_xor(hash(place, row_hash))" : "sum(row_hash)")
                            + " FROM (SELECT row_number() OVER () AS place, hash(" + values + ") AS row_hash FROM "
                            + relation + ")";
            try (ResultSet sum = statement.executeQuery(query)) {
                sum.next();
                return sum.getString(1);
            }
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
