package dev.loadbay.formats.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Rows;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Collects one column's pages for a row group. Byte strings go through a dictionary, until one grows too large to be of
 * use. That happens in file order, so that the same rows give the same file. Workers make all other pages.
 */
final class ChunkWriter {
    private static final int LARGEST_DICTIONARY = 1 << 20;
    private static final int ALL_DICTIONARIES = 32 << 20;

    private final SchemaElement field;
    private final @Nullable Column constant;
    private final int dictionaryLimit;
    private ByteSink pages = new ByteSink();
    private Dictionary dictionary = new Dictionary();
    private volatile boolean indexing;
    private boolean hasIndexes;
    private long unpackedSize;
    private long nulls;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    /** {@code constant} has the one value of all rows, if they have one. */
    ChunkWriter(SchemaElement field, @Nullable Column constant, int columnCount) {
        this.constant = constant;
        this.field = field;
        dictionaryLimit = Math.min(LARGEST_DICTIONARY, ALL_DICTIONARIES / columnCount);
        indexing = field.getType() == Type.BYTE_ARRAY;
    }

    /** The page of these rows, or null if it is left to {@link #encodeInOrder}. For any thread. */
    PageWriter.@Nullable Page prepare(PageWriter writer, Rows rows, int index) throws IOException {
        if (constant != null) {
            return writer.repeated(field, constant, rows.count());
        }
        return indexing ? null : writer.plain(field, rows.columns().get(index), rows.count());
    }

    PageWriter.Page encodeInOrder(PageWriter writer, Column column, int count) throws IOException {
        if (!indexing) {
            return writer.plain(field, column, count);
        }
        PageWriter.Page page = writer.indexed((Cells) column, count, dictionary);
        hasIndexes = true;
        indexing = dictionary.entries().size() < dictionaryLimit;
        return page;
    }

    void add(PageWriter.Page page) throws IOException {
        page.writeTo(pages);
        unpackedSize += page.unpackedSize();
        nulls += page.nulls();
        min = Math.min(min, page.min());
        max = Math.max(max, page.max());
    }

    int size() {
        return pages.size() + dictionary.entries().size();
    }

    /** Writes the chunk at {@code position} of the file, and starts the next. */
    ColumnMetaData writeTo(OutputStream file, long position, long rows, PageWriter writer) throws IOException {
        List<Encoding> encodings = new ArrayList<>(List.of(Encoding.PLAIN, Encoding.RLE));
        ColumnMetaData chunk = new ColumnMetaData(
                        field.getType(),
                        encodings,
                        List.of(field.getName()),
                        CompressionCodec.SNAPPY,
                        rows,
                        unpackedSize,
                        pages.size(),
                        position)
                .setStatistics(statistics());
        if (hasIndexes || (constant != null && field.getType() != Type.BOOLEAN)) {
            PageWriter.Page page =
                    constant == null ? writer.dictionary(dictionary) : writer.dictionary(field, constant);
            page.writeTo(file);
            encodings.add(Encoding.RLE_DICTIONARY);
            chunk.setDictionary_page_offset(position)
                    .setData_page_offset(position + page.size())
                    .setTotal_compressed_size((long) pages.size() + page.size())
                    .setTotal_uncompressed_size(unpackedSize + page.unpackedSize());
        }
        pages.writeTo(file);
        startChunk();
        return chunk;
    }

    private void startChunk() {
        // A buffer that one large chunk has grown is not kept for small ones.
        pages = pages.bytes().length / 4 > pages.size() ? new ByteSink() : pages;
        pages.setSize(0);
        dictionary = new Dictionary();
        hasIndexes = false;
        unpackedSize = 0;
        nulls = 0;
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
    }

    private Statistics statistics() {
        Statistics statistics = new Statistics().setNull_count(nulls);
        boolean isWhole = field.getType() == Type.INT32 || field.getType() == Type.INT64;
        return isWhole && min <= max ? statistics.setMin_value(plain(min)).setMax_value(plain(max)) : statistics;
    }

    private byte[] plain(long value) {
        byte[] bytes = ByteBuffer.allocate(Long.BYTES)
                .order(LITTLE_ENDIAN)
                .putLong(value)
                .array();
        return field.getType() == Type.INT32 ? Arrays.copyOf(bytes, Integer.BYTES) : bytes;
    }
}
