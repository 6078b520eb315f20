package dev.loadbay.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.formats.csv.CsvFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Reads small delimited files that a test spells on one line, with ¶ for a line break and → for a tab. */
public record SmallFiles(Path folder) {
    public Path write(String name, byte[] bytes) throws IOException {
        return Files.write(folder.resolve(name), bytes);
    }

    public Path write(String text) throws IOException {
        return write("input.csv", text.replace('¶', '\n').replace('→', '\t').getBytes(UTF_8));
    }

    public static Loaded read(Path file, String... settings) throws IOException {
        return Loaded.read(new CsvFormat(), file, settings);
    }

    /**
     * The headers and then each row, as in {@code id·item / 1·bolt}, with ∅ for NULL. A question gives "ask" and its
     * answers, and any other refusal "refuse" and its code.
     */
    public static String table(Path file, String... settings) throws IOException {
        try {
            Loaded loaded = read(file, settings);
            loaded.columns();
            String names = loaded.outcome().plan().columns().stream()
                    .map(ColumnPlan::source)
                    .collect(joining("·"));
            return (loaded.outcome().layout().hasHeader() ? names : "no header")
                    + loaded.rows().stream().map(SmallFiles::row).collect(joining());
        } catch (Refusal refusal) {
            return refusal.questions().isEmpty()
                    ? "refuse " + refusal.code().id()
                    : refusal.questions().getFirst().answers().stream()
                            .map(Question.Answer::asArgument)
                            .collect(joining(" ", "ask ", ""));
        }
    }

    private static String row(List<String> cells) {
        return cells.stream().map(cell -> Objects.toString(cell, "∅")).collect(joining("·", " / ", ""));
    }

    /** The refusal of a file, whether it comes on opening or on reading; null if there is none. */
    public static Refusal refusal(Path file, String... settings) throws IOException {
        try {
            return read(file, settings).refusal();
        } catch (Refusal early) {
            return early;
        }
    }

    /** A test for each line {@code name ‖ input ‖ expected table}, which may go on with {@code ‖ option}. */
    public Stream<DynamicTest> cases(String lines) {
        return lines.lines()
                .map(line -> line.split(" ‖ "))
                .map(parts -> dynamicTest(parts[0], () -> {
                    String[] settings = Arrays.copyOfRange(parts, 3, parts.length);
                    assertThat(table(write(parts[1]), settings)).as(parts[0]).isEqualTo(parts[2]);
                }));
    }
}
