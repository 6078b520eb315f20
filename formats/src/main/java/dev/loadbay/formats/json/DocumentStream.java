package dev.loadbay.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Job;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Limits;
import dev.loadbay.formats.text.Recoder;
import java.io.IOException;
import java.io.InputStream;

/** A document as checked UTF-8. It may be one endless line, so it is recoded in blocks that end between characters. */
final class DocumentStream extends InputStream {
    private static final int BLOCK = 1 << 16;
    private static final int LOOKBACK = 1 << 13;

    private final JsonText file;
    private final Content.Bytes input;
    private final Recoder recoder;
    private final int longestRow;
    private final Job job;
    private final ByteSink block = new ByteSink();
    private final ByteSink rest = new ByteSink();
    private final ByteSink recent = new ByteSink();
    private int position;
    private long taken;
    private long given;
    private long record;
    private long rowStart;
    private long rowEnd;
    private boolean inRow;

    DocumentStream(JsonText file, int longestRow, Job job) throws IOException {
        this.file = file;
        this.longestRow = longestRow;
        this.job = job;
        recoder = file.encoding().recoder();
        input = file.open();
    }

    /** From here to {@link #endRow}, reading stops soon after the limit for a row. */
    void startRow(long number, long offset) {
        record = number;
        rowStart = offset;
        inRow = true;
    }

    void endRow(long offset) {
        checkRow(offset);
        rowEnd = offset;
        inRow = false;
    }

    /** The row that has just ended, as written. */
    String textOfRow() {
        long first = given - recent.size();
        long start = Math.max(rowStart, first);
        return new String(recent.bytes(), (int) (start - first), (int) (rowEnd - start), UTF_8).strip();
    }

    /** Keeps the current row's bytes, or between rows enough for a number that the parser reads before it is known. */
    private void remember(int count) {
        long needed = inRow ? given - rowStart : LOOKBACK;
        if (recent.size() > 2 * needed + BLOCK) {
            System.arraycopy(recent.bytes(), recent.size() - (int) needed, recent.bytes(), 0, (int) needed);
            recent.setSize((int) needed);
        }
        recent.write(block.bytes(), position, count);
    }

    private void checkRow(long offset) {
        if (inRow && offset - rowStart > longestRow) {
            throw Limits.rowTooLong("record " + record, longestRow);
        }
    }

    double progress() {
        return input.progress().getAsDouble();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
        checkRow(given);
        if (position == block.size()) {
            fill();
        }
        int count = Math.min(length, block.size() - position);
        System.arraycopy(block.bytes(), position, target, start, count);
        remember(count);
        position += count;
        given += count;
        return block.size() == 0 ? -1 : count;
    }

    private void fill() throws IOException {
        job.checkpoint();
        block.swap(rest);
        position = 0;
        int cut = 0;
        while (cut == 0) {
            if (block.size() > longestRow) {
                throw Limits.rowTooLong(file.placeOf(taken), longestRow);
            }
            int from = block.size();
            int read = input.stream().readNBytes(block.reserve(BLOCK), from, BLOCK);
            block.setSize(from + read);
            if (read < BLOCK) {
                cut = block.size();
                break;
            }
            cut = lastBoundary(from);
        }
        rest.setSize(0);
        rest.write(block.bytes(), cut, block.size() - cut);
        block.setSize(cut);
        int misfit = recoder.toUtf8(block);
        if (misfit != Recoder.ALL_FIT) {
            throw file.misfit(file.placeOf(taken + misfit));
        }
        taken += cut;
    }

    /** In every encoding, a character ends with the second of two ASCII bytes. Gives 0 if there are none. */
    private int lastBoundary(int from) {
        byte[] bytes = block.bytes();
        for (int at = block.size() - 1; at > from; at--) {
            if ((bytes[at] | bytes[at - 1]) >= 0) {
                return at + 1;
            }
        }
        return 0;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
