package dev.loadbay.duckdb;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files that lie beside a database while it is worked on. */
final class SideFiles {
    private SideFiles() {}

    static Path log(Path database) {
        return Path.of(database + ".wal");
    }

    /** Where a {@link Compaction} writes the new file. */
    static Path copy(Path database) {
        return Path.of(database + ".loadbay-copy");
    }

    /** Removes those that a killed process has left, but for the log. The database must be open to write, and idle. */
    static void clear(Path database) {
        try {
            Path file = database.toRealPath();
            Files.deleteIfExists(log(copy(file)));
            Files.deleteIfExists(copy(file));
            Path spilled = Path.of(file + ".tmp");
            if (Files.isDirectory(spilled)) {
                try (DirectoryStream<Path> blocks = Files.newDirectoryStream(spilled, "duckdb_temp_*")) {
                    for (Path block : blocks) {
                        Files.delete(block);
                    }
                }
                Files.delete(spilled);
            }
        } catch (IOException _) {
            // They are in nobody's way, and the next writer tries again.
        }
    }
}
