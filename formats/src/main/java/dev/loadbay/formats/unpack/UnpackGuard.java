package dev.loadbay.formats.unpack;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Holds an unpacking stream to the size limits, and words its failures as damage to the file. */
public final class UnpackGuard extends ProxyInputStream {
    /** Deflate cannot pass 1,032 to 1, and only a run of one repeated byte comes near. */
    private static final int BOMB_RATIO = 1000;

    private static final long SMALLEST_BOMB = 256 << 20;

    private final String kind;
    private final long packedSize;
    private final long limit;
    private long count;

    /** {@code kind} names the packing in messages, as in "gzip". */
    public UnpackGuard(InputStream unpacked, String kind, long packedSize, Options options) {
        super(unpacked);
        this.kind = kind;
        this.packedSize = packedSize;
        boolean chosen = options.has(Option.MAX_UNPACKED_SIZE);
        limit = Math.min(
                options.get(Option.MAX_UNPACKED_SIZE),
                chosen ? Long.MAX_VALUE : Math.max(SMALLEST_BOMB, packedSize * BOMB_RATIO));
    }

    public static Refusal damaged(String kind, IOException cause) {
        String fault = cause instanceof EOFException
                ? "is incomplete: it ends too early"
                : "is damaged or incomplete (" + cause.getMessage() + ")";
        return new Refusal(Code.DAMAGED_FILE, "The " + kind + " file " + fault + ". Download or copy it again.", cause);
    }

    /** Refuses content of this size, which a zip states before it is read. */
    public void check(long unpackedSize) {
        if (unpackedSize > limit) {
            throw new Refusal(
                    Code.LIMIT,
                    "The " + kind + " file unpacks from " + Words.size(packedSize) + " to more than the limit of "
                            + Words.size(limit) + ". If you trust it, raise the limit with --max-unpacked-size.");
        }
    }

    /** How many bytes have come out. */
    public long count() {
        return count;
    }

    @Override
    protected void afterRead(int read) {
        count += Math.max(0, read);
        check(count);
    }

    @Override
    protected void handleIOException(IOException failure) {
        throw damaged(kind, failure);
    }
}
