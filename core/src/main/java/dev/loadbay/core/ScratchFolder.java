package dev.loadbay.core;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A private folder in the temporary one. Its process holds a lock on a file in it. The system frees that lock however
 * the process ends, which tells an abandoned folder from one in use, also between containers that share no process ids.
 */
final class ScratchFolder implements AutoCloseable {
    private static final String PREFIX = "loadbay";
    private static final String BESIDE = ".loadbay-";
    private static final String LOCK = "lock";

    /** Lists the files that lie elsewhere, each with a NUL after it. */
    private static final String LIST = "elsewhere";

    /** A folder with no lock may be 0.1.0's, and one with nothing else may be about to be locked. */
    private static final Duration DOUBT = Duration.ofDays(1);

    /** Closing any channel to a lock file would release the whole process's lock on it, so these are never opened twice. */
    private static final Set<Path> IN_USE = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private ScratchFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    private static Path parent() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    static ScratchFolder create() throws IOException {
        Path path = Files.createTempDirectory(parent(), PREFIX);
        IN_USE.add(path);
        FileChannel lock =
                FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            var _ = lock.lock();
        } catch (IOException _) {
            // On a disk that has no locks, no other process gets this one either.
        }
        return new ScratchFolder(path, lock);
    }

    Path file(int number) {
        return path.resolve(Integer.toString(number));
    }

    static Path hiddenFileIn(Path folder) {
        return folder.resolve(BESIDE + Long.toHexString(new Random().nextLong()));
    }

    /** Has a {@link #hiddenFileIn} another folder removed with this one, should this be abandoned. */
    void note(Path hidden) throws IOException {
        Files.writeString(path.resolve(LIST), hidden + "\0", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    static synchronized void clearAbandoned() {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent(), PREFIX + "[0-9]*")) {
            for (Path folder : folders) {
                try {
                    clearIfAbandoned(folder);
                } catch (IOException | RuntimeException _) {
                    // It is another user's, or another process is removing it.
                }
            }
        } catch (IOException | RuntimeException _) {
            // Work that needs the temporary folder says what is wrong with it.
        }
    }

    private static void clearIfAbandoned(Path folder) throws IOException {
        if (!String.valueOf(folder.getFileName()).matches(PREFIX + "\\d{10,}")
                || !Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        List<String> names = entries(folder).stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .toList();
        boolean isOld = Files.getLastModifiedTime(folder)
                .toInstant()
                .isBefore(Instant.now().minus(DOUBT));
        if (IN_USE.contains(folder)
                || !names.stream().allMatch(name -> name.matches("\\d+|" + LOCK + "|" + LIST))
                || !(isOld || (names.contains(LOCK) && names.size() > 1))
                || !Files.getOwner(folder).equals(user())) {
            return;
        }
        // A lock that has gone since is not made anew, or its owner could not remove the folder.
        StandardOpenOption opening = names.contains(LOCK) ? StandardOpenOption.READ : StandardOpenOption.CREATE;
        try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), opening, StandardOpenOption.WRITE)) {
            if (lock.tryLock() != null) {
                if (names.contains(LIST)) {
                    removeListed(folder.resolve(LIST));
                }
                remove(folder);
            }
        }
    }

    /** Whoever owns a new file. The user's name would not do, as a container's user may have none. */
    private static UserPrincipal user() throws IOException {
        try (ScratchFolder own = create()) {
            return Files.getOwner(own.path);
        }
    }

    private static void removeListed(Path list) throws IOException {
        for (String name : Files.readString(list).split("\0", -1)) {
            if (String.valueOf(Path.of(name).getFileName()).startsWith(BESIDE)) {
                Files.deleteIfExists(Path.of(name));
            }
        }
    }

    /** The lock file goes last, so that a folder which is half removed can still be told to be abandoned. */
    private static void remove(Path folder) throws IOException {
        for (Path entry : entries(folder)) {
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                remove(entry);
            } else if (!entry.endsWith(LOCK)) {
                Files.deleteIfExists(entry);
            }
        }
        Files.deleteIfExists(folder.resolve(LOCK));
        Files.deleteIfExists(folder);
    }

    private static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (NoSuchFileException _) {
            return List.of();
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            remove(path);
        } finally {
            IN_USE.remove(path);
        }
    }
}
