package dev.loadbay.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** The throwaway servers of scripts/servers, and their own clients. Every race gets an empty database. */
record Servers(Path root) {
    private static final String DATABASE = "race";

    private String port(String server) throws IOException {
        Properties ports = new Properties();
        try (InputStream in = Files.newInputStream(root.resolve(".build/servers/ports"))) {
            ports.load(in);
        }
        return ports.getProperty(server);
    }

    /** Without TLS, which each client would otherwise choose for itself. */
    String url(String server, String database) throws IOException {
        return server + "://admin:admin@127.0.0.1:" + port(server) + "/" + DATABASE + "_" + database
                + "?sslmode=disable";
    }

    List<String> psql(String database, String... statements) throws IOException {
        List<String> command =
                new ArrayList<>(List.of("psql", "-qAtX", "-v", "ON_ERROR_STOP=1", url("postgresql", database)));
        Arrays.stream(statements).forEach(statement -> command.addAll(List.of("-c", statement)));
        return command;
    }

    List<String> mariadb(String statements) throws IOException {
        return mariadb("mariadb", statements);
    }

    private List<String> mariadb(String server, String statements) throws IOException {
        return List.of(
                "mariadb",
                "--no-defaults",
                "-uadmin",
                "-padmin",
                "-h127.0.0.1",
                "-P" + port(server),
                server.equals("mysql") ? "--ssl" : "--skip-ssl",
                "--local-infile",
                "-NBe",
                statements);
    }

    /** Makes the database anew, runs the statements in it, and lets the server finish writing. */
    void resetPostgres(String database, String... statements) throws IOException {
        String name = DATABASE + "_" + database;
        String maintenance = url("postgresql", "").replace(DATABASE + "_", "postgres");
        run(List.of(
                "psql", "-qX", maintenance, "-c", "DROP DATABASE IF EXISTS " + name, "-c", "CREATE DATABASE " + name));
        run(psql(
                database,
                Stream.concat(Stream.of(statements), Stream.of("VACUUM ANALYZE", "CHECKPOINT"))
                        .toArray(String[]::new)));
    }

    /** Makes the database anew. */
    void reset(String server, String database) throws IOException {
        String name = DATABASE + "_" + database;
        if (server.equals("postgresql")) {
            resetPostgres(database);
        } else {
            run(mariadb(server, "DROP DATABASE IF EXISTS " + name + "; CREATE DATABASE " + name));
        }
    }

    /** The statement that chooses a MariaDB database. */
    static String use(String database) {
        return "USE " + DATABASE + "_" + database + "; ";
    }

    /** Gives what the command printed. */
    static String run(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(String.join(" ", command) + " failed:\n" + printed);
        }
        return printed.strip();
    }
}
