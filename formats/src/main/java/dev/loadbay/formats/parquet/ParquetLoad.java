package dev.loadbay.formats.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.plan.ColumnPlan;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Each batch becomes a page of each column. The pages wait in memory until they make a row group. */
final class ParquetLoad implements Load {
    private static final int GROUP_BYTES = 48 << 20;

    private final OutputStream file;
    private final long groupRows;
    private final List<SchemaElement> schema = new ArrayList<>();
    private final List<ChunkWriter> chunks = new ArrayList<>();
    private final List<RowGroup> groups = new ArrayList<>();

    /** For the pages that are made in file order. */
    private final PageWriter inOrder = new PageWriter();

    private long position = Footer.MAGIC.length();
    private long rowsInGroup;

    ParquetLoad(List<ColumnPlan> columns, Path path, long groupRows) throws IOException {
        this.groupRows = groupRows;
        schema.add(new SchemaElement("schema").setNum_children(columns.size()));
        Set<String> taken = new HashSet<>();
        for (ColumnPlan column : columns) {
            String name = column.name();
            for (int number = 2; !taken.add(name); number++) {
                name = column.name() + "_" + number;
            }
            schema.add(WrittenSchema.field(name, column.type()));
            chunks.add(new ChunkWriter(schema.getLast(), columns.size()));
        }
        file = new BufferedOutputStream(Files.newOutputStream(path));
        file.write(Footer.MAGIC.getBytes(US_ASCII));
    }

    @Override
    public Writer newWriter() {
        PageWriter writer = new PageWriter();
        return rows -> {
            writer.clear();
            List<PageWriter.@Nullable Page> pages = new ArrayList<>();
            for (int i = 0; i < chunks.size(); i++) {
                pages.add(chunks.get(i).prepare(writer, rows.columns().get(i), rows.count()));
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
        if (rowsInGroup >= groupRows || bytes >= GROUP_BYTES) {
            endGroup();
        }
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
    }

    @Override
    public void commit(RowCounts counts) throws IOException {
        if (rowsInGroup > 0) {
            endGroup();
        }
        long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
        ByteSink footer = new ByteSink();
        Util.writeFileMetaData(
                new FileMetaData(1, schema, rows, groups)
                        .setCreated_by("Loadbay version 1")
                        .setColumn_orders(
                                Collections.nCopies(chunks.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))),
                footer);
        footer.writeTo(file);
        file.write(ByteBuffer.allocate(Integer.BYTES)
                .order(LITTLE_ENDIAN)
                .putInt(footer.size())
                .array());
        file.write(Footer.MAGIC.getBytes(US_ASCII));
        file.close();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
