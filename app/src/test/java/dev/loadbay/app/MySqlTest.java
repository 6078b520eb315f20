package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to MySQL and MariaDB, with LOAD DATA and without. */
@ParameterizedClass
@CsvSource({"MARIADB,1", "MARIADB,0", "MYSQL,1", "MYSQL,0"})
class MySqlTest extends ContractTest {
    private final int loadsStreams;

    MySqlTest(Server server, int loadsStreams) {
        super(server);
        this.loadsStreams = loadsStreams;
    }

    @BeforeEach
    void chooseBulkPath() {
        sql("SET GLOBAL local_infile = " + loadsStreams);
    }

    @AfterEach
    void restoreBulkPath() {
        sql("SET GLOBAL local_infile = DEFAULT");
    }

    @Test
    void nothingIsClampedOrCut() {
        sql(
                "CREATE TABLE t (n INT PRIMARY KEY, tiny TINYINT UNSIGNED, big BIGINT UNSIGNED, flags BIT(4), y YEAR, at TIMESTAMP NULL, second DATETIME, f FLOAT, price DOUBLE(6,2),"
                        + " old VARCHAR(5) CHARACTER SET latin1, plane TINYTEXT CHARACTER SET utf8mb3, options SET('a','b'), bytes VARBINARY(2))");
        List<String> good = List.of(
                "255",
                "18446744073709551615",
                "15",
                "2026",
                "2038-01-19T03:14:07Z",
                "2026-03-31 23:59:59",
                "3.4028235E38",
                "1234.56",
                "é€'\\",
                "日本",
                "b",
                "ACc=");
        List<List<String>> bad = List.of(
                List.of("256", "-1"),
                List.of("18446744073709551616", "-1"),
                List.of("16"),
                List.of("26"),
                List.of("2040-01-01T00:00:00Z"),
                List.of("2026-03-31 23:59:59.6"),
                List.of("0.123456789"),
                List.of("1.005", "12345"),
                List.of("日", "sixsix"),
                List.of("😀", "é".repeat(128)),
                List.of("c"),
                List.of("AAAA"));
        List<String> rows = new ArrayList<>(List.of("0," + String.join(",", good)));
        for (int column = 0; column < bad.size(); column++) {
            for (String value : bad.get(column)) {
                List<String> row = new ArrayList<>(good);
                row.set(column, value);
                rows.add(rows.size() + "," + String.join(",", row));
            }
        }
        Run run = load(
                        "n,tiny,big,flags,y,at,second,f,price,old,plane,options,bytes\n" + String.join("\n", rows)
                                + "\n",
                        "--bad-rows",
                        "skip",
                        "--decimal",
                        "point")
                .ok();

        assertThat(run("export", "t", "-c", database.url()).ok().out().lines().skip(1))
                .containsExactly("0," + String.join(",", good).replace("19T03", "19 03"));
        assertThat(counts(run).get(4)).isEqualTo(rows.size() - 1);
        undo(run).ok();
    }

    @Test
    void textSurvivesBothBulkPaths() {
        List<String> texts = List.of("NULL", "\\N", "a',b", "'", "''", "',", "x'\n", "\\", "a\nb", "", " ", "😀");
        load(texts.stream().map(text -> "1,\"" + text + "\"\n").collect(joining("", "n,s\n", "")), "--skip-footer", "0")
                .ok();
        assertThat(sql("SELECT s FROM t")).isEqualTo(texts);
    }

    @Test
    void keysRepeatAsTheirCollationSays() {
        sql(
                "CREATE TABLE t (word VARCHAR(9) COLLATE utf8mb4_unicode_ci PRIMARY KEY, changed TIMESTAMP NULL ON UPDATE CURRENT_TIMESTAMP, n INT)",
                "INSERT INTO t VALUES ('resume', NULL, 0)");
        load("word,n\nRÉSUMÉ,1\nresume,2\n", "--mode", "upsert").refused("bad_rows", "of line 2");
        undo(load("word,n\nRÉSUMÉ,1\n", "--mode", "upsert").ok()).ok();
        assertThat(select("*")).containsExactly("resume|null|0");
    }

    @Test
    void aZeroDateIsExportedAsText() {
        sql(
                "CREATE TABLE t (day DATE, at DATETIME)",
                "INSERT INTO t VALUES ('0000-00-00', '2026-09-27 03:00:00'), ('2026-03-31', NULL)");
        assertThat(run("export", "t", "-c", database.url()).ok().out())
                .isEqualTo("day,at\n0000-00-00,2026-09-27 03:00:00\n2026-03-31,\n");
        assertThat(run("sql", "select at from t limit 1", "--to", "csv", "-c", database.url())
                        .ok()
                        .out())
                .isEqualTo("at\n2026-09-27 03:00:00\n");
    }

    @Test
    void theTablesOwnExpressionsMeanWhatTheyAlwaysDo() throws SQLException {
        try (java.sql.Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("SET sql_mode = DEFAULT");
            statement.execute(
                    "CREATE TABLE t (phone VARCHAR(20) PRIMARY KEY CHECK (phone <> 'it''s'), digits VARCHAR(20) AS (regexp_replace(phone, '\\\\D', '')) STORED,"
                            + " secret INT INVISIBLE, made DATETIME DEFAULT CURRENT_TIMESTAMP)");
            statement.execute("SET GLOBAL time_zone = '+09:00'");
            try {
                load("phone,secret\n(555) 12,7\n", "--mode", "upsert").ok();
            } finally {
                statement.execute("SET GLOBAL time_zone = DEFAULT");
            }
            undo(load("phone\n1\n", "--mode", "replace", "--yes").ok()).ok();
            ResultSet row = statement.executeQuery(
                    "SELECT concat_ws('|', digits, secret, round(timestampdiff(MINUTE, utc_timestamp(), made) / 60)) FROM t");
            assertThat(row.next()).isTrue();
            assertThat(row.getString(1)).isEqualTo("55512|7|9");
        }
    }

    @Test
    void aTableWithoutTransactionsIsRefused() {
        sql("CREATE TABLE t (n INT) ENGINE = MyISAM");
        load("n\n1\n").refused("database", "InnoDB");
    }
}
