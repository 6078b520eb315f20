package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The one Spark of the tests, which ends when they do. It writes and reads Iceberg tables as a user's engine would. */
final class Spark {
    private static Process process;
    private static List<String> settings = List.of();

    private Spark() {}

    /** Gives the last statement's rows, with bars between their values. The catalog has these properties. */
    static synchronized List<String> sql(Map<String, String> catalog, String... statements) {
        List<String> wanted = catalog.entrySet().stream()
                .map(property -> "SET `spark.sql.catalog.loadbay." + property.getKey() + "`=" + property.getValue())
                .toList();
        if (!wanted.equals(settings)) {
            settings = wanted;
            run("SESSION");
            run("SET spark.sql.catalog.loadbay=org.apache.iceberg.spark.SparkCatalog");
            run("SET `spark.sql.catalog.loadbay.cache-enabled`=false");
            wanted.forEach(Spark::run);
            run("SET spark.sql.defaultCatalog=loadbay");
        }
        List<String> rows = List.of();
        for (String statement : statements) {
            rows = run(statement);
        }
        return rows;
    }

    private static List<String> run(String statement) {
        try {
            process = process == null ? start() : process;
            process.outputWriter(UTF_8)
                    .append(statement.replace('\n', ' '))
                    .append('\n')
                    .flush();
            List<String> rows = new ArrayList<>();
            String line;
            while ((line = process.inputReader(UTF_8).readLine()) != null && line.startsWith("|")) {
                rows.add(line.substring(1));
            }
            assertThat(line).as("Spark's answer to " + statement).isEqualTo("ok");
            return rows;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static Process start() throws IOException {
        ProcessBuilder builder = new ProcessBuilder("../scripts/spark").redirectError(ProcessBuilder.Redirect.INHERIT);
        // The tables are tiny, so all of the time would go to compiling and to empty tasks.
        builder.environment()
                .put(
                        "SPARK_JAVA_OPTIONS",
                        "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dspark.sql.shuffle.partitions=1 -Dspark.default.parallelism=1"
                                + " -Dspark.sql.codegen.wholeStage=false -Dspark.sql.adaptive.enabled=false");
        return builder.start();
    }
}
