package dev.loadbay.formats.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.Limits;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import dev.loadbay.formats.grid.HeaderFinder;
import dev.loadbay.formats.text.ChunkCutter;
import dev.loadbay.formats.text.Lines;
import dev.loadbay.formats.text.Recoder;
import dev.loadbay.formats.text.TextEncoding;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A delimited text file. Its encoding, dialect and header are found from its start, in that order. */
final class CsvSource implements Source {
    private static final int HEAD_SIZE = 1 << 16;
    private static final int LARGE_HEAD = 1 << 22;
    private static final int PADDED_CELLS_IN_A_CHUNK = 1 << 22;
    private static final Pattern SEP_LINE = Pattern.compile("(?i)\"?sep=([\\t -~])\"?[,;\\t]*[\\r\\n]");

    private final Content content;
    private final Options options;
    private final int chunkSize;
    private CsvShape shape;

    CsvSource(Content content, Options options, int chunkSize) throws IOException {
        this.content = content;
        this.options = options;
        this.chunkSize = chunkSize;
        shape = detect(TextEncoding.of(content, options));
    }

    private CsvShape detect(TextEncoding encoding) throws IOException {
        int longestRow = Limits.rowSize(options);
        int mostFields = (int) Math.min(options.get(Option.MAX_COLUMNS), 1 << 24) + 1;
        long headerLine = options.find(Option.HEADER).orElse(0L);
        ByteSink head = new ByteSink();
        for (int size = HEAD_SIZE; ; size *= 4) {
            ChunkCutter.Chunk chunk;
            try (ChunkCutter cutter =
                    new ChunkCutter(encoding.open(content), size, longestRow, (_, lineEnd) -> lineEnd)) {
                chunk = requireNonNull(cutter.next(head));
            }
            refuseBinary(head);
            if (chunk.overlong()) {
                throw Limits.rowTooLong(place(1), longestRow);
            }
            int misfit = encoding.recoder().toUtf8(head);
            if (misfit != Recoder.ALL_FIT) {
                String place = place(1 + Lines.count(head.bytes(), 0, misfit));
                if (encoding.settled()) {
                    throw encoding.refusal(place);
                }
                return detect(TextEncoding.notUtf8(content, place));
            }
            Matcher sepLine = SEP_LINE.matcher(new String(head.bytes(), 0, Math.min(head.size(), 1024), ISO_8859_1));
            Optional<Character> stated =
                    sepLine.lookingAt() ? Optional.of(sepLine.group(1).charAt(0)) : Optional.empty();
            long firstLine = stated.isPresent() ? 2 : 1;
            boolean namedTsv = options.find(Option.FORMAT)
                    .map("tsv"::equalsIgnoreCase)
                    .orElse(content.name().toLowerCase(Locale.ROOT).endsWith(".tsv"));
            Dialect dialect = new DialectFinder(head, options, Math.max(firstLine, headerLine), mostFields)
                    .find(options.find(Option.DELIMITER).or(() -> stated), namedTsv);
            long wanted = headerLine + HeaderFinder.ROWS_WANTED;
            Reading reading = Reading.of(head, dialect, firstLine, wanted, mostFields);
            reading.rows().stream()
                    .findFirst()
                    .ifPresent(row -> Limits.checkColumns(row.cells().size(), options));
            boolean reachesData =
                    !reading.rows().isEmpty() && reading.rows().getLast().line() > headerLine;
            if (chunk.last()
                    || reading.rows().size() == wanted
                    || size > longestRow
                    || (size >= LARGE_HEAD && reachesData)) {
                if (reading.rows().isEmpty() && reading.openQuoteLine() > 0) {
                    throw unclosedQuote(reading.openQuoteLine(), chunk.last() ? 0 : longestRow);
                }
                boolean pads = options.find(Option.SHORT_ROWS).orElse(null) == Policies.ShortRows.PAD;
                return new CsvShape(
                        encoding,
                        dialect,
                        HeaderFinder.find(reading.rows(), options, this::place),
                        pads,
                        longestRow,
                        mostFields);
            }
        }
    }

    /** Text may hold a stray control character, but not one in every twenty bytes. */
    private static void refuseBinary(ByteSink head) {
        int length = Math.min(head.size(), 4096);
        int controls = 0;
        int zeros = 0;
        for (int at = 0; at < length; at++) {
            byte value = head.bytes()[at];
            zeros += value == 0 ? 1 : 0;
            controls += value >= 0 && value < 0x1C && value != 1 && (value < '\t' || value > '\r') ? 1 : 0;
        }
        if (controls > 2 && controls * 20 > length) {
            throw new Refusal(
                    Code.UNSUPPORTED_FORMAT,
                    zeros * 3 > length && zeros * 3 < 2 * length
                            ? "The file may be UTF-16 without a byte order mark. If so, use --encoding UTF-16LE or UTF-16BE."
                            : "The file holds binary data of a kind that Loadbay does not read. Export the table as CSV, xlsx, JSON, Parquet or Avro.");
        }
    }

    /** {@code limit} is the row size within which the quote should have closed, or 0 for the file's end. */
    static Refusal unclosedQuote(long line, int limit) {
        return new Refusal(
                Code.UNCLOSED_QUOTE,
                "The quote that opens on line " + line
                        + (limit == 0
                                ? " is never closed, so the file may be cut off"
                                : " is not closed within the limit of " + Words.size(limit)
                                        + " for a row (--max-row-size)")
                        + ". Close or remove it. If quotes mean nothing in this file, use --quote none.");
    }

    /** The failure for a line whose bytes are not of the encoding. */
    RuntimeException misfit(long line) {
        return shape.encoding().misfit(place(line), content, encoding -> shape = detect(encoding));
    }

    @Override
    public Layout layout() {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("format", "csv");
        details.put("encoding", shape.encoding().charset().name());
        shape.dialect().describe(details);
        return shape.header().layout(details, List.of(), List.of());
    }

    @Override
    public Scan scan() throws IOException {
        // Two bytes can pad out to a whole row, so wide tables get smaller chunks.
        int size = shape.pads()
                ? Math.min(
                        chunkSize,
                        2 * PADDED_CELLS_IN_A_CHUNK / shape.header().names().size() + 1)
                : chunkSize;
        return new CsvScan(this, shape, shape.encoding().open(content), size);
    }
}
