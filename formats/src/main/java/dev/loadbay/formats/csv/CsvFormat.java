package dev.loadbay.formats.csv;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.Job;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Format;
import dev.loadbay.core.read.Source;
import java.io.IOException;
import java.util.List;

/** Delimited text. */
public final class CsvFormat implements Format {
    /** Smaller chunks cost more in work that is done once for each, and larger ones leave the cache. */
    private static final int CHUNK_SIZE = 1 << 20;

    private final int chunkSize;

    public CsvFormat() {
        this(CHUNK_SIZE);
    }

    /** The size of the chunks changes only the speed. */
    public CsvFormat(int chunkSize) {
        this.chunkSize = chunkSize;
    }

    @Override
    public List<FileKind> kinds() {
        return List.of(FileKind.of("CSV", "csv", "txt"), FileKind.of("TSV", "tsv"));
    }

    @Override
    public boolean recognises(Content content, byte[] head) {
        return true;
    }

    @Override
    public Source open(Content content, Options options, Job job) throws IOException {
        return new CsvSource(content, options, chunkSize);
    }
}
