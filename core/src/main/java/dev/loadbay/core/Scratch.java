package dev.loadbay.core;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Private temporary files. They are removed on close or, if the process is killed, by {@link #clearAbandoned}. */
public final class Scratch implements AutoCloseable {
    private final List<Path> elsewhere = new ArrayList<>();
    private @Nullable ScratchFolder folder;
    private int count;

    /** Removes what this user's dead processes have left. It never fails. */
    public static void clearAbandoned() {
        ScratchFolder.clearAbandoned();
    }

    private ScratchFolder folder() throws IOException {
        if (folder == null) {
            folder = ScratchFolder.create();
        }
        return folder;
    }

    /** A path at which nothing is yet. It may become a file or a folder. */
    public synchronized Path newFile() throws IOException {
        return folder().file(++count);
    }

    /** A path next to {@code file}, from which one rename can take that file's place. */
    public synchronized Path beside(Path file) throws IOException {
        Path hidden = ScratchFolder.hiddenFileIn(
                requireNonNull(file.toAbsolutePath().getParent()).toRealPath());
        elsewhere.add(hidden);
        try {
            folder().note(hidden);
        } catch (IOException _) {
            // The work itself needs no temporary folder.
        }
        return hidden;
    }

    @Override
    public synchronized void close() throws IOException {
        try (ScratchFolder _ = folder) {
            folder = null;
            while (!elsewhere.isEmpty()) {
                Files.deleteIfExists(elsewhere.removeLast());
            }
        }
    }
}
