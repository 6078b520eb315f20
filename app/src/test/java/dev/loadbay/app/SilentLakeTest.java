package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The time limit ends a command whose catalog or S3 store keeps the connection open and brings no answer. */
@Timeout(value = 50, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SilentLakeTest extends IcebergTest {
    /** It also loads the classes, which must not use up the limit. */
    @BeforeEach
    void createTable() {
        lake = Lake.onServer(Server.port("iceberg"));
        load("id\n1\n", "--no-provenance").ok();
    }

    private Run importThrough(Proxy proxy, String server) {
        String url = lake.url().replace(":" + Server.port(server), ":" + proxy.port());
        Run run = json("import", file("f.csv", "id\n2\n"), "--table", "t", "-c", url, "--time-limit", "3s");
        assertThat(proxy.cuts()).as(run.out()).isOne();
        return run;
    }

    @Test
    void theOutcomeIsUnknownWhileTheCatalogIsSilentAfterTheCommit() throws IOException {
        try (Proxy proxy = new Proxy(Server.port("iceberg"), "assert-ref-snapshot-id", Proxy.Moment.SILENT)) {
            proxy.staysDown = true;
            Run run = importThrough(proxy, "iceberg").refused("unknown_outcome", "time limit");
            assertThat(run.out()).doesNotContain("Nothing was changed");
        }
        assertThat(exported()).containsExactly("1", "2");
    }

    @Test
    void aSilentStoreChangesNothing() throws IOException {
        try (Proxy proxy = new Proxy(Server.port("s3"), "PUT /", Proxy.Moment.SILENT)) {
            proxy.staysDown = true;
            importThrough(proxy, "s3").refused("limit", "Nothing was changed");
        }
        assertThat(exported()).containsExactly("1");
    }
}
