package dev.loadbay.formats.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.load.Load;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to one Parquet file after another. Each batch becomes a page of each column, and the pages wait in memory
 * until they make a row group. Rows that were encoded during one file may be written to the next.
 */
public final class ParquetWriter {
    /** The usual most rows in a group. */
    public static final long GROUP_ROWS = 1 << 20;

    private static final int GROUP_BYTES = 48 << 20;
    /** Readers take thousands of a group's rows at once, so a group has only this much of wide rows, however well they pack. */
    private static final int WIDE_GROUP_BYTES = 16 << 20;

    private static final int WIDE_ROW_BYTES = 16 << 10;
    /** A batch with more rows than this has no wide ones to speak of. */
    private static final int FEW_ROWS = 1024;

    private final long groupRows;
    private final List<SchemaElement> schema = new ArrayList<>();
    private final List<ChunkWriter> chunks = new ArrayList<>();
    /** For the pages that are made in file order. */
    private final PageWriter inOrder = new PageWriter();

    private OutputStream file = OutputStream.nullOutputStream();
    private List<RowGroup> groups = new ArrayList<>();
    private long position;
    private long rowsInGroup;
    private long wideBytesInGroup;

    /**
     * A row group ends with the batch that brings it to {@code groupRows}.
     *
     * @param constants the values of the last fields, which the rows leave out, each as a column of one row
     */
    public ParquetWriter(List<SchemaElement> fields, List<Column> constants, long groupRows) {
        this.groupRows = groupRows;
        schema.add(new SchemaElement("schema").setNum_children(fields.size()));
        schema.addAll(fields);
        int varying = fields.size() - constants.size();
        for (int i = 0; i < fields.size(); i++) {
            chunks.add(new ChunkWriter(fields.get(i), i < varying ? null : constants.get(i - varying), fields.size()));
        }
    }

    /** The stream stays the caller's to close. */
    public void startFile(OutputStream out) throws IOException {
        file = out;
        groups = new ArrayList<>();
        position = Footer.MAGIC.length();
        file.write(Footer.MAGIC.getBytes(US_ASCII));
    }

    /** The bytes that the file has so far, which grow by a row group at a time. */
    public long size() {
        return position;
    }

    public Load.Writer newWriter() {
        PageWriter writer = new PageWriter();
        return rows -> {
            writer.clear();
            List<PageWriter.@Nullable Page> pages = new ArrayList<>();
            for (int i = 0; i < chunks.size(); i++) {
                pages.add(chunks.get(i).prepare(writer, rows, i));
            }
            return () -> add(rows, pages);
        };
    }

    private void add(Rows rows, List<PageWriter.@Nullable Page> pages) throws IOException {
        long bytes = 0;
        for (int i = 0; i < chunks.size(); i++) {
            PageWriter.Page page = pages.get(i);
            inOrder.clear();
            ChunkWriter chunk = chunks.get(i);
            chunk.add(page == null ? chunk.encodeInOrder(inOrder, rows.columns().get(i), rows.count()) : page);
            bytes += chunk.size();
        }
        rowsInGroup += rows.count();
        wideBytesInGroup += bytesIfWide(rows);
        if (rowsInGroup >= groupRows || bytes >= GROUP_BYTES || wideBytesInGroup >= WIDE_GROUP_BYTES) {
            endGroup();
        }
    }

    private static long bytesIfWide(Rows rows) {
        long bytes = 0;
        for (Column column : rows.columns()) {
            if (rows.count() <= FEW_ROWS && column instanceof Cells cells) {
                bytes += Arrays.stream(cells.spans(), 0, rows.count())
                        .map(Cells::length)
                        .sum();
            }
        }
        return bytes >= (long) WIDE_ROW_BYTES * rows.count() ? bytes : 0;
    }

    private void endGroup() throws IOException {
        RowGroup group = new RowGroup(new ArrayList<>(), 0, rowsInGroup).setFile_offset(position);
        for (ChunkWriter chunk : chunks) {
            inOrder.clear();
            ColumnMetaData written = chunk.writeTo(file, position, rowsInGroup, inOrder);
            group.addToColumns(new ColumnChunk(position).setMeta_data(written));
            group.setTotal_byte_size(group.getTotal_byte_size() + written.getTotal_uncompressed_size());
            position += written.getTotal_compressed_size();
        }
        groups.add(group.setTotal_compressed_size(position - group.getFile_offset()));
        rowsInGroup = 0;
        wideBytesInGroup = 0;
    }

    /** Writes the last rows and the footer, and gives what that says. */
    public FileMetaData endFile() throws IOException {
        if (rowsInGroup > 0) {
            endGroup();
        }
        long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
        FileMetaData description = new FileMetaData(1, schema, rows, groups)
                .setCreated_by("Loadbay version 1")
                .setColumn_orders(Collections.nCopies(chunks.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        ByteSink footer = new ByteSink();
        Util.writeFileMetaData(description, footer);
        footer.write(ByteBuffer.allocate(Integer.BYTES)
                .order(LITTLE_ENDIAN)
                .putInt(footer.size())
                .array());
        footer.write(Footer.MAGIC);
        footer.writeTo(file);
        position += footer.size();
        return description;
    }
}
