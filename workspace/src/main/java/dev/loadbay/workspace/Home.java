package dev.loadbay.workspace;

import dev.loadbay.core.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/** The folder that holds everything Loadbay remembers. */
public record Home(Path folder) {
    /** {@code $LOADBAY_HOME}, else the user's data folder. */
    public static Home of(Map<String, String> environment) {
        String chosen = environment.getOrDefault("LOADBAY_HOME", "");
        return new Home((chosen.isEmpty() ? dataFolder(environment).resolve("loadbay") : Path.of(chosen))
                .toAbsolutePath()
                .normalize());
    }

    private static Path dataFolder(Map<String, String> environment) {
        Path user = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
        String system = System.getProperty("os.name");
        String named = environment.getOrDefault(system.startsWith("Windows") ? "LOCALAPPDATA" : "XDG_DATA_HOME", "");
        return !named.isEmpty()
                ? Path.of(named)
                : user.resolve(system.startsWith("Mac") ? "Library/Application Support" : ".local/share");
    }

    public Path warehouse() {
        return folder.resolve("warehouse.duckdb");
    }

    public Path locks() {
        return folder.resolve("locks");
    }

    Path state() {
        return folder.resolve("state.sqlite");
    }

    Path secretKey() {
        return folder.resolve("secret.key");
    }

    /** Keeps a copy of a file, named by its hash, and gives its path. */
    Path keep(Upload upload) throws IOException {
        Path copy = Files.createDirectories(folder.resolve("originals")).resolve(upload.sha256());
        if (!Files.exists(copy)) {
            try (Scratch scratch = new Scratch()) {
                Files.move(Files.copy(upload.file(), scratch.beside(copy)), copy, StandardCopyOption.ATOMIC_MOVE);
            }
        }
        return copy;
    }

    /** Creates the folder for its owner alone, because it holds the user's data. */
    void create() throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
            if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
        }
    }
}
