package dev.loadbay.formats.json;

import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.read.Limits;
import dev.loadbay.core.read.Scan;
import dev.loadbay.formats.text.ChunkCutter;
import dev.loadbay.formats.text.Lines;
import dev.loadbay.formats.text.Recoder;
import dev.loadbay.formats.text.Relay;
import java.io.IOException;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.StreamConstraintsException;

/** Scans NDJSON in parallel. A chunk gives one batch, or several if its rows have very many cells between them. */
final class LineScan implements Scan {
    /** The numbers of a chunk's first line and first batch. */
    private record Baton(long line, long batch) {}

    private static final int MOST_CELLS = 1 << 19;
    private static final int FEWEST_LINES = 60;

    /** A parser for one line costs about what this many plain lines save. */
    private static final int MISS_COST = 2;

    private static final int MISSES_FORGIVEN = 8;

    private final JsonText file;
    private final Reading reading;
    private final Syntax syntax;
    private final int linesInBatch;
    private final ChunkCutter cutter;
    private final Relay<Baton> relay = new Relay<>(new Baton(1, 0));

    LineScan(JsonText file, Reading reading, int chunkSize) throws IOException {
        this.file = file;
        this.reading = reading;
        syntax = reading.syntax();
        linesInBatch = Math.max(FEWEST_LINES, MOST_CELLS / reading.width());
        cutter = new ChunkCutter(file.open(), chunkSize, syntax.longestRow, (_, lineEnd) -> lineEnd);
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
        private final Recoder recoder = file.encoding().recoder();
        private final LineIndex lines = new LineIndex();
        private final BatchBuilder batch = new BatchBuilder(reading.width());
        private final RowParser rows = new RowParser(reading, batch);
        private final PlainObjects plain = new PlainObjects(reading.columns(), batch);
        private long firstLine;
        private long sequence;
        private double progress;
        private int nextLine;

        @Override
        public @Nullable Batch next() throws IOException {
            if (nextLine == lines.count() && !takeChunk()) {
                return null;
            }
            batch.clear();
            int end = Math.min(lines.count(), nextLine + linesInBatch);
            readPlainLines(end);
            readSoundLines(end);
            for (; nextLine < end; nextLine++) {
                readAlone(nextLine);
            }
            Batch built = batch.build(sequence++, progress);
            return new Batch(
                    built.sequence(),
                    built.rowCount(),
                    built.columns(),
                    built.lines(),
                    built.malformed(),
                    progress,
                    row -> original((int) (built.lines()[row] - firstLine)));
        }

        private boolean takeChunk() throws IOException {
            ChunkCutter.Chunk chunk = cutter.next(text);
            if (chunk == null) {
                return false;
            }
            try {
                int misfit = chunk.overlong() ? Recoder.ALL_FIT : recoder.toUtf8(text);
                lines.scan(text);
                Baton baton = relay.receive(chunk.sequence());
                firstLine = baton.line();
                if (chunk.overlong()) {
                    throw Limits.rowTooLong(place(0), syntax.longestRow);
                }
                if (misfit != Recoder.ALL_FIT) {
                    throw file.misfit(place(Lines.count(text.bytes(), 0, misfit)));
                }
                sequence = baton.batch();
                int batches = Math.max(1, Math.ceilDiv(lines.count(), linesInBatch));
                relay.passOn(chunk.sequence(), new Baton(firstLine + lines.count(), sequence + batches));
            } catch (RuntimeException | Error failure) {
                relay.fail(chunk.sequence(), failure);
                throw failure;
            }
            progress = chunk.progress();
            nextLine = 0;
            return true;
        }

        /** Reads past the parser for as long as few lines need it. */
        private void readPlainLines(int endLine) throws IOException {
            for (int credit = 0; nextLine < endLine && credit > -MISS_COST * MISSES_FORGIVEN; nextLine++) {
                if (plain.read(text.bytes(), lines.start(nextLine), checkedEnd(nextLine), firstLine + nextLine)) {
                    credit++;
                } else {
                    readAlone(nextLine);
                    credit -= MISS_COST;
                }
            }
        }

        /** Reads with one parser, which is faster, for as long as each line is exactly one good row. */
        private void readSoundLines(int endLine) throws IOException {
            int offset = nextLine < endLine ? lines.start(nextLine) : 0;
            try (JsonParser parser = syntax.factory.createParser(
                    ObjectReadContext.empty(), text.bytes(), offset, text.size() - offset)) {
                while (nextLine < endLine && readSoundLine(parser, offset)) {
                    nextLine++;
                }
            } catch (JacksonException _) {
                rows.drop();
            }
        }

        private boolean readSoundLine(JsonParser parser, int offset) throws IOException {
            int end = checkedEnd(nextLine);
            if (end == lines.start(nextLine)) {
                return true;
            }
            parser.nextToken();
            if (rows.read(parser) != null || offset + parser.currentLocation().getByteOffset() != end) {
                rows.drop();
                return false;
            }
            rows.keep(firstLine + nextLine);
            return true;
        }

        private void readAlone(int line) throws IOException {
            int start = lines.start(line);
            int end = checkedEnd(line);
            if (start == end) {
                return;
            }
            Flaw flaw;
            try (JsonParser parser =
                    syntax.factory.createParser(ObjectReadContext.empty(), text.bytes(), start, end - start)) {
                parser.nextToken();
                flaw = rows.read(parser);
                if (parser.nextToken() != null) {
                    flaw = Flaw.broken("Put each object on a line of its own.");
                }
            } catch (StreamConstraintsException failure) {
                throw syntax.pastLimit(failure, place(line));
            } catch (JacksonException failure) {
                flaw = Flaw.broken(Syntax.remedy(failure));
            }
            if (flaw == null) {
                rows.keep(firstLine + line);
            } else {
                rows.drop();
                batch.add(flaw.at(original(line)));
            }
        }

        private int checkedEnd(int line) {
            int end = lines.end(line);
            if (end - lines.start(line) > syntax.longestRow) {
                throw Limits.rowTooLong(place(line), syntax.longestRow);
            }
            return end;
        }

        private RawRow original(int line) {
            return RawRow.of(firstLine + line, Collections.singletonList(lines.text(line)));
        }

        private String place(int line) {
            return "line " + (firstLine + line);
        }
    }
}
