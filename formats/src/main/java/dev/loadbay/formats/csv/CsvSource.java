package dev.loadbay.formats.csv;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import dev.loadbay.formats.text.TextEncoding;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A delimited text file. */
final class CsvSource implements Source {
    private static final int PADDED_CELLS_IN_A_CHUNK = 1 << 22;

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
        return new ShapeFinder(content, options, this::place).find(encoding);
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
    public List<RawRow> rowsAbove() {
        return shape.header().above();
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
