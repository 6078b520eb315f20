package dev.loadbay.formats.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.Job;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Format;
import dev.loadbay.core.read.Source;
import dev.loadbay.formats.typed.TypedSource;
import java.io.IOException;
import java.util.List;

/** Apache Parquet. */
public final class ParquetFormat implements Format {
    /** The first field of every page header and footer starts with this byte, which text does not have. */
    private static final char FIRST_FIELD = 0x15;

    private static final int BYTES_LOOKED_AT = 64;

    @Override
    public List<FileKind> kinds() {
        return List.of(FileKind.of("Parquet", "parquet", "pq"));
    }

    @Override
    public boolean recognises(Content content, byte[] head) {
        String start = new String(head, 0, Math.min(head.length, BYTES_LOOKED_AT), ISO_8859_1);
        if (!start.startsWith(Footer.MAGIC) && !start.startsWith(Footer.ENCRYPTED_MAGIC)) {
            return false;
        }
        // A CSV file may start with PAR1 or PARENT too.
        return start.indexOf(FIRST_FIELD) >= 0
                || start.indexOf(0) >= 0
                || (start.startsWith(Footer.MAGIC) && content.name().matches("(?i).*\\.(parquet|pq)"));
    }

    @Override
    public Source open(Content content, Options options, Job job) throws IOException {
        return new TypedSource(new ParquetFile(content.file(), options), options, job);
    }
}
