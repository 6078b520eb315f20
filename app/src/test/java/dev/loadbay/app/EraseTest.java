package dev.loadbay.app;

import static dev.loadbay.app.ByteSearch.filesWith;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What erasing covers and what it leaves, on the command line. */
class EraseTest extends CommandLineTest {
    private static final String MARKER = "zq7xk";
    private static final String SECRET = "name,n\n" + MARKER + ",1\nbo," + MARKER + "\n";

    private Run loadSecret(String table, String... options) {
        return load(
                        SECRET,
                        Stream.concat(
                                        Stream.of(
                                                "--table",
                                                table,
                                                "--type",
                                                "n=integer",
                                                "--bad-rows",
                                                "skip",
                                                "--keep"),
                                        Stream.of(options))
                                .toArray(String[]::new))
                .ok();
    }

    private void changeState(String statement) {
        new Server.Database(Server.SQLITE, home().resolve("state.sqlite").toString()).sql(statement);
    }

    @Test
    void dropSaysWhatItKeepsAndEraseAsksOnATerminal() throws IOException {
        loadSecret("t");
        assertThat(run("drop", "t", "--yes").ok().out())
                .contains("1 original and 1 reject", "loadbay erase --table uploads.t\n");
        assertThat(filesWith(MARKER, home())).hasSize(3).contains("warehouse.duckdb", "state.sqlite");

        onTerminal = true;
        typed = "\n";
        assertThat(run("erase", "--table", "uploads.t").status()).isEqualTo(1);
        assertThat(filesWith(MARKER, home())).hasSize(3);
        typed = "1\n";
        assertThat(run("erase", "--table", "uploads.t").ok().out())
                .contains("Erased 1 import, with 1 original, 0 uploads and 1 reject.");
        assertThat(filesWith(MARKER, home())).isEmpty();
    }

    @Test
    void anImportGoesWithItsRefusedTriesAndItsRetriesButNoOther() throws IOException {
        String other = load("name,n\nann,1\ncy,many\n", "--type", "n=integer", "--bad-rows", "skip", "--keep")
                .ok()
                .id();
        String file = file("secret.csv", SECRET);
        json("import", file, "--table", "t", "--bad-rows", "stop").refused("bad_rows", MARKER);
        String first =
                json("import", file, "--table", "t", "--bad-rows", "skip").ok().id();
        json("fix", first, "--column", "n", "--value", "2").ok();
        String retry = json("retry", first).ok().id();
        json("undo", retry).ok();
        json("undo", first).ok();

        assertThat(json("erase", retry, "--yes").ok().json().get("imports")).hasSize(3);
        assertThat(filesWith(MARKER, home())).isEmpty();
        assertThat(filesWith("many", home())).hasSize(2);
        assertThat(json("rejects", other).lines()).hasSize(1);
    }

    @Test
    void aSavedRejectsFileGoesWithItsImportAndIsNotLoadedAgain() throws IOException {
        String id = loadSecret("t").id();
        Path saved = folder.resolve("rejects.csv");
        run("rejects", id, "--output", saved.toString()).ok();
        Files.writeString(saved, Files.readString(saved).replace("bo," + MARKER, "bo,2"));
        json("import", saved.toString(), "--keep").ok();

        assertThat(json("erase", id, "--yes").ok().json().get("originals").asInt())
                .isEqualTo(2);
        assertThat(filesWith(MARKER, home())).containsExactly("warehouse.duckdb");
        assertThat(json("import", saved.toString(), "--again").status()).isEqualTo(1);
        assertThat(rows()).containsExactly(MARKER + "|1", "bo|2");
    }

