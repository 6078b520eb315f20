package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A file that comes to an inbox under a name that the table has had before. */
class RepeatedRowsTest extends WatchedFolderTest {
    @Test
    void aFileThatGrowsGivesOnlyItsNewRowsAndOneThatOverlapsIsRefused() throws IOException {
        add(watched.toString()).ok();
        for (String rows :
                List.of("1\n1\n", "1\n1\n2\n1\n", "1\n1\n2\n1\nx\n", "1\r\n1\r\n2\r\n1\r\n3", "3\n4\n", "5\n")) {
            drop("log.csv", "n\n" + rows);
            round();
        }
        assertThat(rows()).containsExactly("1", "1", "2", "1", "3", "5");
        List<JsonNode> entries = json("history").lines().reversed();
        assertThat(entries)
                .extracting(entry -> entry.at("/error/code").asString())
                .containsExactly("", "", "bad_rows", "", "already_imported", "");
        assertThat(entries.get(1).get("notes").toString()).contains("has grown", "after line 3");
        assertThat(entries.get(2).at("/options/after-line/0").asString()).isEqualTo("5");

        drop("log.json", "[{\"n\":6},{\"n\":7}]");
        round();
        drop("log.json", "[{\"n\":6},{\"n\":7},{\"n\":8}]");
        round();
        assertThat(rows()).containsExactly("1", "1", "2", "1", "3", "5", "6", "7", "8");
    }

    @Test
    void aFileThatWasImportedByHandGivesOnlyItsNewRows() throws IOException {
        drop("log.csv", "n\n1\nx\n");
        String file = watched.resolve("log.csv").toString();
        String id = json("import", file, "--table", "t", "--type", "n=integer", "--bad-rows", "skip")
                .json()
                .get("id")
                .asString();
        json("fix", id, "--column", "n", "--from", "x", "--value", "2").ok();
        json("retry", id).ok();
        drop("log.csv", "n\n1\nx\n3\n");
        add(watched.toString()).ok();
        round();
        assertThat(rows()).containsExactly("1", "2", "3");
    }

    @Test
    void aGrownFileIsNotCutShortOnceTheEarlierRowsHaveLeftTheTable() throws IOException {
        String other = Files.writeString(folder.resolve("other.csv"), "n\n9\n").toString();
        add(watched.toString()).ok();
        drop("log.csv", "n\n1\n");
        round();
        json("import", other, "--table", "t", "--mode", "replace", "--yes").ok();
        drop("log.csv", "n\n1\n2\n");
        assertThat(round()).isEqualTo("1 refused");

        json("drop", "t", "--yes").ok();
        json("import", other, "--table", "t").ok();
        drop("log.csv", "n\n1\n2\n3\n");
        round();
        assertThat(rows()).containsExactly("9", "1", "2", "3");
    }
}
