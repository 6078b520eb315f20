package dev.loadbay.formats.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.formats.Fuzzing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;

/**
 * An input is a whole file, or else a byte of options, a schema, a byte of 1 and one record. The target frames those,
 * so that a change of their lengths still reaches the values.
 */
public class AvroFuzzTest {
    private static final List<String> SETTINGS = List.of("flatten", "all-text");

    /** A type, and a value of it. */
    private static final List<String> VALUES = List.of(
            "['null','string','boolean']\1\2\4\303\251",
            "['null','R']\1\2\4\2\6\0",
            "{'type':'array','items':['null','double']}\1\4\0\0\0",
            "{'type':'map','values':{'type':'int','logicalType':'date'}}\1\1\6\2k\10\0",
            "{'type':'enum','name':'E','symbols':['a','b']}\1\2",
            "{'type':'long','logicalType':'timestamp-nanos'}\1\320\17",
            "{'type':'long','logicalType':'local-timestamp-millis'}\1\320\17",
            "{'type':'int','logicalType':'time-millis'}\1\320\17",
            "{'type':'bytes','logicalType':'decimal','precision':4,'scale':2}\1\4\377\0",
            "{'type':'bytes','logicalType':'big-decimal'}\1\6\2\173\4",
            "{'type':'fixed','name':'F','size':12,'logicalType':'duration'}\1abcdefghijkl",
            "{'type':'fixed','name':'F','size':16,'logicalType':'uuid'}\1abcdefghijklmnop",
            "{'type':'record','name':'S','fields':[{'name':'f','type':'float'}]}\1abcd");

    private static List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (String value : VALUES) {
            String[] parts = value.split("\1", 2);
            String schema = "{'type':'record','name':'R','fields':[{'name':'n','type':'int'},{'name':'v','type':"
                    + parts[0] + "}]}";
            seeds.addAll(Fuzzing.bytes("\0" + schema.replace('\'', '"') + "\1\2" + parts[1]));
        }
        for (String codec : List.of("null", "deflate", "snappy", "zstandard", "bzip2", "xz")) {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
                writer.setCodec(codec.equals("xz") ? CodecFactory.xzCodec(0) : CodecFactory.fromString(codec));
                writer.create(Schema.create(Schema.Type.STRING), file, new byte[DataFileConstants.SYNC_SIZE]);
                writer.append("first");
                writer.sync();
                writer.appendEncoded(ByteBuffer.wrap(new byte[] {2, 'x'}));
            }
            seeds.add(file.toByteArray());
        }
        return seeds;
    }

    @Test
    void seedsGiveTables() throws IOException {
        for (byte[] seed : seeds()) {
            assertThat(check(seed).refusal()).as(new String(seed, ISO_8859_1)).isNull();
        }
    }

    public static void fuzzerInitialize(String[] corpus) throws IOException {
        Fuzzing.writeSeeds(corpus[0], seeds());
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length > 1) {
            check(input);
        }
    }

    private static Fuzzing.Result check(byte[] input) throws IOException {
        String text = new String(input, ISO_8859_1);
        int end = text.indexOf('\1', 1);
        byte[] file = text.startsWith(AvroFormat.MAGIC) || end < 0
                ? input
                : framed(Arrays.copyOfRange(input, 1, end), Arrays.copyOfRange(input, end + 1, input.length));
        return Fuzzing.read(new AvroFormat(), file, 10, Fuzzing.options(input[0], SETTINGS, "format=avro"));
    }

    private static byte[] framed(byte[] schema, byte[] record) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        BinaryEncoder out = EncoderFactory.get().directBinaryEncoder(file, null);
        byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
        out.writeFixed(DataFileConstants.MAGIC);
        out.setItemCount(1);
        out.writeString(DataFileConstants.SCHEMA);
        out.writeBytes(schema);
        out.writeMapEnd();
        out.writeFixed(marker);
        out.writeLong(1);
        out.writeBytes(record);
        out.writeFixed(marker);
        return file.toByteArray();
    }
}
