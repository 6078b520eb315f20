package dev.loadbay.core.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** The bytes of one data file, unpacked if it came compressed. They can be read any number of times. */
public interface Content {
    /** The file's name, without folders or the ending of its compression. */
    String name();

    /** Opens the bytes from the start. Damage that unpacking finds is thrown as a {@link Refusal}. */
    Bytes open() throws IOException;

    /** The bytes as a file on disk, for formats that seek. Compressed content is unpacked once, to a scratch file. */
    Path file() throws IOException;

    /** The first bytes: {@code count} of them, unless the content is shorter. */
    default byte[] head(int count) throws IOException {
        try (Bytes bytes = open()) {
            return bytes.stream().readNBytes(count);
        }
    }

    /** An open, unbuffered stream, and the share of it that has been read, from 0 to 1. */
    record Bytes(InputStream stream, java.util.function.DoubleSupplier progress) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            stream.close();
        }
    }
}
