package dev.loadbay.formats.unpack;

import dev.loadbay.core.read.Content;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.BoundedInputStream;

/** A file as it lies on disk. */
public record PlainContent(Path file, String name) implements Content {
    @Override
    public Bytes open() throws IOException {
        double size = (double) Math.max(1, Files.size(file));
        BoundedInputStream counted = BoundedInputStream.builder()
                .setInputStream(Files.newInputStream(file))
                .get();
        return new Bytes(counted, () -> counted.getCount() / size);
    }
}
