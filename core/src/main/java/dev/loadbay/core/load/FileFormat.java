package dev.loadbay.core.load;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.plan.ImportPlan;
import java.io.IOException;
import java.nio.file.Path;

/** A kind of file that Loadbay writes. Its constructor must load no heavy library. */
public interface FileFormat {
    FileKind kind();

    /**
     * Starts to write the plan's columns to {@code file}, from the start. The caller owns that scratch file, and moves
     * it into place after the commit.
     */
    Load start(ImportPlan plan, Path file, boolean forSpreadsheet) throws IOException;
}
