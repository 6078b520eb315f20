package dev.loadbay.formats.csv;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Limits;
import dev.loadbay.core.read.Scan;
import dev.loadbay.formats.text.ChunkCutter;
import dev.loadbay.formats.text.Lines;
import dev.loadbay.formats.text.Recoder;
import dev.loadbay.formats.text.Relay;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Scans a delimited file in parallel. Each chunk is cut where a record probably ends, and scanned at once as if it
 * started with a record. It is accepted only when the chunk before it has truly ended with one. Otherwise it is
 * scanned again behind the unfinished record, so a wrong guess costs time and never changes the result.
 */
final class CsvScan implements Scan {
    /**
     * What a chunk leaves to the next.
     *
     * @param line the number of the next line that is not part of a batch
     * @param unfinished a record whose quote is still open, which the next worker then owns; usually null
     * @param scanned how much of it has been scanned in vain
     */
    private record Baton(long line, @Nullable ByteSink unfinished, int scanned) {}

    private final CsvSource source;
    private final CsvShape shape;
    private final ChunkCutter cutter;
    private final Relay<Baton> relay = new Relay<>(new Baton(1, null, 0));

    CsvScan(CsvSource source, CsvShape shape, Content.Bytes text, int chunkSize) {
        this.source = source;
        this.shape = shape;
        cutter = new ChunkCutter(text, chunkSize, shape.longestRow(), shape.dialect()::guessRecordEnd);
    }

    @Override
    public Reader newReader() {
        return new ChunkReader();
    }

    @Override
    public void close() throws IOException {
        cutter.close();
    }

    private final class ChunkReader implements Reader {
        private final ByteSink text = new ByteSink();
        private final Recoder recoder = shape.encoding().recoder();
        private final RecordScanner scanner = new RecordScanner(shape.dialect(), shape.mostFields());
        private final ChunkRows rows = new ChunkRows(scanner, shape.header().names(), shape.pads());

        @Override
        public @Nullable Batch next() throws IOException {
            ChunkCutter.Chunk chunk = cutter.next(text);
            try {
                return chunk == null ? null : read(chunk);
            } catch (RuntimeException | Error failure) {
                relay.fail(requireNonNull(chunk).sequence(), failure);
                throw failure;
            }
        }

        private Batch read(ChunkCutter.Chunk chunk) {
            if (chunk.overlong()) {
                throw Limits.rowTooLong(
                        source.place(relay.receive(chunk.sequence()).line()), shape.longestRow());
            }
            int misfit = recoder.toUtf8(text);
            if (misfit == Recoder.ALL_FIT) {
                rows.scan(text, shape.longestRow());
            }
            Baton baton = relay.receive(chunk.sequence());
            ByteSink unfinished = baton.unfinished();
            if (misfit != Recoder.ALL_FIT) {
                int before = unfinished == null ? 0 : Lines.count(unfinished.bytes(), 0, unfinished.size());
                throw source.misfit(baton.line() + before + Lines.count(text.bytes(), 0, misfit));
            }
            if (unfinished != null) {
                unfinished.write(text.bytes(), 0, text.size());
                // A very long record is scanned only when it has doubled, which keeps the work linear.
                boolean waits = !chunk.last() && unfinished.size() < Math.min(2L * baton.scanned(), shape.longestRow());
                text.setSize(0);
                if (waits) {
                    relay.passOn(chunk.sequence(), baton);
                    rows.scan(text, shape.longestRow());
                    return rows.place(chunk, baton.line(), 0);
                }
                text.swap(unfinished);
                rows.scan(text, shape.longestRow());
            }
            relay.passOn(chunk.sequence(), batonAfter(chunk, baton.line()));
            return rows.place(chunk, baton.line(), shape.header().firstDataLine());
        }

        private Baton batonAfter(ChunkCutter.Chunk chunk, long firstLine) {
            if (rows.overlongLine >= 0) {
                throw Limits.rowTooLong(source.place(firstLine + rows.overlongLine), shape.longestRow());
            }
            int left = text.size() - scanner.position;
            if (left == 0) {
                return new Baton(firstLine + scanner.lines, null, 0);
            }
            if (chunk.last() || left > shape.longestRow()) {
                throw CsvSource.unclosedQuote(
                        firstLine + scanner.linesBeforeOpenQuote, left > shape.longestRow() ? shape.longestRow() : 0);
            }
            ByteSink unfinished = new ByteSink();
            unfinished.write(text.bytes(), scanner.position, left);
            return new Baton(firstLine + scanner.lines, unfinished, left);
        }
    }
}
