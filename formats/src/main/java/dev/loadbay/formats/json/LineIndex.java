package dev.loadbay.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.formats.text.Lines;
import java.util.Arrays;

/** Where the lines of a chunk lie, without trailing white space. For one thread. */
final class LineIndex {
    private static final long BOM = 0xBFBBEF;

    private byte[] bytes = new byte[0];
    private int[] starts = new int[1024];
    private int count;

    /** The text ends with a line break, or is empty. */
    void scan(ByteSink text) {
        bytes = text.bytes();
        count = 0;
        int size = text.size();
        for (int at = nextControl(0, size); at < size; at = nextControl(at + 1, size)) {
            if (bytes[at] == '\n' || (bytes[at] == '\r' && (at + 1 == size || bytes[at + 1] != '\n'))) {
                starts = count + 1 == starts.length ? Arrays.copyOf(starts, 2 * starts.length) : starts;
                starts[++count] = at + 1;
            }
        }
    }

    /** The next byte that is at most a CR, or a place at or past {@code size}. */
    private int nextControl(int from, int size) {
        for (int at = from; at < size; at += Long.BYTES) {
            long found = Swar.firstBelow(Swar.word(bytes, at), '\r' + 1);
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
        return size;
    }

    int count() {
        return count;
    }

    /** Files that were joined may have a byte order mark at the start of any line. */
    int start(int line) {
        return starts[line] + (Swar.firstBytes(Swar.word(bytes, starts[line]), 3) == BOM ? 3 : 0);
    }

    /** Equal to the start, for a blank line. */
    int end(int line) {
        int start = start(line);
        int end = starts[line + 1];
        while (end > start && (bytes[end - 1] == ' ' || bytes[end - 1] == '\t' || Lines.isBreak(bytes[end - 1]))) {
            end--;
        }
        return end;
    }

    String text(int line) {
        return new String(bytes, start(line), end(line) - start(line), UTF_8);
    }
}
