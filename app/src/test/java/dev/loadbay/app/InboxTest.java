package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Sql;
import dev.loadbay.workspace.state.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Inboxes on a local folder. */
class InboxTest extends WatchedFolderTest {
    @Test
    void eachCompleteFileIsImportedOnceAndARefusedOneBlocksNone() throws IOException {
        add(watched.toString(), "--pattern", "*.csv, *.zip, *.part").ok();
        drop("b.CSV", "n\n1\n");
        drop("bad.csv", "n\nx\n");
        drop("broken.zip", "PK\3\4 and no more");
        drop("a.csv", "n\n2\n");
        for (String unwanted : List.of("~$a.csv", ".a.csv", "a.csv.part", "a.txt")) {
            drop(unwanted, "n\n99\n");
        }
        Files.createSymbolicLink(watched.resolve("link.csv"), home().resolve("state.sqlite"));

        assertThat(round()).isEqualTo("2 imported, 2 refused");
        assertThat(round()).isEqualTo("nothing new");
        drop("slow.csv", "n\n34\n");
        assertThat(round()).isEqualTo("1 imported");
        assertThat(rows()).containsExactly("1", "2", "34");
        assertThat(history())
                .containsExactly("b.CSV done", "bad.csv refused", "broken.zip refused", "a.csv done", "slow.csv done");
        for (JsonNode entry : json("history").lines()) {
            assertThat(entry.get("user").asString()).isEqualTo("inbox in");
            assertThat(Path.of(entry.get("original").asString()))
                    .hasSameBinaryContentAs(watched.resolve(entry.get("file").asString()));
        }
        assertThat(watched.toFile().list()).hasSize(10);
        assertThat(home().resolve("incoming")).isEmptyDirectory();
    }

    @Test
    void aFileStillBeingWrittenWaitsEvenIfItsCopyKeepsAnOldTime() throws IOException {
        add(watched.toString(), "--quiet", "1h").ok();
        Files.writeString(watched.resolve("slow.csv"), "n\n3");
        drop("copy.csv", "n\n4");
        assertThat(round()).isEqualTo("2 waiting");
        assertThat(round()).isEqualTo("2 waiting");
        assertThat(history()).isEmpty();
    }

    @Test
    void aNameThatComesBackIsImportedOnlyWithOtherContent() throws IOException {
        add(watched.toString(), "--mode", "upsert", "--key", "id").ok();
        for (String price : List.of("1", "2", "1")) {
            dropped = 0;
            drop("prices.csv", "id,price\n7," + price + "\n");
            assertThat(round()).isEqualTo("1 imported");
            assertThat(rows()).containsExactly("7|" + price);
        }
        drop("prices.csv", "id,price\n7,1\n");
        assertThat(round()).isEqualTo("nothing new");
        add(watched.toString(), "--pattern", "p*").refused("confirm");
        add(watched.toString(), "--pattern", "p*", "--yes").ok();
        assertThat(round()).isEqualTo("nothing new");
    }

    @Test
    void aCrashAfterTheCommitDoesNotImportTheFileAgain() throws IOException {
        add(watched.toString(), "--again").ok();
        drop("a.csv", "n\n1\n");
        round();
        try (Sql state = StateStore.open(home().resolve("state.sqlite"))) {
            state.execute("DELETE FROM inbox_files");
        }
        round();
        assertThat(rows()).containsExactly("1");
        assertThat(history()).containsExactly("a.csv done");
    }

    @Test
    void aDatabaseThatIsDownIsTriedAgainInOrder() throws IOException {
        Path database = folder.resolve("later/shop.db");
        json("connection", "add", "shop", "sqlite:" + database).ok();
        add(watched.toString(), "-c", "shop").ok();
        drop("a.csv", "n\n1\n");
        drop("b.csv", "n\n2\n");
        assertThat(round()).isEqualTo("2 waiting");
        assertThat(run("inbox", "list").out()).contains("2 waiting", "later");

        Files.createDirectory(database.getParent());
        assertThat(round()).isEqualTo("2 imported");
        assertThat(history()).containsExactly("a.csv done", "b.csv done");
    }

    @Test
    void aFileWhoseOriginalCannotBeKeptIsTriedAgainUnderItsId() throws IOException {
        add(watched.toString()).ok();
        drop("a.csv", "n\n1\n");
        drop("b.csv", "n\n2\n");
        Path inTheWay = Files.createFile(home().resolve("originals"));
        assertThat(round()).isEqualTo("1 failed, 1 waiting");
        assertThat(history()).containsExactly("a.csv failed");

        Files.delete(inTheWay);
        assertThat(round()).isEqualTo("2 imported");
        assertThat(history()).containsExactly("a.csv done", "b.csv done");
    }

    @Test
    void whatCannotWorkIsRefusedWhenItIsAdded() throws IOException {
        String source = watched.toString();
        add(folder.resolve("none").toString()).refused("not_found");
        assertThat(add(Files.createSymbolicLink(folder.resolve("way-in"), home())
                                .toString())
                        .err())
                .contains("own home");
        for (String schedule : List.of("often", "61 * * * *", "0 6 * * * Mars/Base", "0 0 30 2 *")) {
            assertThat(add(source, "--schedule", schedule).err()).contains("five cron fields");
        }
        assertThat(add("sftp://ann:" + PASSWORD + "@127.0.0.1/").err())
                .contains("no password in it")
                .doesNotContain(PASSWORD);
        assertThat(add(source, "--schedule", "30 6 * * * Asia/Kolkata")
                        .ok()
                        .json()
                        .get("nextRound")
                        .asString())
                .endsWith("T01:00:00Z");
    }

    @Test
    void anUnrelatedFileIsRefusedAndAFurtherColumnIsNot() throws IOException {
        add(watched.toString(), "--constant", "shop=north").ok();
        drop("a.csv", "id,day,sum\n1,2026-01-01,5\n");
        drop("staff.csv", "id,name,town\n7,Ann,Rome\n");
        drop("b.csv", "id,day,sum,note\n2,2026-01-02,6,x\n");
        assertThat(round()).isEqualTo("2 imported, 1 refused");
        assertThat(json("history").lines().get(1).at("/error/message").asString())
                .contains("mostly other columns", "town");
        assertThat(query("SELECT id, note FROM uploads.t")).hasSize(2);
    }
}
