package dev.loadbay.workspace.service;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.workspace.Upload;
import java.io.IOException;
import java.io.InputStream;

/** Where one upload's bytes are, and how they get there. */
sealed interface UploadBytes permits DiskUpload, BucketUpload {
    /** Makes ready for {@link #append}. */
    void begin() throws IOException;

    /** Takes the whole file at once. */
    void place(Uploads.Placing placing) throws IOException;

    /** How many bytes have arrived, from the start and with no gap. */
    long received();

    /** Adds the bytes that follow {@code offset}. Whatever arrives before the stream breaks is kept. */
    void append(long offset, InputStream bytes) throws IOException;

    /** For an upload that is whole. */
    Upload open() throws IOException;

    /** Leaves what an import has kept as its original. */
    void discard() throws IOException;

    static Refusal wrongOffset(long received) {
        return new Refusal(
                Code.UPLOAD_OFFSET,
                "The server has " + Words.count(received, "byte") + " of this upload. Go on from there.");
    }

    static Refusal moreThanAnnounced(long size) {
        return new Refusal(
                Code.UPLOAD_TOO_LARGE, "More was sent than the " + Words.count(size, "byte") + " that were announced.");
    }
}
