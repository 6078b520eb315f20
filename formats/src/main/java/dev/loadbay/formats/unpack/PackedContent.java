package dev.loadbay.formats.unpack;

import dev.loadbay.core.Job;
import dev.loadbay.core.Scratch;
import dev.loadbay.core.read.Content;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Content that is unpacked as it is read, and to disk only for a format that must seek. */
abstract class PackedContent implements Content {
    private final String name;
    private final Scratch scratch;
    private final Job job;
    private @Nullable Path unpacked;

    PackedContent(String name, Scratch scratch, Job job) {
        this.name = name;
        this.scratch = scratch;
        this.job = job;
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final synchronized Path file() throws IOException {
        if (unpacked == null) {
            Path copy = scratch.newFile();
            try (Bytes bytes = open()) {
                job.copy(bytes.stream(), copy);
            }
            unpacked = copy;
        }
        return unpacked;
    }
}
