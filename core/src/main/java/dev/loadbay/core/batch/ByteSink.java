package dev.loadbay.core.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing byte array that always has {@link Cells#SLACK} spare bytes at its end. For one thread. */
public final class ByteSink extends OutputStream {
    private byte[] bytes = new byte[4 * Cells.SLACK];
    private int size;

    /** The backing array, which growth replaces. */
    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Cuts the content, or extends it over bytes that were written after {@link #reserve}. */
    public void setSize(int size) {
        this.size = size;
    }

    /** Makes room for {@code count} more bytes and returns the backing array. */
    public byte[] reserve(int count) {
        long needed = (long) size + count + Cells.SLACK;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(needed, bytes.length * 3L / 2)));
        }
        return bytes;
    }

    @Override
    public void write(int value) {
        reserve(1)[size++] = (byte) value;
    }

    @Override
    public void write(byte[] source) {
        write(source, 0, source.length);
    }

    @Override
    public void write(byte[] source, int start, int length) {
        System.arraycopy(source, start, reserve(length), size, length);
        size += length;
    }

    public void write(String text) {
        write(text.getBytes(UTF_8));
    }

    /** Trades contents with another sink, without a copy. */
    public void swap(ByteSink other) {
        byte[] otherBytes = other.bytes;
        int otherSize = other.size;
        other.bytes = bytes;
        other.size = size;
        bytes = otherBytes;
        size = otherSize;
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }
}
