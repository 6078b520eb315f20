package dev.loadbay.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Swar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A workbook's table of texts, as UTF-8 in pages, so that it never has to be copied to grow. */
final class SharedStrings {
    private static final int PAGE_BITS = 20;
    private static final int LENGTH_BITS = 30;
    private static final long LARGEST = 2L << 30;

    private final List<ByteSink> pages = new ArrayList<>(List.of(new ByteSink()));
    /** Each text's page, start and length, from the high bits down. */
    private long[] entries = new long[256];

    private int count;
    private long size;

    void add(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        add(encoded, 0, encoded.length);
    }

    void add(byte[] text, int start, int length) {
        size += length + 2 * Long.BYTES;
        if (size > LARGEST || length >= 1 << LENGTH_BITS) {
            throw new Refusal(
                    Code.LIMIT,
                    "The workbook's texts take more than the limit of " + Words.size(LARGEST)
                            + ". Save the sheet as CSV.");
        }
        if (pages.getLast().size() + length >= 1 << PAGE_BITS) {
            pages.add(new ByteSink());
            pages.getLast().reserve(1 << PAGE_BITS);
        }
        if (count == entries.length) {
            entries = Arrays.copyOf(entries, 2 * count);
        }
        long place = (long) (pages.size() - 1) << PAGE_BITS | pages.getLast().size();
        entries[count++] = place << LENGTH_BITS | length;
        pages.getLast().write(text, start, length);
    }

    boolean has(int index) {
        return index >= 0 && index < count;
    }

    void write(int index, ByteSink out) {
        long entry = entries[index];
        int length = (int) entry & (1 << LENGTH_BITS) - 1;
        int start = (int) (entry >>> LENGTH_BITS) & (1 << PAGE_BITS) - 1;
        ByteSink page = pages.get((int) (entry >>> (LENGTH_BITS + PAGE_BITS)));
        Swar.copy(page.bytes(), start, out.reserve(length), out.size(), length);
        out.setSize(out.size() + length);
    }
}
