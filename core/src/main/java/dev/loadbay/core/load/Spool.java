package dev.loadbay.core.load;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.loadbay.core.batch.ByteSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are written once and then read at any place, and of which there may be some for every row of a file. Past
 * a megabyte they go to a temporary file, which the system removes when nothing refers to them any more.
 */
public final class Spool {
    private static final int MOST_IN_MEMORY = 1 << 20;

    private final ByteSink pending = new ByteSink();
    private @Nullable FileChannel file;
    private long size;

    public long size() {
        return size;
    }

    public void write(byte[] bytes) {
        pending.write(bytes);
        size += bytes.length;
        if (pending.size() >= MOST_IN_MEMORY) {
            try {
                flush();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    /** Ends the writing. */
    public MemorySegment finish() {
        if (file == null) {
            return MemorySegment.ofArray(pending.bytes()).asSlice(0, size);
        }
        try (FileChannel whole = flush()) {
            return whole.map(FileChannel.MapMode.READ_ONLY, 0, size, Arena.ofAuto());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private FileChannel flush() throws IOException {
        if (file == null) {
            file = FileChannel.open(Files.createTempFile("loadbay", ""), READ, WRITE, DELETE_ON_CLOSE);
        }
        pending.writeTo(Channels.newOutputStream(file));
        pending.setSize(0);
        return file;
    }
}
