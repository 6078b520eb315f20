package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** One table must come out the same, whichever format carries it. */
class FormatTwinTest extends CommandLineTest {
    private static final String ORDERS = """
            id,code,amount,huge,ratio,paid,day,clock,seen,stamp,note
            1,00731,19.99,12345678901234567890123,1e-7,true,2026-03-31,08:30:00,2026-03-31 08:30:00.123456,2026-03-31T08:30:00+02:00,"a, ""b""
            c"
            -9223372036854775808,12E3,-0.01,-1,2.5e300,false,1899-12-31,23:59:59.999999,1969-12-31 23:59:59,1970-01-01T00:00:00Z,""
            9007199254740993,,,,,,,,,,
            4,+4470,1234567890123456.78,0,0.1,true,9999-12-31,00:00:00,2000-02-29 00:00:00,2026-12-31T23:59:59.5Z, Forlì 😀
            """;

    /** A column's type, and the values that must come back. */
    private static final Map<String, String> VALUES = Map.ofEntries(
            Map.entry("BIGINT", "0, -1, 9223372036854775807, '-9223372036854775808', 1000000000000001"),
            Map.entry("SMALLINT", "0, 32767, -32768"),
            Map.entry("UBIGINT", "0, 18446744073709551615"),
            Map.entry("DECIMAL(18,3)", "1.234, -0.001, 2.750, 999999999999999.999, 1000"),
            Map.entry("DECIMAL(4,4)", "0.9999, -0.0001"),
            Map.entry(
                    "DECIMAL(38,10)",
                    "'9999999999999999999999999999.9999999999', '-9999999999999999999999999999.9999999999', '0.0000000001', '-922337203.6854775809'"),
            Map.entry(
                    "DOUBLE",
                    "'0.1', '-0.0', '0.30000000000000004', '1.7976931348623157e308', '5e-324', '1e22', 'NaN', 'inf', '-inf', '123456789012345680'"),
            Map.entry("FLOAT", "'1.1', '3.4028235e38', '1e-45', '16777216', 'NaN', '-inf'"),
            Map.entry("BOOLEAN", "true, false"),
            Map.entry("DATE", "'2026-03-04', '1900-02-28', '1900-03-01', '0001-01-01', '9999-12-31'"),
            Map.entry("TIME", "'00:00:00', '12:00:00.5', '23:59:59.999999'"),
            Map.entry(
                    "TIMESTAMP",
                    "'2026-03-04 00:00:00', '1969-12-31 23:59:59.999999', '0001-01-01 00:00:00', '9999-12-31 23:59:59.999'"),
            Map.entry("TIMESTAMP_MS", "'2026-03-04 05:06:07.008'"),
            Map.entry("TIMESTAMPTZ", "'2026-03-29 01:30:00.000001+02', '1883-11-18 12:00:00Z'"),
            Map.entry(
                    "VARCHAR",
                    "'', ' ', ' padded ', 'NULL', '007', '1,5', '=1+1', '2026-03-04T05:06:07Z', 'true', '\"', '\\', 'a\tb;c|d', e'one\\r\\ntwo\\rthree\\n', chr(1) || chr(0), '_x0041_', chr(65279) || '😀', '#N/A'"),
            Map.entry(
                    "JSON",
                    "'{\"a\":[1,2.50,null,\"é\\n\"]}', '[]', '\"text\"', '\"\"', '\"2026-03-04\"', '12345678901234567890.10', 'true'"),
            Map.entry("BLOB", "'', '\\x00\\xFF', 'abc', '\\xD7m\\xF8', '\\xB6\\xBB\\x9E'"),
            Map.entry("UUID", "'fe7bc30b-4ce8-4c5e-b67c-2234a2d38e66'"),
            Map.entry("ENUM('new', 'paid')", "'paid', 'new'"));

    /** What databases hold beyond the calendar's years 1 to 9999 and the clock's last microsecond. */
    private static final Map<String, String> FAR_VALUES = Map.of(
            "DATE", "'infinity', '-infinity', '10000-01-01', '0044-03-15 (BC)', '0001-12-31 (BC)'",
            "TIME", "'24:00:00'",
            "TIMESTAMP", "'infinity', '-infinity', '290000-12-30 23:00:00', '0044-03-15 (BC) 12:00:00'",
            "TIMESTAMPTZ", "'infinity', '-infinity', '10000-01-01 00:00:00Z'");

