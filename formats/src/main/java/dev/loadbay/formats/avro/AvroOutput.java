package dev.loadbay.formats.avro;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.plan.ImportPlan;
import java.io.IOException;
import java.nio.file.Path;

/** Writes an Avro container file. */
public final class AvroOutput implements FileFormat {
    @Override
    public FileKind kind() {
        return FileKind.of("Avro", "avro");
    }

    @Override
    public Load start(ImportPlan plan, Path file, boolean forSpreadsheet) throws IOException {
        return new AvroLoad(plan.columns(), file);
    }
}
