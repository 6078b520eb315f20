package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Json;
import dev.loadbay.core.Sql;
import dev.loadbay.workspace.inboxes.RoundReport;
import dev.loadbay.workspace.state.StateStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.KeyPair;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Inboxes on a local folder and on a real SFTP server, through the command line. */
class InboxTest extends CommandLineTest {
    private static final String PASSWORD = "sftp-secret-77";

    private Path watched;
    private int dropped;

    @BeforeEach
    void makeFolder() throws IOException {
        watched = Files.createDirectory(folder.resolve("drop"));
    }

    /** Each is newer than the one before. */
    private void drop(String name, String text) throws IOException {
        Files.setLastModifiedTime(
                Files.writeString(watched.resolve(name), text), FileTime.fromMillis(1000L * ++dropped));
    }

    private Run add(String source, String... options) {
        List<String> arguments = new ArrayList<>(List.of("inbox", "add", "in", source, "--table", "t"));
        arguments.addAll(List.of(options));
        if (!arguments.contains("--quiet")) {
            arguments.addAll(List.of("--quiet", "0s"));
        }
        return json(arguments.toArray(String[]::new));
    }

    private String round() {
        return Json.read(json("inbox", "run", "in").out(), RoundReport.class).inWords();
    }

    private List<String> history() {
        return json("history").lines().reversed().stream()
                .map(entry ->
                        entry.get("file").asString() + " " + entry.get("status").asString())
                .toList();
    }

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
    void anSftpServerMustShowTheConfirmedKey() throws Exception {
        KeyPair hostKey = KeyUtils.generateKeyPair("ssh-ed25519", 256);
        KeyPair userKey = KeyUtils.generateKeyPair("ssh-ed25519", 256);
        List<String> passwords = new CopyOnWriteArrayList<>();
        try (SshServer server = SshServer.setUpDefaultServer()) {
            server.setHost("127.0.0.1");
            server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
            server.setPasswordAuthenticator((_, password, _) -> passwords.add(password) && password.equals(PASSWORD));
            server.setPublickeyAuthenticator((_, key, _) -> KeyUtils.compareKeys(key, userKey.getPublic()));
            server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
            server.setFileSystemFactory(new VirtualFileSystemFactory(folder));
            server.start();
            String source = "sftp://ann@127.0.0.1:" + server.getPort() + "/drop";
            String fingerprint = KeyUtils.getFingerPrint(hostKey.getPublic());

            typed = PASSWORD;
            add(source, "--password-stdin").refused("host_key", fingerprint);
            assertThat(passwords).isEmpty();
            add(source + "ped", "--password-stdin", "--host-key", fingerprint).refused("not_found");
            add(source, "--host-key", fingerprint).refused("connection", "did not let the user in");
            Run added = add(source, "--password-stdin", "--host-key", fingerprint, "--quiet", "1s")
                    .ok();
            drop("città *.csv", "n\n1\n");
            assertThat(round()).isEqualTo("1 waiting");
            Thread.sleep(1001);
            assertThat(round()).isEqualTo("1 imported");
            assertThat(added.out()
                            + json("inbox", "list").out()
                            + new String(Files.readAllBytes(home().resolve("state.sqlite")), UTF_8))
                    .doesNotContain(PASSWORD);

            Path keyFile = folder.resolve("id_ed25519");
            try (OutputStream out = Files.newOutputStream(keyFile)) {
                OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(userKey, "", null, out);
            }
            add(source, "--private-key", keyFile.toString(), "--host-key", fingerprint, "--quiet", "0s", "--yes")
                    .ok();
            drop("b.csv", "n\n2\n");
            assertThat(round()).isEqualTo("1 imported");
            assertThat(rows()).containsExactly("1", "2");

            server.setKeyPairProvider(KeyPairProvider.wrap(userKey));
            assertThat(json("inbox", "run", "in").json().at("/problem/code").asString())
                    .isEqualTo("host_key");
        }
    }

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
