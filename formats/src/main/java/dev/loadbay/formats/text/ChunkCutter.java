package dev.loadbay.formats.text;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.read.Content;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of text into chunks of whole lines, for workers to parse in parallel. Threads may share it. */
public final class ChunkCutter implements AutoCloseable {
    /** Picks where to cut. */
    public interface Boundary {
        /** {@code lineEnd} is where the last whole line is over. Gives that, or the end of an earlier line. */
        int choose(byte[] bytes, int lineEnd);
    }

    /**
     * What is known of a chunk besides its bytes.
     *
     * @param overlong whether it is the start of one line that is longer than the limit, and ends the scan
     */
    public record Chunk(long sequence, boolean last, boolean overlong, double progress) {}

    private final Content.Bytes input;
    private final int chunkSize;
    private final int longestLine;
    private final Boundary boundary;
    private final ByteSink rest = new ByteSink();
    private long sequence;
    private boolean ended;

    public ChunkCutter(Content.Bytes input, int chunkSize, int longestLine, Boundary boundary) {
        this.input = input;
        this.chunkSize = chunkSize;
        this.longestLine = longestLine;
        this.boundary = boundary;
    }

    /** Replaces the content of {@code text} with the next chunk, which ends with a line break. Null at the end. */
    public synchronized @Nullable Chunk next(ByteSink text) throws IOException {
        if (ended) {
            return null;
        }
        ended = true;
        text.setSize(0);
        text.write(rest.bytes(), 0, rest.size());
        for (int wanted = chunkSize; ; wanted = Math.min(text.size(), Math.max(1, longestLine + 2 - text.size()))) {
            HugeRows.makeRoomFor(text.size());
            int read = input.stream().readNBytes(text.reserve(wanted), text.size(), wanted);
            text.setSize(text.size() + read);
            if (read < wanted) {
                if (text.size() > 0 && !Lines.isBreak(text.bytes()[text.size() - 1])) {
                    text.write('\n');
                }
                return new Chunk(sequence++, true, false, 1);
            }
            int lineEnd = Lines.afterLastBreak(text.bytes(), text.size());
            if (lineEnd > 0) {
                int cut = boundary.choose(text.bytes(), lineEnd);
                rest.setSize(0);
                rest.write(text.bytes(), cut, text.size() - cut);
                text.setSize(cut);
                ended = false;
                return new Chunk(sequence++, false, false, input.progress().getAsDouble());
            }
            if (text.size() > longestLine + 1) {
                return new Chunk(sequence++, true, true, input.progress().getAsDouble());
            }
        }
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
