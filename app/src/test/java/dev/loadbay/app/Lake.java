package dev.loadbay.app;

import dev.loadbay.iceberg.LocalFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** An Iceberg catalog as others reach it: through Spark, or through Iceberg's own library. */
record Lake(String url, Map<String, String> properties, String schema) {
    static final String SECRET = "s3cr3t-of-admin";

    private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]|\"\")+)\"");
    private static final Pattern CREATION = Pattern.compile("CREATE TABLE (`[^`]+`|\\w+) .*");
    private static final Pattern KEY = Pattern.compile("(`\\w+`|\\w+) \\w+ PRIMARY KEY");
    private static final Pattern DEFAULT = Pattern.compile("(\\w+) \\S+( DEFAULT '(\\w+)')");

    static Lake inFolder(Path folder) {
        return new Lake(
                "iceberg:" + folder,
                new TreeMap<>(Map.of(
                        "type",
                        "jdbc",
                        "uri",
                        "jdbc:sqlite:" + folder.resolve("catalog.db"),
                        "warehouse",
                        "file://" + folder,
                        "default-namespace",
                        "uploads")),
                "uploads");
    }

    /** A new namespace of the test server's catalog, which Loadbay reaches at {@code catalogPort}. */
    static Lake onServer(int catalogPort) {
        String schema = "test_" + Long.toHexString(new Random().nextLong());
        String endpoint = "http://127.0.0.1:" + Server.port("s3");
        Map<String, String> properties = new TreeMap<>(Map.of(
                "type", "rest",
                "uri", "http://127.0.0.1:" + Server.port("iceberg"),
                "warehouse", "s3://lake",
                "prefix", "lake",
                "io-impl", "org.apache.iceberg.aws.s3.S3FileIO",
                "s3.endpoint", endpoint,
                "s3.path-style-access", "true",
                "s3.access-key-id", "admin",
                "s3.secret-access-key", SECRET,
                "client.region", "us-east-1"));
        properties.put("default-namespace", schema);
        return new Lake(
                "iceberg+http://admin:" + SECRET + "@127.0.0.1:" + catalogPort
                        + "?warehouse=s3://lake&prefix=lake&endpoint=" + endpoint + "&region=us-east-1&schema="
                        + schema,
                properties,
                schema);
    }

    private Optional<Path> folder() {
        return url.startsWith("iceberg:") ? Optional.of(Path.of(url.substring("iceberg:".length()))) : Optional.empty();
    }

    /** Gives the last statement's rows. A primary key, a default and a view become what Spark and Iceberg have for them. */
    List<String> sql(String... statements) {
        folder().ifPresent(folder -> folder.toFile().mkdirs());
        List<String> rows = List.of();
        for (String standard : statements) {
            String statement = QUOTED.matcher(standard)
                    .replaceAll(
                            name -> Matcher.quoteReplacement('`' + name.group(1).replace("\"\"", "\"") + '`'));
            Matcher creation = CREATION.matcher(statement);
            rows = creation.matches()
                    ? create(creation.group(1), statement)
                    : Spark.sql(properties, statement.replace("CREATE VIEW", "CREATE TEMPORARY VIEW"));
        }
        return rows;
    }

    private List<String> create(String name, String statement) {
        Matcher key = KEY.matcher(statement);
        Matcher byDefault = DEFAULT.matcher(statement);
        boolean hasDefault = byDefault.find();
        String plain = statement.replace("PRIMARY KEY", "NOT NULL");
        Spark.sql(
                properties,
                "CREATE NAMESPACE IF NOT EXISTS " + schema,
                hasDefault ? plain.replace(byDefault.group(2), "") + " TBLPROPERTIES ('format-version' = '3')" : plain);
        if (key.find()) {
            change(
                    unquoted(name),
                    table -> table.updateSchema()
                            .setIdentifierFields(unquoted(key.group(1)))
                            .commit());
        }
        if (hasDefault) {
            change(
                    name,
                    table -> table.updateSchema()
                            .updateColumnDefault(byDefault.group(1), Literal.of(byDefault.group(3)))
                            .commit());
        }
        return List.of();
    }

    private static String unquoted(String name) {
        return name.replace("`", "");
    }

    /** For a lake in a folder. */
    void change(String table, Consumer<Table> change) {
        try (JdbcCatalog catalog = new JdbcCatalog(_ -> new LocalFiles(), null, true)) {
            catalog.initialize("loadbay", properties);
            change.accept(catalog.loadTable(TableIdentifier.of(schema, table)));
        }
    }

    List<String> tables() {
        return sql("SHOW NAMESPACES IN loadbay").contains(schema)
                ? sql("SHOW TABLES").stream()
                        .map(row -> row.split("\\|", -1)[1])
                        .toList()
                : List.of();
    }

    /** The data files in a lake's folder, whether or not a table has them. */
    List<Path> dataFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder().orElseThrow())) {
            return files.filter(file -> file.toString().endsWith(".parquet"))
                    .sorted()
                    .toList();
        }
    }
}
