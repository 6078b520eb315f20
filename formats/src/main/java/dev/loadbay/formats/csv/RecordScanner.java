package dev.loadbay.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.formats.text.HugeRows;
import dev.loadbay.formats.text.Lines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a chunk of UTF-8 into records and fields, as spans of the chunk's own bytes. It holds one record at a time and
 * makes no objects. A field with escaped quotes is written out, unescaped, behind the chunk.
 */
final class RecordScanner {
    private static final int UNCLOSED = -1;
    private static final int STRAY = -2;

    private final Marks markFinder;
    private final byte delimiter;
    private final byte quote;
    private final boolean backslash;
    private final boolean padded;
    private final int mostFields;

    private byte[] bytes = {};
    private int[] marks = {};
    private int length;
    private int mark;
    private int spare;
    private long quotedSpan;

    /** The record's fields; only the first {@code mostFields} of {@link #fieldCount} are kept. */
    long[] fields = new long[16];

    int fieldCount;

    /** Where the record starts, and where its line break is. */
    int start;

    int end;

    /** Where the next record starts. After the last, anything left is a record whose quote is still open. */
    int position;

    /** The lines that end before the record, and before {@link #position}. */
    int linesBefore;

    int lines;

    /** The lines that end before the quote that is still open. */
    int linesBeforeOpenQuote;

    /** Whether a quote that opens a field is not closed at a field's end. The record then ends with that quote's line. */
    boolean hasStrayQuote;

    int quotedFields;

    RecordScanner(Dialect dialect, int mostFields) {
        markFinder = new Marks(dialect);
        delimiter = dialect.delimiter();
        quote = dialect.quote();
        backslash = dialect.backslash();
        padded = dialect.padded();
        this.mostFields = mostFields;
    }

    /** Starts on {@code text}, which is empty or ends with a line break. */
    void reset(ByteSink text) {
        length = text.size();
        HugeRows.makeRoomFor(length);
        bytes = text.reserve(length + Cells.SLACK);
        marks = markFinder.find(bytes, length);
        spare = length + 1;
        bytes[length] = 0;
        mark = 0;
        position = 0;
        lines = 0;
    }

    byte[] bytes() {
        return bytes;
    }

    /** Moves to the next record. Returns false at the end, or at a record that the chunk does not finish. */
    boolean next() {
        if (position >= length) {
            return false;
        }
        start = position;
        linesBefore = lines;
        hasStrayQuote = false;
        byte[] bytes = this.bytes;
        int[] marks = this.marks;
        int mark = this.mark;
        int count = 0;
        int from = position;
        while (true) {
            if (padded) {
                from = skipSpaces(from);
                mark = firstMarkFrom(mark, from);
            }
            int to = marks[mark++];
            long span = plainSpan(from, to);
            if (bytes[to] != delimiter) {
                if (!Lines.isBreak(bytes[to])) {
                    this.mark = mark - 1;
                    to = unusualField(from);
                    if (to == UNCLOSED) {
                        lines = linesBefore;
                        return false;
                    }
                    mark = this.mark;
                    span = quotedSpan;
                }
                if (bytes[to] != delimiter) {
                    boolean trailingSpaces = padded && delimiter == ' ' && span == Cells.NULL && count > 0;
                    fieldCount = trailingSpaces ? count : store(count, span);
                    endRecord(to, mark);
                    return true;
                }
            }
            count = store(count, span);
            from = to + 1;
        }
    }

    /**
     * The fast path, for a record of exactly one field for each column that starts with a value, and has no mark inside a field. It
     * moves to such a record and puts its spans straight into {@code row} of the columns, not into {@link #fields}.
     * Returns false, without moving, if the next record is any other.
     */
    boolean nextPlain(long[][] columns, int row) {
        byte[] bytes = this.bytes;
        int[] marks = this.marks;
        int next = mark;
        int from = position;
        byte opening = bytes[bytes[from] == quote ? from + 1 : from];
        if (padded || backslash || opening <= ' ' || opening == delimiter || opening == quote) {
            return false;
        }
        int to = 0;
        // The mark behind the last record is neither separator nor quote, so this loop stays inside the marks.
        for (int column = 0; column < columns.length; column++) {
            to = marks[next++];
            long span = plainSpan(from, to);
            if (bytes[to] == quote) {
                int close = marks[next++];
                if (to != from || bytes[close] != quote || marks[next++] != close + 1) {
                    return false;
                }
                span = Cells.span(CellKind.TEXT, from + 1, close - from - 1);
                to = close + 1;
            }
            if (bytes[to] != delimiter && column < columns.length - 1) {
                return false;
            }
            columns[column][row] = span;
            from = to + 1;
        }
        if (!Lines.isBreak(bytes[to])) {
            return false;
        }
        start = position;
        linesBefore = lines;
        endRecord(to, next);
        return true;
    }

    /** NULL for an empty field, without a branch. */
    private static long plainSpan(int from, int to) {
        return Cells.span(CellKind.TEXT, from, to - from) & ((from - to) >> 31);
    }

    private int store(int count, long span) {
        if (count >= fields.length) {
            if (count >= mostFields) {
                return count + 1;
            }
            fields = Arrays.copyOf(fields, 2 * count);
        }
        fields[count] = span;
        return count + 1;
    }

    private void endRecord(int lineBreak, int nextMark) {
        int pair = bytes[lineBreak] == '\r' && bytes[lineBreak + 1] == '\n' ? 1 : 0;
        end = lineBreak;
        position = lineBreak + 1 + pair;
        mark = nextMark + pair;
        lines++;
    }

