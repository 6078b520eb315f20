package dev.loadbay.workspace.erasure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.state.StateErasure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import java.util.Set;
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
    private static final int HEAD_BYTES = 64 << 10;

    /** A bucket's client may fetch all of an object of which only the start is read. */
    private static final long LARGEST_LOOKED_INTO = 256 << 20;

    interface Bytes {
        InputStream open() throws IOException;
    }

    private interface Reader {
        String read(InputStream content) throws IOException;
    }

    /** Reads the file if it must. */
    Optional<String> hash() {
        return sha256 != null ? Optional.of(sha256) : read(DigestUtils::sha256Hex);
    }

    /** Whether its first rows name one of these imports, as saved rejects do. */
    boolean namesAnyOf(Set<String> imports) {
        return size <= LARGEST_LOOKED_INTO
                && read(content -> new String(content.readNBytes(HEAD_BYTES), ISO_8859_1))
                        .filter(head -> StateErasure.names(head, imports))
                        .isPresent();
    }

    /** Empty if its bytes are not there. */
    private Optional<String> read(Reader reader) {
        if (bytes == null) {
            return Optional.empty();
        }
        try (InputStream content = bytes.open()) {
            return Optional.of(reader.read(content));
        } catch (IOException | Refusal failure) {
            if (failure instanceof NoSuchFileException || Refusal.of(failure).code() == Code.NOT_FOUND) {
                return Optional.empty();
            }
            throw Refusal.of(failure);
        }
    }
}
