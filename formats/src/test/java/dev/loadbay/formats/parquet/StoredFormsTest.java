package dev.loadbay.formats.parquet;

import static dev.loadbay.formats.TypedFiles.assertRefused;
import static dev.loadbay.formats.parquet.OnePageFile.group;
import static dev.loadbay.formats.parquet.OnePageFile.int64;
import static dev.loadbay.formats.parquet.OnePageFile.leaf;
import static dev.loadbay.formats.parquet.OnePageFile.string;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.formats.Loaded;
import dev.loadbay.formats.TypedFiles;
import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.lz4.Lz4JavaCompressor;
import io.airlift.compress.v3.lzo.LzoCompressor;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnCryptoMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.EncryptionWithFooterKey;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The forms that Spark, Impala, Hadoop and older writers use, and pages that contradict themselves. */
class StoredFormsTest {
    private static final String DAY_OF_1970 = "8c3d2500";
    private static final String ONE_AND_TWO = "01000000 02000000";

    @TempDir
    Path folder;

    @Test
    void int96IsATimestampUnlessItHasNanoseconds() throws IOException {
        String whole = int64(1000) + DAY_OF_1970;
        assertThat(read(new OnePageFile(2, whole + int64(0) + "52441a00", leaf(Type.INT96))))
                .containsExactly("timestamp", "1970-01-01 00:00:00.000001", "0001-01-01 00:00:00");
        assertThat(read(new OnePageFile(2, whole + int64(1001) + DAY_OF_1970, leaf(Type.INT96))))
                .containsExactly("text", "1970-01-01T00:00:00.000001000", "1970-01-01T00:00:00.000001001");
    }

    @Test
    void decimalsKeepEveryDigit() throws IOException {
        String nines = "9".repeat(74) + ".99";
        assertThat(decimals(76, "-" + nines, "0.05")).containsExactly("text", "-" + nines, "0.05");
        assertThat(decimals(76, "-1.28", "92233720368547758.08"))
                .containsExactly("decimal(38,2)", "-1.28", "92233720368547758.08");
        assertThat(decimals(3, "9.99", "10.00")).containsExactly("text", "9.99", "10.00");
        assertThat(decimals(76, "0." + "1".repeat(40))).containsExactly("text", "0." + "1".repeat(40));
    }

    @Test
    void timesThatTheirTypeCannotHoldAreText() throws IOException {
        SchemaElement millis = leaf(Type.INT64).setConverted_type(ConvertedType.TIMESTAMP_MILLIS);
        assertThat(read(new OnePageFile(1, int64(-1), millis)))
                .containsExactly("timestamptz", "1969-12-31 23:59:59.999Z");
        assertThat(read(new OnePageFile(1, int64(Long.MAX_VALUE), millis)))
                .containsExactly("text", "+292278994-08-17T07:12:55.807000000Z");
        assertThat(read(new OnePageFile(
                        1, int64(-90_000_000_000L), leaf(Type.INT64).setConverted_type(ConvertedType.TIME_MICROS))))
                .containsExactly("text", "-25:00:00.000000000");
    }

    @Test
    void bytesThatAreNotWhatTheyClaimAreKept() throws IOException {
        SchemaElement json = leaf(Type.BYTE_ARRAY).setConverted_type(ConvertedType.JSON);
        assertThat(read(new OnePageFile(1, string("{a".getBytes(UTF_8)), json))).containsExactly("text", "{a");
        for (SchemaElement field : List.of(json, leaf(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8))) {
            assertThat(read(new OnePageFile(1, string("é".getBytes(ISO_8859_1)), field)))
                    .containsExactly("binary", "6Q==");
        }
    }

    @Test
    void halfFloatsAreDoubles() throws IOException {
        SchemaElement half = leaf(Type.FIXED_LEN_BYTE_ARRAY)
                .setType_length(2)
                .setLogicalType(LogicalType.FLOAT16(new Float16Type()));
        assertThat(read(new OnePageFile(2, "00c1 007e", half))).containsExactly("double", "-2.5", "NaN");
    }

    @Test
    void olderListsAndMapsFollowTheSpecificationsRules() throws IOException {
        SchemaElement list = group("a", REQUIRED).setConverted_type(ConvertedType.LIST);
        SchemaElement repeatedLeaf = leaf(Type.INT32).setRepetition_type(REPEATED);
        assertThat(oneList(repeatedLeaf)).isEqualTo("[1,2]");
        assertThat(oneList(list, repeatedLeaf)).isEqualTo("[1,2]");
        assertThat(oneList(list, group("bag", REPEATED), leaf(Type.INT32))).isEqualTo("[1,2]");
        assertThat(oneList(list, group("array", REPEATED), leaf(Type.INT32))).isEqualTo("[{\"v\":1},{\"v\":2}]");
        assertThat(oneList(list, group("a_tuple", REPEATED), leaf(Type.INT32))).isEqualTo("[{\"v\":1},{\"v\":2}]");
        SchemaElement keysOnly = group("a", REQUIRED).setConverted_type(ConvertedType.MAP_KEY_VALUE);
        assertThat(oneList(keysOnly, group("map", REPEATED), leaf(Type.INT32))).isEqualTo("[1,2]");
    }

