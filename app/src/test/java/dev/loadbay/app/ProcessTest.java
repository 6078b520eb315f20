package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Sql;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The launcher as a real process: where it runs from, signals, crashes and company. */
class ProcessTest extends CommandLineTest {

    private static final int ROWS = 4_000_000;

    /** Starts a long import, and returns once the history lists it as running. */
    private Process startLongImport() throws Exception {
        load("n,s\n0,before\n").ok();
        Process process = start(
                LAUNCHER, "import", file("long.csv", "n,s,extra\n" + "1.5,some text,x\n".repeat(ROWS)), "--table", "t");
        while (!json("history").json().get("status").asString().equals("running")) {
            assertThat(process.isAlive()).isTrue();
            Thread.sleep(5);
        }
        return process;
    }

    @Test
    void itRunsThroughALinkFromAnyFolderInAnyLocale() throws Exception {
        Process process =
                start(Files.createSymbolicLink(folder.resolve("link"), LAUNCHER), "import", "-", "--table", "t");
        try (OutputStream in = process.getOutputStream()) {
            in.write("città\nForlì\n".getBytes(UTF_8));
        }
        assertThat(output(process))
                .contains("città", "Imported 1 row", "loadbay undo")
                .doesNotContain("WARN");
        assertThat(process.waitFor()).isZero();
        assertThat(rows()).containsExactly("Forlì");
    }

    @Test
    void aSignalCancelsTheImportAndExitsWithOne() throws Exception {
        Process process = startLongImport();
        // Java treats this like Ctrl-C, which a process that was started in the background would ignore.
        process.toHandle().destroy();
        assertThat(output(process)).contains("Cancelled");
        assertThat(process.waitFor()).isEqualTo(1);
        assertThat(json("history").json().get("status").asString()).isEqualTo("cancelled");
        assertThat(columns()).containsExactly("n BIGINT", "s VARCHAR");
        assertThat(rows()).containsExactly("0|before");
    }

    @Test
    void afterACrashTheHistoryIsTrueAndARetryLoadsOnce() throws Exception {
        startLongImport().destroyForcibly().waitFor();
        assertThat(json("history").json().get("status").asString()).isEqualTo("failed");
        assertThat(rows()).containsExactly("0|before");
        json("import", folder.resolve("long.csv").toString(), "--table", "t").ok();
        assertThat(query("SELECT count(*) FROM uploads.t")).containsExactly(Integer.toString(ROWS + 1));
    }

    @Test
    void aCrashJustAfterTheCommitIsSettledFromTheLedger() throws SQLException {
        String id = load("n\n1\n").ok().id();
        try (Sql state = new Sql(DriverManager.getConnection("jdbc:sqlite:" + home().resolve("state.sqlite")))) {
            state.execute(
                    "UPDATE imports SET status = 'running', process = '999999999@0', entry = json_set(entry, '$.report.status', 'running', '$.report.rows.inserted', 0)");
        }
        JsonNode entry = json("history").json();
        assertThat(entry.get("status").asString() + " " + entry.at("/rows/inserted"))
                .isEqualTo("done 1");
        json("undo", id).ok();
    }

    @Test
    void aFileThatGrowsMeanwhileIsRefused() throws Exception {
        Process process = startLongImport();
        Files.writeString(folder.resolve("long.csv"), "2.5,late,x\n", StandardOpenOption.APPEND);
        assertThat(output(process)).contains("changed while it was being read");
        assertThat(rows()).containsExactly("0|before");
    }

    @Test
    void importsIntoOneNewHomeTakeTurns() throws Exception {
        List<Process> processes = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            processes.add(start(LAUNCHER, "import", file(i + ".csv", "n\n" + i + "\n"), "--table", "t"));
        }
        for (Process process : processes) {
            assertThat(output(process)).contains("Imported 1 row").doesNotContain("history");
        }
        assertThat(rows()).containsExactlyInAnyOrder("0", "1", "2", "3");
        assertThat(json("history").lines()).hasSize(4);
    }

    @Test
    void aWarehouseThatAnotherProgramHoldsIsWaitedFor() throws Exception {
        load("n\n1\n").ok();
        try (Connection held = DriverManager.getConnection("jdbc:duckdb:" + home().resolve("warehouse.duckdb"))) {
            assertThat(output(start(LAUNCHER, "tables", "--lock-timeout", "1s")))
                    .contains("Waiting for", "still in use after 1 second");
            assertThat(held.isClosed()).isFalse();
        }
    }
}
