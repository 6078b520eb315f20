package dev.loadbay.formats.avro;

import static dev.loadbay.formats.TypedFiles.assertRefused;
import static dev.loadbay.formats.TypedFiles.assertSame;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.duckdb.DuckDb;
import dev.loadbay.formats.Loaded;
import dev.loadbay.formats.TypedFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Avro's own library is the reference. Schemas and records are given in its JSON, with ' for ". */
class AvroTest {
    private static final String PAIR = record("n 'long'", "word ['null', 'string']");
    private static final String CHAIN = record("n 'int'", "next ['null', 'R']");

    @TempDir
    Path folder;

    private CodecFactory codec = CodecFactory.nullCodec();

    @Test
    void readsEveryStandardCodecOverManyBlocks() throws IOException {
        String[] records = IntStream.range(0, 10_000)
                .mapToObj(i -> "{'n': " + i + ", 'word': " + (i % 3 == 0 ? "null}" : "{'string': 'é" + i + "'}}"))
                .toArray(String[]::new);
        List<List<String>> expected = IntStream.range(0, 10_000)
                .mapToObj(i -> Arrays.asList("" + i, i % 3 == 0 ? null : "é" + i))
                .toList();
        for (String name : List.of("null", "deflate", "snappy", "zstandard", "bzip2", "xz")) {
            codec = CodecFactory.fromString(name);
            write(PAIR, records);
            assertThat(read().rows()).as(name).isEqualTo(expected);
            assertThat(read().outcome().layout().details()).containsEntry("codec", name);
        }
    }

    @Test
    void eachTypeIsKeptWhole() throws IOException {
        String cases = """
                'boolean' ‖ true ‖ boolean ‖ true
                'int' ‖ -2147483648 ‖ integer ‖ -2147483648
                'float' ‖ 0.5 ‖ double ‖ 0.5
                'string' ‖ '007' ‖ text ‖ 007
                'bytes' ‖ 'ab' ‖ binary ‖ YWI=
                'null' ‖ null ‖ text ‖ null
                ['long'] ‖ {'long': 4} ‖ integer ‖ 4
                ['long', 'null'] ‖ {'long': 4} ‖ integer ‖ 4
                ['long', 'string'] ‖ {'string': '4'} ‖ json ‖ "4"
                ['long', 'string', 'null'] ‖ null ‖ json ‖ null
                {'type': 'enum', 'name': 'E', 'symbols': ['a', 'b']} ‖ 'b' ‖ text ‖ b
                {'type': 'int', 'logicalType': 'date'} ‖ -1 ‖ date ‖ 1969-12-31
                {'type': 'int', 'logicalType': 'time-millis'} ‖ 1500 ‖ time ‖ 00:00:01.500
                {'type': 'long', 'logicalType': 'time-micros'} ‖ 1 ‖ time ‖ 00:00:00.000001
                {'type': 'long', 'logicalType': 'timestamp-millis'} ‖ -1 ‖ timestamptz ‖ 1969-12-31 23:59:59.999Z
                {'type': 'long', 'logicalType': 'local-timestamp-micros'} ‖ 1 ‖ timestamp ‖ 1970-01-01 00:00:00.000001
                {'type': 'long', 'logicalType': 'local-timestamp-nanos'} ‖ -1000 ‖ timestamp ‖ 1969-12-31 23:59:59.999999
                {'type': 'long', 'logicalType': 'timestamp-nanos'} ‖ 1 ‖ text ‖ 1970-01-01T00:00:00.000000001Z
                {'type': 'long', 'logicalType': 'unheard-of'} ‖ 1 ‖ integer ‖ 1
                {'type': 'bytes', 'logicalType': 'decimal', 'precision': 4, 'scale': 2} ‖ '\\u00ff\\u0000' ‖ decimal(4,2) ‖ -2.56
                {'type': 'bytes', 'logicalType': 'decimal', 'precision': 76} ‖ '\\u0001%1$s' ‖ text ‖ 340282366920938463463374607431768211456
                {'type': 'bytes', 'logicalType': 'decimal', 'precision': 1, 'scale': 2} ‖ 'ab' ‖ binary ‖ YWI=
                {'type': 'bytes', 'logicalType': 'big-decimal'} ‖ '\\u0002\\u007b\\u0004' ‖ text ‖ 1.23
                {'type': 'fixed', 'name': 'F', 'size': 16, 'logicalType': 'uuid'} ‖ '%1$s' ‖ text ‖ 00000000-0000-0000-0000-000000000000
                {'type': 'fixed', 'name': 'F', 'size': 12, 'logicalType': 'duration'} ‖ 'a%2$sb%2$sc%2$s' ‖ text ‖ P97M98DT0.099S
                {'type': 'array', 'items': ['null', 'double']} ‖ [null, {'double': 1.5}] ‖ json ‖ [null,1.5]
                {'type': 'map', 'values': {'type': 'int', 'logicalType': 'date'}} ‖ {'é': 0} ‖ json ‖ {"é":"1970-01-01"}
                """.formatted("\\u0000".repeat(16), "\\u0000".repeat(3));
        for (String line : cases.lines().toList()) {
            String[] parts = line.split(" ‖ ", -1);
            write(record("v " + parts[0]), "{'v': " + parts[1] + "}");
            assertThat(read().columns()).as(line).containsExactly("v " + parts[2]);
            assertThat(read().column(0)).as(line).containsExactly(parts[3].equals("null") ? null : parts[3]);
        }
    }

