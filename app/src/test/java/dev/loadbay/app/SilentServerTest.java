package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The time limit ends a command whose connection stays open and brings no answer. One server stands for each driver. */
@ParameterizedClass
@EnumSource(names = {"POSTGRESQL", "MARIADB"})
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SilentServerTest extends ContractTest {
    SilentServerTest(Server server) {
        super(server);
    }

    private Proxy silentAfterCommit() throws IOException {
        return new Proxy(server.port(), server.isPostgres() ? "COMMIT\0" : "\3COMMIT", Proxy.Moment.SILENT);
    }

    private Run through(Proxy proxy, String... arguments) {
        environment.put("LOADBAY_PASSWORD", "admin");
        String url = database.url("admin", proxy.port()) + "?sslmode=disable";
        return json(Stream.concat(Stream.of(arguments), Stream.of("-c", url, "--time-limit", "3s"))
                .toArray(String[]::new));
    }

    private Run importThrough(Proxy proxy, String text) {
        return through(proxy, "import", file("f.csv", text), "--table", "t");
    }

    /** The first import of a process loads many classes, which must not use up the limit. */
    private void warmUp() {
        load("s\nfirst\n").ok();
    }

    @Test
    void aNewConnectionShowsThatTheCommitWentThrough() throws IOException {
        warmUp();
        try (Proxy proxy = silentAfterCommit()) {
            assertThat(counts(importThrough(proxy, "s\nsecond\n").ok())).containsExactly(1L, 1L, 0L, 0L, 0L);
            assertThat(proxy.cuts()).isOne();
        }
        assertThat(select("s")).containsExactly("first", "second");
    }

    @Test
    void theOutcomeIsUnknownWhileEveryConnectionIsSilent() throws IOException {
        warmUp();
        try (Proxy proxy = silentAfterCommit()) {
            proxy.staysDown = true;
            Run run = importThrough(proxy, "s\nsecond\n").refused("unknown_outcome", "time limit");
            assertThat(run.out()).doesNotContain("Nothing was changed");
            proxy.staysDown = false;
            assertThat(json("history").json().get("status").asString()).isEqualTo("done");
        }
    }

    @Test
    void silenceAmongTheRowsChangesNothing() throws IOException {
        warmUp();
        try (Proxy proxy = new Proxy(server.port(), "a value in the middle", Proxy.Moment.SILENT)) {
            proxy.staysDown = true;
            importThrough(proxy, "s\na value in the middle\n").refused("limit", "Nothing was changed");
            assertThat(proxy.cuts()).isOne();
        }
        assertThat(select("s")).containsExactly("first");
    }
}
