package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that is too large for the disk. Its refusal must give the room back. */
class FullDiskStress extends Stress {
    private final Path disk = smallDisk();
    private boolean homeIsOnDisk;
    private boolean temporaryIsOnDisk;

    @Override
    Path home() {
        return homeIsOnDisk ? disk.resolve("home") : super.home();
    }

    @Override
    Path temporary() {
        return temporaryIsOnDisk ? disk.resolve("temporary") : super.temporary();
    }

    @AfterAll
    static void emptyDisk() throws IOException {
        PathUtils.cleanDirectory(smallDisk());
    }

    @BeforeEach
    void writeFiles() throws IOException {
        emptyDisk();
        write("small.csv", "id,s\n", 1, _ -> "-1,before\n");
        write(
                "large.csv",
                "id,s\n",
                1_000_000,
                i -> i + "," + UUID.randomUUID() + UUID.randomUUID() + UUID.randomUUID() + UUID.randomUUID() + "\n");
    }

    private void assertFull(String... arguments) throws Exception {
        long room = Files.getFileStore(disk).getUsableSpace();
        capped(arguments).refused("io", "full", "Free some space");
        assertThat(Files.getFileStore(disk).getUsableSpace()).isGreaterThan(room - (1 << 20));
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SQLITE", "ICEBERG"})
    void aDatabase(Server server) throws Exception {
        String url = server.create(disk).url();
        capped("import", "small.csv", "--table", "t", "-c", url).ok();
        assertFull("import", "large.csv", "--table", "t", "-c", url);
        assertFull("import", "large.csv", "--table", "t", "-c", url, "--mode", "replace", "--yes");
        capped("import", "small.csv", "--table", "t", "-c", url, "--again").ok();
        assertThat(run("export", "t", "-c", url).ok().out().lines().skip(1))
                .hasSize(2)
                .allMatch(row -> row.startsWith("-1,before"));
    }

    @Test
    void theHome() throws Exception {
        homeIsOnDisk = true;
        capped("import", "small.csv", "--table", "t").ok();
        assertFull("import", "large.csv", "--table", "t");
        assertFull("import", "large.csv", "--table", "t", "--keep");
        assertFull("import", "large.csv", "--table", "u", "--type", "s=integer", "--bad-rows", "null");
        assertThat(rows()).containsExactly("-1|before");
        assertThat(tables()).containsExactly("uploads.t");
    }

    /** Leaves this many bytes free. */
    private Path fillDisk(long spare) throws IOException {
        return Files.write(
                disk.resolve("filling"),
                new byte[(int) (Files.getFileStore(disk).getUsableSpace() - spare)]);
    }

    @ParameterizedTest
    @CsvSource({"DUCKDB, 0", "DUCKDB, 100000", "SQLITE, 0", "ICEBERG, 0"})
    void anUndoAndAnErasure(Server server, long spare) throws Exception {
        homeIsOnDisk = true;
        String url = server.create(disk).url();
        write("some.csv", "id,s\n", 20_000, i -> i + "," + UUID.randomUUID() + "\n");
        capped("import", "some.csv", "--table", "t", "-c", url).ok();
        String id = capped(
                        "import",
                        "small.csv",
                        "--table",
                        "t",
                        "-c",
                        url,
                        "--mode",
                        "replace",
                        "--yes",
                        "--allow-shrink")
                .ok()
                .id();
        Path filling = fillDisk(spare);
        assertFull("undo", id);

        Files.delete(filling);
        capped("undo", id).ok();
        fillDisk(0);
        assertFull("erase", id, "--yes");
        Files.delete(filling);
        capped("erase", id, "--yes").ok();
        assertThat(run("export", "t", "-c", url).ok().out().lines()).hasSize(20_001);
    }

    @Test
    void aQuery() throws Exception {
        homeIsOnDisk = true;
        capped("import", "small.csv", "--table", "t").ok();
        capped("connection", "add", "saved", Server.DUCKDB.create(folder).url()).ok();
        String large = "select md5(range::text) from range(3000000)";
        assertFull("sql", large, "--output", disk.resolve("out.csv").toString());
        temporaryIsOnDisk = true;
        assertFull("sql", large, "--output", "/dev/null", "--to", "csv");
        Path filling = fillDisk(0);
        assertFull("sql", "from t", "--output", "/dev/null", "--to", "csv");
        assertFull("sql", "from t", "-c", "saved");
        Files.delete(filling);
    }

    @Test
    void theTemporaryFolder() throws Exception {
        temporaryIsOnDisk = true;
        assertFull("convert", "large.csv", "--output", "/dev/null", "--to", "ndjson");
        Files.move(folder.resolve("large.csv"), folder.resolve("stdin"));
        assertFull("import", "-", "--table", "t");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "xlsx", "parquet", "avro"})
    void anOutput(String ending) throws Exception {
        Path output = Files.writeString(disk.resolve("out." + ending), "earlier");
        assertFull("convert", "large.csv", "--output", output.toString());
        assertThat(filesUnder(disk)).containsExactly(output);
        assertThat(output).hasContent("earlier");
    }
}
