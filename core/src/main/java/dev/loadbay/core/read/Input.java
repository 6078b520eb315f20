package dev.loadbay.core.read;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.Job;
import dev.loadbay.core.option.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A file that a user brought, which holds one table or, as an archive or a workbook, several. */
public interface Input extends AutoCloseable {
    /** At least one. */
    List<Part> parts();

    /** Removes whatever unpacking left on disk. */
    @Override
    void close() throws IOException;

    /**
     * One table of a file.
     *
     * @param fileName the name of the data file, without the ending of its compression
     * @param entry its path in an archive; empty if it is not in one
     * @param sheet its sheet, if it is one of several that were picked; else empty
     * @param suffix what its table's name ends with, to tell it from those of the other sheets
     */
    record Part(String fileName, String entry, String sheet, String suffix, SourceOpener opener) {}

    interface SourceOpener {
        Source open(Options options, Job job) throws IOException;
    }

    /** Finds out what a file is. {@code name} is what the user calls it. */
    interface Opener {
        /** What it reads, besides archives of these. */
        List<FileKind> kinds();

        Input open(Path file, String name, Options options, Job job) throws IOException;
    }
}
