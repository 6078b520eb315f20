package dev.loadbay.formats.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.batch.Values;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Encodes a batch's columns as pages, in the encodings that every reader has, packed with Snappy. For one thread. */
final class PageWriter {
    /**
     * A page with its header, which is valid until its writer is cleared.
     *
     * @param min with {@code max}, the range of the values if they are whole numbers
     */
    record Page(ByteSink source, int start, int size, int unpackedSize, int nulls, long min, long max) {
        void writeTo(OutputStream out) throws IOException {
            out.write(source.bytes(), start, size);
        }
    }

    private final SnappyCompressor snappy = SnappyCompressor.create();
    private final ByteSink content = new ByteSink();
    private final ByteSink packed = new ByteSink();
    private final ByteSink pages = new ByteSink();

    /** The values or spans of the column's rows that are not NULL. */
    private long[] present = {};

    private long[] levels = {};
    private int presentCount;
    private long min;
    private long max;

    void clear() {
        pages.setSize(0);
    }

    Page plain(SchemaElement field, Column column, int count) throws IOException {
        start(column, count);
        writeValues(field, column, count);
        return dataPage(Encoding.PLAIN, count);
    }

    private void writeValues(SchemaElement field, Column column, int count) {
        switch (requireNonNull(field.getType())) {
            case BOOLEAN -> pack(present, presentCount, 1);
            case INT32 -> writeNumbers(Integer.BYTES);
            case FLOAT -> writeFloats();
            case BYTE_ARRAY -> writeStrings(((Cells) column).bytes());
            case FIXED_LEN_BYTE_ARRAY -> {
                if (column instanceof Cells cells) {
                    writeFixed(cells.bytes());
                } else {
                    writeWide((Values) column, count, field.getType_length());
                }
            }
            default -> writeNumbers(Long.BYTES);
        }
    }

    /** A page whose rows all have the value that is the only row of {@code value}, and of its {@link #dictionary}. */
    Page repeated(SchemaElement field, Column value, int count) throws IOException {
        content.setSize(Integer.BYTES);
        writeRepeatedRun(1, count);
        endLevels();
        presentCount = count;
        min = value instanceof Values number ? number.values()[0] : 0;
        max = min;
        if (field.getType() == Type.BOOLEAN) {
            // Booleans can have no dictionary.
            for (int row = 0; row < count; row += Byte.SIZE) {
                content.write((int) -min);
            }
            return dataPage(Encoding.PLAIN, count);
        }
        content.write(1);
        writeRepeatedRun(0, count);
        return dataPage(Encoding.RLE_DICTIONARY, count);
    }

    /** The dictionary of a column of one row. */
    Page dictionary(SchemaElement field, Column value) throws IOException {
        start(value, 1);
        content.setSize(0);
        writeValues(field, value, 1);
        return dictionaryPage(content, 1);
    }

    /** Adds the cells that are new to the dictionary. */
    Page indexed(Cells cells, int count, Dictionary dictionary) throws IOException {
        start(cells, count);
        lookUp(cells.bytes(), dictionary);
        int width = BytesUtils.getWidthFromMaxInt(Math.max(1, dictionary.count() - 1));
        content.write(width);
        writePackedRun(present, presentCount, width);
        return dataPage(Encoding.RLE_DICTIONARY, count);
    }

    Page dictionary(Dictionary dictionary) throws IOException {
        return dictionaryPage(dictionary.entries(), dictionary.count());
    }

    private Page dictionaryPage(ByteSink entries, int count) throws IOException {
        PageHeader header = new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(new DictionaryPageHeader(count, Encoding.PLAIN));
        return finish(header, entries, 0);
    }

    /** Adds a byte string, after its length. */
    static void writePlain(byte[] bytes, long span, ByteSink out) {
        int length = Cells.length(span);
        byte[] target = out.reserve(Integer.BYTES + length);
        Swar.putWord(target, out.size(), length);
        Swar.copy(bytes, Cells.start(span), target, out.size() + Integer.BYTES, length);
        out.setSize(out.size() + Integer.BYTES + length);
    }

    /** Sets the values aside, and writes the definition levels after their length: 1 for a value, 0 for NULL. */
    private void start(Column column, int count) throws IOException {
        if (present.length < count) {
            present = new long[count + count / 8];
            levels = new long[present.length];
        }
        long[] words = column instanceof Cells cells ? cells.spans() : ((Values) column).values();
        content.setSize(Integer.BYTES);
        if (column.countNulls(count) == 0) {
            System.arraycopy(words, 0, present, 0, count);
            presentCount = count;
            writeRepeatedRun(1, count);
        } else {
            gather(column, words, count);
            writePackedRun(levels, count, 1);
        }
        endLevels();
    }

