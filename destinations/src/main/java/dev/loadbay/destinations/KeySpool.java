package dev.loadbay.destinations;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Scratch;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.load.Load;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Holds keys, which are never NULL, on disk while the connection is busy with their rows. */
final class KeySpool implements ReadBack.Sink, AutoCloseable {
    private static final byte NARROW = 0;
    private static final byte WIDE = 1;
    private static final byte BYTES = 2;

    private final Scratch scratch = new Scratch();
    private @Nullable FileChannel file;

    Load.Writer newWriter() {
        return rows -> {
            ByteBuffer packed = pack(rows);
            return () -> append(packed);
        };
    }

    @Override
    public void accept(Rows rows) throws IOException {
        append(pack(rows));
    }

    private void append(ByteBuffer packed) throws IOException {
        if (file == null) {
            file = FileChannel.open(
                    scratch.newFile(),
                    StandardOpenOption.CREATE_NEW,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        while (packed.hasRemaining()) {
            file.write(packed);
        }
    }

    /** A batch is its size, its row count, and for each column its sort and its values. */
    private static ByteBuffer pack(Rows rows) {
        int count = rows.count();
        int size = Integer.BYTES;
        for (Column column : rows.columns()) {
            size += 1 + Long.BYTES * count * (column instanceof Values values && values.isWide() ? 2 : 1);
            size += column instanceof Cells cells
                    ? Arrays.stream(cells.spans(), 0, count)
                            .mapToInt(Cells::length)
                            .sum()
                    : 0;
        }
        ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + size).putInt(size).putInt(count);
        for (Column column : rows.columns()) {
            switch (column) {
                case Values values -> {
                    out.put(values.isWide() ? WIDE : NARROW);
                    Arrays.stream(values.values(), 0, count).forEach(out::putLong);
                    Arrays.stream(values.high(), 0, values.isWide() ? count : 0).forEach(out::putLong);
                }
                case Cells cells -> {
                    out.put(BYTES);
                    Arrays.stream(cells.spans(), 0, count)
                            .forEach(span -> out.putLong(Cells.withoutStart(span))
                                    .put(cells.bytes(), Cells.start(span), Cells.length(span)));
                }
            }
        }
        return out.flip();
    }

    void replay(Load.Writer writer) throws IOException {
        FileChannel written = requireNonNull(file).position(0);
        DataInputStream in = new DataInputStream(Channels.newInputStream(written));
        while (written.position() < written.size()) {
            int size = in.readInt();
            byte[] bytes = new byte[size + Cells.SLACK];
            in.readFully(bytes, 0, size);
            ByteBuffer packed = ByteBuffer.wrap(bytes, 0, size);
            int count = packed.getInt();
            List<Column> columns = new ArrayList<>();
            while (packed.hasRemaining()) {
                columns.add(unpack(bytes, packed, count));
            }
            if (count > 0) {
                writer.encode(new Rows(count, columns)).write();
            }
        }
    }

    private static Column unpack(byte[] bytes, ByteBuffer packed, int count) {
        byte sort = packed.get();
        long[] first = new long[count];
        for (int row = 0; row < count; row++) {
            first[row] = packed.getLong();
            if (sort == BYTES) {
                first[row] |= packed.position();
                packed.position(packed.position() + Cells.length(first[row]));
            }
        }
        long[] high = LongStream.generate(packed::getLong)
                .limit(sort == WIDE ? count : 0)
                .toArray();
        return sort == BYTES ? new Cells(bytes, first) : new Values(first, high, new long[count / Long.SIZE + 1]);
    }

    boolean isEmpty() {
        return file == null;
    }

    @Override
    public void clear() throws IOException {
        if (file != null) {
            file.close();
            file = null;
        }
    }

    @Override
    public void close() throws IOException {
        clear();
        scratch.close();
    }
}
