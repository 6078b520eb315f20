import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.StringJoiner;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs SQL in a local Spark: its arguments or, if it has none, the lines of standard input. Each row is printed after a
 * bar, with bars between its values. A line that is "ok", or starts with "error", ends each answer. The statement
 * SESSION starts afresh, with no catalogs or views.
 */
public final class SparkSql {
    private static final PrintStream OUT = new PrintStream(System.out, true, UTF_8);

    private static SparkSession spark;

    public static void main(String[] statements) throws Exception {
        spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", "false")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.datetime.java8API.enabled", "true")
                .config("spark.sql.extensions", "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
                .getOrCreate();
        boolean worked = true;
        for (String statement : statements) {
            worked = worked && run(statement);
        }
        if (statements.length == 0) {
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(SparkSql::run);
        }
        System.exit(worked ? 0 : 1);
    }

    private static boolean run(String statement) {
        try {
            if (statement.equals("SESSION")) {
                spark = spark.newSession();
            } else {
                spark.sql(statement).collectAsList().forEach(SparkSql::print);
            }
            OUT.println("ok");
            return true;
        } catch (Exception failure) {
            OUT.println("error " + failure.toString().replaceAll("\\R", " "));
            return false;
        }
    }

    private static void print(Row row) {
        StringJoiner line = new StringJoiner("|", "|", "");
        for (int i = 0; i < row.length(); i++) {
            Object value = row.get(i);
            line.add(
                    value instanceof byte[] bytes
                            ? HexFormat.of().formatHex(bytes)
                            : value instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(value));
        }
        OUT.println(line.toString().replace("\r", "\\r").replace("\n", "\\n"));
    }
}
