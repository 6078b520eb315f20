package dev.loadbay.formats.unpack;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.loadbay.core.Job;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** The compressions that wrap one file. */
public enum Compression {
    GZIP("(?i)\\.(gz|gzip)$"),
    ZSTD("(?i)\\.(zst|zstd)$");

    private static final int BUFFER = 1 << 16;
    private static final int SUSPECT_RATIO = 500;

    /** What the decoders may have taken from the file without having unpacked it. */
    private static final int MOST_READ_AHEAD = 4 * BUFFER;

    private final String ending;

    Compression(String ending) {
        this.ending = ending;
    }

    public static Optional<Compression> of(byte[] head) {
        String magic = HexFormat.of().formatHex(head, 0, Math.min(4, head.length));
        // The second zstd form is a skippable frame, with which parallel compressors start.
        return Optional.ofNullable(magic.startsWith("1f8b") ? GZIP : magic.matches("28b52ffd|5.2a4d18") ? ZSTD : null);
    }

    /** Every member or frame of {@code packed}, one after another. */
    public Content unpack(Content packed, Options options, Scratch scratch, Job job) throws IOException {
        long packedSize = Files.size(packed.file());
        Content content = new PackedContent(packed.name().replaceFirst(ending, ""), scratch, job) {
            @Override
            public Bytes open() throws IOException {
                Bytes raw = packed.open();
                try {
                    InputStream unpacked = decoder(new BufferedInputStream(raw.stream(), BUFFER));
                    return new Bytes(
                            new UnpackGuard(unpacked, Words.of(Compression.this), packedSize, options), raw.progress());
                } catch (IOException failure) {
                    raw.close();
                    throw UnpackGuard.damaged(Words.of(Compression.this), failure);
                }
            }
        };
        refuseBomb(content, packedSize, job);
        return content;
    }

    /** Unpacking is far quicker than loading, so a file that starts like a bomb meets its limit before any row is read. */
    private static void refuseBomb(Content content, long packedSize, Job job) throws IOException {
        try (Content.Bytes bytes = content.open()) {
            byte[] block = new byte[BUFFER];
            long unpacked = 0;
            for (int read; (read = bytes.stream().read(block)) >= 0; job.checkpoint()) {
                unpacked += read;
                if (unpacked < SUSPECT_RATIO * (bytes.progress().getAsDouble() * packedSize - MOST_READ_AHEAD)) {
                    return;
                }
            }
        }
    }

    private InputStream decoder(InputStream packed) throws IOException {
        return switch (this) {
            case GZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(packed)
                        .setDecompressConcatenated(true)
                        .get();
            case ZSTD -> new ZstdInputStreamNoFinalizer(packed);
        };
    }
}
