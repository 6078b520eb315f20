package dev.loadbay.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.pipeline.Pipeline;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Format;
import dev.loadbay.duckdb.DuckDb;
import dev.loadbay.duckdb.QuerySource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** What the tests of Parquet and Avro share. */
public final class TypedFiles {
    private TypedFiles() {}

    /** The refusal of a file, whether it comes on opening or on reading; null if there is none. */
    public static Refusal refusal(Format format, Path file, String... settings) throws IOException {
        try {
            return Loaded.read(format, file, settings).refusal();
        } catch (Refusal early) {
            return early;
        }
    }

    public static void assertRefused(Refusal refusal, Code code, String words) {
        assertThat(refusal).hasMessageContaining(words);
        assertThat(refusal.code()).isEqualTo(code);
    }

    /** A query for made-up rows of every type, in which the seed also picks the share of NULLs and of repeats. */
    public static String randomTable(long seed) {
        Random random = new Random(seed);
        List<String> columns = new ArrayList<>();
        for (String value : List.of(
                "(h >> 1)::BIGINT - 4611686018427387904",
                "(h % 1000)::BIGINT",
                "h % 2 = 0",
                "h / 7 - 1e18",
                "((h % 1000000)::BIGINT - 500000)::DECIMAL(15,0) * 0.01",
                "(h::HUGEINT * 1000003 - 9223372036854775807000000)::DECIMAL(38,4)",
                "DATE '1900-01-01' + (h % 80000)::INT",
                "TIME '00:00:00' + to_microseconds((h % 86400000000)::BIGINT)",
                "make_timestamp((h % 9000000000000000)::BIGINT - 4000000000000000)",
                "make_timestamptz((h % 9000000000000000)::BIGINT)",
                "repeat('é😀' || h, (h % 4)::INT)",
                "unhex(left(md5(h::TEXT), 2 * (h % 17)::INT))",
                "json_object('h', h)")) {
            long distinct = List.of(1L, 7L, 3000L, Long.MAX_VALUE).get(random.nextInt(4));
            int nullPercent = List.of(0, 0, 3, 50, 100).get(random.nextInt(5));
            String word = "hash(hash(i, " + random.nextInt() + ") % " + distinct + ")";
            columns.add("if(hash(i, " + random.nextInt() + ") % 100 < " + nullPercent + ", NULL, "
                    + value.replaceAll("(?<!')\\bh\\b", word) + ") AS c" + columns.size());
        }
        int rows = List.of(1, 8, 65, 9000, 25_000).get(random.nextInt(5));
        return "SELECT " + String.join(", ", columns) + " FROM range(" + rows + ") AS r(i)";
    }

    /** A query's rows, as DuckDB itself gives them. */
    public static Loaded rowsOf(DuckDb database, String query) {
        return Loaded.run(new QuerySource(database, "*", "(" + query + ")", 0), new Tuning(1, 100, 0), Options.NONE);
    }

    public static void write(DuckDb database, String query, FileFormat format, Path file, int threads) {
        Outcome outcome = Pipeline.run(new Pipeline.Setup(
                new QuerySource(database, "*", "(" + query + ")", 0),
                Target.FILE,
                Loaded.options("keep-names"),
                plan -> format.start(plan, file, false),
                RejectLog.NONE,
                new Tuning(threads, 100, 0),
                Job.unattended()));
        assertThat(outcome.refusal()).isNull();
    }

    public static void assertSame(Loaded found, Loaded expected) {
        assertThat(found.columns()).isEqualTo(expected.columns());
        assertThat(found.rows()).hasSameSizeAs(expected.rows());
        for (int row = 0; row < expected.rows().size(); row++) {
            assertThat(found.rows().get(row)).isEqualTo(expected.rows().get(row));
        }
    }

    /** Whichever byte is changed, the file is read or refused in the user's words. */
    public static void assertSurvivesDamage(Format format, Path file, int tries) throws IOException {
        byte[] whole = Files.readAllBytes(file);
        Random random = new Random(whole.length);
        for (int i = 0; i < tries; i++) {
            byte[] damaged = whole.clone();
            int at = 4 + random.nextInt(whole.length - 4);
            damaged[at] = (byte) (i % 4 == 0 ? 0xFF : random.nextInt());
            Refusal refusal = refusal(
                    format,
                    Files.write(file, damaged),
                    "format=" + format.kinds().getFirst().ending());
            if (refusal != null) {
                assertThat(refusal.code()).as("byte %d: %s", at, refusal).isNotIn(Code.INTERNAL, Code.IO);
                assertThat(refusal).hasMessageNotContaining("out of memory");
            }
        }
    }
}
