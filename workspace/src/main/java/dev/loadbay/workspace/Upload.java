package dev.loadbay.workspace;

import dev.loadbay.core.Background;
import dev.loadbay.core.Blocking;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** A file that is to be read, on disk and unchanging for as long as that takes. */
public final class Upload implements AutoCloseable {
    private final String label;
    private final String name;
    private final Path file;
    private final Scratch scratch;
    private final @Nullable Keeping keeping;
    private final long size;
    private final FileTime modified;
    private @Nullable CompletableFuture<String> hash;
    private @Nullable Long derivedSize;
    private volatile boolean closed;

    /** Keeps a file as an original, and says where. */
    public interface Keeping {
        String keep(Upload upload) throws IOException;
    }

    private Upload(String label, String name, Path file, Scratch scratch, @Nullable Keeping keeping)
            throws IOException {
        this.keeping = keeping;
        this.label = label;
        this.name = name;
        this.file = file;
        this.scratch = scratch;
        size = Files.size(file);
        modified = Files.getLastModifiedTime(file);
    }

    /** A pipe can be read only once, so it is spooled to disk. */
    public static Upload of(Path file, Job job) throws IOException {
        if (Files.isDirectory(file)) {
            throw new Refusal(
                    Code.UNREADABLE, "This is a folder. Name the files in it, as in " + file.resolve("*.csv") + ".");
        }
        String name = String.valueOf(file.getFileName());
        if (Files.isRegularFile(file)) {
            return new Upload(file.toString(), name, file, new Scratch(), null);
        }
        // Opening a named pipe waits for its writer.
        return written(
                file.toString(),
                name,
                copy -> Blocking.untilStopped(job, () -> {
                    try (InputStream pipe = Files.newInputStream(file)) {
                        job.copy(pipe, copy);
                    }
                }));
    }

    /** A file that Loadbay has taken in, which an import keeps as its original. Closing it closes the scratch. */
    public static Upload received(String name, Path file, Scratch scratch, Keeping keeping) throws IOException {
        return new Upload(name, name, file, scratch, keeping);
    }

    /** A file that Loadbay holds already. */
    public static Upload named(String label, String name, Path file) throws IOException {
        return new Upload(label, name, file, new Scratch(), null);
    }

    /** Stands for rows that are computed from files of this size. It has no bytes, and is known by its fingerprint. */
    public static Upload derived(String name, long size, String fingerprint) throws IOException {
        Upload upload = written(name, name, Files::createFile);
        upload.derivedSize = size;
        upload.hash = CompletableFuture.completedFuture(fingerprint);
        return upload;
    }

    public static Upload spooled(String label, String name, InputStream stream, Job job) throws IOException {
        return written(label, name, file -> Blocking.untilStopped(job, () -> job.copy(stream, file)));
    }

    /** A copy of its first bytes, up to this many. */
    public Upload start(long length, Job job) throws IOException {
        try (InputStream bytes =
                BoundedInputStream.builder().setPath(file).setMaxCount(length).get()) {
            return spooled(label, name, bytes, job);
        }
    }

    interface Content {
        void writeTo(Path file) throws IOException;
    }

    /** A scratch file, which is gone once the upload is closed. */
    static Upload written(String label, String name, Content content) throws IOException {
        Scratch scratch = new Scratch();
        try {
            Path copy = scratch.newFile();
            content.writeTo(copy);
            return new Upload(label, name, copy, scratch, null);
        } catch (IOException | RuntimeException failure) {
            scratch.close();
            throw failure;
        }
    }

    /** The file as the user gave it, for reports. */
    public String label() {
        return label;
    }

    public String name() {
        return name;
    }

    public Path file() {
        return file;
    }

    /** Keeps a file that was received, and says where. Null for any other. */
    @Nullable
    String keepIfReceived() throws IOException {
        return keeping == null ? null : keeping.keep(this);
    }

    /** Keeps the user's own file, named by its hash. It is copied first, because they may write to it later. */
    String keepCopy(Workspace workspace) throws IOException {
        try (Scratch copies = new Scratch()) {
            Path copy = Files.copy(
                    file,
                    copies.beside(
                            Files.createDirectories(workspace.home().incoming()).resolve("copy")));
            return workspace.keepOriginal(sha256(), copy);
        }
    }

    public long size() {
        return derivedSize == null ? size : derivedSize;
    }

    /** Starts to hash the file beside other work, unless that has begun. */
    synchronized CompletableFuture<String> startHashing() {
        if (hash == null) {
            hash = Background.supply("hash", this::digest);
        }
        return hash;
    }

    /** The file's hash. Refuses if the file has been written to since it was opened. */
    public String sha256() {
        String sha256 = startHashing().join();
        checkUnchanged();
        return sha256;
    }

    public void checkUnchanged() {
        try {
            if (Files.size(file) != size || !Files.getLastModifiedTime(file).equals(modified)) {
                throw new Refusal(
                        Code.FILE_CHANGED,
                        "The file changed while it was being read, so nothing is written. Try again once it is complete.");
            }
        } catch (IOException failure) {
            throw Refusal.of(failure);
        }
    }

    private String digest() {
        try (InputStream bytes = Files.newInputStream(file)) {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            byte[] buffer = new byte[1 << 16];
            for (int read; !closed && (read = bytes.read(buffer)) >= 0; ) {
                digest.update(buffer, 0, read);
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (IOException | NoSuchAlgorithmException failure) {
            throw Refusal.of(failure);
        }
    }

    @Override
    public void close() throws IOException {
        closed = true;
        scratch.close();
    }
}
