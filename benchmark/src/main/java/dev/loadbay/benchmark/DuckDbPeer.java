package dev.loadbay.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** The peer: the least program that runs one statement in DuckDB. Takes a database's path, which may be empty, and SQL. */
public final class DuckDbPeer {
    private DuckDbPeer() {}

    public static void main(String[] arguments) throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:duckdb:" + arguments[0]);
                Statement statement = database.createStatement()) {
            statement.execute(arguments[1]);
        }
    }
}
