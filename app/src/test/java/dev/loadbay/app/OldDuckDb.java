package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** DuckDB 1.4, in a process of its own. It holds the file open until its standard input ends. */
final class OldDuckDb {
    private OldDuckDb() {}

    static Process start(Path database, String... queries) throws Exception {
        Path jar = Path.of("target/old-duckdb/duckdb-1.4.jar");
        assertThat(jar).as("the jar that Maven fetches for the tests").exists();
        Path classes = Path.of(OldDuckDb.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        return new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        ProcessHandle.current().info().command().orElseThrow(),
                                        "--enable-native-access=ALL-UNNAMED",
                                        "-cp",
                                        classes + File.pathSeparator + jar,
                                        OldDuckDb.class.getName(),
                                        database.toString()),
                                Stream.of(queries))
                        .toList())
                .redirectErrorStream(true)
                .start();
    }

    /** The first value of each query, or the error. */
    static List<String> ask(Path database, String... queries) throws Exception {
        Process process = start(database, queries);
        process.getOutputStream().close();
        List<String> lines = process.inputReader(UTF_8).lines().toList();
        process.waitFor();
        return lines;
    }

    public static void main(String[] arguments) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + arguments[0])) {
            for (String query : List.of(arguments).subList(1, arguments.length)) {
                try (Statement statement = connection.createStatement();
                        ResultSet rows = statement.executeQuery(query)) {
                    System.out.println(rows.next() ? rows.getString(1) : "");
                }
            }
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }
}
