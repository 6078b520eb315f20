package dev.loadbay.formats.json;

import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Swar;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * The fast path for a line that is a flat object with known keys in the columns' order, and no escapes. It cuts cells
 * from the bytes without decoding them, and leaves every other line, valid or not, to the parser. For one thread.
 */
final class PlainObjects {
    private static final int NOT_PLAIN = -1;
    private static final long NULL = Swar.wordOf("null");
    private static final long TRUE = Swar.wordOf("true");
    private static final long FALSE = Swar.wordOf("false");

    private final BatchBuilder batch;

    /** Each column's key as it is written, with its quotes. A nested column has one that nothing matches. */
    private final byte[][] keys;

    private byte[] bytes = {};

    /** How far a cell's copy in the batch lies from its place in the text. */
    private int shift;

    PlainObjects(List<List<String>> columns, BatchBuilder batch) {
        this.batch = batch;
        keys = columns.stream()
                .map(path -> path.size() == 1 ? written(path.getFirst()) : new byte[] {'\n'})
                .toArray(byte[][]::new);
    }

    private static byte[] written(String key) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write('"');
        out.writeBytes(JsonStringEncoder.getInstance().quoteAsUTF8(key));
        out.write('"');
        return out.toByteArray();
    }

    /** Adds the row, if the line is plain. The text is checked UTF-8, and a line break follows {@code end}. */
    boolean read(byte[] text, int start, int end, long line) {
        bytes = text;
        int size = batch.bytes().size();
        shift = size - start;
        if (bytes[start] != '{' || !readMembers(start + 1, end)) {
            batch.dropRow();
            return false;
        }
        batch.bytes().write(text, start, end - start);
        batch.endRow(line);
        return true;
    }

    private boolean readMembers(int start, int end) {
        int at = skipSpace(start);
        for (int column = 0; column < keys.length; column++) {
            int colon = at + keys[column].length;
            if (colon < end && bytes[colon] == ':' && Arrays.equals(keys[column], 0, colon - at, bytes, at, colon)) {
                at = readValue(column, skipSpace(colon + 1));
                if (at == NOT_PLAIN || bytes[at] != ',') {
                    return at == end - 1 && bytes[at] == '}';
                }
                at = skipSpace(at + 1);
            }
        }
        return false;
    }

    private int skipSpace(int at) {
        return bytes[at] == ' ' ? at + 1 : at;
    }

    /** Gives where the value ends. */
    private int readValue(int column, int start) {
        if (bytes[start] == '"') {
            int close = endOfText(start + 1);
            batch.putSpan(column, CellKind.STRING, start + 1 + shift, close - start - 1);
            return bytes[close] == '"' ? close + 1 : NOT_PLAIN;
        }
        long word = Swar.word(bytes, start);
        if (Swar.firstBytes(word, 4) == NULL) {
            return start + 4;
        }
        int length = Swar.firstBytes(word, 4) == TRUE ? 4 : Swar.firstBytes(word, 5) == FALSE ? 5 : 0;
        int end = length > 0 ? start + length : endOfNumber(start);
        batch.putSpan(column, length > 0 ? CellKind.TEXT : CellKind.NUMBER, start + shift, end - start);
        return end;
    }

    /** The next quote, backslash or control character. The line's break is one. */
    private int endOfText(int start) {
        for (int at = start; ; at += Long.BYTES) {
            long word = Swar.word(bytes, at);
            long found = Swar.firstBelow(word ^ ('"' * Swar.ONES), 1)
                    | Swar.firstBelow(word ^ ('\\' * Swar.ONES), 1)
                    | Swar.firstBelow(word, ' ');
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
    }

    /** A number with an exponent ends early, which leaves its line to the parser. */
    private int endOfNumber(int start) {
        int first = bytes[start] == '-' ? start + 1 : start;
        int end = bytes[first] == '0' ? first + 1 : endOfDigits(first);
        return end != NOT_PLAIN && bytes[end] == '.' ? endOfDigits(end + 1) : end;
    }

    private int endOfDigits(int start) {
        for (int at = start; ; at += Long.BYTES) {
            long others = Swar.aboveNine(Swar.word(bytes, at) ^ Swar.ZERO_DIGITS);
            if (others != 0) {
                int end = at + Long.numberOfTrailingZeros(others) / Byte.SIZE;
                return end > start ? end : NOT_PLAIN;
            }
        }
    }
}
