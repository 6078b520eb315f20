package dev.loadbay.app;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** Runs commands against a lake: one in a folder, unless the test chooses another. */
abstract class IcebergTest extends CommandLineTest {
    Lake lake;

    @BeforeEach
    void chooseFolder() {
        lake = Lake.inFolder(folder.resolve("lake"));
    }

    private String[] onLake(String... arguments) {
        return Stream.concat(Stream.of(arguments), Stream.of("-c", lake.url())).toArray(String[]::new);
    }

    Run on(String... arguments) {
        return json(onLake(arguments));
    }

    @Override
    Run load(String text, String... options) {
        return super.load(text, onLake(options));
    }

    /** The rows of t as CSV. */
    List<String> exported() {
        return run(onLake("export", "t")).ok().out().lines().skip(1).toList();
    }
}