    @Test
    void savedRejectsThatWereRefusedOrWentElsewhereLoseTheirOriginals() throws IOException {
        String id = loadSecret("t").id();
        String saved = run("rejects", id, "--to", "csv").ok().out();
        json("import", file("a.csv", saved + "\n"), "--table", "u", "--keep").ok();
        json("undo", id).ok();
        Path drop = Files.createDirectory(folder.resolve("drop"));
        Files.writeString(drop.resolve("rejects.csv"), saved);
        json("inbox", "add", "in", drop.toString(), "--table", "t", "--quiet", "0s")
                .ok();
        assertThat(json("inbox", "run", "in").out()).contains("refused");

        json("erase", id).refused("confirm", "3 originals", "uploads.u");
        json("erase", id, "--yes").ok();

        assertThat(home().resolve("originals")).isEmptyDirectory();
    }

    @Test
    void anInboxsLaterFilesThatRepeatTheRowsLoseTheirOriginals() throws IOException {
        Path drop = Files.createDirectory(folder.resolve("drop"));
        json("inbox", "add", "in", drop.toString(), "--table", "t", "--quiet", "0s")
                .ok();
        for (String rows : List.of(MARKER, MARKER + "\nann", "cy\n" + MARKER, "di", "di\ned")) {
            Files.writeString(drop.resolve("a.csv"), "name,n\n" + (rows + "\n").replace("\n", ",1\n"));
            json("inbox", "run", "in");
        }
        String first = json("history").lines().getLast().get("id").asString();
        json("undo", first).ok();

        json("erase", first).refused("confirm", "original of 2 other imports");
        json("erase", first, "--yes").ok();

        assertThat(filesWith(MARKER, home())).isEmpty();
        assertThat(filesWith("di,1", home().resolve("originals"))).hasSize(2);
        assertThat(rows()).containsExactly("ann|1", "di|1", "ed|1");
    }

    @Test
    void theSameFileInAnotherTableLosesOnlyItsOriginal() throws IOException {
        String id = loadSecret("t").id();
        String other = loadSecret("u").id();

        json("erase", id).refused("confirm", "original of 1 other import", "same rows to uploads.u");
        json("erase", id, "--yes").ok();
        assertThat(home().resolve("originals")).isEmptyDirectory();
        assertThat(json("history", "u").json().has("original")).isFalse();
        assertThat(json("rejects", other).lines()).hasSize(1);
    }

    @Test
    void aFlowKeepsItsPresentSourceAndLosesAFormerOne() throws IOException {
        json(
                        "flow",
                        "create",
                        "f",
                        "--source",
                        "s=" + file("s.csv", "name\n" + MARKER + "\n"),
                        "--table",
                        "t",
                        "--sql",
                        "from s")
                .ok();
        String id = json("flow", "run", "f").ok().id();
        assertThat(json("erase", id, "--yes").ok().out()).contains("still has a source");
        json("flow", "run", "f", "--yes", "--source", "s=" + file("next.csv", "name\nann\n"))
                .ok();
        assertThat(filesWith(MARKER, home().resolve("flows"))).hasSize(1);

        json("erase", id, "--yes").ok();
        assertThat(filesWith(MARKER, home())).isEmpty();
        json("flow", "run", "f", "--yes").ok();
        assertThat(rows()).containsExactly("ann");
    }

    @Test
    void anInboxDoesNotTakeAnErasedFileAgain() throws IOException {
        Path drop = Files.createDirectory(folder.resolve("drop"));
        Files.writeString(drop.resolve("a.csv"), SECRET);
        Files.write(drop.resolve("b.csv"), ("PAR1" + MARKER + "\0\0\0PAR1").getBytes(UTF_8));
        json("inbox", "add", "in", drop.toString(), "--table", "t", "--quiet", "0s")
                .ok();
        json("inbox", "run", "in");
        assertThat(filesWith(MARKER, home().resolve("originals"))).hasSize(2);

        json("drop", "t", "--yes").ok();
        json("erase", "--table", "t", "--yes").ok();
        json("inbox", "run", "in").ok();
        assertThat(filesWith(MARKER, home())).isEmpty();
        assertThat(drop.resolve("a.csv")).exists();
    }

