package dev.loadbay.app;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Random;
import java.util.StringJoiner;

/** The kinds of database. The servers are those of scripts/servers, and a test fails without them. */
enum Server {
    DUCKDB,
    SQLITE,
    /** The system's, which on Debian 12 is 15. */
    POSTGRESQL,
    POSTGRESQL_18,
    /** PostgreSQL 18 behind a pooler in transaction mode. Only Loadbay goes through it. */
    PGBOUNCER,
    MARIADB,
    MYSQL,
    /** A local folder. Spark stands in for its driver. */
    ICEBERG;

    private static final Path FOLDER = Path.of("../.build/servers");

    boolean isFile() {
        return this == DUCKDB || this == SQLITE || this == ICEBERG;
    }

    boolean isPostgres() {
        return this == POSTGRESQL || this == POSTGRESQL_18 || this == PGBOUNCER;
    }

    boolean isMySqlLike() {
        return this == MARIADB || this == MYSQL;
    }

    String scheme() {
        return isPostgres() ? "postgresql" : name().toLowerCase(Locale.ROOT);
    }

    int port() {
        return port(name().toLowerCase(Locale.ROOT));
    }

    static int port(String server) {
        try (InputStream in = Files.newInputStream(FOLDER.resolve("ports"))) {
            Properties ports = new Properties();
            ports.load(in);
            return Integer.parseInt(ports.getProperty(server));
        } catch (IOException missing) {
            throw new AssertionError("Start the servers first: scripts/servers start", missing);
        }
    }

    static Path certificate() {
        return FOLDER.resolve("cert.pem").toAbsolutePath();
    }

    /** One that has signed no server's. */
    static Path otherCertificate() {
        return FOLDER.resolve("other-cert.pem").toAbsolutePath();
    }

    /** A new, empty database. */
    Database create(Path folder) {
        if (isFile()) {
            return new Database(this, folder.resolve("shop." + scheme()).toString());
        }
        return createAt(port());
    }

    Database createAt(int port) {
        String name = "test_" + Long.toHexString(new Random().nextLong());
        new Database(this, isPostgres() ? "postgres" : "mysql", port).sql("CREATE DATABASE " + name);
        return new Database(this, name, port);
    }

    /** One database, which is read and changed through its own driver. */
    record Database(Server server, String name, int port) {
        Database(Server server, String name) {
            this(server, name, server.isFile() ? 0 : server.port());
        }

        String url() {
            return server.isFile() ? server.scheme() + ":" + name : url("admin:admin", port);
        }

        String url(String user, int port) {
            return server.scheme() + "://" + user + "@127.0.0.1:" + port + "/" + name;
        }

        Lake lake() {
            return Lake.inFolder(Path.of(name));
        }

        Connection connect() throws SQLException {
            String place = server.isFile()
                    ? name
                    : "//127.0.0.1:" + (server == PGBOUNCER ? POSTGRESQL_18.port() : port) + "/" + name
                            + "?user=admin&password=admin";
            Connection connection = DriverManager.getConnection(
                    server.isMySqlLike()
                            ? "jdbc:mariadb:" + place + "&sslMode=trust&tinyInt1isBit=false"
                            : "jdbc:" + server.scheme() + ":" + place);
            try (Statement statement = connection.createStatement()) {
                statement.execute(
                        switch (server) {
                            case DUCKDB, POSTGRESQL, POSTGRESQL_18, PGBOUNCER -> "SET TimeZone = 'UTC'";
                            case ICEBERG -> throw new AssertionError("Iceberg has no driver");
                            case SQLITE -> "PRAGMA foreign_keys = ON";
                            case MARIADB, MYSQL ->
                                "SET sql_mode = 'ANSI_QUOTES,PIPES_AS_CONCAT,NO_BACKSLASH_ESCAPES,STRICT_ALL_TABLES', time_zone = '+00:00'";
                        });
            }
            return connection;
        }

        /** Gives the last statement's rows, with bars between their values. */
        List<String> sql(String... statements) {
            if (server == ICEBERG) {
                return lake().sql(statements);
            }
            try (Connection connection = connect();
                    Statement statement = connection.createStatement()) {
                List<String> rows = new ArrayList<>();
                for (String text : statements) {
                    rows.clear();
                    for (ResultSet found = statement.execute(text) ? statement.getResultSet() : null;
                            found != null && found.next(); ) {
                        StringJoiner row = new StringJoiner("|");
                        for (int column = 1; column <= found.getMetaData().getColumnCount(); column++) {
                            row.add(found.getString(column));
                        }
                        rows.add(row.toString());
                    }
                }
                return rows;
            } catch (SQLException failure) {
                throw new AssertionError(failure);
            }
        }

        /** Every table, Loadbay's own too. */
        List<String> tables() {
            if (server == ICEBERG) {
                return lake().tables();
            }
            return sql(
                    switch (server) {
                        case SQLITE ->
                            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
                        case MARIADB, MYSQL ->
                            "SELECT table_name FROM information_schema.tables WHERE table_schema = database() AND table_type = 'BASE TABLE'";
                        default ->
                            "SELECT CASE table_schema WHEN '_loadbay' THEN '_loadbay_' ELSE '' END || table_name FROM information_schema.tables"
                                    + " WHERE table_type = 'BASE TABLE' AND table_schema NOT IN ('pg_catalog', 'information_schema')";
                    });
        }

        void drop() {
            if (!server.isFile()) {
                new Database(server, server.isPostgres() ? "postgres" : "mysql", port)
                        .sql("DROP DATABASE " + name + (server.isPostgres() ? " WITH (FORCE)" : ""));
            }
        }
    }
}
