package dev.loadbay.formats.excel;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Swar;
import java.io.IOException;
import java.io.InputStream;

/**
 * The bytes of an XML part. The parser gets them no further than the end of the next item, which is a row or a shared
 * text. So whenever it has finished one, {@link PlainXml} can take those that follow straight from the buffer.
 */
final class XmlFeed extends InputStream {
    private static final int CAPACITY = 1 << 17;
    private static final int LOOK_AHEAD = 1 << 15;
    private static final long ROW_END = Swar.wordOf("</row>");
    private static final long TEXT_END = Swar.wordOf("</si>");

    /** The unread bytes start at {@link #position}, and are followed by a zero, which XML cannot hold. */
    final byte[] buffer = new byte[CAPACITY + Cells.SLACK];

    int position;

    private final InputStream source;
    private int limit;
    private boolean drained;
    private long delivered;
    private long deliveryLimit = Long.MAX_VALUE;
    private int allowance;
    private boolean atItemEnd;

    XmlFeed(InputStream source) {
        this.source = source;
    }

    /** Makes sure of enough unread bytes for any usual row, unless the part ends before. */
    void topUp() throws IOException {
        if (limit - position < LOOK_AHEAD && !drained) {
            System.arraycopy(buffer, position, buffer, 0, limit - position);
            limit -= position;
            position = 0;
            limit += source.readNBytes(buffer, limit, CAPACITY - limit);
            drained = limit < CAPACITY;
            buffer[limit] = 0;
        }
    }

    /** Refuses to deliver much more than this, because the parser holds each piece of text whole. */
    void allow(int bytes) {
        allowance = bytes;
        deliveryLimit = delivered + bytes + LOOK_AHEAD;
    }

    static Refusal textTooLong(int limit) {
        return new Refusal(
                Code.LIMIT,
                "The workbook holds a text that is longer than the limit of " + Words.size(limit)
                        + " for a row. Raise it with --max-row-size.");
    }

    /** Whether a parser that has consumed this many bytes stands at {@link #position}, just after an item. */
    boolean isAfterItem(long consumed) {
        return atItemEnd && consumed == delivered;
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
        if (delivered > deliveryLimit) {
            throw textTooLong(allowance);
        }
        topUp();
        if (position == limit) {
            return -1;
        }
        int count = Math.min(length, limit - position);
        atItemEnd = false;
        for (int i = 0; i < count && !atItemEnd; i++) {
            int tagLength = buffer[position + i] == '<' ? itemEndLength(position + i) : 0;
            if (tagLength > 0 && i + tagLength <= count) {
                count = i + tagLength;
                atItemEnd = true;
            }
        }
        System.arraycopy(buffer, position, target, start, count);
        position += count;
        delivered += count;
        return count;
    }

    /** The length of the tag here if it ends an item, else 0. */
    private int itemEndLength(int at) {
        long word = Swar.word(buffer, at);
        return Swar.firstBytes(word, 6) == ROW_END ? 6 : Swar.firstBytes(word, 5) == TEXT_END ? 5 : 0;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
