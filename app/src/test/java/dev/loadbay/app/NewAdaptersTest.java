package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.Job;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Format;
import dev.loadbay.core.read.Source;
import dev.loadbay.destinations.sqlite.SqliteConnector;
import dev.loadbay.formats.Formats;
import dev.loadbay.formats.csv.CsvFormat;
import dev.loadbay.formats.csv.CsvOutput;
import dev.loadbay.workspace.Adapters;
import dev.loadbay.workspace.Scheme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/** One more entry in each of {@link BuiltIn}'s lists is all that a new format or destination needs. */
class NewAdaptersTest extends ServingTest {
    private static final String ROWS = "id!town\n1!Forlì\n";

    /** Text with exclamation marks between its fields. */
    private static final class BangFormat implements Format {
        private static final FileKind KIND = FileKind.of("Bang text", "bang");

        @Override
        public List<FileKind> kinds() {
            return List.of(KIND);
        }

        @Override
        public boolean recognises(Content content, byte[] head) {
            return KIND.isEndingOf(content.name());
        }

        @Override
        public Source open(Content content, Options options, Job job) throws IOException {
            return new CsvFormat().open(content, options.with(Option.DELIMITER, "!"), job);
        }
    }

    NewAdaptersTest() {
        adapters = new Adapters(
                new Formats(with(new BangFormat(), BuiltIn.INPUTS)),
                with(new CsvOutput("bang", '!'), BuiltIn.OUTPUTS),
                with(
                        Scheme.ofFile("crate", "Crate file", (file, _) -> new SqliteConnector(file)),
                        BuiltIn.DESTINATIONS),
                BuiltIn.ADAPTERS.warehouse());
    }

    private static <T> List<T> with(T entry, List<T> list) {
        return Stream.concat(Stream.of(entry), list.stream()).toList();
    }

    @Test
    void theCommandLineUsesThemAndNamesThem() throws IOException {
        String crate = "crate:" + folder.resolve("shop");
        Path zip = folder.resolve("both.zip");
        try (ZipOutputStream entries = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (String name : List.of("north.bang", "south.bang")) {
                entries.putNextEntry(new ZipEntry(name));
                entries.write(ROWS.getBytes(UTF_8));
            }
        }
        run("import", zip.toString(), "-c", crate, "--no-provenance").ok();

        assertThat(tables("-c", crate)).containsExactly("main.north", "main.south");
        assertThat(run("export", "south", "-c", crate, "--to", "bang").ok().out())
                .isEqualTo(ROWS);
        assertThat(run("import", "--help").out()).contains("bang", "crate:PATH");
        assertThat(run("export", "--help").out()).contains("bang");
        assertThat(run("import", zip.toString(), "--format", "pdf").err()).contains("bang");
        assertThat(run("export", "south", "-c", crate, "--to", "pdf").err()).contains("bang");
        assertThat(run("tables", "-c", "oracle://shop").err()).contains("crate:PATH");
    }

    /** The web app fills its menus from /api/server. */
    @Test
    void theServerUsesThemAndNamesThem() {
        post("/api/connections", Map.of("name", "shop", "url", "crate:" + folder.resolve("shop")))
                .json();
        submit("north.bang", ROWS, "connection=shop", "no-provenance=true").json();

        assertThat(get("/api/table/export?connection=shop&table=north&to=bang").text())
                .isEqualTo(ROWS);
        Reply server = get("/api/server");
        assertThat(server.json().get("reads").findValuesAsString("label")).contains("Bang text");
        assertThat(server.at("/writes/0/names/0")).isEqualTo("bang");
        assertThat(server.at("/destinations/0/label")).isEqualTo("Crate file");
    }
}
