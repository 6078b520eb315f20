package dev.loadbay.workspace.files;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.option.Parsers;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Copies of files that never change, of which the longest unused go first. Use is noted as a file's time of access,
 * because readers take a new time of modification for a change. Threads and processes may share the folder.
 *
 * @param limit in bytes. Only files that were asked for in the last minutes can pass it
 */
public record FileCache(Path folder, long limit) {
    private static final Duration SPARED_FOR = Duration.ofMinutes(5);
    private static final Duration KEPT_FOR = Duration.ofDays(1);
    private static final Map<Path, Lock> FETCHING = new ConcurrentHashMap<>();

    public interface Fetching {
        /** Nothing is at the path yet. */
        void writeTo(Path file) throws IOException;
    }

    private record Copy(Path file, long size, Instant used) {}

    static FileCache of(Path folder, Map<String, String> environment) {
        try {
            return new FileCache(folder, Parsers.size(environment.getOrDefault("LOADBAY_CACHE_SIZE", "20GiB")));
        } catch (IllegalArgumentException | ArithmeticException wrong) {
            throw new Refusal(Code.USAGE, "LOADBAY_CACHE_SIZE is a size such as 20GiB.", wrong);
        }
    }

    private Path path(String name) {
        return folder.resolve(DigestUtils.sha256Hex(name));
    }

    public Path get(String name, Fetching fetching) throws IOException {
        Path file = path(name);
        Lock turn = FETCHING.computeIfAbsent(file, _ -> new ReentrantLock());
        turn.lock();
        try {
            noteUse(file);
        } catch (NoSuchFileException _) {
            fetch(file, fetching);
        } finally {
            FETCHING.remove(file, turn);
            turn.unlock();
        }
        return file;
    }

    private void fetch(Path file, Fetching fetching) throws IOException {
        Files.createDirectories(folder);
        try (Scratch scratch = new Scratch()) {
            Path draft = scratch.beside(file);
            fetching.writeTo(draft);
            noteUse(draft);
            Files.createLink(file, draft);
        } catch (FileAlreadyExistsException _) {
            // Another process was quicker.
        }
        trim(Instant.EPOCH);
    }

    private static void noteUse(Path file) throws IOException {
        Files.setAttribute(file, "lastAccessTime", FileTime.from(Instant.now()));
    }

    void drop(String name) throws IOException {
        Files.deleteIfExists(path(name));
    }

    /** Also removes what a crash has left, and the copies that were last used before some file was erased. */
    public void trim(Instant erased) throws IOException {
        Instant now = Instant.now();
        long total = 0;
        for (Copy copy : newestFirst()) {
            // A hidden file is being written, or is a reader's own link to a copy.
            boolean isInUse = String.valueOf(copy.file().getFileName()).startsWith(".");
            total += isInUse ? 0 : copy.size();
            boolean isUnwanted = total > limit || copy.used().isBefore(erased);
            if (copy.used().isBefore(now.minus(isUnwanted && !isInUse ? SPARED_FOR : KEPT_FOR))) {
                Files.deleteIfExists(copy.file());
            }
        }
    }

    private List<Copy> newestFirst() throws IOException {
        List<Copy> copies = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Files.createDirectories(folder))) {
            for (Path file : files) {
                try {
                    BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
                    copies.add(
                            new Copy(file, facts.size(), facts.lastAccessTime().toInstant()));
                } catch (NoSuchFileException _) {
                    // It has just been removed.
                }
            }
        }
        copies.sort(Comparator.comparing(Copy::used).reversed());
        return copies;
    }
}
