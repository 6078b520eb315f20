package dev.loadbay.workspace.service;

import dev.loadbay.core.Scratch;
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

/** An upload as a file in the home, named by its id, that grows until it is whole. */
record DiskUpload(Workspace workspace, UploadStore.Announced upload) implements UploadBytes {
    private Path path() {
        return workspace.home().uploads().resolve(upload.id());
    }

    @Override
    public void begin() throws IOException {
        Files.createFile(path());
    }

    @Override
    public void place(Uploads.Placing placing) throws IOException {
        placing.placeAt(path());
    }

    @Override
    public long received() {
        return path().toFile().length();
    }

    @Override
    public void append(long offset, InputStream bytes) throws IOException {
        try (FileChannel file = FileChannel.open(path(), StandardOpenOption.WRITE)) {
            byte[] buffer = new byte[1 << 16];
            int read = 0;
            do {
                // A request that hung, and was resumed by another, finds here that it has been overtaken.
                if (file.size() != Math.max(offset, file.position())) {
                    throw UploadBytes.wrongOffset(file.size());
                }
                if (file.size() + read > upload.size()) {
                    throw UploadBytes.moreThanAnnounced(upload.size());
                }
                file.position(Math.max(offset, file.position()));
                for (ByteBuffer arrived = ByteBuffer.wrap(buffer, 0, read); arrived.hasRemaining(); ) {
                    file.write(arrived);
                }
            } while ((read = bytes.read(buffer)) >= 0);
        }
    }

    @Override
    public Upload open() throws IOException {
        return Upload.received(upload.name(), path(), new Scratch(), _ -> workspace.keepOriginal(upload.id(), path()));
    }

    @Override
    public void discard() throws IOException {
        Files.deleteIfExists(path());
    }
}
