package dev.loadbay.workspace.service;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.state.UploadStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** The files that are sent to the server. Each is a file in the home, named by its id, that grows until it is whole. */
public record Uploads(Workspace workspace, ServerLimits limits) {
    private static final int LONGEST_NAME = 255;

    /** The upload is whole once {@code received} is its {@code size}. */
    public record UploadState(String id, String name, long size, long received) {}

    /** Puts a file at a path where none is. */
    public interface Placing {
        void placeAt(Path file) throws IOException;
    }

    /** Announces a file, and refuses one that is too large before any of it is sent. */
    public UploadState start(String name, long size) throws IOException {
        if (size < 0) {
            throw new Refusal(Code.USAGE, "A file's size cannot be negative.");
        }
        checkRoom(size);
        return add(name, size, Files::createFile);
    }

    public void checkRoom(long size) throws IOException {
        limits.checkUpload(size);
        if (size > Files.getFileStore(workspace.home().uploads()).getUsableSpace()) {
            throw new Refusal(
                    Code.UPLOAD_TOO_LARGE,
                    "The server's disk has no room for " + Words.size(size)
                            + ". Free some space there, or compress the file.");
        }
    }

    /** Takes a file that is on this disk already. */
    public UploadState add(String name, long size, Placing placing) throws IOException {
        workspace.permissions().requireUploader();
        String id = UUID.randomUUID().toString();
        // The record comes first, so that no crash leaves a file that nothing would clean up.
        workspace.uploads().add(new UploadStore.Announced(id, workspace.actor().account(), plainName(name), size));
        placing.placeAt(path(id));
        return get(id);
    }

    /** A client may send folders with the name. They mean nothing here. */
    private static String plainName(String given) {
        String name = given.substring(Math.max(given.lastIndexOf('/'), given.lastIndexOf('\\')) + 1)
                .replaceAll("\\p{Cc}", " ")
                .strip();
        if (name.isEmpty() || name.length() > LONGEST_NAME) {
            throw new Refusal(Code.USAGE, "A file needs a name of up to " + LONGEST_NAME + " characters.");
        }
        return name;
    }

    /** Only ids from the store get here. */
    private Path path(String id) {
        return workspace.home().uploads().resolve(id);
    }

    public UploadState get(String id) {
        UploadStore.Announced upload = workspace.uploads().get(id);
        workspace.permissions().requireOwn(upload.account());
        return new UploadState(
                upload.id(),
                upload.name(),
                upload.size(),
                path(upload.id()).toFile().length());
    }

    /** Adds the bytes that follow {@code offset}. Whatever arrives before the stream breaks is kept. */
    public UploadState append(String id, long offset, InputStream bytes) throws IOException {
        UploadState upload = get(id);
        workspace.uploads().touch(id);
        try (FileChannel file = FileChannel.open(path(upload.id()), StandardOpenOption.WRITE)) {
            byte[] buffer = new byte[1 << 18];
            int read = 0;
            do {
                // A request that hung, and was resumed by another, finds here that it has been overtaken.
                if (file.size() != Math.max(offset, file.position())) {
                    throw new Refusal(
                            Code.UPLOAD_OFFSET,
                            "The server has " + Words.count(file.size(), "byte")
                                    + " of this upload. Go on from there.");
                }
                if (file.size() + read > upload.size()) {
                    throw new Refusal(
                            Code.UPLOAD_TOO_LARGE,
                            "More was sent than the " + Words.count(upload.size(), "byte") + " that were announced.");
                }
                file.position(Math.max(offset, file.position()));
                for (ByteBuffer arrived = ByteBuffer.wrap(buffer, 0, read); arrived.hasRemaining(); ) {
                    file.write(arrived);
                }
            } while ((read = bytes.read(buffer)) >= 0);
        }
        return get(id);
    }

    /** Refuses an upload that is not whole. */
    public Upload open(String id) throws IOException {
        UploadState upload = get(id);
        if (upload.received() < upload.size()) {
            throw new Refusal(
                    Code.UPLOAD_OFFSET,
                    "Only " + Words.size(upload.received()) + " of " + Words.size(upload.size())
                            + " have arrived. Finish the upload first.");
        }
        workspace.uploads().touch(id);
        return Upload.inHome(upload.name(), path(upload.id()));
    }

    /** Removes it with its drafts. An import that has used it keeps its original. */
    public void remove(String id) throws IOException {
        Files.deleteIfExists(path(workspace.uploads().get(id).id()));
        workspace.uploads().delete(id);
    }
}
