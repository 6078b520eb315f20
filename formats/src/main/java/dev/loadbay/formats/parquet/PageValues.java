package dev.loadbay.formats.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.formats.typed.Damage;
import dev.loadbay.formats.typed.Meaning;
import dev.loadbay.formats.typed.StoredColumn;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type.Repetition;

/** The values of one page that are not NULL, as the words of {@link Meaning}. */
interface PageValues {
    /** Reads the next values. {@code spare} is as long as {@code words}, and may be overwritten. */
    void read(long[] words, int count, int[] spare);

    /** The array that spans point into. */
    byte[] bytes();

    /** The bytes to reckon with for each value, in sizing a batch. */
    int width();

    /** All the values of a page, decoded. */
    record Listed(long[] words, byte[] bytes, int width) {
        static final Listed BOOLEANS = new Listed(new long[] {0, 1}, new byte[0], 0);

        static Listed of(Node.Leaf leaf, long[] words, byte[] bytes) {
            return new Listed(
                    words,
                    bytes,
                    leaf.isBytes()
                            ? Arrays.stream(words).mapToInt(Cells::length).max().orElse(0)
                            : 0);
        }
    }

    /** Indexes into a dictionary. */
    record Indexed(Listed dictionary, Runs indexes) implements PageValues {
        @Override
        public void read(long[] words, int count, int[] spare) {
            indexes.read(spare, count);
            long[] entries = dictionary.words();
            for (int i = 0; i < count; i++) {
                words[i] = entries[spare[i]];
            }
        }

        @Override
        public byte[] bytes() {
            return dictionary.bytes();
        }

        @Override
        public int width() {
            return dictionary.width();
        }
    }

    /** Values one after another, as they are. */
    @SuppressWarnings("ByteBufferBackingArray") // The buffers wrap whole arrays, and are never slices.
    final class Plain implements PageValues {
        private final Node.Leaf leaf;
        private final ByteBuffer page;
        private final CellKind kind;
        private final int width;

        Plain(Node.Leaf leaf, ByteBuffer page, int entries) {
            this.leaf = leaf;
            this.page = page.order(LITTLE_ENDIAN);
            kind = StoredColumn.kindOf(leaf.meaning());
            width = leaf.isBytes() ? page.remaining() / Math.max(1, entries) : 0;
        }

        @Override
        public void read(long[] words, int count, int[] spare) {
            switch (leaf.type()) {
                case INT64, DOUBLE -> {
                    page.asLongBuffer().get(words, 0, count);
                    page.position(page.position() + count * Long.BYTES);
                }
                case INT32, FLOAT -> readNarrow(words, count, spare);
                default -> readSpans(words, count);
            }
        }

        private void readNarrow(long[] words, int count, int[] narrow) {
            page.asIntBuffer().get(narrow, 0, count);
            page.position(page.position() + count * Integer.BYTES);
            boolean isFloat = leaf.type() == Type.FLOAT;
            for (int i = 0; i < count; i++) {
                words[i] = isFloat ? Double.doubleToRawLongBits(Float.intBitsToFloat(narrow[i])) : narrow[i];
            }
        }

        private void readSpans(long[] words, int count) {
            byte[] bytes = page.array();
            int prefix = leaf.type() == Type.BYTE_ARRAY ? Integer.BYTES : 0;
            int at = page.position();
            int end = page.limit();
            for (int i = 0; i < count; i++) {
                int length = prefix == 0 ? leaf.fixedLength() : (int) Swar.word(bytes, at);
                at += prefix;
                Damage.unless(length >= 0 && length <= end - at, "a page ends before its values do");
                words[i] = Cells.span(kind, at, length);
                at += length;
            }
            page.position(at);
        }

        @Override
        public byte[] bytes() {
            return page.array();
        }

        @Override
        public int width() {
            return width;
        }
    }

    /** The delta and byte-stream-split encodings, which the library decodes. */
    final class Decoded implements PageValues {
        private static final int LARGEST_USUAL_BLOCK = 1 << 20;

        private final Listed all;
        private int next;

        Decoded(Node.Leaf leaf, Encoding encoding, ByteBuffer page, int count, PageFile limits) throws IOException {
            limits.checkSize((long) count * Long.BYTES);
            long[] words = new long[count];
            ByteSink bytes = new ByteSink();
            CellKind kind = StoredColumn.kindOf(leaf.meaning());
            ValuesReader reader = reader(leaf, encoding);
            if (count > 0) {
                checkDeltaCounts(encoding, page, count);
                reader.initFromPage(count, ByteBufferInputStream.wrap(page.slice()));
            }
            for (int i = 0; i < count; i++) {
                words[i] = switch (leaf.type()) {
                    case INT32 -> reader.readInteger();
                    case INT64 -> reader.readLong();
                    case FLOAT -> Double.doubleToRawLongBits(reader.readFloat());
                    case DOUBLE -> Double.doubleToRawLongBits(reader.readDouble());
                    default -> {
                        int start = bytes.size();
                        reader.readBytes().writeTo(bytes);
                        int length = bytes.size() - start;
                        limits.allow(length);
                        limits.checkSize(bytes.size());
                        Damage.unless(
                                leaf.type() == Type.BYTE_ARRAY || length == leaf.fixedLength(),
                                "a value has the wrong length");
                        yield Cells.span(kind, start, length);
                    }
                };
            }
            all = Listed.of(leaf, words, bytes.bytes());
        }

        /** The library allocates whatever a delta header claims. Prefixed strings have two, one after the other. */
        private static void checkDeltaCounts(Encoding encoding, ByteBuffer page, int count) throws IOException {
            if (encoding == Encoding.BYTE_STREAM_SPLIT) {
                return;
            }
            ByteBufferInputStream header = ByteBufferInputStream.wrap(page.slice());
            int blockSize = BytesUtils.readUnsignedVarInt(header);
            int miniblocks = BytesUtils.readUnsignedVarInt(header);
            Damage.unless(
                    blockSize <= Math.max(count, LARGEST_USUAL_BLOCK) && miniblocks <= blockSize,
                    "a page has impossible blocks");
            Damage.unless(
                    BytesUtils.readUnsignedVarInt(header) == count,
                    "a page holds another number of values than it states");
            if (encoding == Encoding.DELTA_BYTE_ARRAY) {
                ByteBufferInputStream rest = ByteBufferInputStream.wrap(page.slice());
                new DeltaBinaryPackingValuesReader().initFromPage(count, rest);
                checkDeltaCounts(Encoding.DELTA_LENGTH_BYTE_ARRAY, rest.slice(rest.available()), count);
            }
        }

        private static ValuesReader reader(Node.Leaf leaf, Encoding encoding) {
            String name =
                    leaf.type() == Type.BYTE_ARRAY ? "BINARY" : leaf.type().name();
            var type = new PrimitiveType(
                    Repetition.REQUIRED, PrimitiveType.PrimitiveTypeName.valueOf(name), leaf.fixedLength(), "value");
            return org.apache.parquet.column.Encoding.valueOf(encoding.name())
                    .getValuesReader(new ColumnDescriptor(new String[0], type, 0, 0), ValuesType.VALUES);
        }

        @Override
        public void read(long[] words, int count, int[] spare) {
            System.arraycopy(all.words(), next, words, 0, count);
            next += count;
        }

        @Override
        public byte[] bytes() {
            return all.bytes();
        }

        @Override
        public int width() {
            return all.width();
        }
    }
}
