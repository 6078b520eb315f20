package dev.loadbay.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.table.TableName;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The turns at tables that this destination holds, as locks on files. They only spare imports on one machine from
 * colliding, and tell that the writer of a {@link Journal} is dead. Commits are safe without them.
 */
final class Turns implements AutoCloseable {
    /** Closing any channel to a lock file would release the whole process's lock on it, so threads meet here first. */
    private static final Set<Path> HELD_IN_PROCESS = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final String place;
    private final Map<Path, FileChannel> held = new HashMap<>();

    /** {@code place} tells apart the catalogs that share the folder. */
    Turns(Path folder, String place) {
        this.folder = folder;
        this.place = place;
    }

    private Path file(TableName table, String ending) throws IOException {
        String name = place + " " + table.toString().toLowerCase(Locale.ROOT);
        return Files.createDirectories(folder)
                .toRealPath()
                .resolve(UUID.nameUUIDFromBytes(name.getBytes(UTF_8)) + ending);
    }

    boolean tryTake(TableName table) throws IOException {
        Path file = file(table, ".lock");
        if (!held.containsKey(file) && HELD_IN_PROCESS.add(file)) {
            boolean locked = false;
            try {
                FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                held.put(file, channel);
                locked = channel.tryLock() != null;
            } finally {
                if (!locked) {
                    release(file);
                }
            }
        }
        return held.containsKey(file);
    }

    /** The folder of the table's journals, which are for the holder of its turn. */
    Path journals(TableName table) throws IOException {
        return file(table, ".journals");
    }

    private void release(Path file) throws IOException {
        try (FileChannel _ = held.remove(file)) {
            // Closing it is all.
        } finally {
            HELD_IN_PROCESS.remove(file);
        }
    }

    @Override
    public void close() throws IOException {
        for (Path file : List.copyOf(held.keySet())) {
            release(file);
        }
    }
}
