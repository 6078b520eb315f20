package dev.loadbay.workspace.erasure;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file that was imported or sent, by what tells it from others.
 *
 * @param sha256 null if it has never been hashed
 * @param bytes null if Loadbay does not hold all of them
 */
record StoredFile(
        String name,
        long size,
        @Nullable String sha256,
        @Nullable Bytes bytes) {
    interface Bytes {
        InputStream open() throws IOException;
    }

    /** Reads the file if it must. */
    Optional<String> hash() {
        if (sha256 != null || bytes == null) {
            return Optional.ofNullable(sha256);
        }
        try (InputStream content = bytes.open()) {
            return Optional.of(DigestUtils.sha256Hex(content));
        } catch (IOException | Refusal failure) {
            if (failure instanceof NoSuchFileException || Refusal.of(failure).code() == Code.NOT_FOUND) {
                return Optional.empty();
            }
            throw Refusal.of(failure);
        }
    }
}
