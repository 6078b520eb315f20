package dev.loadbay.iceberg;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** Iceberg's files on this machine. A file is on the disk once it is closed, so a commit never outlives what it names. */
public final class LocalFiles implements FileIO {
    static String location(Path path) {
        return "file://" + path;
    }

    static Path path(String location) {
        String path = location.replaceFirst("^file:(//)?", "");
        if (!path.startsWith("/")) {
            throw new Refusal(
                    Code.CONNECTION,
                    "The table has a file at " + location
                            + ", which is not on this machine. Reach it through a REST catalog.");
        }
        return Path.of(path);
    }

    @Override
    public InputFile newInputFile(String location) {
        return new Located(location);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new Located(location);
    }

    @Override
    public void deleteFile(String location) {
        Failures.worded(() -> Files.deleteIfExists(path(location)));
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }

    /** Iceberg's own local files would drop the scheme from their locations. */
    private record Located(String location) implements InputFile, OutputFile {
        @Override
        public long getLength() {
            return path(location).toFile().length();
        }

        @Override
        public SeekableInputStream newStream() {
            return org.apache.iceberg.Files.localInput(path(location).toFile()).newStream();
        }

        @Override
        public boolean exists() {
            return Files.exists(path(location));
        }

        @Override
        public PositionOutputStream create() {
            return open(StandardOpenOption.CREATE_NEW);
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return open(StandardOpenOption.CREATE);
        }

        private PositionOutputStream open(StandardOpenOption creation) {
            return Failures.worded(() -> {
                Path file = path(location);
                Files.createDirectories(requireNonNull(file.getParent()));
                return new Durable(FileChannel.open(
                        file, creation, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING));
            });
        }

        @Override
        public InputFile toInputFile() {
            return this;
        }
    }

    private static final class Durable extends PositionOutputStream {
        private final FileChannel channel;
        private final OutputStream out;
        private long position;

        Durable(FileChannel channel) {
            this.channel = channel;
            out = new BufferedOutputStream(Channels.newOutputStream(channel));
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int value) throws IOException {
            out.write(value);
            position++;
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            out.write(bytes, start, length);
            position += length;
        }

        @Override
        public void close() throws IOException {
            if (channel.isOpen()) {
                try (channel) {
                    out.flush();
                    channel.force(false);
                }
            }
        }
    }
}
