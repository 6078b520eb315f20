package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/**
 * Heavy scenarios, which scripts/stress runs. Their names do not end in Test, so the usual run leaves them out. After
 * each, nothing may be left behind, and the next import must work.
 */
abstract class Stress extends CommandLineTest {
    private final List<Server.Database> databases = new ArrayList<>();

    Path temporary() {
        return folder.resolve("temporary");
    }

    Run capped(Capped.Cap cap, String... arguments) throws IOException, InterruptedException {
        return new Capped(cap, folder, temporary(), Map.of("LOADBAY_HOME", home().toString()), arguments).await();
    }

    Run capped(String... arguments) throws IOException, InterruptedException {
        return capped(Capped.Cap.USUAL, arguments);
    }

    Server.Database database(Server server, Path place) {
        databases.add(server.create(place));
        return databases.getLast();
    }

    /** Gives the file's name. */
    String write(String name, String head, long rows, LongFunction<String> row) throws IOException {
        try (Writer file = Files.newBufferedWriter(folder.resolve(name))) {
            file.write(head);
            for (long i = 0; i < rows; i++) {
                file.write(row.apply(i));
            }
        }
        return name;
    }

    /** Inserted, then rejected. */
    static List<Long> counts(Run run) {
        return List.of(
                run.json().at("/rows/inserted").asLong(),
                run.json().at("/rows/rejected").asLong());
    }

    /** A file system of 48 MiB that holds nothing else. */
    static Path smallDisk() {
        String disk = System.getProperty("stress.disk");
        assertThat(disk).as("the small disk that scripts/stress mounts").isNotNull();
        return Path.of(disk);
    }

    static List<Path> filesUnder(Path top) throws IOException {
        try (Stream<Path> all = Files.walk(Files.createDirectories(top))) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    @AfterEach
    void leavesNothingBehind() throws IOException {
        try {
            assertThat(filesUnder(temporary())).isEmpty();
            assertThat(filesUnder(folder)).noneMatch(file -> file.toString().matches(".*/\\.loadbay-.*|.*\\.tmp/.*"));
            assertThat(json("history").ok().lines())
                    .noneMatch(entry -> entry.get("status").asString().equals("running")
                            || entry.at("/error/code").asString().equals("interrupted"));
            String next = file("next.csv", "n\n1\n");
            json("import", next).ok();
            for (Server.Database database : databases) {
                json("import", next, "-c", database.url()).ok();
                if (database.server() != Server.ICEBERG) {
                    assertThat(database.tables()).noneMatch(table -> table.contains("staging"));
                }
            }
        } finally {
            databases.forEach(Server.Database::drop);
        }
    }
}
