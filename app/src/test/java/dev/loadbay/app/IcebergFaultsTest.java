package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.loadbay.core.Job;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Home;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Other writers, lost answers, wrong secrets and failed imports. */
class IcebergFaultsTest extends IcebergTest {
    /** Only a commit's request has this word. */
    private static final String COMMIT = "assert-ref-snapshot-id";

    private static Proxy proxy(Proxy.Moment moment) throws IOException {
        return new Proxy(Server.port("iceberg"), COMMIT, moment);
    }

    /** Imports into a table that holds 1|a, while Spark runs a statement just before the commit arrives. */
    private Run besideSpark(String statement, String file, String... options) throws IOException {
        try (Proxy proxy = proxy(Proxy.Moment.NEVER)) {
            lake = Lake.onServer(proxy.port());
            load("id,name\n1,a\n", "--no-provenance").ok();
            proxy.meanwhile = () -> lake.sql(statement);
            Run run = load(file, options).ok();
            assertThat(proxy.cuts()).isOne();
            return run;
        }
    }

    @Test
    void aReplaceThatCouldNotBeUndoneIsRefused() {
        load("n\n1" + "0".repeat(36) + "\n").ok();
        load("n\n0.12345\n", "--mode", "replace", "--yes").refused("type_change");
    }

    @Test
    void anAppendAndAnotherWritersRowsBothStay() throws IOException {
        Run run = besideSpark("INSERT INTO t VALUES (2, 'spark')", "id,name\n3,c\n");
        assertThat(run.err()).doesNotContain("Trying again");
        assertThat(lake.sql("SELECT * FROM t ORDER BY id")).containsExactly("1|a", "2|spark", "3|c");
    }

    @Test
    void anUpsertNeitherDoublesAKeyNorBringsBackARowThatAnotherWriterHasJustChanged() throws IOException {
        Run run = besideSpark(
                "INSERT OVERWRITE t VALUES (2, 'spark'), (3, 'spark')",
                "id,name\n2,b\n",
                "--mode",
                "upsert",
                "--key",
                "id");
        assertThat(ContractTest.counts(run)).containsExactly(1L, 0L, 1L, 0L, 0L);
        assertThat(lake.sql("SELECT * FROM t ORDER BY id")).containsExactly("2|b", "3|spark");
    }

    @ParameterizedTest
    @EnumSource(names = {"BEFORE", "AFTER"})
    void aCommitWhoseAnswerIsLostLandsOnce(Proxy.Moment moment) throws IOException {
        try (Proxy proxy = proxy(moment)) {
            lake = Lake.onServer(proxy.port());
            load("id\n1\n", "--no-provenance").ok();
            load("id\n2\n").ok();
            assertThat(proxy.cuts()).isOne();
            assertThat(exported()).containsExactly("1", "2");
        }
    }

    @Test
    void anUnknownOutcomeKeepsItsFilesAndIsSettledLater() throws IOException {
        try (Proxy proxy = proxy(Proxy.Moment.AFTER)) {
            lake = Lake.onServer(proxy.port());
            json("connection", "add", "lake", lake.url()).ok();
            load("id\n1\n", "--no-provenance").ok();
            proxy.staysDown = true;
            load("id\n2\n").refused("unknown_outcome");
            proxy.staysDown = false;
            assertThat(json("history").json().get("status").asString()).isEqualTo("done");
            load("id\n2\n").refused("already_imported");
            assertThat(exported()).containsExactly("1", "2");
        }
    }

