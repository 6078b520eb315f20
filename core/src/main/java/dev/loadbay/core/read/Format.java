package dev.loadbay.core.read;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.Job;
import dev.loadbay.core.option.Options;
import java.io.IOException;
import java.util.List;

/** A kind of file that Loadbay reads. Its constructor and {@link #recognises} must load no heavy library. */
public interface Format {
    List<FileKind> kinds();

    /** Whether the content is of this format. {@code head} holds its first bytes, up to 64 KiB, and is not empty. */
    boolean recognises(Content content, byte[] head) throws IOException;

    /**
     * The names of the sheets that {@code --sheet} picks, each of which becomes a table and is opened with that
     * option set to it alone. Empty for a format without sheets, or when none is picked.
     */
    default List<String> chosenSheets(Content content, Options options) throws IOException {
        return List.of();
    }

    Source open(Content content, Options options, Job job) throws IOException;
}
