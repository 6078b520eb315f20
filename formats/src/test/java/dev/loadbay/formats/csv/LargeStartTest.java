package dev.loadbay.formats.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.formats.Loaded;
import dev.loadbay.formats.SmallFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** First rows that are long or wide, up to the limits and past them. */
class LargeStartTest {
    @TempDir
    Path folder;

    private Path write(String text) throws IOException {
        return new SmallFiles(folder).write(text);
    }

    private static String wide(int columns) {
        return IntStream.range(0, columns).mapToObj(i -> "column_" + i).collect(joining(";", "", "¶"))
                + ("7;".repeat(columns - 1) + "8¶").repeat(3);
    }

    @Test
    void readsTenThousandColumnsAndRefusesMore() throws IOException {
        Loaded loaded = SmallFiles.read(write(wide(10_000)));
        assertThat(loaded.columns()).hasSize(10_000).endsWith("column_9999 integer");
        assertThat(loaded.column(9_999)).containsExactly("8", "8", "8");
        assertThat(SmallFiles.refusal(write(wide(10_001)))).hasMessageContaining("--max-columns");
        assertThat(SmallFiles.refusal(write("A wide table¶¶" + wide(40_000)))).hasMessageContaining("--max-columns");
    }

    @Test
    void findsTheHeaderAboveAVeryLongRow() throws IOException {
        String value = "x".repeat(5 << 20);
        Loaded loaded = SmallFiles.read(write("Two memos¶¶id;memo¶1;" + value + "¶2;y¶"));
        assertThat(loaded.columns()).containsExactly("id integer", "memo text");
        assertThat(loaded.column(1).stream().map(String::length)).containsExactly(value.length(), 1);
    }

    @Test
    void namesTheRowThatIsPastTheLimit() throws IOException {
        String value = "x".repeat(5 << 20);
        assertThat(SmallFiles.refusal(write("id," + value + "¶1,y¶"), "max-row-size=100KiB"))
                .hasMessageContainingAll("line 1 ", "--max-row-size");
        assertThat(SmallFiles.refusal(write("id,memo¶1," + value + "¶2,y¶"), "max-row-size=100KiB"))
                .hasMessageContainingAll("line 2 ", "--max-row-size");
    }

    @Test
    void namesAnEarlyQuoteThatALargeFileNeverCloses() throws IOException {
        String rows = "2,plain\n".repeat(700_000);
        assertThat(SmallFiles.refusal(write("id,\"memo¶" + rows))).hasMessageContaining("line 1 is never closed");
        assertThat(SmallFiles.refusal(write("id,memo¶1,\"open¶" + rows), "max-row-size=1MiB"))
                .hasMessageContaining("line 2 is not closed within the limit");
    }

    @Test
    void findsAChosenHeaderFarDown() throws IOException {
        Path file = write("a line, or so, of preamble¶".repeat(5000) + "id;qty¶1;4¶");
        assertThat(SmallFiles.table(file, "header=5001")).isEqualTo("id·qty / 1·4");
    }

    @Test
    void judgesOnlyTheStartOfAHugeRow() {
        ByteSink text = new ByteSink();
        text.write("id,memo\n1," + "x".repeat(3 << 20) + "\n2,y\n");
        Reading reading =
                new Reading(text, new Dialect((byte) ',', (byte) '"', false, false), 1, 0, 10, Reading.LONGEST_JUDGED);
        assertThat(reading.isFlawless()).isTrue();
        assertThat(reading.rows.get(1).cells().get(1).length()).isEqualTo(Reading.LONGEST_JUDGED);
    }

    @Test
    void keepsAHugeHeaderWhole() throws IOException {
        String name = "x".repeat(2 << 20);
        Loaded loaded = SmallFiles.read(write("id," + name + "¶1,4¶2,5¶"));
        assertThat(loaded.outcome().layout().columns().get(1).equals(SourceColumn.untyped(name)))
                .isTrue();
    }
}
