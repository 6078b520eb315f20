package dev.loadbay.core.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;

/**
 * A column of byte strings, UTF-8 unless they are binary. Each row has a <em>span</em>: one long that packs the cell's
 * kind, length and start in {@code bytes}. A span of 0 is NULL.
 *
 * <p>{@code bytes} goes on for at least {@link #SLACK} bytes after every cell, so that readers can load whole words.
 * Booleans are spelled true and false, and dates and times the ISO way.
 */
public record Cells(byte[] bytes, long[] spans) implements Column {
    public static final int SLACK = 64;
    public static final long NULL = 0;

    private static final int FIELD_BITS = 30;
    private static final int FIELD_MASK = (1 << FIELD_BITS) - 1;
    private static final CellKind[] KINDS = CellKind.values();

    /** A column of one cell. */
    public static Cells of(CellKind kind, String text) {
        byte[] encoded = text.getBytes(UTF_8);
        return new Cells(Arrays.copyOf(encoded, encoded.length + SLACK), new long[] {span(kind, 0, encoded.length)});
    }

    public static long span(CellKind kind, int start, int length) {
        return (long) kind.ordinal() << (2 * FIELD_BITS) | (long) length << FIELD_BITS | start;
    }

    public static int start(long span) {
        return (int) span & FIELD_MASK;
    }

    public static int length(long span) {
        return (int) (span >>> FIELD_BITS) & FIELD_MASK;
    }

    /** The span's kind and length alone. */
    public static long withoutStart(long span) {
        return span & ~FIELD_MASK;
    }

    public static CellKind kind(long span) {
        return KINDS[(int) (span >>> (2 * FIELD_BITS))];
    }

    public static boolean is(CellKind kind, long span) {
        return span >>> (2 * FIELD_BITS) == kind.ordinal();
    }

    /** The span without the spaces, tabs, line breaks and no-break spaces at its ends. */
    public static long trimmed(byte[] bytes, long span) {
        int start = start(span);
        int end = start + length(span);
        for (int size; start < end && (size = spaceAt(bytes, start)) > 0; ) {
            start += size;
        }
        while (start < end) {
            int last = end - start > 1 && bytes[end - 1] < 0 ? end - 2 : end - 1;
            if (spaceAt(bytes, last) != end - last) {
                break;
            }
            end = last;
        }
        return span(kind(span), start, Math.max(0, end - start));
    }

    private static int spaceAt(byte[] bytes, int at) {
        return switch (bytes[at]) {
            case ' ', '\t', '\r', '\n' -> 1;
            case (byte) 0xC2 -> bytes[at + 1] == (byte) 0xA0 ? 2 : 0;
            default -> 0;
        };
    }

    public static String text(byte[] bytes, long span) {
        return is(CellKind.BINARY, span)
                ? Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, start(span), start(span) + length(span)))
                : new String(bytes, start(span), length(span), UTF_8);
    }

    /** The cell as text: empty for NULL, base64 for binary. */
    public String text(int row) {
        return text(bytes, spans[row]);
    }

    @Override
    public boolean isNull(int row) {
        return spans[row] == NULL;
    }

    @Override
    public void setNull(int row) {
        spans[row] = NULL;
    }

    @Override
    public void move(int from, int to) {
        spans[to] = spans[from];
    }

    @Override
    public Cells picked(int[] rows) {
        return new Cells(bytes, Arrays.stream(rows).mapToLong(row -> spans[row]).toArray());
    }

    @Override
    public int countNulls(int rowCount) {
        int nulls = 0;
        for (int row = 0; row < rowCount; row++) {
            nulls += spans[row] == NULL ? 1 : 0;
        }
        return nulls;
    }
}