    private void writeRepeatedRun(int number, int count) throws IOException {
        BytesUtils.writeUnsignedVarInt(count << 1, content);
        content.write(number);
    }

    private void endLevels() {
        ByteBuffer.wrap(content.bytes()).order(LITTLE_ENDIAN).putInt(content.size() - Integer.BYTES);
    }

    private void gather(Column column, long[] words, int count) {
        int found = 0;
        for (int row = 0; row < count; row++) {
            int level = column.isNull(row) ? 0 : 1;
            levels[row] = level;
            present[found] = words[row];
            found += level;
        }
        presentCount = found;
    }

    private void lookUp(byte[] bytes, Dictionary dictionary) {
        for (int i = 0; i < presentCount; i++) {
            present[i] = dictionary.numberOf(bytes, present[i]);
        }
    }

    private void writeNumbers(int size) {
        byte[] bytes = content.reserve(presentCount * size);
        int at = content.size();
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < presentCount; i++, at += size) {
            Swar.putWord(bytes, at, present[i]);
            least = Math.min(least, present[i]);
            greatest = Math.max(greatest, present[i]);
        }
        content.setSize(at);
        min = least;
        max = greatest;
    }

    private void writeStrings(byte[] bytes) {
        for (int i = 0; i < presentCount; i++) {
            writePlain(bytes, present[i], content);
        }
    }

    private void writeFloats() {
        for (int i = 0; i < presentCount; i++) {
            present[i] = Float.floatToRawIntBits((float) Double.longBitsToDouble(present[i]));
        }
        writeNumbers(Float.BYTES);
    }

    private void writeFixed(byte[] bytes) {
        for (int i = 0; i < presentCount; i++) {
            content.write(bytes, Cells.start(present[i]), Cells.length(present[i]));
        }
    }

    /** Each decimal takes {@code size} bytes, 9 to 16, with the highest first. */
    private void writeWide(Values column, int count, int size) {
        byte[] bytes = content.reserve(presentCount * size);
        int highBytes = size - Long.BYTES;
        ByteBuffer highFirst = ByteBuffer.wrap(bytes).position(content.size());
        for (int row = 0; row < count; row++) {
            if (!column.isNull(row)) {
                int at = highFirst.position();
                highFirst
                        .putLong(column.high()[row] << (Long.SIZE - Byte.SIZE * highBytes))
                        .position(at + highBytes)
                        .putLong(column.values()[row]);
            }
        }
        content.setSize(highFirst.position());
    }

    /** A bit-packed run of the kind that {@link Runs} reads. It is filled up to whole groups of eight numbers. */
    private void writePackedRun(long[] numbers, int count, int width) throws IOException {
        int groups = (count + 7) / 8;
        BytesUtils.writeUnsignedVarInt(groups << 1 | 1, content);
        pack(numbers, count, width);
    }

    private void pack(long[] numbers, int count, int width) {
        int size = (count + 7) / 8 * width;
        byte[] bytes = content.reserve(size);
        int at = content.size();
        Arrays.fill(bytes, at, at + size, (byte) 0);
        content.setSize(at + size);
        long pending = 0;
        int bits = 0;
        for (int i = 0; i < count; i++) {
            pending |= numbers[i] << bits;
            bits += width;
            Swar.putWord(bytes, at, pending);
            at += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
    }

    private Page dataPage(Encoding encoding, int count) throws IOException {
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE));
        return finish(header, content, count - presentCount);
    }

    private Page finish(PageHeader header, ByteSink bytes, int nulls) throws IOException {
        int room = snappy.maxCompressedLength(bytes.size());
        int size = snappy.compress(bytes.bytes(), 0, bytes.size(), packed.reserve(room), 0, room);
        CRC32 checksum = new CRC32();
        checksum.update(packed.bytes(), 0, size);
        int start = pages.size();
        Util.writePageHeader(
                header.setUncompressed_page_size(bytes.size())
                        .setCompressed_page_size(size)
                        .setCrc((int) checksum.getValue()),
                pages);
        int headerSize = pages.size() - start;
        pages.write(packed.bytes(), 0, size);
        return new Page(pages, start, headerSize + size, headerSize + bytes.size(), nulls, min, max);
    }
}
