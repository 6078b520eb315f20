package dev.loadbay.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Swar;

/** Walks through the bytes of one cell. A {@code take} that finds nothing leaves the cursor where it was. */
final class TextCursor {
    private static final int LONGEST_GAP = ". de 2".length();

    private byte[] bytes = {};
    private int end;
    int at;

    /** How many digits the last {@link #number} had. */
    int digits;

    void reset(byte[] bytes, long span) {
        this.bytes = bytes;
        at = Cells.start(span);
        end = at + Cells.length(span);
    }

    boolean atEnd() {
        return at == end;
    }

    /** The next byte, or 0 at the end. */
    int peek() {
        return at < end ? bytes[at] : 0;
    }

    boolean take(char expected) {
        boolean found = at < end && bytes[at] == expected;
        at += found ? 1 : 0;
        return found;
    }

    /** Takes lower-case ASCII text, in any case, unless a letter follows it. */
    boolean takeWord(String word) {
        return takeWord(word, word.length());
    }

    /** The same for the word's first letters. */
    boolean takeWord(String word, int length) {
        int after = at + length;
        if (after > end || isLetter(after)) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if (Character.toLowerCase(bytes[at + i]) != word.charAt(i)) {
                return false;
            }
        }
        at = after;
        return true;
    }

    /** Takes a word, which may have hyphens inside, if a number comes soon after it. */
    boolean takeWordBeforeNumber() {
        int after = at;
        while (isLetter(after) || (after > at && isLetter(after + 1) && bytes[after] == '-')) {
            after++;
        }
        for (int next = after; after > at && next < Math.min(end, after + LONGEST_GAP); next++) {
            if (NumberAffixes.isDigit(bytes[next])) {
                at = after;
                return true;
            }
        }
        return false;
    }

    /** Whether the byte is an ASCII letter, or part of an accented one or of its accent. */
    private boolean isLetter(int place) {
        return place < end
                && (Character.isLetter(bytes[place])
                        || isAccented(place)
                        || (bytes[place] < 0 && place > at && isAccented(place - 1)));
    }

    private boolean isAccented(int place) {
        return bytes[place] == (byte) 0xC3 || bytes[place] == (byte) 0xCC;
    }

    String since(int start) {
        return new String(bytes, start, at - start, UTF_8);
    }

    boolean takeSpaces() {
        int from = at;
        for (int width; (width = spaceWidth()) > 0; ) {
            at += width;
        }
        return at > from;
    }

    /** The bytes of the plain, no-break or narrow space that stands here; 0 for none. */
    private int spaceWidth() {
        return switch (peek()) {
            case ' ' -> 1;
            case (byte) 0xC2 -> bytes[at + 1] == (byte) 0xA0 ? 2 : 0;
            case (byte) 0xE2 -> NumberAffixes.isNarrowSpace(bytes, at) ? 3 : 0;
            default -> 0;
        };
    }

    /** Takes one digit or two, with no branch that depends on which. Gives -1 if there is none. */
    int shortNumber() {
        int tens = bytes[at] - '0';
        int ones = bytes[at + 1] - '0';
        if (at == end || (tens | (9 - tens)) < 0) {
            digits = 0;
            return -1;
        }
        int hasTwo = ~(ones | (9 - ones) | (end - at - 2)) >>> 31;
        digits = 1 + hasTwo;
        at += digits;
        return tens + hasTwo * (9 * tens + ones);
    }

    /** Takes all that is left, as a word, if that is exactly this many bytes. Gives 0 otherwise. */
    long rest(int length) {
        if (end - at != length) {
            return 0;
        }
        at = end;
        return Swar.firstBytes(Swar.word(bytes, end - length), length);
    }

    /** Takes up to nine digits. Gives -1 if there are none. */
    int number() {
        int from = at;
        int value = 0;
        while (at < end && at - from < 9 && NumberAffixes.isDigit(bytes[at])) {
            value = value * 10 + (bytes[at++] - '0');
        }
        digits = at - from;
        return digits == 0 ? -1 : value;
    }
}
