package dev.loadbay.duckdb;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/** The files that lie beside a database while it is worked on. */
final class SideFiles {
    private SideFiles() {}

    static Path log(Path database) {
        return Path.of(database + ".wal");
    }

    /** Where a {@link Compaction} writes the new file. */
    static Path copy(Path database) {
        return copyFolder(database).resolve("copy");
    }

    private static Path copyFolder(Path database) {
        return Path.of(database + ".loadbay-copy");
    }

    /** DuckDB lets anyone read a new file and its log, whoever may read the database that they copy. */
    static void createCopyFolder(Path database) throws IOException {
        Path folder = Files.createDirectories(copyFolder(database));
        if (Files.getFileAttributeView(folder, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
    }

    /** Says nothing if it fails, for the next writer tries again. */
    static void deleteCopyFolder(Path database) {
        Stream.of(log(copy(database)), copy(database), copyFolder(database))
                .map(Path::toFile)
                .forEach(File::delete);
    }

    /** Removes those that a killed process has left, but for the log. The database must be open to write, and idle. */
    static void clear(Path database) {
        try {
            Path file = database.toRealPath();
            deleteCopyFolder(file);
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
