package dev.loadbay.formats.parquet;

import dev.loadbay.core.load.Load;
import dev.loadbay.core.load.RowCounts;
import dev.loadbay.core.plan.ColumnPlan;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.SchemaElement;

/** A plan's columns on their way into one file. */
final class ParquetLoad implements Load {
    private final OutputStream file;
    private final ParquetWriter writer;

    ParquetLoad(List<ColumnPlan> columns, Path path, long groupRows) throws IOException {
        List<SchemaElement> fields = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (ColumnPlan column : columns) {
            String name = column.name();
            for (int number = 2; !taken.add(name); number++) {
                name = column.name() + "_" + number;
            }
            fields.add(WrittenSchema.field(name, column.type()));
        }
        writer = new ParquetWriter(fields, List.of(), groupRows);
        file = new BufferedOutputStream(Files.newOutputStream(path));
        writer.startFile(file);
    }

    @Override
    public Writer newWriter() {
        return writer.newWriter();
    }

    @Override
    public void commit(RowCounts counts) throws IOException {
        writer.endFile();
        file.close();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
