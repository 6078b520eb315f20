package dev.loadbay.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.EmptyRows;
import dev.loadbay.core.batch.MalformedRow;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.formats.text.ChunkCutter;
import dev.loadbay.formats.text.Lines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The records of one chunk as columns, for one worker. Lines count from the chunk's start until it is placed. */
final class ChunkRows {
    private record Bad(RawRow row, int fieldCount, boolean strayQuote) {}

    private final RecordScanner scanner;
    private final int width;
    /** The width without the unnamed columns that separators at the end of each line make. */
    private final int namedWidth;

    private final boolean pads;
    private final long[][] spans;
    private final List<Bad> bad = new ArrayList<>();
    private long[] lines = new long[8];
    private int[] starts = new int[lines.length];
    private int[] ends = new int[lines.length];
    private int rowCount;
    private final BitSet emptyLines = new BitSet();

    /** The line of the first record that is longer than the limit, or -1. */
    int overlongLine;

    ChunkRows(RecordScanner scanner, List<String> names, boolean pads) {
        this.scanner = scanner;
        width = names.size();
        namedWidth = IntStream.range(0, width)
                        .filter(column -> !names.get(column).isBlank())
                        .max()
                        .orElse(width - 1)
                + 1;
        this.pads = pads;
        spans = new long[width][lines.length];
    }

    void scan(ByteSink text, int longestRow) {
        scanner.reset(text);
        bad.clear();
        emptyLines.clear();
        rowCount = 0;
        overlongLine = -1;
        for (boolean plain; (plain = scanner.nextPlain(spans, rowCount)) || scanner.next(); ) {
            if (scanner.end - scanner.start > longestRow) {
                overlongLine = scanner.linesBefore;
                return;
            }
            if (plain || (!skipsAsEmpty() && takeFields())) {
                endRow();
            }
        }
    }

    private boolean skipsAsEmpty() {
        if (!scanner.isEmpty()) {
            return false;
        }
        if (scanner.fieldCount == width) {
            if (scanner.mixesEmptyStringsAndNulls(namedWidth)) {
                return false;
            }
            emptyLines.set(scanner.linesBefore);
        }
        return true;
    }

    /** Copies the scanner's fields into the next row. Returns false if they make a bad row instead. */
    private boolean takeFields() {
        int count = scanner.fieldCount;
        if (scanner.hasStrayQuote || (count != width && (count > width || !pads))) {
            RawRow row = scanner.row(0);
            if (count > 1 || !row.filledCells().isEmpty()) {
                bad.add(new Bad(row, count, scanner.hasStrayQuote));
            }
            return false;
        }
        long[] fields = scanner.fields;
        for (int column = 0; column < width; column++) {
            spans[column][rowCount] = column < count ? fields[column] : Cells.NULL;
        }
        return true;
    }

    private void endRow() {
        lines[rowCount] = scanner.linesBefore;
        starts[rowCount] = scanner.start;
        ends[rowCount] = scanner.end;
        if (++rowCount == lines.length) {
            grow();
        }
    }

    private void grow() {
        int capacity = 2 * lines.length;
        lines = Arrays.copyOf(lines, capacity);
        starts = Arrays.copyOf(starts, capacity);
        ends = Arrays.copyOf(ends, capacity);
        Arrays.setAll(spans, column -> Arrays.copyOf(spans[column], capacity));
    }

    /** The rows from {@code firstDataLine} on, in a chunk that starts at {@code firstLine}. */
    Batch place(ChunkCutter.Chunk chunk, long firstLine, long firstDataLine) {
        addToLines(firstLine);
        dropRowsBefore(firstDataLine);
        List<Column> columns = new ArrayList<>(width);
        for (long[] column : spans) {
            columns.add(new Cells(scanner.bytes(), column));
        }
        List<MalformedRow> malformed = new ArrayList<>();
        for (Bad row : bad) {
            if (row.row().line() + firstLine >= firstDataLine) {
                malformed.add(describe(row, firstLine));
            }
        }
        emptyLines.clear(0, Math.clamp(firstDataLine - firstLine, 0, emptyLines.length()));
        EmptyRows empty = emptyLines.isEmpty()
                ? EmptyRows.NONE
                : new EmptyRows(emptyLines.cardinality(), firstLine + emptyLines.nextSetBit(0));
        return new Batch(
                chunk.sequence(), rowCount, columns, lines, malformed, chunk.progress(), this::original, empty);
    }

    private void addToLines(long firstLine) {
        for (int row = 0; row < rowCount; row++) {
            lines[row] += firstLine;
        }
    }

    private void dropRowsBefore(long line) {
        int dropped = 0;
        while (dropped < rowCount && lines[dropped] < line) {
            dropped++;
        }
        if (dropped > 0) {
            rowCount -= dropped;
            for (Object array : Stream.concat(Stream.of(lines, starts, ends), Arrays.stream(spans))
                    .toList()) {
                System.arraycopy(array, dropped, array, 0, rowCount);
            }
        }
    }

    private RawRow original(int row) {
        byte[] bytes = scanner.bytes();
        List<@Nullable String> cells = new ArrayList<>();
        for (long[] column : spans) {
            cells.add(column[row] == Cells.NULL ? null : Cells.text(bytes, column[row]));
        }
        return new RawRow(
                lines[row],
                lines[row] + Lines.count(bytes, starts[row], ends[row]),
                new String(bytes, starts[row], ends[row] - starts[row], UTF_8),
                cells);
    }

    private MalformedRow describe(Bad bad, long firstLine) {
        RawRow row = new RawRow(
                bad.row().line() + firstLine,
                bad.row().lastLine() + firstLine,
                bad.row().text(),
                bad.row().cells());
        if (bad.strayQuote()) {
            return new MalformedRow(
                    row,
                    "has a stray quote",
                    "Inside quotes, write a quote twice. If quotes mean nothing in this file, use --quote none.");
        }
        String counts = " (" + bad.fieldCount() + " for " + Words.count(width, "column") + ")";
        return bad.fieldCount() > width
                ? new MalformedRow(
                        row, "has too many fields" + counts, "Put quotes around a value that holds the separator.")
                : new MalformedRow(
                        row, "has too few fields" + counts, "To fill short rows with NULL, use --short-rows pad.");
    }
}
