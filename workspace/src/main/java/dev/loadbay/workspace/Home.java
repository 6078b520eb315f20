package dev.loadbay.workspace;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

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

    public Path stateBeforeMove() {
        return folder.resolve("state.before-move.sqlite");
    }

    /** Whether a path leads into the home, by whatever links. */
    public boolean holds(Path file) throws IOException {
        Path existing = Stream.iterate(file, Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
        return existing.toRealPath().startsWith(folder.toRealPath());
    }

    /** The bytes of a file that only its owner can read. The first to ask creates it, with what {@code fresh} gives. */
    public byte[] secret(String name, Supplier<byte[]> fresh) throws IOException {
        Path file = folder.resolve(name);
        if (!Files.exists(file)) {
            // A temporary file is private from the start, and a link, unlike a rename, never replaces another
            // process's.
            Path draft = Files.createTempFile(folder, name, "");
            try {
                Files.createLink(
                        file, Files.write(draft, fresh.get(), StandardOpenOption.WRITE, StandardOpenOption.SYNC));
            } catch (FileAlreadyExistsException _) {
                // Another process came first, and its secret serves both.
            } finally {
                Files.delete(draft);
            }
        }
        return Files.readAllBytes(file);
    }

    public Path uploads() {
        return folder.resolve("uploads");
    }

    /** Where a request's file is written until it is whole. */
    public Path incoming() {
        return folder.resolve("incoming");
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