    @Test
    void aFileOfPlainValuesHasOneColumn() throws IOException {
        write("'string'", "'a'", "'b'");
        assertThat(read().columns()).containsExactly("value text");
        assertThat(read().column(0)).containsExactly("a", "b");
    }

    @Test
    void flattenOpensRecordsButNoneWithinItself() throws IOException {
        write(
                record("box ['null', " + CHAIN.replace("'R'", "'B'") + "]", "id 'int'"),
                "{'box': null, 'id': 1}",
                "{'box': {'B': {'n': 2, 'next': {'B': {'n': 3, 'next': null}}}}, 'id': 4}");
        assertThat(read("flatten").columns()).containsExactly("box_n integer", "box_next json", "id integer");
        assertThat(read("flatten").rows())
                .containsExactly(Arrays.asList(null, null, "1"), List.of("2", "{\"n\":3,\"next\":null}", "4"));
    }

    @Test
    void limitsHold() throws IOException {
        write(CHAIN, "{'n': 1, 'next': {'R': ".repeat(3) + "{'n': 1, 'next': null}" + "}}".repeat(3));
        assertRefused(refusal("max-json-depth=2"), Code.LIMIT, "--max-json-depth");
        assertRefused(refusal("max-columns=1"), Code.LIMIT, "--max-columns");
        assertThat(refusal("max-json-depth=3", "max-columns=2")).isNull();
        codec = CodecFactory.deflateCodec(1);
        write("'string'", "'a'", "'" + "x".repeat(5000) + "'");
        assertRefused(refusal("max-row-size=4KiB"), Code.LIMIT, "row 2");
        assertRefused(refusal("max-unpacked-size=4KiB"), Code.LIMIT, "--max-unpacked-size");
    }

    @Test
    void aFewBytesCannotClaimAnEndlessList() throws IOException {
        try (DataFileWriter<Object> out = writer(schema("{'type': 'array', 'items': 'null'}"))) {
            out.appendEncoded(ByteBuffer.wrap(HexFormat.of().parseHex("feffffffffffff0f00")));
        }
        assertRefused(refusal("max-row-size=1MiB"), Code.LIMIT, "row 1");
    }

    @Test
    void aFileThatIsCutOffInItsHeaderOrABlockIsRefused() throws IOException {
        write(PAIR);
        long header = Files.size(file());
        assertThat(read().columns()).containsExactly("n integer", "word text");
        write(PAIR, "{'n': 1, 'word': {'string': 'a'}}", "{'n': 2, 'word': null}");
        byte[] whole = Files.readAllBytes(file());
        for (int length = 4; length < whole.length; length += length + 1 == header ? 2 : 1) {
            Files.write(file(), Arrays.copyOf(whole, length));
            assertRefused(refusal(), Code.DAMAGED_FILE, "damaged or incomplete");
        }
    }

