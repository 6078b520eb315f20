package dev.loadbay.app;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.file.PathUtils;

/**
 * A home as release 0.1.0 left it, unpacked for one test. Its zip never changes: each later release adds one of its own,
 * and must open all.
 *
 * <p>The zip's folder {@code beside} has an Iceberg folder, an inbox's folder and a saved rejects file. An Iceberg table
 * names its files by absolute path, so these go back to where they were written, and tests take turns at that place.
 */
record ReleasedHome(FileChannel lock) implements AutoCloseable {
    static final Path BESIDE = Path.of("/tmp/loadbay-0.1.0");

    static ReleasedHome unpackTo(Path home) throws IOException, URISyntaxException {
        FileChannel lock =
                FileChannel.open(Path.of(BESIDE + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        var _ = lock.lock();
        clear();
        try (FileSystem zip = FileSystems.newFileSystem(
                Path.of(ReleasedHome.class.getResource("home-0.1.0.zip").toURI()))) {
            PathUtils.copyDirectory(zip.getPath("/"), home);
            PathUtils.copyDirectory(zip.getPath("/beside"), BESIDE);
        }
        PathUtils.deleteDirectory(home.resolve("beside"));
        // A server clears uploads and drafts that have lain unused for long, so their last use is moved to today.
        new Server.Database(Server.SQLITE, home.resolve("state.sqlite").toString())
                .sql("UPDATE uploads SET touched_at = unixepoch()", "UPDATE drafts SET touched_at = unixepoch()");
        return new ReleasedHome(lock);
    }

    private static void clear() throws IOException {
        if (Files.exists(BESIDE)) {
            PathUtils.deleteDirectory(BESIDE);
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            clear();
        }
    }
}
