package dev.loadbay.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Swar;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;

/**
 * Makes whole lines of text UTF-8 with the JDK's coders, and finds bytes that are not of their encoding. The coders
 * are slow on mixed text, so they are shown only the stretches that are not ASCII. For one thread.
 */
public final class Recoder {
    public static final int ALL_FIT = -1;

    /** No encoding uses a byte below this inside a character of several bytes. */
    static final int FIRST_TRAIL_BYTE = '0';

    private final CharsetDecoder decoder;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final ByteSink stretches = new ByteSink();
    private final ByteSink recoded = new ByteSink();
    private final ByteSink joined = new ByteSink();
    private CharBuffer chars = CharBuffer.allocate(0);
    private int[] bounds = new int[64];
    private int boundCount;

    Recoder(Charset charset) {
        decoder = charset.newDecoder();
    }

    /** Rewrites {@code text} as UTF-8 and gives {@link #ALL_FIT}, or leaves it and gives where a misfit lies. */
    public int toUtf8(ByteSink text) {
        HugeRows.makeRoomFor(text.size());
        gatherStretches(text.bytes(), text.size());
        if (boundCount == 0) {
            return ALL_FIT;
        }
        chars = chars.capacity() < stretches.size()
                ? CharBuffer.allocate(stretches.size() + stretches.size() / 4)
                : chars.clear();
        ByteBuffer input = ByteBuffer.wrap(stretches.bytes(), 0, stretches.size());
        if (!decoder.reset().decode(input, chars, true).isUnderflow()) {
            return startOfStretchAt(input.position());
        }
        if (!decoder.charset().equals(UTF_8)) {
            recoded.setSize(0);
            encoder.reset().encode(chars.flip(), ByteBuffer.wrap(recoded.reserve(3 * chars.limit())), true);
            putStretchesBack(text);
        }
        return ALL_FIT;
    }

    /** Collects each run of non-ASCII bytes, with any byte that may end its last character, and a line break. */
    private void gatherStretches(byte[] bytes, int length) {
        stretches.setSize(0);
        boundCount = 0;
        for (int start = Swar.skipAscii(bytes, 0, length); start < length; ) {
            int end = start + 1;
            while (end < length && (bytes[end] & 0xFF) >= FIRST_TRAIL_BYTE && (bytes[end] | bytes[end - 1]) < 0) {
                end++;
            }
            Swar.copy(bytes, start, stretches.reserve(end - start), stretches.size(), end - start);
            stretches.setSize(stretches.size() + end - start);
            stretches.write('\n');
            bounds = boundCount == bounds.length ? Arrays.copyOf(bounds, 2 * boundCount) : bounds;
            bounds[boundCount++] = start;
            bounds[boundCount++] = end;
            start = Swar.skipAscii(bytes, end, length);
        }
    }

    private int startOfStretchAt(int position) {
        int bound = 0;
        for (int passed = 0; (passed += bounds[bound + 1] - bounds[bound] + 1) <= position; ) {
            bound += 2;
        }
        return bounds[bound];
    }

    private void putStretchesBack(ByteSink text) {
        byte[] utf8 = recoded.bytes();
        joined.setSize(0);
        int copied = 0;
        for (int bound = 0, at = 0; bound < boundCount; bound += 2, at++) {
            joined.write(text.bytes(), copied, bounds[bound] - copied);
            for (; utf8[at] != '\n'; at++) {
                joined.write(utf8[at]);
            }
            copied = bounds[bound + 1];
        }
        joined.write(text.bytes(), copied, text.size() - copied);
        text.swap(joined);
    }
}
