package dev.loadbay.formats.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.formats.typed.Damage;
import dev.loadbay.formats.typed.Meaning;
import dev.loadbay.formats.typed.StoredColumn;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.bitpacking.BytePacker;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads the entries of one leaf in one row group, a page at a time. */
@SuppressWarnings("ByteBufferBackingArray") // The buffers wrap whole arrays, and are never slices.
final class LeafReader {
    /** Where a page's levels and values have been read to. */
    private record Position(Runs repetitions, Runs definitions, PageValues values) {}

    private final Node.Leaf leaf;
    private final PageFile file;
    private final CompressionCodec codec;
    private long nextPage;
    private long leftInChunk;
    private int leftInPage;
    private PageValues.@Nullable Listed dictionary;
    private @Nullable Position position;
    private int[] spare = {};

    LeafReader(Node.Leaf leaf, PageFile file, ColumnMetaData chunk) {
        this.leaf = leaf;
        this.file = file;
        codec = requireNonNull(chunk.getCodec());
        leftInChunk = chunk.getNum_values();
        // Writers put 0 for a dictionary that they lack, or leave out the place of one that they have.
        long dictionaryAt = chunk.getDictionary_page_offset();
        nextPage = dictionaryAt > 0 ? Math.min(dictionaryAt, chunk.getData_page_offset()) : chunk.getData_page_offset();
    }

    /** How many entries can be read at once, after turning the page if need be. 0 at the end. */
    int entriesInPage() throws IOException {
        while (leftInPage == 0 && leftInChunk > 0) {
            PageFile.Page page = file.read(nextPage, codec);
            nextPage = page.next();
            ByteBuffer content = ByteBuffer.wrap(page.bytes(), 0, page.length()).order(LITTLE_ENDIAN);
            switch (requireNonNull(page.header().getType())) {
                case DICTIONARY_PAGE ->
                    readDictionary(requireNonNull(page.header().getDictionary_page_header()), content);
                case DATA_PAGE -> startPage(requireNonNull(page.header().getData_page_header()), content);
                case DATA_PAGE_V2 -> startPage(requireNonNull(page.header().getData_page_header_v2()), content);
                case INDEX_PAGE -> {}
            }
        }
        return leftInPage;
    }

    /** The bytes to reckon with for each entry of this page. */
    int width() {
        return requireNonNull(position).values().width();
    }

    /** Reads rows of this page, for a leaf that lies in no list. {@code levels} may be overwritten. */
    void readRows(StoredColumn column, int count, int[] levels) {
        Position page = requireNonNull(position);
        long[] words = column.words();
        column.borrow(page.values().bytes());
        leftInPage -= count;
        if (page.definitions().skipRun(leaf.definedAt(), count)) {
            readValues(words, count);
            return;
        }
        page.definitions().read(levels, count);
        int present = countPresent(levels, count);
        readValues(words, present);
        for (int row = count - 1; row >= present; row--) {
            if (levels[row] == leaf.definedAt()) {
                words[row] = words[--present];
            } else {
                column.setNull(row);
            }
        }
    }

    /** Reads entries of this page: the levels of all, and the words of those that have a value. Gives the words' bytes. */
    byte[] readEntries(int[] repetitions, int[] definitions, long[] words, int count) {
        Position page = requireNonNull(position);
        leftInPage -= count;
        page.repetitions().read(repetitions, count);
        page.definitions().read(definitions, count);
        readValues(words, countPresent(definitions, count));
        return page.values().bytes();
    }

    private void readValues(long[] words, int count) {
        // Arrow's type for a column of only NULLs is stored as a number, and read as text.
        Damage.unless(
                count == 0 || leaf.isBytes() || !(leaf.meaning() instanceof Meaning.Claimed),
                "a column of NULLs has values");
        spare = spare.length < words.length ? new int[words.length] : spare;
        requireNonNull(position).values().read(words, count, spare);
    }

    private int countPresent(int[] definitions, int count) {
        int present = 0;
        int highest = 0;
        for (int i = 0; i < count; i++) {
            present += definitions[i] == leaf.definedAt() ? 1 : 0;
            highest = Math.max(highest, definitions[i]);
        }
        Damage.unless(highest <= leaf.definedAt(), "a value lies deeper than the schema goes");
        return present;
    }

    private void readDictionary(DictionaryPageHeader header, ByteBuffer content) {
        int count = header.getNum_values();
        Damage.unless(count <= 8L * content.remaining() + 1, "a dictionary has more entries than bytes");
        long[] words = new long[count];
        plain(content, count).read(words, count, new int[count]);
        dictionary = PageValues.Listed.of(leaf, words, content.array());
    }

