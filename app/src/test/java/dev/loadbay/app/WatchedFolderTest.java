package dev.loadbay.app;

import dev.loadbay.core.Json;
import dev.loadbay.workspace.inboxes.RoundReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** An inbox "in" that fills the table t, through the command line. */
abstract class WatchedFolderTest extends CommandLineTest {
    static final String PASSWORD = "sftp-secret-77";

    Path watched;
    int dropped;

    @BeforeEach
    void makeFolder() throws IOException {
        watched = Files.createDirectory(folder.resolve("drop"));
    }

    /** Each is newer than the one before. */
    void drop(String name, String text) throws IOException {
        Files.setLastModifiedTime(
                Files.writeString(watched.resolve(name), text), FileTime.fromMillis(1000L * ++dropped));
    }

    Run add(String source, String... options) {
        List<String> arguments = new ArrayList<>(List.of("inbox", "add", "in", source, "--table", "t"));
        arguments.addAll(List.of(options));
        if (!arguments.contains("--quiet")) {
            arguments.addAll(List.of("--quiet", "0s"));
        }
        return json(arguments.toArray(String[]::new));
    }

    String round() {
        return Json.read(json("inbox", "run", "in").out(), RoundReport.class).inWords();
    }

    List<String> history() {
        return json("history").lines().reversed().stream()
                .map(entry ->
                        entry.get("file").asString() + " " + entry.get("status").asString())
                .toList();
    }
}
