package dev.loadbay.formats.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.Options;
import dev.loadbay.formats.typed.Damage;
import dev.loadbay.formats.unpack.UnpackGuard;
import io.airlift.compress.v3.snappy.SnappyJavaDecompressor;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.XZInputStream;

/**
 * The header and the blocks of an Avro file, as a stream of records. The library's own reader holds a whole block in
 * memory, however large, and takes a file that was cut off for one that ended.
 */
final class Container implements Closeable {
    private static final int BUFFER = 1 << 16;
    private static final int XZ_MEMORY_KIB = 256 << 10;
    private static final DecoderFactory DECODERS = new DecoderFactory().configureDecoderBufferSize(BUFFER);

    private final long size;
    private final UnpackGuard guard;
    private final BoundedInputStream file;
    private final BinaryDecoder framing;
    private final Inflater inflater = new Inflater(true);
    private final Map<String, String> header = new HashMap<>();
    private final byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
    private BinaryDecoder records = DECODERS.binaryDecoder(InputStream.nullInputStream(), null);
    private @Nullable Block block;
    private long leftInBlock;
    private long unpackedBefore;

    private record Block(InputStream packed, BoundedInputStream unpacked) {}

    Container(Path path, Options options) throws IOException {
        size = Files.size(path);
        guard = new UnpackGuard(InputStream.nullInputStream(), "Avro", size, options);
        file = counted(new BufferedInputStream(Files.newInputStream(path), BUFFER));
        framing = DECODERS.directBinaryDecoder(file, null);
    }

    /** Comes first. */
    void readHeader() throws IOException {
        String magic = new String(file.readNBytes(AvroFormat.MAGIC.length()), ISO_8859_1);
        Damage.unless(magic.equals(AvroFormat.MAGIC), "it does not start as a container file does");
        for (long count = framing.readMapStart(); count > 0; count = framing.mapNext()) {
            for (long i = 0; i < count; i++) {
                header.put(headerText(), headerText());
            }
        }
        framing.readFixed(marker);
    }

    Schema schema() {
        try {
            return new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(header.get(DataFileConstants.SCHEMA));
        } catch (RuntimeException _) {
            throw new Damage("its schema is not valid");
        }
    }

    String codec() {
        return header.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
    }

    /** The decoder from which the caller must read one whole record, or null at the end. */
    @Nullable
    BinaryDecoder nextRecord() throws IOException {
        while (leftInBlock == 0) {
            endBlock();
            if (file.getCount() == size) {
                return null;
            }
            startBlock();
        }
        leftInBlock--;
        return records;
    }

    void checkUnpackedSize() {
        guard.check(unpackedBefore + (block == null ? 0 : block.unpacked().getCount()));
    }

    double progress() {
        return file.getCount() / (double) size;
    }

    private String headerText() throws IOException {
        return new String(file.readNBytes(Math.toIntExact(length())), UTF_8);
    }

    private long length() throws IOException {
        long length = framing.readLong();
        Damage.unless(length >= 0 && length <= size - file.getCount(), "it ends too early");
        return length;
    }

    private void startBlock() throws IOException {
        leftInBlock = framing.readLong();
        Damage.unless(leftInBlock >= 0, "a block counts fewer than no rows");
        InputStream packed = BoundedInputStream.builder()
                .setInputStream(file)
                .setMaxCount(length())
                .setPropagateClose(false)
                .get();
        block = new Block(packed, counted(unpack(packed)));
        records = DECODERS.binaryDecoder(block.unpacked(), records);
    }

    private void endBlock() throws IOException {
        if (block != null) {
            Damage.unless(records.isEnd(), "a block holds more than its rows");
            IOUtils.consume(block.packed());
            Damage.unless(Arrays.equals(marker, file.readNBytes(marker.length)), "a block lacks its end marker");
            checkUnpackedSize();
            unpackedBefore += block.unpacked().getCount();
            block.unpacked().close();
            block = null;
        }
    }

    private InputStream unpack(InputStream packed) throws IOException {
        return switch (codec()) {
            case DataFileConstants.NULL_CODEC -> packed;
            case DataFileConstants.DEFLATE_CODEC -> {
                inflater.reset();
                yield new InflaterInputStream(packed, inflater, BUFFER / 4);
            }
            case DataFileConstants.SNAPPY_CODEC -> unsnappy(packed.readAllBytes());
            case DataFileConstants.ZSTANDARD_CODEC ->
                new ZstdInputStreamNoFinalizer(packed, RecyclingBufferPool.INSTANCE);
            case DataFileConstants.BZIP2_CODEC -> new BZip2CompressorInputStream(packed, true);
            case DataFileConstants.XZ_CODEC -> new XZInputStream(packed, XZ_MEMORY_KIB, BasicArrayCache.getInstance());
            default ->
                throw new Refusal(
                        Code.UNSUPPORTED_FORMAT,
                        "The Avro file is compressed with " + Words.quoted(codec()) + ", which is no standard codec."
                                + " Write it again with deflate, snappy, zstandard, bzip2 or xz.");
        };
    }

    /** Snappy has no streams. Avro follows each of its blocks with a checksum of what was packed. */
    private InputStream unsnappy(byte[] packed) {
        SnappyJavaDecompressor snappy = new SnappyJavaDecompressor();
        int length = snappy.getUncompressedLength(packed, 0);
        guard.check(unpackedBefore + length);
        byte[] bytes = new byte[length];
        snappy.decompress(packed, 0, packed.length - Integer.BYTES, bytes, 0, length);
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        int stated = ByteBuffer.wrap(packed).getInt(packed.length - Integer.BYTES);
        Damage.unless((int) checksum.getValue() == stated, "a block does not match its checksum");
        return new ByteArrayInputStream(bytes);
    }

    private static BoundedInputStream counted(InputStream bytes) throws IOException {
        return BoundedInputStream.builder().setInputStream(bytes).get();
    }

    @Override
    public void close() throws IOException {
        try (file;
                inflater) {
            if (block != null) {
                block.unpacked().close();
            }
        }
    }
}