    private void startPage(DataPageHeader header, ByteBuffer content) throws IOException {
        int count = countEntries(header.getNum_values());
        Runs repetitions = levels(
                        content, requireNonNull(header.getRepetition_level_encoding()), leaf.repeatedAt(), count)
                .get();
        start(
                repetitions,
                levels(content, requireNonNull(header.getDefinition_level_encoding()), leaf.definedAt(), count),
                requireNonNull(header.getEncoding()),
                content);
    }

    private void startPage(DataPageHeaderV2 header, ByteBuffer content) throws IOException {
        countEntries(header.getNum_values());
        Runs repetitions = runs(content, header.getRepetition_levels_byte_length(), leaf.repeatedAt())
                .get();
        start(
                repetitions,
                runs(content, header.getDefinition_levels_byte_length(), leaf.definedAt()),
                requireNonNull(header.getEncoding()),
                content);
    }

    private int countEntries(int count) {
        Damage.unless(count >= 0 && count <= leftInChunk, "a page has more values than its column");
        leftInChunk -= count;
        leftInPage = count;
        return count;
    }

    private static Supplier<Runs> levels(ByteBuffer content, Encoding encoding, int highest, int count) {
        if (highest == 0 || encoding == Encoding.RLE) {
            return runs(content, highest == 0 ? 0 : content.getInt(), highest);
        }
        Damage.unless(encoding == Encoding.BIT_PACKED, "a page has levels in an unknown encoding");
        // The first writers packed levels from the high bit down.
        int width = BytesUtils.getWidthFromMaxInt(highest);
        int start = content.position();
        int length = Math.toIntExact(((long) count * width + 7) / 8);
        content.position(start + length);
        BytePacker fromHigh = Packer.BIG_ENDIAN.newBytePacker(width);
        BytePacker fromLow = Packer.LITTLE_ENDIAN.newBytePacker(width);
        byte[] turned = new byte[length + Cells.SLACK];
        int[] eight = new int[8];
        for (int at = 0; at < length; at += width) {
            fromHigh.unpack8Values(ByteBuffer.wrap(content.array()), start + at, eight, 0);
            fromLow.pack8Values(eight, 0, turned, at);
        }
        return () -> Runs.onlyPacked(turned, 0, length, width);
    }

    private static Supplier<Runs> runs(ByteBuffer content, int length, int highest) {
        int start = content.position();
        Damage.unless(length >= 0 && length <= content.remaining(), "a page ends before its values do");
        content.position(start + length);
        return () -> Runs.ofLevels(content.array(), start, start + length, highest);
    }

    private void start(Runs repetitions, Supplier<Runs> definitions, Encoding encoding, ByteBuffer content)
            throws IOException {
        byte[] bytes = content.array();
        int at = content.position();
        PageValues values = switch (encoding) {
            case PLAIN -> plain(content, leftInPage);
            case PLAIN_DICTIONARY, RLE_DICTIONARY ->
                new PageValues.Indexed(
                        requireNonNullElse(dictionary, new PageValues.Listed(new long[0], bytes, 0)),
                        new Runs(bytes, at + 1, content.limit(), bytes[at]));
            case RLE -> {
                Damage.unless(leaf.type() == Type.BOOLEAN, "a page has values in an unknown encoding");
                yield new PageValues.Indexed(
                        PageValues.Listed.BOOLEANS, new Runs(bytes, at + Integer.BYTES, content.limit(), 1));
            }
            default -> new PageValues.Decoded(leaf, encoding, content, countValues(definitions.get()), file);
        };
        position = new Position(repetitions, definitions.get(), values);
    }

    private PageValues plain(ByteBuffer content, int entries) {
        return leaf.type() == Type.BOOLEAN
                ? new PageValues.Indexed(
                        PageValues.Listed.BOOLEANS,
                        Runs.onlyPacked(content.array(), content.position(), content.limit(), 1))
                : new PageValues.Plain(leaf, content, entries);
    }

    private int countValues(Runs definitions) {
        int[] levels = new int[Math.min(leftInPage, 1024)];
        int present = 0;
        for (int left = leftInPage; left > 0; left -= levels.length) {
            definitions.read(levels, Math.min(left, levels.length));
            present += countPresent(levels, Math.min(left, levels.length));
        }
        return present;
    }
}
