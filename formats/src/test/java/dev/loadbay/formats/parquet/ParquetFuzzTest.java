package dev.loadbay.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Sql;
import dev.loadbay.duckdb.DuckDb;
import dev.loadbay.formats.Fuzzing;
import dev.loadbay.formats.TypedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An input is a file. Its fifth byte also picks the options. */
public class ParquetFuzzTest {
    private static final List<String> SETTINGS = List.of("flatten", "all-text");
    private static final List<String> COLUMNS = List.of(
            "i AS a, 'w' || i % 3 AS b",
            "if(i % 3 = 0, NULL, i / 7) AS a, i % 2 = 0 AS b, i::FLOAT AS c",
            "i::DECIMAL(9,2) AS a, i::DECIMAL(38,4) AS b, i::UBIGINT AS c",
            "DATE '2026-01-01' + i::INT AS a, make_timestamp_ns(i) AS b, TIME '08:30:00' AS c",
            "md5(i::TEXT)::UUID AS a, to_days(i::INT) AS b, i::TEXT::BLOB AS c, json_object('i', i) AS d",
            "list_transform(range(i % 3), lambda n: {'n': n, 'by': map([i], [n::TEXT])}) AS a",
            "{'x': i, 'y': {'z': [i, NULL]}} AS a",
            "{'k': [i], 'w': 'x'}::VARIANT AS a");
    private static final List<String> CODECS = List.of("snappy", "gzip", "zstd", "brotli", "lz4_raw");

    private static List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        Path file = Fuzzing.temporaryFile();
        try (DuckDb duckDb = DuckDb.inMemory()) {
            for (int i = 0; i < COLUMNS.size(); i++) {
                String query = "SELECT " + COLUMNS.get(i) + " FROM range(20) AS r(i)";
                for (String settings : List.of(
                        "COMPRESSION uncompressed",
                        "COMPRESSION uncompressed, PARQUET_VERSION V2",
                        "COMPRESSION " + CODECS.get(i % CODECS.size()))) {
                    duckDb.sql()
                            .execute("COPY (" + query + ") TO " + Sql.literal(file.toString()) + " (FORMAT parquet, "
                                    + settings + ")");
                    seeds.add(Files.readAllBytes(file));
                }
                if (i < 3) {
                    TypedFiles.write(duckDb, query, new ParquetOutput(), file, 1);
                    seeds.add(Files.readAllBytes(file));
                }
            }
        }
        return seeds;
    }

    @Test
    void seedsGiveTables() throws IOException {
        for (byte[] seed : seeds()) {
            assertThat(check(seed).loaded().column(0)).hasSize(20);
        }
    }

    public static void fuzzerInitialize(String[] corpus) throws IOException {
        Fuzzing.writeSeeds(corpus[0], seeds());
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length > 4) {
            check(input);
        }
    }

    private static Fuzzing.Result check(byte[] file) throws IOException {
        return Fuzzing.read(new ParquetFormat(), file, 10, Fuzzing.options(file[4], SETTINGS, "format=parquet"));
    }
}