    @Test
    void aDatabaseThatIsGoneHoldsUpNothingButIsNamed() throws IOException {
        Server.Database database = Server.POSTGRESQL.create(folder);
        String id = loadSecret("t", "-c", database.url()).id();
        database.drop();

        json("erase", id, "-c", database.url()).refused("confirm", "in the database stay for now");
        Run run = json("erase", "--table", "t", "-c", database.url(), "--yes");
        run.refused(run.code(), "home are erased, but not all of those in the database", database.name());
        assertThat(filesWith(MARKER, home())).isEmpty();
    }

    @Test
    void icebergSaysThatSnapshotsStay() throws IOException {
        String url = Server.ICEBERG.create(folder).url();
        String id = loadSecret("t", "-c", url).id();

        assertThat(json("erase", id, "--yes").ok().out()).contains("rows stay", "snapshots");
        assertThat(filesWith(MARKER, home())).isEmpty();
        json("drop", "t", "-c", url, "--yes").ok();
        json("erase", "--table", "t", "-c", url, "--yes").ok();
        assertThat(filesWith(MARKER, folder.resolve("shop.iceberg"))).isEmpty();
    }

    @Test
    void aLockedConnectionAndWorkUnderWayRefuseIt() throws IOException, SQLException {
        Server.Database database = Server.SQLITE.create(folder);
        json("connection", "add", "shop", database.url()).ok();
        String id = loadSecret("t", "-c", "shop").id();
        json("connection", "lock", "shop").ok();
        json("erase", id, "--yes").refused("locked");
        json("connection", "unlock", "shop").ok();

        try (Connection writer = database.connect()) {
            writer.createStatement().execute("BEGIN IMMEDIATE");
            json("erase", id, "--yes", "--lock-timeout", "0s").refused("busy");
        }
        changeState("INSERT INTO jobs VALUES (1, 'j', '', '', 'lane', '{\"rejects\":{\"importId\":\"" + id
                + "\"}}', 0, FALSE, FALSE, 0, '{}')");
        json("erase", id, "--yes").refused("busy", "nothing was erased");
        assertThat(json("rejects", id).lines()).hasSize(1);
        assertThat(filesWith(MARKER, home().resolve("originals"))).hasSize(1);
    }

    @Test
    void itNeedsOneThingThatExists() {
        loadSecret("t");
        json("erase", "--table", "u", "--yes").refused("not_found");
        for (List<String> wrong : List.of(
                List.of("erase"),
                List.of("erase", "12345678", "--table", "t"),
                List.of("erase", "--originals-older-than", "90"),
                List.of("erase", "--originals-older-than", "0d"))) {
            assertThat(json(wrong.toArray(String[]::new)).code()).isEqualTo("usage");
        }
    }

    @Test
    void anOriginalExpiresWithTheLastImportThatHasIt() throws IOException {
        String old = load("name,n\nann,1\n", "--keep").ok().id();
        loadSecret("t");
        changeState("UPDATE imports SET entry = json_set(entry, '$.startedAt', '2020-01-01T00:00:00Z')");
        loadSecret("u");

        json("erase", "--originals-older-than", "90d").refused("confirm", "1 original");
        assertThat(json("erase", "--originals-older-than", "90d", "--yes")
                        .ok()
                        .json()
                        .get("originals")
                        .asInt())
                .isEqualTo(1);
        assertThat(home().resolve("originals").toFile().list()).hasSize(1);
        assertThat(filesWith(MARKER, home().resolve("originals"))).hasSize(1);
        json("undo", old).ok();
    }

    @Test
    void whatTheFirstReleaseStoredIsErasedToo() throws IOException, URISyntaxException {
        try (ReleasedHome _ = ReleasedHome.unpackTo(home())) {
            assertThat(filesWith("2026;much", home())).contains("state.sqlite");
            json("erase", "--table", "t", "--yes").ok();
            assertThat(filesWith("2026;much", home())).isEmpty();
            assertThat(rows()).hasSize(3);
        }
    }
}
