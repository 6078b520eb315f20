package dev.loadbay.core;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A private temporary folder, made on first use and removed with its files on close. */
public final class Scratch implements AutoCloseable {
    private final List<Path> made = new ArrayList<>();
    private @Nullable Path folder;

    /** A path at which nothing is yet. */
    public synchronized Path newFile() throws IOException {
        if (folder == null) {
            folder = Files.createTempDirectory("loadbay");
            made.add(folder);
        }
        made.add(folder.resolve(Integer.toString(made.size())));
        return made.getLast();
    }

    /** A path next to {@code file}, from which one rename can take that file's place. */
    public synchronized Path beside(Path file) throws IOException {
        Path parent = requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
        made.add(parent.resolve(".loadbay-" + Long.toHexString(new Random().nextLong())));
        return made.getLast();
    }

    @Override
    public synchronized void close() throws IOException {
        while (!made.isEmpty()) {
            Files.deleteIfExists(made.removeLast());
        }
    }
}