    static List<String> formats() {
        return BuiltIn.OUTPUTS.stream().map(format -> format.kind().ending()).toList();
    }

    @TestFactory
    Stream<DynamicTest> oneTableThroughEveryFormatIsStoredAlike() {
        String csv = file("orders.csv", ORDERS);
        json("import", csv, "--table", "t").ok();
        assertThat(columns())
                .containsExactly(
                        "id BIGINT",
                        "code VARCHAR",
                        "amount DECIMAL(18,2)",
                        "huge DECIMAL(38,0)",
                        "ratio DOUBLE",
                        "paid BOOLEAN",
                        "day DATE",
                        "clock TIME",
                        "seen TIMESTAMP",
                        "stamp TIMESTAMP WITH TIME ZONE",
                        "note VARCHAR");
        List<String> columns = columns();
        List<String> rows = rows();
        return formats().stream()
                .map(format -> dynamicTest(format, () -> {
                    String twin = convert(csv, "twin." + format);
                    json("drop", "t", "--yes").ok();
                    json("import", twin, "--table", "t").ok();
                    assertThat(columns()).isEqualTo(columns);
                    assertThat(rows()).isEqualTo(rows);
                }));
    }

    @TestFactory
    Stream<DynamicTest> anyFormatConvertsToAnyOther() throws IOException {
        String csv = file("orders.csv", ORDERS);
        String expected = Files.readString(Path.of(convert(csv, "expected.ndjson")));
        return formats().stream()
                .map(from -> dynamicTest(from, () -> {
                    String first = convert(csv, "first." + from);
                    for (String to : formats()) {
                        assertThat(Path.of(convert(convert(first, "second." + to), "found.ndjson")))
                                .as(to)
                                .hasContent(expected);
                    }
                }));
    }

    @TestFactory
    Stream<DynamicTest> anExportImportsBackWithEqualValues() {
        return roundTrips(VALUES, formats());
    }

    @TestFactory
    Stream<DynamicTest> typedFormatsAlsoCarryTheEndsOfTime() {
        return roundTrips(FAR_VALUES, List.of("parquet", "avro"));
    }

    @TestFactory
    Stream<DynamicTest> aRowOfNullsComesBack() {
        return Stream.of(
                        "('a', 1), (NULL, NULL), ('', NULL), ('b', 2), (NULL, NULL)) AS r(word, n)",
                        "(NULL, NULL, NULL), (1, 'a', true), (NULL, '', NULL), (2, 'b', false)) AS r(n, word, paid)",
                        "('a', 'b'), ('', NULL), (NULL, ''), ('c', 'd')) AS r(word, note)",
                        "(1), (NULL), (2), (NULL)) AS r(n)")
                .map(rows -> rowsComeBack(rows, formats()));
    }

    /** Delimited text can write these only as empty rows, which an import skips and counts. */
    @TestFactory
    Stream<DynamicTest> aRowOfNullsInTextColumnsComesBack() {
        List<String> formats =
                formats().stream().filter(format -> !format.endsWith("sv")).toList();
        return Stream.of(
                        "('a', 'b'), (NULL, NULL), ('', ''), ('c', 'd'), (NULL, NULL)) AS r(word, note)",
                        "(NULL), ('a'), (''), ('b'), (NULL)) AS r(word)")
                .map(rows -> rowsComeBack(rows, formats));
    }

    private DynamicTest rowsComeBack(String rows, List<String> formats) {
        Path database = folder.resolve("own.duckdb");
        return dynamicTest(rows, () -> {
            query(database, "CREATE OR REPLACE TABLE sent AS FROM (VALUES " + rows);
            assertSoftly(softly -> formats.forEach(format -> softly.check(() -> assertComesBack(database, format))));
        });
    }

