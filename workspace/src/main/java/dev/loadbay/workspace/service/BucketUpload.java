package dev.loadbay.workspace.service;

import static java.util.stream.Collectors.toMap;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Scratch;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.files.BucketFiles;
import dev.loadbay.workspace.files.FileStore;
import dev.loadbay.workspace.files.Multipart;
import dev.loadbay.workspace.files.Multipart.Piece;
import dev.loadbay.workspace.state.UploadStore;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;

/**
 * An upload in the bucket, under the key that it keeps as an original. The state holds each part's receipt, so any server
 * can go on with it, and only the parts that their sender has vouched for make up the file.
 *
 * <p>A store takes no short part but the last. So the start of a part waits in an object of its own, a stub, for the rest.
 */
record BucketUpload(Workspace workspace, BucketFiles files, UploadStore.Announced upload, String key)
        implements UploadBytes {
    private static final int LINKS_AT_ONCE = 4;

    private UploadStore store() {
        return workspace.uploads();
    }

    /** Empty before the first byte and after the last. */
    private Optional<Multipart> multipart() {
        return store().multipartOf(upload.id()).map(id -> new Multipart(files.bucket(), key, id));
    }

    private int partSize() {
        return Multipart.partSize(upload.size());
    }

    private int lastPart() {
        return (int) Math.ceilDiv(upload.size(), partSize());
    }

    private long startOf(int part) {
        return (part - 1L) * partSize();
    }

    private int sizeOf(int part) {
        return (int) Math.min(partSize(), upload.size() - startOf(part));
    }

    @Override
    public void begin() {
        if (upload.size() == 0) {
            files.bucket().put(key, new byte[0]);
            store().markWhole(upload.id());
        } else {
            store().begin(upload.id(), files.bucket().begin(key).id());
        }
    }

    @Override
    public void place(Uploads.Placing placing) throws IOException {
        files.keep(key, files.cache().get(files.location(key), placing::placeAt));
        store().markWhole(upload.id());
    }

    @Override
    public long received() {
        long received = 0;
        for (Piece piece : store().pieces(upload.id())) {
            received += startOf(piece.number()) == received ? piece.size() : 0;
        }
        return store().isWhole(upload.id()) ? upload.size() : received;
    }

    @Override
    public void append(long offset, InputStream bytes) throws IOException {
        if (offset != received()) {
            throw UploadBytes.wrongOffset(received());
        }
        for (long at = offset; at < upload.size(); ) {
            int part = (int) (at / partSize()) + 1;
            if (!receivePart(part, (int) (at - startOf(part)), bytes)) {
                return;
            }
            at = startOf(part) + sizeOf(part);
        }
        if (bytes.read() >= 0) {
            throw UploadBytes.moreThanAnnounced(upload.size());
        }
        finish();
    }

    /** False if the stream ends before the part does. The part waits on disk, so that a slow client holds no memory. */
    private boolean receivePart(int part, int held, InputStream bytes) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Path arrived = scratch.newFile();
            try (OutputStream out = Files.newOutputStream(arrived)) {
                if (held > 0) {
                    try (InputStream stub = files.bucket().open(stub(part, held), null)) {
                        if (stub.transferTo(out) != held) {
                            throw new EOFException("The bucket has lost some of the upload");
                        }
                    }
                }
                try {
                    return IOUtils.copyLarge(bytes, out, 0, sizeOf(part) - held) == sizeOf(part) - held;
                } finally {
                    keep(part, held, Files.readAllBytes(arrived));
                }
            }
        }
    }

    private void keep(int part, int held, byte[] content) throws IOException {
        int filled = content.length;
        if (filled == sizeOf(part)) {
            store().note(
                            upload.id(),
                            multipart()
                                    .orElseThrow(() -> UploadBytes.wrongOffset(received()))
                                    .send(part, content));
        } else if (filled > held) {
            files.bucket().put(stub(part, filled), content);
            store().note(upload.id(), new Piece(part, filled, ""));
        }

        if (held > 0 && filled > held) {
            files.bucket().delete(stub(part, held));
        }
    }

    private String stub(int part, int size) {
        return key + "." + (startOf(part) + size);
    }

    /** Takes the receipts for parts that went straight to the bucket, and gives links for the next. None are left once it is whole. */
    List<Uploads.PartLink> exchange(List<Uploads.Receipt> receipts) {
        Multipart multipart = multipart().orElse(null);
        if (multipart == null) {
            return List.of();
        }
        for (Uploads.Receipt receipt : receipts) {
            if (receipt.number() < 1
                    || receipt.number() > lastPart()
                    || !receipt.etag().matches("[ -~]{1,200}")) {
                throw new Refusal(
                        Code.USAGE,
                        "A receipt has a part's number, from 1 to " + lastPart()
                                + ", and the ETag that the bucket gave for it.");
            }
            store().note(upload.id(), new Piece(receipt.number(), sizeOf(receipt.number()), receipt.etag()));
        }
        return finish()
                ? List.of()
                : missing()
                        .limit(LINKS_AT_ONCE)
                        .mapToObj(part -> new Uploads.PartLink(
                                part,
                                startOf(part),
                                sizeOf(part),
                                files.link(multipart, part, sizeOf(part)).toString()))
                        .toList();
    }

    private IntStream missing() {
        Map<Integer, Long> sizes = store().pieces(upload.id()).stream().collect(toMap(Piece::number, Piece::size));
        return IntStream.rangeClosed(1, lastPart()).filter(part -> sizes.getOrDefault(part, 0L) < sizeOf(part));
    }

    /** Joins the parts if all are there. One that someone has replaced through its link counts as missing. */
    private boolean finish() {
        Multipart multipart = multipart().orElse(null);
        if (multipart == null || missing().findAny().isPresent()) {
            return store().isWhole(upload.id());
        }
        try {
            List<Piece> vouched = store().pieces(upload.id());
            Set<Piece> held = multipart.pieces();
            if (!held.containsAll(vouched)) {
                // A store may also list nothing for an upload that another server has just finished.
                throw new Refusal(Code.FILE_CHANGED, "A part has been replaced.");
            }
            multipart.finish(vouched);
        } catch (Refusal refusal) {
            if (!files.bucket().has(key, upload.size())) {
                if (refusal.code() != Code.FILE_CHANGED) {
                    throw refusal;
                }
                Set<Piece> held = multipart.pieces();
                store().pieces(upload.id()).stream()
                        .filter(piece -> !held.contains(piece))
                        .forEach(piece -> store().forget(upload.id(), piece));
                return false;
            }
        }
        store().markWhole(upload.id());
        deleteStubs();
        return true;
    }

    private void deleteStubs() {
        files.bucket().list(key + ".", stub -> files.bucket().delete(FileStore.ORIGINALS + stub.name()));
    }

    /** It reads through a link of its own, which the cache leaves alone. */
    @Override
    public Upload open() throws IOException {
        if (!finish()) {
            throw UploadBytes.wrongOffset(received());
        }
        Path copy = files.local(key);
        Scratch scratch = new Scratch();
        return Upload.received(upload.name(), Files.createLink(scratch.beside(copy), copy), scratch, _ -> {
            store().markKept(upload.id());
            return files.location(key);
        });
    }

    @Override
    public void discard() throws IOException {
        if (store().giveUp(upload.id())) {
            multipart().ifPresent(Multipart::abort);
            deleteStubs();
            files.delete(key);
        }
    }
}