    @Test
    void theSecretIsNeverShownOrStoredInTheClear() throws IOException {
        lake = Lake.onServer(Server.port("iceberg"));
        String wrong = "wr0ng/s3cr3t+";
        environment.put("LOADBAY_DEBUG", "1");
        List<Run> runs = List.of(
                json("connection", "add", "lake", lake.url()).ok(),
                json("connection", "list").ok(),
                json("connection", "test", "lake").ok(),
                json("import", file("t.csv", "id\n1\n"), "-c", "lake").ok(),
                json("history").ok(),
                json("export", "t", "-c", lake.url().replace(Lake.SECRET, wrong))
                        .refused("permission", "access key"),
                json("tables", "-c", lake.url() + "&secret=" + wrong),
                json("tables", "-c", lake.url().replace("admin:" + Lake.SECRET, "other"))
                        .refused("connection", "LOADBAY_PASSWORD"));
        assertThat(runs).noneMatch(run -> (run.out() + run.err()).contains("s3cr3t"));
        try (Stream<Path> files = Files.walk(home())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(new String(Files.readAllBytes(file), UTF_8)).doesNotContain("s3cr3t");
            }
        }
    }

    @Test
    void signsInWithATokenOrAsAnOAuthClient() throws IOException {
        HttpServer catalog = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        catalog.createContext("/", exchange -> {
            boolean isClient =
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("client_secret=pass");
            boolean known = isClient
                    || "Bearer pass".equals(exchange.getRequestHeaders().getFirst("Authorization"));
            byte[] answer = (known
                            ? "{\"defaults\":{},\"overrides\":{},\"namespaces\":[],\"access_token\":\"pass\",\"token_type\":\"bearer\"}"
                            : "{\"error\":{\"message\":\"who?\",\"type\":\"NotAuthorized\",\"code\":401}}")
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(known ? 200 : 401, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        catalog.start();
        String url = "iceberg+http://%s@127.0.0.1:" + catalog.getAddress().getPort() + "/api?endpoint=http://127.0.0.1:"
                + Server.port("s3") + "&region=us-east-1&auth=%s";
        try {
            json("tables", "-c", url.formatted(":pass", "token")).ok();
            json("tables", "-c", url.formatted("me:pass", "oauth2")).ok();
            json("tables", "-c", url.formatted(":other", "token")).refused("connection", "who?");
        } finally {
            catalog.stop(0);
        }
    }

    @Test
    void aFailedOrKilledImportLeavesNoDataFiles() throws Exception {
        load("id\n1\n", "--no-provenance").ok();
        List<Path> committed = lake.dataFiles();
        String rows = IntStream.range(0, 3_000_000).mapToObj(i -> i + "\n").collect(joining("", "id\n", ""));
        load(rows + "x\n", "--skip-footer", "0").refused("bad_rows");
        assertThat(lake.dataFiles()).isEqualTo(committed);
        for (boolean kills : List.of(false, true)) {
            Process process = start(LAUNCHER, "import", file("big.csv", rows), "--table", "t", "-c", lake.url());
            while (process.isAlive() && lake.dataFiles().equals(committed)) {
                Thread.sleep(2);
            }
            (kills ? process.destroyForcibly() : process).toHandle().destroy();
            assertThat(process.waitFor()).isNotZero();
            assertThat(lake.dataFiles().equals(committed)).isNotEqualTo(kills);
        }
        json("history").ok();
        assertThat(lake.dataFiles()).isEqualTo(committed);
        assertThat(exported()).containsExactly("1");
    }

    @Test
    void manyPartitionsAndManyFilesKeepEveryRow() throws IOException {
        load("id,part\n-1,0\n", "--no-provenance").ok();
        lake.change("t", table -> table.updateSpec().addField("part").commit());
        load(IntStream.range(0, 200_000).mapToObj(i -> i + "," + i % 300 + "\n").collect(joining("", "id,part\n", "")))
                .ok();
        assertThat(lake.dataFiles()).hasSize(301);
        assertThat(lake.sql("SELECT count(*), count(DISTINCT id) FROM t WHERE part = 299 AND id % 300 = 299"))
                .containsExactly("666|666");

        String[] other = {"--table", "u", "--no-provenance"};
        load("id\n-1\n", other).ok();
        lake.change(
                "u",
                table -> table.updateProperties()
                        .set("write.target-file-size-bytes", "1000")
                        .commit());
        load(IntStream.range(0, 1_500_000).mapToObj(i -> i + "\n").collect(joining("", "id\n", "")), other)
                .ok();
        assertThat(lake.dataFiles()).hasSize(304);
        assertThat(on("sql", "select count(*) n, sum(id) s from u").ok().out()).contains("1500001", "1124999249999");
    }

    @Test
    void aQueryCannotOverwriteTheFilesThatItReads() throws IOException {
        load("id\n1\n", "--no-provenance").ok();
        String copy = "COPY (SELECT 2 AS id) TO '" + lake.dataFiles().getFirst() + "' (USE_TMP_FILE false)";
        on("sql", "WITH c AS (" + copy + ") SELECT * FROM c, t").refused("database", "read-only");
        assertThat(exported()).containsExactly("1");
    }

    @Test
    void aNameNeverLeadsOutOfTheFolder() throws IOException {
        load("id\n1\n", "--table", "\"/x\".\"../../out\"").ok();
        assertThat(lake.dataFiles()).hasSize(1);
        assertThat(on("export", "\"/x\".\"../../out\"").ok().out()).contains("\"id\":1");
        load("id\n1.5e3\n", "--key", "id").refused("key", "floating-point");
    }

    @Test
    void windowsAreInStoredOrSortedOrder() throws IOException {
        load("id\n3\n1\n", "--no-provenance").ok();
        load("id\n4\n2\n").ok();
        load("id\n6\n5\n").ok();
        assertThat(ids(new Destination.Window(3, 2, null, false))).containsExactly(2L, 6L);
        assertThat(ids(new Destination.Window(1, 2, "id", true))).containsExactly(5L, 4L);
        assertThat(ids(new Destination.Window(6, 2, null, false))).isEmpty();
    }

    private List<Long> ids(Destination.Window window) throws IOException {
        List<Long> ids = new ArrayList<>();
        try (Destination destination = BuiltIn.ADAPTERS
                        .connector(lake.url(), null, new Home(home()))
                        .open(Destination.Access.READ, Duration.ZERO, Job.unattended());
                Scan scan = destination
                        .read(
                                destination
                                        .describe(new TableName("uploads", "t"))
                                        .orElseThrow(),
                                window)
                        .scan()) {
            Scan.Reader reader = scan.newReader();
            for (Batch batch; (batch = reader.next()) != null; ) {
                Arrays.stream(((Values) batch.columns().getFirst()).values(), 0, batch.rowCount())
                        .forEach(ids::add);
            }
        }
        return ids;
    }
}
