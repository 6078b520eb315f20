package dev.loadbay.workspace.inboxes;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.Home;
import dev.loadbay.workspace.inboxes.WatchedFolder.Found;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** A folder on this machine, or mounted on it. */
record LocalFolder(Path folder) implements WatchedFolder {
    static LocalFolder of(String source, Home home) throws IOException {
        if (source.contains("://") || source.contains("\0") || !Path.of(source).isAbsolute()) {
            throw new Refusal(
                    Code.USAGE, "An inbox watches a folder's full path, sftp://USER@HOST/PATH or s3://BUCKET/FOLDER.");
        }
        Path folder = Path.of(source).toRealPath();
        if (home.holds(folder)) {
            throw WatchedFolder.ownFolder();
        }
        if (!Files.isDirectory(folder)) {
            throw new Refusal(Code.USAGE, source + " is a file. Name its folder, and give its name as the pattern.");
        }
        return new LocalFolder(folder);
    }

    @Override
    public void list(Consumer<Found> action) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                look(file).ifPresent(action);
            }
        }
    }

    private static Optional<Found> look(Path file) throws IOException {
        try {
            BasicFileAttributes facts =
                    Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            String version = facts.size() + " " + facts.lastModifiedTime() + " " + lastChange(file);
            return facts.isRegularFile()
                    ? Optional.of(new Found(
                            String.valueOf(file.getFileName()),
                            facts.size(),
                            facts.lastModifiedTime().toInstant(),
                            version,
                            (copy, job) -> fetch(file, version, copy, job)))
                    : Optional.empty();
        } catch (NoSuchFileException _) {
            return Optional.empty();
        }
    }

    /** A copy can bring its time of modification along, but not the time at which the system saw a change. */
    private static FileTime lastChange(Path file) throws IOException {
        boolean isUnix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        return (FileTime) Files.getAttribute(file, isUnix ? "unix:ctime" : "creationTime", LinkOption.NOFOLLOW_LINKS);
    }

    private static void fetch(Path file, String version, Path copy, Job job) throws IOException {
        try (InputStream bytes = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
            job.copy(bytes, copy);
        }
        if (look(file).filter(now -> now.version().equals(version)).isEmpty()) {
            throw WatchedFolder.changed();
        }
    }

    @Override
    public boolean isSettled(Found file, Duration quiet) {
        Instant quietSince = Instant.now().minus(quiet);
        try {
            return file.modified().isBefore(quietSince)
                    && lastChange(folder.resolve(file.name())).toInstant().isBefore(quietSince);
        } catch (IOException _) {
            return false;
        }
    }
}
