package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.workspace.Home;
import dev.loadbay.workspace.Workspace;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A home as release 0.1.0 left it. Its zip never changes: each later release adds one of its own, and must open all. */
class ReleasedHomeTest extends CommandLineTest {
    @BeforeEach
    void unpack() throws IOException, URISyntaxException {
        try (FileSystem zip = FileSystems.newFileSystem(
                Path.of(getClass().getResource("home-0.1.0.zip").toURI()))) {
            PathUtils.copyDirectory(zip.getPath("/"), home());
        }
    }

    private String idOf(String file) {
        return json("history").lines().stream()
                .filter(entry -> entry.get("file").asString().equals(file))
                .findFirst()
                .orElseThrow()
                .get("id")
                .asString();
    }

    @Test
    void itsImportsCanBeUndone() {
        assertThat(json("history").lines())
                .extracting(entry ->
                        entry.get("file").asString() + " " + entry.get("status").asString())
                .containsExactly("refused.csv refused", "changes.csv done", "second.csv done", "first.csv done");
        assertThat(rows()).containsExactly("1|2026-03-31|9.00", "2|2026-04-01|2.50", "3|2026-04-02|3.50");

        json("undo", idOf("changes.csv")).ok();
        json("undo", idOf("second.csv")).ok();
        assertThat(rows()).containsExactly("1|2026-03-31|1234.50", "2|2026-04-01|2.50");
    }

    @Test
    void itsRejectsCanBeFixedAndItsRecipeHolds() {
        json("fix", idOf("second.csv"), "--column", "amount", "--value", "4,50").ok();
        json("retry", idOf("second.csv")).ok();
        load("Id;Day;Amount\n5;05/06/2026;5,50\n").ok();
        assertThat(rows()).contains("4|2026-04-03|4.50", "5|2026-06-05|5.50");
    }

    @Test
    void itsFlowRunsAndItsPasswordsOpen() throws IOException {
        json("flow", "run", "total").ok();
        assertThat(query("SELECT amount FROM uploads.total")).containsExactly("1237.00");

        try (Workspace workspace = new Workspace(new Home(home()), null, BuiltIn.ADAPTERS, Map.of())) {
            assertThat(workspace.connections().find("shop").connector().password())
                    .isEqualTo("sealed in 0.1.0");
        }
    }
}