    @Test
    void theReportListsSheetsApartAndHeadsEveryColumn() {
        String book = convert(file("small.csv", "n,word\n1,a\n"), "small.xlsx");
        assertThat(run("inspect", book).out())
                .contains("Read as xlsx, sheet \"Sheet1\", header in row 1\n")
                .contains("\n  Sheet 1: Sheet1 (2 rows by 2 columns)\n")
                .containsPattern("Empty +Bad\n");
        assertThat(run("inspect", file("prices.csv", "price\n$4.50\n")).out()).containsPattern("Bad +Read as\n");
    }

    @TestFactory
    Stream<DynamicTest> typedFormatsKeepEveryTypeInANewTable() {
        String rows =
                "FROM (VALUES (1::BIGINT, 1.5::DECIMAL(4,1), '007', '{\"a\": 1}'::JSON, '\\xFF'::BLOB, NULL::DATE)) AS r(n, \"größe\", code, doc, bytes, day)";
        load("a\n1\n").ok();
        query("CREATE TABLE uploads.sent AS " + rows);
        return Stream.of("parquet", "avro")
                .map(format -> dynamicTest(format, () -> {
                    String file = folder.resolve("sent." + format).toString();
                    run("export", "sent", "--output", file).ok();
                    json("drop", "t", "--yes").ok();
                    json("import", file, "--table", "t").ok();
                    assertThat(columns())
                            .containsExactly(
                                    "n BIGINT",
                                    "größe DECIMAL(4,1)",
                                    "code VARCHAR",
                                    "doc JSON",
                                    "bytes BLOB",
                                    "day DATE");
                    assertThat(rows()).containsExactly("1|1.5|007|{\"a\": 1}|\\xFF|null");
                }));
    }

    @TestFactory
    Stream<DynamicTest> typedFormatsAreReadFromArchivesAndStandardInput() {
        String csv = file("small.csv", "n,word\n1,a\n2,\n");
        return Stream.of("parquet", "avro")
                .map(format -> dynamicTest(format, () -> {
                    byte[] bytes = Files.readAllBytes(Path.of(convert(csv, "small." + format)));
                    Path gzip = folder.resolve("small.gz");
                    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzip))) {
                        out.write(bytes);
                    }
                    Path zip = folder.resolve("small.zip");
                    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
                        out.putNextEntry(new ZipEntry("inner/small." + format));
                        out.write(bytes);
                    }
                    piped = bytes;
                    for (String input : List.of(gzip.toString(), zip.toString(), "-")) {
                        assertThat(Path.of(convert(input, "found.csv")))
                                .as(input)
                                .hasContent("n,word\n1,a\n2,\n");
                    }
                }));
    }

    private Stream<DynamicTest> roundTrips(Map<String, String> valuesByType, List<String> formats) {
        Path database = folder.resolve("own.duckdb");
        return valuesByType.keySet().stream()
                .sorted()
                .map(type -> dynamicTest(type, () -> {
                    String values = "[NULL, " + valuesByType.get(type) + "]::" + type + "[]";
                    query(
                            database,
                            "CREATE OR REPLACE TABLE sent AS SELECT n, v FROM unnest(" + values
                                    + ") WITH ORDINALITY AS r(v, n)");
                    assertSoftly(
                            softly -> formats.forEach(format -> softly.check(() -> assertComesBack(database, format))));
                }));
    }

    private void assertComesBack(Path database, String format) {
        String file = folder.resolve("sent." + format).toString();
        query(database, "CREATE OR REPLACE TABLE received AS FROM sent LIMIT 0");
        run("export", "sent", "-c", "duckdb:" + database, "--output", file).ok();
        Run back = run("import", file, "-c", "duckdb:" + database, "--table", "received", "--again");
        assertThat(back.status()).as(format + ": " + back.err()).isZero();
        assertThat(query(database, "SELECT COLUMNS(*)::TEXT FROM received"))
                .as(format)
                .isEqualTo(query(database, "SELECT COLUMNS(*)::TEXT FROM sent"));
    }

    private String convert(String input, String name) {
        String output = folder.resolve(name).toString();
        run("convert", input, "--output", output).ok();
        return output;
    }
}
