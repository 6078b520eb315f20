package dev.loadbay.formats.parquet;

import static dev.loadbay.formats.TypedFiles.assertRefused;
import static dev.loadbay.formats.TypedFiles.assertSame;
import static dev.loadbay.formats.TypedFiles.randomTable;
import static dev.loadbay.formats.TypedFiles.rowsOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import dev.loadbay.duckdb.DuckDb;
import dev.loadbay.formats.Loaded;
import dev.loadbay.formats.TypedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB is the reference: Loadbay reads what it writes, and it reads what Loadbay writes. */
class ParquetTest {
    private static final List<String> CODECS = List.of("uncompressed", "snappy", "gzip", "zstd", "brotli", "lz4_raw");
    private static final String NESTED = """
            SELECT if(i % 7 = 0, NULL, list_transform(range(i % 5), lambda n: if(n = 3, NULL, {
                'n': n, 'words': if(n = 1, NULL, list_transform(range((i + n) % 3), lambda k: 'w"' || i * k)), 'by': map([i], [n])
            }))) AS v FROM range(30000) AS r(i)""";

    private final DuckDb duckDb = DuckDb.inMemory();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        duckDb.close();
    }

    @Test
    void readsRandomTablesInEveryCodecAndEncoding() throws IOException {
        for (int seed = 0; seed < 12; seed++) {
            String table = randomTable(seed);
            copy(
                    table,
                    "COMPRESSION " + CODECS.get(seed % 6),
                    "PARQUET_VERSION V" + (1 + seed / 6 % 2),
                    "ROW_GROUP_SIZE " + (2048 << seed % 5));
            assertSame(read(), rowsOf(duckDb, table));
        }
    }

    @Test
    void writesRandomTablesThatBothRead() throws IOException {
        for (int seed = 100; seed < 110; seed++) {
            String table = randomTable(seed);
            TypedFiles.write(duckDb, table, new ParquetOutput(seed % 2 == 0 ? 6000 : 1 << 20), file(), 3);
            Loaded expected = rowsOf(duckDb, table);
            assertSame(rowsOf(duckDb, "FROM " + Sql.literal(file().toString())), expected);
            assertSame(read(), expected);
        }
    }

    @Test
    void aDictionaryThatOverflowsLeavesTheSameFileOnAnyThreads() throws IOException {
        String table = "SELECT md5(i::TEXT) AS word, i - 5 AS n FROM range(200000) AS r(i)";
        TypedFiles.write(duckDb, table, new ParquetOutput(70_000), file(), 1);
        byte[] alone = Files.readAllBytes(file());
        TypedFiles.write(duckDb, table, new ParquetOutput(70_000), file(), 4);
        assertThat(file()).hasBinaryContent(alone);
        String written = Sql.literal(file().toString());
        assertSame(rowsOf(duckDb, "FROM " + written), rowsOf(duckDb, table));
        assertThat(rowsOf(
                                duckDb,
                                "SELECT min(stats_min_value::INT), max(stats_max_value::INT), count(*) FROM parquet_metadata("
                                        + written + ") WHERE column_id = 1")
                        .rows())
                .containsExactly(List.of("-5", "199994", "3"));
    }

    @Test
    void aTableWithoutRowsKeepsItsColumns() throws IOException {
        TypedFiles.write(duckDb, "SELECT 1 AS n, 'a' AS word LIMIT 0", new ParquetOutput(), file(), 2);
        assertThat(read().columns()).containsExactly("n integer", "word text");
        assertThat(rowsOf(duckDb, "FROM " + Sql.literal(file().toString())).rows())
                .isEmpty();
    }

    @Test
    void foreignTypesAreKeptWhole() throws IOException {
        copy("SELECT 18446744073709551615::UBIGINT AS a, 4294967295::UINTEGER AS b, -128::INT AS c, 1.1::FLOAT AS d,"
                + " 'fe7bc30b-4ce8-4c5e-b67c-2234a2d38e66'::UUID AS e, INTERVAL '14 months 3 days 1.5 seconds' AS f,"
                + " 'x'::ENUM('x') AS g, '2026-03-31 08:30:00.123456'::TIMESTAMP_NS AS h");
        assertThat(read().columns())
                .containsExactly(
                        "a decimal(20,0)",
                        "b integer",
                        "c integer",
                        "d double",
                        "e text",
                        "f text",
                        "g text",
                        "h timestamp");
        assertThat(read().rows().getFirst())
                .containsExactly(
                        "18446744073709551615",
                        "4294967295",
                        "-128",
                        "1.100000023841858",
                        "fe7bc30b-4ce8-4c5e-b67c-2234a2d38e66",
                        "P14M3DT1.5S",
                        "x",
                        "2026-03-31 08:30:00.123456");
    }

    @Test
    void oneLateNanosecondMakesItsColumnText() throws IOException {
        copy("SELECT make_timestamp_ns(i * 1000 + (i = 20000)::INT) AS early, make_timestamp_ns(i * 1000) AS never,"
                + " make_timestamp_ns(-(i = 49999)::BIGINT) AS late FROM range(50000) AS r(i)");
        Loaded loaded = read();
        assertThat(loaded.columns()).containsExactly("early text", "never timestamp", "late text");
        assertThat(loaded.rows()).hasSize(50_000);
        assertThat(loaded.column(0).get(20_000)).isEqualTo("1970-01-01T00:00:00.020000001");
        assertThat(loaded.column(2).getLast()).isEqualTo("1969-12-31T23:59:59.999999999");
        assertThat(loaded.outcome().notes()).anyMatch(note -> note.contains("\"late\" is read as text"));
    }

    @Test
    void nestedValuesAreTheJsonThatDuckDbMakesOfThem() throws IOException {
        for (String version : List.of("V1", "V2")) {
            copy(NESTED, "PARQUET_VERSION " + version, "ROW_GROUP_SIZE 10000");
            assertSame(read(), rowsOf(duckDb, NESTED));
        }
    }

    @Test
    void plainValuesInsideNestedOnesAreSpelledAsInNdjson() throws IOException {
        copy(
                "SELECT {'d': 1.50, 'nan': 'NaN'::DOUBLE, 'ok': true, 'bytes': 'ab'::BLOB, 'doc': '{\"a\":1}'::JSON, 'big': 18446744073709551615::UBIGINT,"
                        + " 'at': '2026-03-31 08:30:00+02'::TIMESTAMPTZ, 'ns': make_timestamp_ns(1), 'by': map([DATE '2026-03-31'], ['é'])} AS v");
        assertThat(read().column(0))
                .containsExactly(
                        "{\"d\":1.50,\"nan\":\"NaN\",\"ok\":true,\"bytes\":\"YWI=\",\"doc\":{\"a\":1},\"big\":18446744073709551615,"
                                + "\"at\":\"2026-03-31T06:30:00Z\",\"ns\":\"1970-01-01T00:00:00.000000001\",\"by\":{\"2026-03-31\":\"é\"}}");
    }

    @Test
    void variantsAreJsonHoweverTheyAreShredded() throws IOException {
        List<String> values = List.of(
                "{'a':1,'b':[1,'x',null,{'k':[]}],'c':{'d':1.5}}",
                "{'a':'two','z':true}",
                "{'a':null}",
                "{}",
                "[-3]",
                "'é'");
        String rows = values.stream()
                .map(value -> "(" + Sql.literal(value.replace('\'', '"')) + ")")
                .collect(joining(", "));
        for (String shredding : List.of("", ", SHREDDING {v: 'STRUCT(a VARCHAR)'}", ", SHREDDING {v: 'BOOLEAN'}")) {
            copy("SELECT v::JSON::VARIANT AS v FROM (VALUES " + rows + ") AS r(v)", "COMPRESSION zstd" + shredding);
            assertThat(read().columns()).containsExactly("v json");
            assertThat(read().column(0))
                    .map(text -> Json.read(text, Object.class))
                    .isEqualTo(values.stream()
                            .map(value -> Json.read(value.replace('\'', '"'), Object.class))
                            .toList());
        }
        copy(
                "SELECT {'a': 1.50, 'b': DATE '2026-03-31', 'c': TIMESTAMP '2026-03-31 08:30:00', 'd': 'ab'::BLOB, 'e': TIME '08:30:00', 'f': 0.5::FLOAT}::VARIANT AS v",
                "SHREDDING {v: 'BOOLEAN'}");
        assertThat(read().column(0))
                .containsExactly(
                        "{\"a\":1.50,\"b\":\"2026-03-31\",\"c\":\"2026-03-31T08:30:00\",\"d\":\"YWI=\",\"e\":\"08:30:00\",\"f\":0.5}");
    }

    @Test
    void flattenTurnsStructsIntoTypedColumns() throws IOException {
        copy("FROM (VALUES ({'w': 3, 'lid': {'day': DATE '2026-03-31'}, 'tags': [1]}), (NULL)) AS r(box)");
        assertThat(read("flatten").columns()).containsExactly("box_w integer", "box_lid_day date", "box_tags json");
        assertThat(read("flatten").rows())
                .containsExactly(List.of("3", "2026-03-31", "[1]"), Arrays.asList(null, null, null));
    }

    @Test
    void limitsHold() throws IOException {
        copy("SELECT [[[i]]] AS deep, repeat('x', i * 700) AS a, repeat('y', i * 700) AS b FROM range(3) AS r(i)");
        assertRefused(refusal("max-columns=2"), Code.LIMIT, "--max-columns");
        assertRefused(refusal("max-json-depth=2"), Code.LIMIT, "--max-json-depth");
        assertRefused(refusal("max-row-size=2KiB"), Code.LIMIT, "row 3");
        assertRefused(refusal("max-unpacked-size=1KiB"), Code.LIMIT, "--max-unpacked-size");
        assertThat(refusal("max-columns=3", "max-json-depth=3", "max-row-size=3KiB"))
                .isNull();
        copy("SELECT range(100000) AS long");
        assertRefused(refusal("max-row-size=64KiB"), Code.LIMIT, "row 1");
    }

    @Test
    void aFileThatIsCutOffAnywhereIsRefused() throws IOException {
        copy("SELECT i FROM range(5) AS r(i)");
        byte[] whole = Files.readAllBytes(file());
        for (int length = 4; length < whole.length; length++) {
            Files.write(file(), Arrays.copyOf(whole, length));
            assertRefused(refusal(), Code.DAMAGED_FILE, "cut off");
        }
    }

    @Test
    void aFileWithAnEncryptedFooterIsRefused() throws IOException {
        Files.writeString(file(), "PARE\u0010\0\0\0sixteen bytes...\u0010\0\0\0PARE");
        assertRefused(refusal(), Code.UNSUPPORTED_FORMAT, "encrypted");
    }

    @Test
    void textThatStartsLikeParquetIsText() throws IOException {
        for (String header : List.of("PAR1", "PARENT")) {
            Path text = Files.writeString(folder.resolve("pars"), header + ",PAR2\n1,2\n");
            assertThat(Loaded.read(new ParquetFormat(), text).rows()).containsExactly(List.of("1", "2"));
        }
    }

    @Test
    void damageIsNeverAFaultOfLoadbays() throws IOException {
        for (String version : List.of("V1", "V2")) {
            copy(
                    "SELECT v, md5(v::TEXT) AS word, hash(v) / 3 AS ratio, len(v) * 0.5 AS half FROM (" + NESTED
                            + " LIMIT 20)",
                    "COMPRESSION uncompressed",
                    "PARQUET_VERSION " + version);
            TypedFiles.assertSurvivesDamage(new ParquetFormat(), file(), 500);
        }
    }

    private Path file() {
        return folder.resolve("f.parquet");
    }

    private void copy(String query, String... settings) {
        String more = Stream.of(settings).map(setting -> ", " + setting).collect(joining());
        duckDb.sql()
                .execute("COPY (" + query + ") TO " + Sql.literal(file().toString()) + " (FORMAT parquet" + more + ")");
    }

    private Loaded read(String... settings) throws IOException {
        return Loaded.read(new ParquetFormat(), file(), settings);
    }

    private Refusal refusal(String... settings) throws IOException {
        return TypedFiles.refusal(new ParquetFormat(), file(), settings);
    }
}
