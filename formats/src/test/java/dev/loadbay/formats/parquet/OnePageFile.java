package dev.loadbay.formats.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Puts a Parquet file of one leaf and one page together from its parts, for what DuckDB does not write. */
final class OnePageFile {
    final PageHeader header = new PageHeader().setType(PageType.DATA_PAGE);
    final ColumnChunk chunk = new ColumnChunk(4);
    CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
    UnaryOperator<byte[]> packer = UnaryOperator.identity();
    Encoding levelEncoding = Encoding.RLE;
    Encoding valueEncoding = Encoding.PLAIN;
    long rows;

    private final List<SchemaElement> fields;
    private final int entries;
    private final byte[] content;

    /** {@code content} is the page in hexadecimal, and {@code fields} the path to the leaf. */
    OnePageFile(int entries, String content, SchemaElement... fields) {
        this.fields = List.of(fields);
        this.entries = entries;
        this.content = HexFormat.of().parseHex(content.replace(" ", ""));
        rows = entries;
    }

    static SchemaElement leaf(Type type) {
        return new SchemaElement("v").setType(type).setRepetition_type(FieldRepetitionType.REQUIRED);
    }

    static SchemaElement group(String name, FieldRepetitionType repetition) {
        return new SchemaElement(name).setNum_children(1).setRepetition_type(repetition);
    }

    /** A byte string after its length. */
    static String string(byte[] bytes) {
        return HexFormat.of().toHexDigits(Integer.reverseBytes(bytes.length))
                + HexFormat.of().formatHex(bytes);
    }

    static String int64(long value) {
        return HexFormat.of().toHexDigits(Long.reverseBytes(value));
    }

    Path writeTo(Path file) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write("PAR1".getBytes(US_ASCII));
        byte[] packed = packer.apply(content);
        header.setUncompressed_page_size(Math.max(header.getUncompressed_page_size(), content.length))
                .setCompressed_page_size(packed.length)
                .setData_page_header(new DataPageHeader(entries, valueEncoding, levelEncoding, levelEncoding));
        Util.writePageHeader(header, out);
        out.write(packed);
        int start = out.size();
        List<String> path = fields.stream().map(SchemaElement::getName).toList();
        chunk.setMeta_data(new ColumnMetaData(
                fields.getLast().getType(), List.of(valueEncoding), path, codec, entries, start - 4, start - 4, 4));
        List<SchemaElement> schema = new ArrayList<>(fields);
        schema.addFirst(new SchemaElement("root").setNum_children(1));
        Util.writeFileMetaData(
                new FileMetaData(1, schema, rows, List.of(new RowGroup(List.of(chunk), start, rows))), out);
        out.write(ByteBuffer.allocate(4)
                .order(LITTLE_ENDIAN)
                .putInt(out.size() - start)
                .array());
        out.write("PAR1".getBytes(US_ASCII));
        return Files.write(file, out.toByteArray());
    }
}
