package dev.loadbay.formats.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.formats.Loaded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded properties of the whole path from bytes to typed rows. A failure names its seed. */
class CsvPropertiesTest {
    private static final String[] PIECES = {
        "a",
        "bc",
        " ",
        ",",
        ";",
        "\"",
        "\n",
        "\r\n",
        "\r",
        "\t",
        "é",
        "漢",
        "😀",
        "\\",
        "'",
        "#",
        "12",
        "a longer run of plain text"
    };
    private static final String[][] COLUMN_VALUES = {
        {"1", "22", "-333", "", "2.5", "1e-3", "007", "NA", "12345678901234567890"},
        {"01/02/2026", "03/04/2026", "", "27/04/2026", "2026-01-05 10:00:00", "04/27/2026", "soon"},
        {"\"2,750\"", "4", "\"1,5\"", "\"1,234.5\"", "$5"},
        {"", "", "", "true", "FALSE", "x"},
        {"plain", "\"two\nlines\"", "\"a \"\"b\"\"\"", "5\" pipe", "\"stray", "a,b", "caf\u00e9"},
        {"0.1", "19.99", "0.30000000000000004", "NaN", "9007199254740993"}
    };

    @TempDir
    Path folder;

    private Path write(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("input.csv"), bytes);
    }

    @Test
    void scannerAgreesWithFastCsv() throws IOException {
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            char delimiter = ",;\t|".charAt(random.nextInt(4));
            String text = validCsv(random, delimiter);
            List<List<String>> expected;
            try (CsvReader<CsvRecord> reader =
                    CsvReader.builder().fieldSeparator(delimiter).ofCsvRecord(text)) {
                expected = reader.stream().map(CsvRecord::getFields).toList();
            }
            Options options = Loaded.options(
                    "delimiter=" + delimiter,
                    "quote=\"",
                    "escape=double",
                    "separator-spaces=keep",
                    "header=1",
                    "all-text",
                    "empty-text=empty",
                    "skip-footer=0");
            Loaded loaded = Loaded.read(
                    new CsvFormat(1 + random.nextInt(200)),
                    write(text.getBytes(UTF_8)),
                    new Tuning(1 + random.nextInt(4), 50, 0),
                    options);
            assertThat(loaded.refusal()).as("seed %d", seed).isNull();
            assertThat(loaded.rows()).as("seed %d", seed).isEqualTo(expected.subList(1, expected.size()));
        }
    }

    private static String validCsv(Random random, char delimiter) {
        int width = 1 + random.nextInt(6);
        StringBuilder text = new StringBuilder(
                IntStream.range(0, width).mapToObj(i -> "c" + i).collect(joining("" + delimiter)));
        for (int row = random.nextInt(60); row > 0; row--) {
            text.append(List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
            int filled = random.nextInt(width);
            for (int column = 0; column < width; column++) {
                String value = random.ints(random.nextInt(6), 0, PIECES.length)
                                .mapToObj(i -> PIECES[i])
                                .collect(joining())
                        + (column == filled ? "x" : "");
                boolean quoted = value.startsWith("\"")
                        || value.chars().anyMatch(c -> c == delimiter || c == '\n' || c == '\r')
                        || random.nextInt(4) == 0;
                text.append(column == 0 ? "" : delimiter)
                        .append(quoted ? '"' + value.replace("\"", "\"\"") + '"' : value);
            }
        }
        return text + (random.nextBoolean() ? "\n" : "");
    }

    @Test
    void resultDependsOnNeitherChunkSizeNorSampleSizeNorThreads() throws IOException {
        Set<String> outcomes = new HashSet<>();
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            Path file = write(messyCsv(random).getBytes(random.nextInt(4) == 0 ? ISO_8859_1 : UTF_8));
            Options options =
                    Loaded.options("bad-rows=" + List.of("stop", "skip", "null").get(seed % 3));
            Loaded reference = Loaded.read(new CsvFormat(), file, new Tuning(1, 1_000_000, 0), options);
            outcomes.add(
                    reference.refusal() == null
                            ? "loaded"
                            : reference.refusal().code().id());
            for (int variant = 0; variant < 4; variant++) {
                Tuning tuning = new Tuning(1 + random.nextInt(4), 1 + random.nextInt(200), 0);
                assertThat(summary(Loaded.read(new CsvFormat(1 + random.nextInt(300)), file, tuning, options)))
                        .as("seed %d", seed)
                        .isEqualTo(summary(reference));
            }
        }
        assertThat(outcomes).contains("loaded", "bad_rows", "date_order", "unclosed_quote");
    }

    /** Each column draws on its first few values, and now and then on the rest. */
    private static String messyCsv(Random random) {
        int[] kinds =
                random.ints(2 + random.nextInt(4), 0, COLUMN_VALUES.length).toArray();
        int[] usual = Arrays.stream(kinds).map(_ -> 1 + random.nextInt(3)).toArray();
        StringBuilder text = new StringBuilder(IntStream.range(0, kinds.length)
                .mapToObj(i -> i == 1 && random.nextBoolean() ? "" : "c" + i)
                .collect(joining(",", "", "\n")));
        for (int row = random.nextInt(150); row > 0; row--) {
            text.append(IntStream.range(0, kinds.length)
                    .mapToObj(i -> COLUMN_VALUES[kinds[i]][
                            random.nextInt(random.nextInt(30) == 0 ? COLUMN_VALUES[kinds[i]].length : usual[i])])
                    .collect(joining(",", "", random.nextInt(40) == 0 ? "\n\n" : "\n")));
        }
        return text + (random.nextInt(6) == 0 ? "\nSource: a survey\n" : "");
    }

    private static Object summary(Loaded loaded) {
        return loaded.refusal() != null
                ? loaded.refusal().getMessage()
                : List.of(
                        loaded.columns(),
                        loaded.rows(),
                        loaded.rejects(),
                        loaded.outcome().notes(),
                        loaded.outcome().tally().counts());
    }

    @Test
    void anyBytesGiveATableOrACleanRefusal() throws IOException {
        int tables = 0;
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed);
            byte[] bytes = (seed % 2 == 0
                            ? messyCsv(random)
                            : random.ints(random.nextInt(80), 0, PIECES.length)
                                    .mapToObj(i -> PIECES[i])
                                    .collect(joining()))
                    .getBytes(UTF_8);
            for (int damage = bytes.length == 0 ? 0 : random.nextInt(seed % 7 == 0 ? bytes.length : 3);
                    damage > 0;
                    damage--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            }
            Refusal refusal;
            try {
                Options options = seed % 3 == 0 ? Loaded.options("bad-rows=skip", "short-rows=pad") : Options.NONE;
                refusal = Loaded.read(
                                new CsvFormat(1 + random.nextInt(500)), write(bytes), new Tuning(2, 100, 0), options)
                        .refusal();
            } catch (Refusal early) {
                refusal = early;
            }
            if (refusal != null && (refusal.code() == Code.INTERNAL || refusal.code() == Code.IO)) {
                throw new AssertionError("seed " + seed, refusal);
            }
            tables += refusal == null ? 1 : 0;
        }
        assertThat(tables).isBetween(300, 2700);
    }
}