    @Test
    void anUnknownCodecIsNamed() throws IOException {
        write(PAIR, "{'n': 1, 'word': null}");
        Files.writeString(
                file(), Files.readString(file(), ISO_8859_1).replace("codec\bnull", "codec\blzma"), ISO_8859_1);
        assertRefused(refusal(), Code.UNSUPPORTED_FORMAT, "\"lzma\"");
    }

    @Test
    void damageIsNeverAFaultOfLoadbays() throws IOException {
        for (String name : List.of("null", "deflate", "snappy", "zstandard", "bzip2", "xz")) {
            codec = CodecFactory.fromString(name);
            write(
                    record("v {'type': 'map', 'values': ['string', 'long']}", "word 'string'"),
                    Collections.nCopies(20, "{'v': {'a': {'string': 'é'}, 'b': {'long': 300}}, 'word': 'some'}")
                            .toArray(String[]::new));
            TypedFiles.assertSurvivesDamage(new AvroFormat(), file(), 300);
        }
    }

    @Test
    void writesRandomTablesThatComeBackAlsoThroughTheLibrary() throws IOException {
        try (DuckDb duckDb = DuckDb.inMemory()) {
            for (int seed = 0; seed < 12; seed++) {
                String table = TypedFiles.randomTable(seed);
                Path written = folder.resolve("written.avro");
                TypedFiles.write(duckDb, table, new AvroOutput(), written, 3);
                try (var in = new DataFileReader<Object>(written.toFile(), new GenericDatumReader<>());
                        DataFileWriter<Object> out = writer(in.getSchema())) {
                    for (Object row : in) {
                        out.append(row);
                    }
                }
                Loaded expected = TypedFiles.rowsOf(duckDb, table);
                assertSame(Loaded.read(new AvroFormat(), written), expected);
                assertSame(read(), expected);
            }
        }
    }

    @Test
    void namesThatAvroForbidsComeBack() throws IOException {
        try (DuckDb duckDb = DuckDb.inMemory()) {
            TypedFiles.write(duckDb, "SELECT 1 AS \"a b\", 2 AS a_b, 3 AS \"2026\"", new AvroOutput(), file(), 1);
        }
        try (var in = new DataFileReader<GenericRecord>(file().toFile(), new GenericDatumReader<>())) {
            assertThat(in.next()).hasToString("{\"a_b\": 1, \"a_b_2\": 2, \"_2026\": 3}");
        }
        assertThat(read().outcome().layout().columns())
                .extracting(SourceColumn::header)
                .containsExactly("a b", "a_b", "2026");
    }

    /** Each field is its name, a space and its type. */
    private static String record(String... fields) {
        return Stream.of(fields)
                .map(field -> field.replaceFirst("(\\w+) (.*)", "{'name': '$1', 'type': $2}"))
                .collect(joining(", ", "{'type': 'record', 'name': 'R', 'fields': [", "]}"));
    }

    private static Schema schema(String json) {
        return new Schema.Parser().parse(json.replace('\'', '"'));
    }

    private Path file() {
        return folder.resolve("f.avro");
    }

    private DataFileWriter<Object> writer(Schema schema) throws IOException {
        return new DataFileWriter<>(new GenericDatumWriter<>(schema))
                .setCodec(codec)
                .setSyncInterval(10_000)
                .create(schema, file().toFile());
    }

    private void write(String json, String... records) throws IOException {
        Schema schema = schema(json);
        GenericDatumReader<Object> reader = new GenericDatumReader<>(schema);
        try (DataFileWriter<Object> out = writer(schema)) {
            for (String record : records) {
                out.append(reader.read(null, DecoderFactory.get().jsonDecoder(schema, record.replace('\'', '"'))));
            }
        }
    }

    private Loaded read(String... settings) throws IOException {
        return Loaded.read(new AvroFormat(), file(), settings);
    }

    private Refusal refusal(String... settings) throws IOException {
        return TypedFiles.refusal(new AvroFormat(), file(), settings);
    }
}
