package dev.loadbay.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.formats.Loaded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Makes small files and reads them. Single quotes in their text stand for double ones. */
abstract class JsonFiles {
    @TempDir
    Path folder;

    Loaded read(String name, String text, String... settings) throws IOException {
        return read(name, text.replace('\'', '"').getBytes(UTF_8), settings);
    }

    Loaded read(String name, byte[] bytes, String... settings) throws IOException {
        return Loaded.read(new JsonFormat(), Files.write(folder.resolve(name), bytes), settings);
    }

    /** The refusal as "code: message", whether it comes on opening or later. */
    String refusal(String name, String text, String... settings) throws IOException {
        Refusal refusal;
        try {
            refusal = read(name, text, settings).refusal();
        } catch (Refusal thrown) {
            refusal = thrown;
        }
        assertThat(refusal).as(text).isNotNull();
        return refusal.code().id() + ": " + refusal.getMessage();
    }

    static List<String> headers(Loaded loaded) {
        return loaded.outcome().layout().columns().stream()
                .map(SourceColumn::header)
                .toList();
    }

    static List<String> row(String... cells) {
        return Arrays.asList(cells);
    }
}