    @Test
    void theOldestLevelsArePackedFromTheHighBit() throws IOException {
        OnePageFile file =
                new OnePageFile(4, "90" + ONE_AND_TWO, leaf(Type.INT32).setRepetition_type(OPTIONAL));
        file.levelEncoding = Encoding.BIT_PACKED;
        assertThat(read(file)).containsExactly("integer", "1", null, null, "2");
    }

    @Test
    void hadoopsCodecsAreRead() throws IOException {
        assertThat(packed(CompressionCodec.LZ4, new Lz4JavaCompressor(), true)).containsExactly("integer", "1", "2");
        assertThat(packed(CompressionCodec.LZ4, new Lz4JavaCompressor(), false)).containsExactly("integer", "1", "2");
        assertThat(packed(CompressionCodec.LZO, new LzoCompressor(), true)).containsExactly("integer", "1", "2");
    }

    @Test
    void aPageThatContradictsItselfIsRefused() throws IOException {
        assertRefused(
                refusal(new OnePageFile(3, ONE_AND_TWO, leaf(Type.INT32))),
                Code.DAMAGED_FILE,
                "column \"v\", from row 1 on");
        OnePageFile file = new OnePageFile(2, ONE_AND_TWO, leaf(Type.INT32));
        file.rows = 1;
        assertRefused(refusal(file), Code.DAMAGED_FILE, "more values than there are rows");
        file.rows = 3;
        assertRefused(refusal(file), Code.DAMAGED_FILE, "fewer values than there are rows");
        file.header.setCrc(1);
        assertRefused(refusal(file), Code.DAMAGED_FILE, "checksum");
        file.header.setUncompressed_page_size(Integer.MAX_VALUE);
        assertRefused(refusal(file), Code.LIMIT, "--max-unpacked-size");
    }

    @Test
    void aDeltaHeaderCannotClaimBillionsOfValues() throws IOException {
        OnePageFile file = new OnePageFile(1, "8001 04 01 02", leaf(Type.INT64));
        file.valueEncoding = Encoding.DELTA_BINARY_PACKED;
        assertThat(read(file)).containsExactly("integer", "1");
        file = new OnePageFile(1, "8001 04 80808080 07 02", leaf(Type.INT64));
        file.valueEncoding = Encoding.DELTA_BINARY_PACKED;
        assertRefused(refusal(file), Code.DAMAGED_FILE, "another number of values");
        file = new OnePageFile(100_000_000, "8001 04 80c2d72f 02", leaf(Type.INT64));
        file.valueEncoding = Encoding.DELTA_BINARY_PACKED;
        assertRefused(refusal(file), Code.LIMIT, "--max-unpacked-size");
    }

    @Test
    void columnsThatAreEncryptedOrElsewhereAreRefused() throws IOException {
        OnePageFile file = new OnePageFile(2, ONE_AND_TWO, leaf(Type.INT32));
        file.chunk.setFile_path("part-0.parquet");
        assertRefused(refusal(file), Code.UNSUPPORTED_FORMAT, "only describes others, such as \"part-0.parquet\"");
        file.chunk.setCrypto_metadata(ColumnCryptoMetaData.ENCRYPTION_WITH_FOOTER_KEY(new EncryptionWithFooterKey()));
        assertRefused(refusal(file), Code.UNSUPPORTED_FORMAT, "encrypted");
    }

    private List<String> decimals(int precision, String... values) throws IOException {
        String page = Stream.of(values)
                .map(value -> string(new BigDecimal(value).unscaledValue().toByteArray()))
                .collect(joining());
        SchemaElement field = leaf(Type.BYTE_ARRAY)
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(precision)
                .setScale(new BigDecimal(values[0]).scale());
        return read(new OnePageFile(values.length, page, field));
    }

    /** One row with the repetition levels 0 and 1, and the definition levels 1 and 1. */
    private String oneList(SchemaElement... fields) throws IOException {
        OnePageFile file = new OnePageFile(2, "02000000 0302 02000000 0401" + ONE_AND_TWO, fields);
        file.rows = 1;
        return read(file).getLast();
    }

    private List<String> packed(CompressionCodec codec, Compressor compressor, boolean framed) throws IOException {
        OnePageFile file = new OnePageFile(2, ONE_AND_TWO, leaf(Type.INT32));
        file.codec = codec;
        file.packer = content -> {
            byte[] out = new byte[200];
            int size = compressor.compress(content, 0, content.length, out, 8, out.length - 8);
            ByteBuffer.wrap(out).putInt(content.length).putInt(size);
            return Arrays.copyOfRange(out, framed ? 0 : 8, 8 + size);
        };
        return read(file);
    }

    /** The column's type, then its values. */
    private List<String> read(OnePageFile file) throws IOException {
        Loaded loaded = Loaded.read(new ParquetFormat(), file.writeTo(folder.resolve("f.parquet")));
        List<String> found = new ArrayList<>(loaded.column(0));
        found.addFirst(loaded.columns().getFirst().split(" ", 2)[1]);
        return found;
    }

    private Refusal refusal(OnePageFile file) throws IOException {
        return TypedFiles.refusal(new ParquetFormat(), file.writeTo(folder.resolve("f.parquet")));
    }
}