    /** Reads a field that has a quote or a control character into {@link #quotedSpan}, and gives its end. */
    private int unusualField(int from) {
        if (bytes[from] == quote) {
            int firstMark = mark;
            int linesAtQuote = lines;
            int to = quotedField(from);
            if (to != STRAY) {
                linesBeforeOpenQuote = linesAtQuote;
                return to;
            }
            hasStrayQuote = true;
            mark = firstMark;
            lines = linesAtQuote;
        }
        // Once a quote has strayed, the rest of its line is taken as one field.
        int to = marks[mark++];
        while (!Lines.isBreak(bytes[to]) && (bytes[to] != delimiter || hasStrayQuote)) {
            to = marks[mark++];
        }
        quotedSpan = Cells.span(CellKind.TEXT, from, to - from);
        return to;
    }

    private int quotedField(int open) {
        mark++;
        int copyStart = spare;
        int copied = open + 1;
        int close;
        while (true) {
            close = nextQuote();
            if (close >= length) {
                return UNCLOSED;
            }
            if (backslash && isAfterBackslash(close)) {
                continue;
            }
            if (bytes[close + 1] != quote) {
                break;
            }
            mark++;
            copied = backslash ? copied : copyToSpare(copied, close + 1) + 1;
        }
        int to = delimiter == ' ' ? close + 1 : skipSpaces(close + 1);
        if (bytes[to] != delimiter && !Lines.isBreak(bytes[to])) {
            spare = copyStart;
            return STRAY;
        }
        mark++;
        quotedFields++;
        if (backslash) {
            quotedSpan = withoutBackslashes(open + 1, close);
        } else if (spare > copyStart) {
            copyToSpare(copied, close);
            quotedSpan = Cells.span(CellKind.TEXT, copyStart, spare - copyStart);
        } else {
            quotedSpan = Cells.span(CellKind.TEXT, open + 1, close - open - 1);
        }
        return to;
    }

    /** Takes the marks up to a quote, or to the chunk's end, and counts the lines that end among them. */
    private int nextQuote() {
        byte[] bytes = this.bytes;
        int next = mark;
        int breaks = 0;
        int at = marks[next++];
        for (; bytes[at] != quote && at < length; at = marks[next++]) {
            // Line breaks and separators come in no order, so a branch on them would often be mispredicted.
            breaks += is(bytes[at], '\r') | (is(bytes[at], '\n') & ~is(bytes[at - 1], '\r'));
        }
        mark = next;
        lines += breaks;
        return at;
    }

    /** 1 if they are equal, else 0. */
    private static int is(byte value, char expected) {
        return (((value & 0xFF) ^ expected) - 1) >>> 31;
    }

    private int copyToSpare(int from, int to) {
        System.arraycopy(bytes, from, bytes, spare, to - from);
        spare += to - from;
        return to;
    }

    private long withoutBackslashes(int from, int to) {
        int copyStart = spare;
        for (int at = from; at < to; at++) {
            boolean escape =
                    bytes[at] == quote || (bytes[at] == '\\' && (bytes[at + 1] == quote || bytes[at + 1] == '\\'));
            bytes[spare++] = bytes[escape ? ++at : at];
        }
        return Cells.span(CellKind.TEXT, copyStart, spare - copyStart);
    }

    private boolean isAfterBackslash(int at) {
        int before = at;
        while (bytes[before - 1] == '\\') {
            before--;
        }
        return (at - before) % 2 == 1;
    }

    private int skipSpaces(int from) {
        int at = from;
        while (bytes[at] == ' ') {
            at++;
        }
        return at;
    }

    private int firstMarkFrom(int index, int from) {
        int first = index;
        while (marks[first] < from) {
            first++;
        }
        return first;
    }

    /** Whether the record has no value. A lone {@code ""} is one: the empty string. */
    boolean isEmpty() {
        if (bytes[start] > ' ' && bytes[start] != delimiter && bytes[start] != quote) {
            return false;
        }
        for (int field = 0; field < Math.min(fieldCount, fields.length); field++) {
            if (Cells.length(Cells.trimmed(bytes, fields[field])) > 0) {
                return false;
            }
        }
        return fieldCount <= fields.length && (fieldCount > 1 || bytes[start] != quote);
    }

    /**
     * Whether the first {@code count} fields have both a {@code ""} and a field with nothing in it. Whoever wrote them
     * tells the empty string from NULL, while a blank row is saved with quotes on every field or on none.
     */
    boolean mixesEmptyStringsAndNulls(int count) {
        int nulls = 0;
        int emptyStrings = 0;
        for (int field = 0; field < count; field++) {
            nulls += fields[field] == Cells.NULL ? 1 : 0;
            emptyStrings += fields[field] != Cells.NULL && Cells.length(fields[field]) == 0 ? 1 : 0;
        }
        return nulls > 0 && emptyStrings > 0;
    }

    /** The record, in a chunk whose first line is {@code firstLine}. */
    RawRow row(long firstLine) {
        return row(firstLine, Integer.MAX_VALUE);
    }

    /** The same, with its text and each cell cut to {@code longest} bytes. */
    RawRow row(long firstLine, int longest) {
        List<@Nullable String> cells = new ArrayList<>();
        for (int field = 0; field < Math.min(fieldCount, fields.length); field++) {
            long span = fields[field];
            cells.add(
                    span == Cells.NULL
                            ? null
                            : new String(bytes, Cells.start(span), Math.min(Cells.length(span), longest), UTF_8));
        }
        return new RawRow(
                firstLine + linesBefore,
                firstLine + lines - 1,
                new String(bytes, start, Math.min(end - start, longest), UTF_8),
                cells);
    }
}
