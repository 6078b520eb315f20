package dev.loadbay.formats.parquet;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.Zstd;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.option.Options;
import dev.loadbay.formats.typed.Damage;
import dev.loadbay.formats.unpack.UnpackGuard;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.lz4.Lz4JavaDecompressor;
import io.airlift.compress.v3.lzo.LzoDecompressor;
import io.airlift.compress.v3.snappy.SnappyJavaDecompressor;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.brotli.dec.BrotliInputStream;

/** Reads, checks and unpacks the pages of a Parquet file. For one thread. */
@SuppressWarnings("ByteBufferBackingArray") // The buffers wrap whole arrays, and are never slices.
final class PageFile implements Closeable {
    /** Spans address no more. */
    static final int LARGEST_PAGE = (1 << 30) - 2 * Cells.SLACK;

    private static final int USUAL_HEADER = 512;

    /**
     * A page's content is the first {@code length} of {@code bytes}, which nobody changes and which end with slack.
     * {@code next} is the place of the following page.
     */
    record Page(PageHeader header, byte[] bytes, int length, long next) {}

    private final FileChannel file;
    private final long size;
    private final UnpackGuard guard;
    private final ByteSink packed = new ByteSink();
    private long unpacked;

    PageFile(Path path, Options options) throws IOException {
        size = Files.size(path);
        guard = new UnpackGuard(InputStream.nullInputStream(), "Parquet", size, options);
        file = FileChannel.open(path);
    }

    Page read(long position, CompressionCodec codec) throws IOException {
        Damage.unless(position > 0 && position < size, "a page lies outside the file");
        BoundedInputStream counted = BoundedInputStream.builder()
                .setInputStream(new BufferedInputStream(Channels.newInputStream(file.position(position)), USUAL_HEADER))
                .get();
        PageHeader header = Util.readPageHeader(counted);
        long start = position + counted.getCount();
        int packedSize = header.getCompressed_page_size();
        int length = header.getUncompressed_page_size();
        Damage.unless(packedSize >= 0 && length >= 0 && packedSize <= size - start, "a page lies outside the file");
        allow(Math.max(length, packedSize));
        byte[] source = packed.reserve(packedSize);
        IOUtils.readFully(file.position(start), ByteBuffer.wrap(source, 0, packedSize));
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(source, 0, packedSize);
            Damage.unless((int) checksum.getValue() == header.getCrc(), "a page does not match its checksum");
        }
        int plain = codec == CompressionCodec.UNCOMPRESSED ? packedSize : plainPrefix(header);
        byte[] bytes = new byte[length + Cells.SLACK];
        System.arraycopy(source, 0, bytes, 0, plain);
        int found = plain == packedSize
                ? 0
                : unpack(codec, ByteBuffer.wrap(source, plain, packedSize - plain), bytes, plain, length - plain);
        Damage.unless(plain <= packedSize && plain + found == length, "a page is not of the size that it states");
        return new Page(header, bytes, length, start + packedSize);
    }

    /** Holds what is about to be unpacked to the limits. */
    void allow(long bytes) {
        unpacked += bytes;
        guard.check(unpacked);
        checkSize(bytes);
    }

    /** The same for what is not counted as unpacked, because sound files may pack it without bound. */
    void checkSize(long bytes) {
        guard.check(bytes);
        if (bytes > LARGEST_PAGE) {
            throw new Refusal(
                    Code.LIMIT,
                    "A page of the Parquet file is larger than 1 GiB. Write the file again with smaller pages or row groups.");
        }
    }

    /** A page of version 2 never compresses its levels, and may leave its values alone too. */
    private static int plainPrefix(PageHeader header) {
        if (header.getType() != PageType.DATA_PAGE_V2) {
            return 0;
        }
        DataPageHeaderV2 page = requireNonNull(header.getData_page_header_v2());
        return page.isIs_compressed()
                ? page.getRepetition_levels_byte_length() + page.getDefinition_levels_byte_length()
                : header.getCompressed_page_size();
    }

    /** Gives the number of bytes that came out. */
    private static int unpack(CompressionCodec codec, ByteBuffer source, byte[] target, int at, int room)
            throws IOException {
        InputStream stream = new ByteArrayInputStream(source.array(), source.position(), source.remaining());
        return switch (codec) {
            case UNCOMPRESSED -> 0;
            case SNAPPY -> block(new SnappyJavaDecompressor(), source, target, at, room);
            case LZ4_RAW -> block(new Lz4JavaDecompressor(), source, target, at, room);
            case LZO -> hadoopBlocks(new LzoDecompressor(), source, target, at, room);
            case LZ4 -> {
                try {
                    yield hadoopBlocks(new Lz4JavaDecompressor(), source.duplicate(), target, at, room);
                } catch (RuntimeException _) {
                    // Some writers gave this name to a bare block.
                    yield block(new Lz4JavaDecompressor(), source, target, at, room);
                }
            }
            case ZSTD ->
                (int) Zstd.decompressByteArray(target, at, room, source.array(), source.position(), source.remaining());
            case GZIP -> drain(new GZIPInputStream(stream, 1 << 16), target, at, room);
            case BROTLI -> drain(new BrotliInputStream(stream), target, at, room);
        };
    }

    private static int block(Decompressor codec, ByteBuffer source, byte[] target, int at, int room) {
        return codec.decompress(source.array(), source.position(), source.remaining(), target, at, room);
    }

    /** Hadoop gives the unpacked size of each run of blocks, and the packed size of each block. */
    private static int hadoopBlocks(Decompressor codec, ByteBuffer source, byte[] target, int at, int room) {
        int done = 0;
        while (source.hasRemaining()) {
            for (int end = done + source.getInt(); done != end; ) {
                int length = source.getInt();
                Damage.unless(
                        done < end && end <= room && length > 0 && length <= source.remaining(),
                        "a block is larger than its page");
                done += codec.decompress(source.array(), source.position(), length, target, at + done, end - done);
                source.position(source.position() + length);
            }
        }
        return done;
    }

    /** Reading one byte too many makes a codec check its own checksum. */
    private static int drain(InputStream unpacking, byte[] target, int at, int room) throws IOException {
        try (unpacking) {
            return unpacking.readNBytes(target, at, room + 1);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
