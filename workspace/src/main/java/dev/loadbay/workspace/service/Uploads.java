package dev.loadbay.workspace.service;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.files.BucketFiles;
import dev.loadbay.workspace.files.FileStore;
import dev.loadbay.workspace.files.Multipart;
import dev.loadbay.workspace.state.StateErasure;
import dev.loadbay.workspace.state.UploadStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that are sent to the server. Each stays in the storage that was in use when it was announced. */
public record Uploads(Workspace workspace, ServerLimits limits) {
    private static final int LONGEST_NAME = 255;

    /**
     * The upload is whole once {@code received} is its {@code size}.
     *
     * @param direct whether its parts can be sent straight to a bucket
     */
    public record UploadState(String id, String name, long size, long received, boolean direct) {}

    /** A PUT to {@code url} takes the {@code size} bytes from {@code offset} on. */
    public record PartLink(int number, long offset, long size, String url) {}

    /** The ETag with which the bucket answered a part. */
    public record Receipt(int number, String etag) {}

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
        UploadStore.Announced upload = announce(name, size);
        bytes(upload).begin();
        return get(upload.id());
    }

    /** A file in a bucket needs the room too, to be read. */
    public void checkRoom(long size) throws IOException {
        limits.checkUpload(size);
        if (size > Files.getFileStore(workspace.home().uploads()).getUsableSpace()) {
            throw new Refusal(
                    Code.UPLOAD_TOO_LARGE,
                    "The server's disk has no room for " + Words.size(size)
                            + ". Free some space there, or compress the file.");
        }
    }

    /** Takes a file that is on the home's disk already. */
    public UploadState add(String name, long size, Placing placing) throws IOException {
        UploadStore.Announced upload = announce(name, size);
        bytes(upload).place(placing);
        return get(upload.id());
    }

    /** Makes an upload of a file that is kept for good, with no copy where that can be. */
    public UploadState addKept(String name, long size, String key) throws IOException {
        if (workspace.files() instanceof BucketFiles files && !files.earlier().mayHave(key)) {
            UploadStore.Announced upload = announce(UUID.randomUUID().toString(), name, size, key, true);
            workspace.uploads().markWhole(upload.id());
            return get(upload.id());
        }
        Path kept = workspace.files().local(key);
        return add(name, size, link -> Files.createLink(link, kept));
    }

    UploadStore.Announced announce(String name, long size) {
        String id = UUID.randomUUID().toString();
        return announce(
                id, name, size, workspace.files() instanceof BucketFiles ? FileStore.ORIGINALS + id : null, false);
    }

    /** The record comes before the bytes, so that no crash leaves a file that nothing would clean up. */
    private UploadStore.Announced announce(String id, String name, long size, @Nullable String key, boolean isKept) {
        workspace.permissions().requireUploader();
        UploadStore.Announced upload =
                new UploadStore.Announced(id, workspace.actor().account(), plainName(name), size, key);
        workspace.uploads().add(upload, isKept);
        return upload;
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

    /** One whose bucket is out of use is like a file of which nothing has arrived. */
    UploadBytes bytes(UploadStore.Announced upload) {
        String key = upload.key();
        return key != null && workspace.files() instanceof BucketFiles files
                ? new BucketUpload(workspace, files, upload, key)
                : new DiskUpload(workspace, upload);
    }

    private UploadBytes own(String id) {
        UploadStore.Announced upload = workspace.uploads().get(id);
        workspace.permissions().requireOwn(upload.account());
        if (workspace.uploads().linkKeyOf(id).isPresent()) {
            throw new Refusal(Code.UPLOAD_OFFSET, "Nothing has been sent to this upload's link yet.");
        }
        workspace.uploads().touch(id);
        return bytes(upload);
    }

    public UploadState get(String id) {
        UploadStore.Announced upload = workspace.uploads().get(id);
        workspace.permissions().requireOwn(upload.account());
        UploadBytes bytes = bytes(upload);
        return new UploadState(
                upload.id(), upload.name(), upload.size(), bytes.received(), bytes instanceof BucketUpload);
    }

    /** Adds the bytes that follow {@code offset}. Whatever arrives before the stream breaks is kept. */
    public UploadState append(String id, long offset, InputStream bytes) throws IOException {
        own(id).append(offset, bytes);
        return get(id);
    }

    /** Takes the receipts for the parts that were sent, and gives links for the next. None are left once it is whole. */
    public List<PartLink> nextParts(String id, List<Receipt> receipts) {
        if (own(id) instanceof BucketUpload upload) {
            return upload.exchange(receipts);
        }
        throw new Refusal(Code.USAGE, "This upload goes to the server's disk. Send its bytes with PATCH.");
    }

    /** Refuses an upload that is not whole. */
    public void checkWhole(String id) {
        UploadState upload = get(id);
        if (upload.received() < upload.size()) {
            throw new Refusal(
                    Code.UPLOAD_OFFSET,
                    "Only " + Words.size(upload.received()) + " of " + Words.size(upload.size())
                            + " have arrived. Finish the upload first.");
        }
    }

    /** Refuses an upload that is not whole. One that is in a bucket is fetched, unless this server has a copy. */
    public Upload open(String id) throws IOException {
        UploadBytes bytes = own(id);
        checkWhole(id);
        return bytes.open();
    }

    /** Whoever's it is, here and in {@link #read}. */
    public boolean isWhole(UploadStore.Announced upload) {
        return bytes(upload).received() == upload.size();
    }

    public InputStream read(UploadStore.Announced upload) throws IOException {
        String key = upload.key();
        return key == null
                ? Files.newInputStream(workspace.home().uploads().resolve(upload.id()))
                : workspace.files().open(key);
    }

    /** Removes it with its drafts. An import that has used it keeps its original. */
    public void remove(String id) throws IOException {
        bytes(workspace.uploads().get(id)).discard();
        workspace.uploads().delete(id);
    }

    /** Trims the cache, and aborts the multipart uploads from before then that no upload is waiting for. */
    public void tidyBucket(Instant before) throws IOException {
        if (workspace.files() instanceof BucketFiles files) {
            files.cache().trim(new StateErasure(workspace.state()).lastErasure());
            Stream.of(FileStore.ORIGINALS, FileStore.FLOWS)
                    .flatMap(start -> files.bucket().unfinished(start, before).stream())
                    .filter(left -> !workspace.uploads().hasMultipart(left.id()))
                    .forEach(Multipart::abort);
        }
    }
}
