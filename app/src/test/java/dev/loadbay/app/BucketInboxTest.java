package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Background;
import dev.loadbay.core.Sql;
import dev.loadbay.workspace.files.Bucket;
import dev.loadbay.workspace.state.StateStore;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** An inbox on a real S3 store, watched by real processes. */
class BucketInboxTest extends CommandLineTest {
    private static final int FILES = 2000;

    private final Bucket bucket = TestBucket.fresh();
    private final List<Process> processes = new ArrayList<>();

    @AfterEach
    void stopProcesses() {
        processes.forEach(Process::destroyForcibly);
    }

    private void addInbox(String connection) {
        addInbox(connection, TestBucket.settings().get("LOADBAY_S3_ENDPOINT"));
    }

    private void addInbox(String connection, String endpoint) {
        typed = TestBucket.SECRET;
        json(
                        "inbox",
                        "add",
                        "in",
                        bucket.url(),
                        "-c",
                        connection,
                        "--table",
                        "t",
                        "--schedule",
                        "1h",
                        "--access-key",
                        "admin",
                        "--password-stdin",
                        "--region",
                        "us-east-1",
                        "--endpoint",
                        endpoint)
                .ok();
    }

    private Process launch(String... arguments) throws IOException {
        processes.add(start(LAUNCHER, arguments));
        return processes.getLast();
    }

    private void awaitImports(int count, Process process) throws InterruptedException {
        try (Sql state = StateStore.open(home().resolve("state.sqlite"))) {
            for (long end = System.nanoTime() + Duration.ofMinutes(6).toNanos();
                    state.number("SELECT count(*) FROM inbox_files") < count;
                    Thread.sleep(50)) {
                assertThat(process.isAlive() && System.nanoTime() < end).isTrue();
            }
        }
    }

    @Test
    void twoThousandFilesAreImportedOnceEachAcrossKills() throws Exception {
        IntStream.range(0, FILES).parallel().forEach(n -> bucket.put(n + ".csv", ("n\n" + n + "\n").getBytes(UTF_8)));
        Server.Database shop =
                new Server.Database(Server.SQLITE, folder.resolve("shop.db").toString());
        json("connection", "add", "shop", shop.url()).ok();
        addInbox("shop");
        Process first = launch("serve", "--port", "0");
        awaitImports(FILES / 4, first);
        first.destroyForcibly().waitFor();

        Process second = launch("serve", "--port", "0");
        awaitImports(FILES, second);
        second.destroyForcibly().waitFor();

        assertThat(run("inbox", "run", "in").ok().out()).contains("nothing new");
        assertThat(shop.sql("SELECT count(*), count(DISTINCT n), count(DISTINCT _import_id) FROM t"))
                .containsExactly("2000|2000|2000");
        assertThat(json("history").lines())
                .hasSize(FILES)
                .allMatch(entry -> entry.get("status").asString().equals("done"));
    }

    @Test
    void twoRoundsAtOnceImportEachFileOnceWhateverItsName() {
        List<String> names =
                List.of("a+b %20.csv", "C:%2F..%2Fup.csv", "città.csv", "x".repeat(200) + ".csv", "e.csv", "f.csv");
        names.forEach(name -> bucket.put(name, ("n\n" + names.indexOf(name) + "\n").getBytes(UTF_8)));
        bucket.put("deeper/left-out.csv", "n\n99\n".getBytes(UTF_8));
        addInbox("warehouse");

        CompletableFuture<Run> other = Background.supply("round", () -> json("inbox", "run", "in"));
        json("inbox", "run", "in").ok();
        other.join().ok();
        assertThat(rows()).containsExactlyInAnyOrder("0", "1", "2", "3", "4", "5");
        assertThat(json("history").lines()).hasSize(names.size());
    }

    @Test
    @Timeout(value = 50, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void theTimeLimitEndsARoundWhoseStoreIsSilent() throws IOException {
        try (Proxy proxy = new Proxy(Server.port("s3"), "GET /", Proxy.Moment.NEVER)) {
            addInbox("warehouse", "http://127.0.0.1:" + proxy.port());
            proxy.isSilent = true;
            assertThat(json("inbox", "run", "in", "--time-limit", "1s")
                            .json()
                            .at("/problem/code")
                            .asString())
                    .isEqualTo("limit");
        }
    }
}
