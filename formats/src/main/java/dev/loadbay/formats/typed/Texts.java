package dev.loadbay.formats.typed;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Swar;

/** Checks on bytes that a file calls text. */
final class Texts {
    private Texts() {}

    /** Whether every cell is UTF-8. */
    static boolean areUtf8(byte[] bytes, long[] spans, int count) {
        for (int row = 0; row < count; row++) {
            if (!isUtf8(bytes, spans[row])) {
                return false;
            }
        }
        return true;
    }

    static boolean isUtf8(byte[] bytes, long span) {
        int end = Cells.start(span) + Cells.length(span);
        for (int at = Cells.start(span); at < end; ) {
            long beyondAscii = Swar.word(bytes, at) & Swar.HIGH_BITS;
            if (beyondAscii == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(beyondAscii) >>> 3;
            if (at < end) {
                int length = letterLength(bytes, at);
                at += length;
                if (length == 0 || at > end) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The bytes of the letter that starts here, by table 3-7 of the Unicode standard; 0 if there is none. */
    private static int letterLength(byte[] bytes, int at) {
        int first = bytes[at] & 0xFF;
        int second = bytes[at + 1] & 0xFF;
        int lowest = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
        int highest = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
        int length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
        boolean fits = first >= 0xC2 && first <= 0xF4 && second >= lowest && second <= highest;
        for (int i = 2; i < length; i++) {
            fits &= (bytes[at + i] & 0xC0) == 0x80;
        }
        return fits ? length : 0;
    }
}
