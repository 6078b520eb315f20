package dev.loadbay.formats.parquet;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.plan.ImportPlan;
import java.io.IOException;
import java.nio.file.Path;

/** Writes Parquet. */
public final class ParquetOutput implements FileFormat {
    private final long groupRows;

    public ParquetOutput() {
        this(ParquetWriter.GROUP_ROWS);
    }

    /** A row group ends with the batch that brings it to {@code groupRows}. */
    ParquetOutput(long groupRows) {
        this.groupRows = groupRows;
    }

    @Override
    public FileKind kind() {
        return FileKind.of("Parquet", "parquet", "pq");
    }

    @Override
    public Load start(ImportPlan plan, Path file, boolean forSpreadsheet) throws IOException {
        return new ParquetLoad(plan.columns(), file, groupRows);
    }
}
