package dev.loadbay.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Pipeline;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.formats.Loaded;
import dev.loadbay.formats.csv.CsvFormat;
import dev.loadbay.formats.unpack.PlainContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XlsxOutputTest {
    @TempDir
    Path folder;

    @Test
    void everyValueReadsBackEqual() throws IOException {
        Path csv = Files.writeString(folder.resolve("all.csv"), """
                text,whole,exact,floating,day,clock,moment,instant,flag
                =1+1,42,12.50,1.5e-7,2026-03-04,08:10:00,2026-03-04 00:00:00,2026-03-04T05:06:07Z,true
                "",9223372036854775807,1234567890123456.78,NaN,1899-12-31,23:59:59.999,9999-12-31 23:59:59.999,,false
                " a\r\n\1\uFFFF😀 ",-999999999999999,0.01,0.30000000000000004,1900-02-28,00:00:00.000001,1850-01-01 01:00:00,,
                _x000D_ <&>,,,-Infinity,1900-03-01,00:00:00,2026-03-04 05:06:07.123456,,true
                _x0041\2,1000000000000000000,-3,1e300,9999-12-31,,1900-03-01 00:00:00.001,,true
                """);
        Loaded expected = Loaded.read(new CsvFormat(), csv);
        assertThat(export(csv)).isNull();
        Loaded actual = Loaded.read(new WorkbookFormat(), written());
        assertThat(actual.columns()).isEqualTo(expected.columns());
        assertThat(actual.rows()).hasSize(5).isEqualTo(expected.rows());
        try (ZipFile zip = new ZipFile(written().toFile())) {
            String xml = new String(
                    zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")).readAllBytes(), UTF_8);
            assertThat(xml)
                    .contains("<v>42</v>", "<v>46085</v>", ">9223372036854775807</t>", ">=1+1</t>", "xml:space")
                    .doesNotContain("<f>");
        }
    }

    @Test
    void refusesATextThatNoCellHolds() throws IOException {
        assertThat(export(Files.writeString(folder.resolve("a.csv"), "note\n" + "x".repeat(32_767))))
                .isNull();
        assertThat(export(Files.writeString(folder.resolve("a.csv"), "note\n" + "x".repeat(32_768))))
                .hasMessageContaining("32,767");
    }

    @Test
    void refusesOneRowMoreThanASheetHolds() throws IOException {
        assertThat(export(Files.writeString(folder.resolve("a.csv"), "ok\n" + "true\n".repeat(1 << 20))))
                .hasMessageContaining("1,048,576");
    }

    private Path written() {
        return folder.resolve("out.xlsx");
    }

    private Refusal export(Path csv) throws IOException {
        Job job = Job.unattended();
        try (Source source = new CsvFormat().open(new PlainContent(csv, "a.csv"), Options.NONE, job)) {
            Load.Starter loads = plan -> new XlsxOutput().start(plan, written(), false);
            return Pipeline.run(new Pipeline.Setup(
                            source, Target.FILE, Options.NONE, loads, RejectLog.NONE, new Tuning(2, 20_000, 0), job))
                    .refusal();
        }
    }
}
