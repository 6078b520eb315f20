package dev.loadbay.formats.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.loadbay.core.option.Options;
import dev.loadbay.formats.Fuzzing;
import dev.loadbay.formats.Loaded;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Encoding, dialect, header and scanner. An input is a byte of options, a byte of chunk size, and the file. */
public class CsvFuzzTest {
    private static final List<String> SETTINGS =
            List.of("bad-rows=skip", "short-rows=pad", "date-order=dmy", "header=2", "skip-footer=1", "all-text");
    private static final int THROUGH_FAST_CSV = 0xC0;
    private static final Options AS_WRITTEN = Loaded.options(
            "format=csv",
            "encoding=UTF-8",
            "delimiter=,",
            "quote=\"",
            "escape=double",
            "separator-spaces=keep",
            "header=1",
            "all-text",
            "empty-text=empty",
            "skip-footer=0");
    private static final List<byte[]> SEEDS = Fuzzing.bytes(
            "\0\7id,name,price\n1,\"a \"\"b\"\"\",2.50\r\n2,\"two\nlines\",\n3,caf\303\251,1e3\n",
            "\5\20Report 2026\n\nday;sum\n31.03.2026;1.234,50\n01.04.2026;(45,00)\n02.04.2026;7 \200\n",
            "\1\3\357\273\277sep=|\na|b\n'x|y'|true\n5\" pipe|FALSE\n# note\n",
            "\3\11a\tb\tc\n1\t2\n\"x\\\"y\"\t\\N\t12%\n\n\t\t\n",
            "\0\40\377\376a\0,\0b\0\n\0001\0,\0\351\0\n\0",
            "\20\5item, n\na, 1\nb, 2\nc, 3\nTotal, 6\n",
            "\1\4a b\n\202\240\202\242\202\244 2026-03-31T08:30:00Z\n\223\372\226\173 2026-04-01T00:00:00+02:00\n",
            "\300\2a\1\"b\"\1c,\r\nd\1 \1\351");

    @Test
    void seedsGiveTables() throws IOException {
        for (byte[] seed : SEEDS) {
            assertThat(check(seed).refusal()).as(new String(seed, ISO_8859_1)).isNull();
        }
    }

    public static void fuzzerInitialize(String[] corpus) throws IOException {
        Fuzzing.writeSeeds(corpus[0], SEEDS);
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length > 2) {
            check(input);
        }
    }

    private static Fuzzing.Result check(byte[] input) throws IOException {
        int chunkSize = 1 + (input[1] & 0xFF);
        byte[] file = Arrays.copyOfRange(input, 2, input.length);
        if ((input[0] & THROUGH_FAST_CSV) == THROUGH_FAST_CSV) {
            return readsWhatFastCsvWrites(new String(file, ISO_8859_1), chunkSize);
        }
        Options options = Fuzzing.options(input[0], SETTINGS);
        Fuzzing.Result whole = Fuzzing.read(new CsvFormat(1 << 13), file, 10_000, options);
        Fuzzing.read(new CsvFormat(chunkSize), file, 1, options).assertSameAs(whole);
        return whole;
    }

    /** Takes the text as cells that end at a byte of 1, two to a row, without the bytes that would make it binary. */
    private static Fuzzing.Result readsWhatFastCsvWrites(String text, int chunkSize) throws IOException {
        String[] cells = text.replaceAll("[\\x00\\x02-\\x08\\x0e-\\x1a]", " ").split("\1", -1);
        List<List<String>> rows = new ArrayList<>();
        for (int i = 0; i + 1 < cells.length; i += 2) {
            rows.add(List.of(cells[i], "x", cells[i + 1]));
        }
        StringWriter written = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().build(written)) {
            csv.writeRecord("a", "b", "c");
            rows.forEach(csv::writeRecord);
        }
        Fuzzing.Result read =
                Fuzzing.read(new CsvFormat(chunkSize), written.toString().getBytes(UTF_8), 1, AS_WRITTEN);
        if (!read.isCancelled()) {
            assertThat(read.refusal()).isNull();
            assertThat(read.loaded().rows()).isEqualTo(rows);
        }
        return read;
    }
}
