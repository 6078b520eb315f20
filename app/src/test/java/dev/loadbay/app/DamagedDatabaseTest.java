package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A state or a database file that is cut off or corrupt is named, with the way out. */
class DamagedDatabaseTest extends CommandLineTest {
    private static void cut(Path file, long size) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(size);
        }
    }

    private void assertNamed(Path file, String... commands) {
        for (String command : commands) {
            Run run = json(command.split(" ", -1))
                    .refused("damaged_database", file + " is damaged", "backup", "move it away");
            assertThat(run.err()).contains("Error: " + file).containsOnlyOnce("is damaged");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 5000, 20_000})
    void theState(long size) throws IOException {
        String id = load("n\n1\n").ok().id();
        Path state = home().resolve("state.sqlite");
        cut(state, size);

        assertNamed(
                state,
                "import " + file("u.csv", "n\n2\n") + " --table t",
                "history",
                "undo " + id,
                "rejects " + id,
                "connection list",
                "flow list",
                "user list");

        Files.move(state, folder.resolve("damaged"));
        load("n\n2\n").ok();
        assertThat(rows()).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 5000, 20_000})
    void theWarehouse(long size) throws IOException {
        String id = load("n\n1\n").ok().id();
        Path warehouse = home().resolve("warehouse.duckdb");
        cut(warehouse, size);
        String file = file("u.csv", "n\n2\n");

        assertNamed(
                warehouse,
                "import " + file,
                "check " + file,
                "tables",
                "export t",
                "sql from(t)",
                "undo " + id,
                "drop t --yes",
                "compact");

        assertThat(json("history").ok().json().get("status").asString()).isEqualTo("failed");
        Files.move(warehouse, folder.resolve("damaged"));
        load("n\n2\n").ok();
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "SQLITE"})
    void damageThatOnlyTheRowsShow(Server server) throws IOException {
        Server.Database database = server.create(folder);
        Random random = new Random(1);
        load(
                        "s\n"
                                + Stream.generate(() -> "x" + random.nextLong() + random.nextLong() + "\n")
                                        .limit(100_000)
                                        .collect(joining()),
                        "-c",
                        database.url())
                .ok();
        Path file = Path.of(database.name());
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.write(ByteBuffer.allocate(1 << 16), channel.size() / 3);
        }
        assertNamed(file, "export t --to csv -c " + database.url());
    }

    /** DuckDB opens such a file, and fails only in a query that reads a missing block. */
    @Test
    void aWarehouseThatLacksItsEnd() throws IOException {
        String id = load("id,n\n1,10\n3,30\n").ok().id();
        Path warehouse = home().resolve("warehouse.duckdb");
        cut(warehouse, Files.size(warehouse) - 300_000);

        String file = file("u.csv", "id,n\n2,20\n");
        assertNamed(warehouse, "import " + file + " --table t", "check " + file + " --table t", "undo " + id);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 5000})
    void anIcebergFoldersCatalog(long size) throws IOException {
        String url = "iceberg:" + folder.resolve("lake");
        load("n\n1\n", "-c", url).ok();
        cut(folder.resolve("lake/catalog.db"), size);
        json("tables", "-c", url)
                .refused("damaged_database", folder.resolve("lake/catalog.db") + " is damaged", "backup");
    }
}
