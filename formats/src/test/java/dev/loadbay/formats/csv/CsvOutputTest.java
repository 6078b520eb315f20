package dev.loadbay.formats.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Job;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Pipeline;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.formats.Loaded;
import dev.loadbay.formats.SmallFiles;
import dev.loadbay.formats.unpack.PlainContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvOutputTest {
    private static final String[] PIECES = {"a", " ", ",", ";", "|", "\t", "\"\"", "'", "\\", "\n", "\r", "#", "é", ": "
    };

    @TempDir
    Path folder;

    private Path convert(Path input, String ending, boolean forSpreadsheet, String... settings) throws IOException {
        Path output = folder.resolve("output." + ending);
        Files.deleteIfExists(output);
        Options options = Loaded.options(settings);
        CsvOutput format = new CsvOutput(ending, ending.equals("tsv") ? '\t' : ',');
        Load.Starter loads = plan -> format.start(plan, output, forSpreadsheet);
        Job job = Job.unattended();
        try (Source source = new CsvFormat().open(new PlainContent(input, "input.csv"), options, job)) {
            Pipeline.Setup setup =
                    new Pipeline.Setup(source, Target.FILE, options, loads, RejectLog.NONE, new Tuning(2, 100, 0), job);
            assertThat(Pipeline.run(setup).refusal()).isNull();
        }
        return output;
    }

    private Path write(String text) throws IOException {
        return new SmallFiles(folder).write(text);
    }

    @Test
    void guardsTextThatASpreadsheetWouldRunButNotNumbers() throws IOException {
        Path input = write("=name,qty¶=1+2,-4¶+a,5¶-b,6¶@c,7¶→d,8¶e=f,9");
        assertThat(convert(input, "csv", true, "keep-names")).hasContent("""
                \uFEFF"'=name",qty
                "'=1+2",-4
                "'+a",5
                "'-b",6
                "'@c",7
                "'\td",8
                e=f,9
                """);
        assertThat(Files.readString(convert(input, "csv", false))).startsWith("name,qty\n=1+2,-4\n");
    }

    @Test
    void keepsNamesAsTheyAreOnRequest() throws IOException {
        Path input = write(",Net Sum ,a,a¶x,1,2,3");
        assertThat(convert(input, "csv", false, "keep-names")).hasContent(",\"Net Sum \",a,a\nx,1,2,3");
        assertThat(convert(input, "csv", false)).hasContent("column_1,net_sum,a,a_2\nx,1,2,3");
    }

    @Test
    void writesNoHeaderIfTheInputHadNone() throws IOException {
        assertThat(convert(write("1;2,5¶3;4,5"), "csv", false)).hasContent("1,2.5\n3,4.5");
    }

    @Test
    void aNullInTheOnlyColumnKeepsItsRow() throws IOException {
        Path output = convert(write("qty¶4¶NA¶9"), "csv", false, "null=NA");
        assertThat(SmallFiles.table(output)).isEqualTo("qty / 4 / ∅ / 9");
    }

    @Test
    void whatItWritesReadsBackEqualWithoutOptions() throws IOException {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            StringBuilder text = new StringBuilder("first,id,last\n");
            for (int row = random.nextInt(8); row >= 0; row--) {
                text.append(cell(random) + "," + row + "," + cell(random) + "\n");
            }
            Path input = write(text.toString());
            String[] exact = {"delimiter=,", "quote=\"", "escape=double", "header=1", "skip-footer=0"};
            Path output = convert(input, seed % 2 == 0 ? "csv" : "tsv", false, exact);
            assertThat(SmallFiles.table(output)).as("seed %d", seed).isEqualTo(SmallFiles.table(input, exact));
        }
    }

    private static String cell(Random random) {
        return random.nextInt(6) == 0
                ? ""
                : random.ints(random.nextInt(5), 0, PIECES.length)
                        .mapToObj(i -> PIECES[i])
                        .collect(joining("", "\"", "\""));
    }

    @Test
    void blankRowsAreSkippedAndCounted() throws IOException {
        Path input = write(",¶word,note¶a,b¶,¶\"\",\"\"¶¶\"\",¶c,d¶");
        assertThat(SmallFiles.table(input)).isEqualTo("word·note / a·b / ·∅ / c·d");
        assertThat(SmallFiles.read(input).outcome().notes()).contains("Skipped 2 empty rows, the first at line 4.");
        assertThat(SmallFiles.read(write("word¶a¶b¶¶")).outcome().notes()).contains("Skipped 1 empty row, at line 4.");
        assertThat(SmallFiles.table(write("\"id\",\"n\",¶\"a\",\"1\",¶\"\",\"\",¶\"b\",\"2\",¶")))
                .isEqualTo("id·n / a·1 / b·2");
    }
}
