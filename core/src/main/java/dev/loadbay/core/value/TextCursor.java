package dev.loadbay.core.value;

import dev.loadbay.core.batch.Cells;

/** Walks through the bytes of one cell. A {@code take} that finds nothing leaves the cursor where it was. */
final class TextCursor {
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
        if (after > end || (after < end && Character.isLetter(bytes[after]))) {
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

    boolean takeSpaces() {
        int from = at;
        while (at < end && (bytes[at] == ' ' || NumberAffixes.isNarrowSpace(bytes, at))) {
            at += bytes[at] == ' ' ? 1 : 3;
        }
        return at > from;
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
