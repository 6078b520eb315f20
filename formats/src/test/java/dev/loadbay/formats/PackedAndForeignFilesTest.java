package dev.loadbay.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.github.luben.zstd.Zstd;
import dev.loadbay.core.Job;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Input;
import dev.loadbay.formats.csv.CsvFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class PackedAndForeignFilesTest {
    private static final String TEXT = "item,qty\nbolt,4\n";
    private static final String TABLE = "item·qty / bolt·4";

    @TempDir
    Path folder;

    private Path write(byte[]... pieces) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(pieces).forEach(all::writeBytes);
        return new SmallFiles(folder).write("download", all.toByteArray());
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static byte[] zstd(String text) {
        return Zstd.compress(text.getBytes(UTF_8));
    }

    private static byte[] zip(String text, String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (String name : names) {
                out.putNextEntry(new ZipEntry(name));
                out.write(text.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void readsEveryMemberWhateverTheEnding() throws IOException {
        assertThat(SmallFiles.table(write(gzip(TEXT), gzip("nut,9\n")))).isEqualTo(TABLE + " / nut·9");
        assertThat(SmallFiles.table(write(zstd(TEXT), zstd("nut,9\n")))).isEqualTo(TABLE + " / nut·9");
        assertThat(SmallFiles.table(write(zip(TEXT, "stock")))).isEqualTo(TABLE);
    }

    @Test
    void aZipGivesItsDataFilesOnly() throws IOException {
        Path file = write(zip(TEXT, "a.csv", "README.txt", "__MACOSX/._a.csv", "logo.png", "more/b.tsv"));
        try (Input input = new Formats(List.of(new CsvFormat())).open(file, "x.zip", Options.NONE, Job.unattended())) {
            assertThat(input.parts()).extracting(Input.Part::entry).containsExactly("a.csv", "more/b.tsv");
        }
        assertThat(SmallFiles.read(file).outcome().notes())
                .singleElement()
                .asString()
                .endsWith("not read: \"logo.png\".");
    }

    @Test
    void aPackedFileThatIsCutAnywhereIsRefusedAsDamaged() throws IOException {
        for (byte[] whole : List.of(gzip(TEXT), zstd(TEXT), zip(TEXT, "a.csv"))) {
            for (int length = 4; length < whole.length - 2; length++) {
                assertThat(SmallFiles.table(write(Arrays.copyOf(whole, length))))
                        .as("%d of %d bytes", length, whole.length)
                        .isEqualTo("refuse damaged_file");
            }
        }
    }

    @Test
    void unpackingStopsAtItsLimit() throws IOException {
        String text = TEXT + "nut,9\n".repeat(1000);
        for (byte[] packed : List.of(gzip(text), zstd(text), zip(text, "a.csv"))) {
            assertThat(SmallFiles.refusal(write(packed), "max-unpacked-size=2KiB"))
                    .hasMessageContaining("--max-unpacked-size");
        }
    }

    @Test
    void aBombIsRefusedOnOpening() throws IOException {
        Path bomb = write(zstd("1\n".repeat(1 << 20)));
        Files.write(
                bomb,
                new String(Files.readAllBytes(bomb), ISO_8859_1).repeat(200).getBytes(ISO_8859_1));
        assertThatThrownBy(() -> SmallFiles.read(bomb)).hasMessageContaining("--max-unpacked-size");
    }

    @TestFactory
    Stream<DynamicTest> saysWhatAForeignFileIs() {
        return Map.of(
                        "%PDF-1.7\n",
                        "a PDF",
                        "\u0089PNG\r\n",
                        "an image",
                        "BZh91AY&SY",
                        "a bzip2 file",
                        "a".repeat(257) + "ustar\0",
                        "a tar archive",
                        "SQLite format 3\0",
                        "a SQLite database",
                        "\n <!DOCTYPE html>",
                        "a web page",
                        "\u00ef\u00bb\u00bf<?xml version",
                        "an XML document",
                        "\2\3\4\5abc\6",
                        "binary data",
                        "",
                        "empty",
                        "\n,,\n",
                        "no rows")
                .entrySet()
                .stream()
                .map(kind -> dynamicTest(
                        kind.getValue(),
                        () -> assertThat(SmallFiles.refusal(write(kind.getKey().getBytes(ISO_8859_1))))
                                .hasMessageContaining(kind.getValue())));
    }

    @TestFactory
    Stream<DynamicTest> textThatStartsLikeASignatureIsText() {
        return new SmallFiles(folder).cases("""
                ORC ‖ ORC¶x ‖ ORC / x
                DuckDB ‖ species:DUCK¶x ‖ species:DUCK / x
                Arrow ‖ ARROW1,ARROW2¶x,y ‖ ARROW1·ARROW2 / x·y
                """);
    }
}
