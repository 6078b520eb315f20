package dev.loadbay.formats.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies.ShortRows;
import dev.loadbay.core.read.Content;
import dev.loadbay.core.read.Limits;
import dev.loadbay.formats.grid.Header;
import dev.loadbay.formats.grid.HeaderFinder;
import dev.loadbay.formats.text.ChunkCutter;
import dev.loadbay.formats.text.HugeRows;
import dev.loadbay.formats.text.Lines;
import dev.loadbay.formats.text.Recoder;
import dev.loadbay.formats.text.TextEncoding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a delimited file's encoding, dialect and header from its start, in that order. */
final class ShapeFinder {
    private static final int FIRST_HEAD = 1 << 14;

    /** Past this size, a head grows only to reach a first row of data. */
    private static final int LARGE_HEAD = 1 << 22;

    private static final String SEP_LINE = "(?i)\"?sep=([\\t -~])\"?[,;\\t]*[\\r\\n]";

    private final Content content;
    private final Options options;
    private final LongFunction<String> place;
    private final int longestRow;
    private final int mostFields;
    private final long headerLine;
    private final ByteSink head = new ByteSink();

    ShapeFinder(Content content, Options options, LongFunction<String> place) {
        this.content = content;
        this.options = options;
        this.place = place;
        longestRow = Limits.rowSize(options);
        mostFields = (int) Math.min(options.get(Option.MAX_COLUMNS), 1 << 24) + 1;
        headerLine = options.find(Option.HEADER).orElse(0L);
    }

    CsvShape find(TextEncoding encoding) throws IOException {
        for (int size = FIRST_HEAD; ; size = (int) Math.min(4L * size, longestRow + (long) LARGE_HEAD)) {
            boolean isWhole = readHead(encoding, size);
            boolean isLarge = size >= LARGE_HEAD;
            if (!isWhole && !isLarge && Lines.count(head.bytes(), 0, head.size()) < HeaderFinder.ROWS_WANTED) {
                continue;
            }
            int misfit = encoding.recoder().toUtf8(head);
            if (misfit != Recoder.ALL_FIT) {
                String where = place.apply(1 + Lines.count(head.bytes(), 0, misfit));
                if (encoding.settled()) {
                    throw encoding.refusal(where);
                }
                return find(TextEncoding.notUtf8(content, where));
            }
            Reading reading = readDialect();
            if (isWhole || reading.isFull || (isLarge && (reachesData(reading) || size >= longestRow))) {
                boolean pads = options.find(Option.SHORT_ROWS).orElse(null) == ShortRows.PAD;
                return new CsvShape(
                        encoding, reading.dialect, uncutHeader(reading, isWhole), pads, longestRow, mostFields);
            }
        }
    }

    /** Reads whole lines of about this size, and tells whether they are all of the file. */
    private boolean readHead(TextEncoding encoding, int size) throws IOException {
        try (ChunkCutter cutter = new ChunkCutter(encoding.open(content), size, longestRow, (_, lineEnd) -> lineEnd)) {
            ChunkCutter.Chunk chunk = requireNonNull(cutter.next(head));
            refuseBinary(head);
            if (chunk.overlong()) {
                throw Limits.rowTooLong(place.apply(1), longestRow);
            }
            return chunk.last();
        }
    }

    private boolean reachesData(Reading reading) {
        return reading.judged.size() > 1 && reading.judged.getLast().line() > headerLine;
    }

    private Reading readDialect() {
        HugeRows.makeRoomFor(head.size());
        String text = new String(head.bytes(), 0, head.size(), ISO_8859_1);
        Optional<Character> stated = separatorOfSepLine(text);
        long firstLine = stated.isPresent() ? 2 : 1;
        DialectFinder finder = new DialectFinder(
                text,
                options,
                dialect -> new Reading(head, dialect, firstLine, headerLine, mostFields, Reading.LONGEST_JUDGED));
        Optional<Character> separator = options.find(Option.DELIMITER).or(() -> stated);
        if (separator.isPresent()) {
            return finder.withSeparator(separator.get());
        }
        boolean isNamedTsv = options.find(Option.FORMAT)
                .map("tsv"::equalsIgnoreCase)
                .orElse(content.name().toLowerCase(Locale.ROOT).endsWith(".tsv"));
        return isNamedTsv ? finder.findInTsv() : finder.find();
    }

    private static Optional<Character> separatorOfSepLine(String text) {
        if (!text.regionMatches(true, text.startsWith("\"") ? 1 : 0, "sep=", 0, 4)) {
            return Optional.empty();
        }
        Matcher line = Pattern.compile(SEP_LINE).matcher(text);
        return line.lookingAt() ? Optional.of(line.group(1).charAt(0)) : Optional.empty();
    }

    /** Names are kept whole, so a header that may have been cut for judging is read again. */
    private Header uncutHeader(Reading reading, boolean isWhole) {
        Header header = header(reading, isWhole);
        boolean mayBeCut = reading.rows.stream()
                .anyMatch(row ->
                        row.line() <= header.line() && row.text().getBytes(UTF_8).length >= Reading.LONGEST_JUDGED);
        return mayBeCut
                ? header(
                        new Reading(
                                head,
                                reading.dialect,
                                reading.rows.getFirst().line(),
                                headerLine,
                                mostFields,
                                Integer.MAX_VALUE),
                        isWhole)
                : header;
    }

    private Header header(Reading reading, boolean isWhole) {
        // An open quote hides the rows that would show the header, so it is the fault to name.
        if (reading.openQuoteLine > 0 && (isWhole ? reading.judged.size() < 2 : !reachesData(reading))) {
            throw CsvSource.unclosedQuote(reading.openQuoteLine, isWhole ? 0 : longestRow);
        }
        List<RawRow> rows = new ArrayList<>(reading.rows);
        for (RawRow stray : reading.strays) {
            rows.set(rows.indexOf(stray), withoutQuoting(stray, reading.dialect));
        }
        Header header = HeaderFinder.find(rows, options, place);
        Limits.checkColumns(header.names().size(), options);
        for (RawRow stray : reading.strays) {
            if (stray.line() == header.line() && !fitsRowsBelow(withoutQuoting(stray, reading.dialect), rows)) {
                throw strayQuoteInHeader(stray);
            }
        }
        return header;
    }

    private static boolean fitsRowsBelow(RawRow header, List<RawRow> rows) {
        List<RawRow> below = rows.subList(rows.indexOf(header) + 1, rows.size());
        int width = header.cells().size();
        return 2 * below.stream().filter(row -> row.cells().size() == width).count() > below.size();
    }

    /** Cuts the rest of a line after its stray quote at every separator, to see whether it is a header or data. */
    private RawRow withoutQuoting(RawRow stray, Dialect dialect) {
        List<@Nullable String> cells = new ArrayList<>(stray.cells());
        String quote = Character.toString(dialect.quote());
        String rest = requireNonNullElse(cells.removeLast(), "");
        for (String piece : rest.split(Pattern.quote(Character.toString(dialect.delimiter())), mostFields)) {
            String bare = dialect.padded() ? piece.stripLeading() : piece;
            boolean isEnclosed = bare.length() > 1 && bare.startsWith(quote) && bare.endsWith(quote);
            cells.add(isEnclosed ? bare.substring(1, bare.length() - 1) : bare);
        }
        return new RawRow(stray.line(), stray.lastLine(), stray.text(), cells);
    }

    private Refusal strayQuoteInHeader(RawRow row) {
        return new Refusal(
                Code.UNCLOSED_QUOTE,
                "The header at " + place.apply(row.line()) + " has a stray quote: " + Words.quoted(row.text())
                        + ". Close or remove it. If quotes mean nothing in this file, use --quote none.");
    }

    /** Text may hold a stray control character, but not one in every twenty bytes. */
    private static void refuseBinary(ByteSink head) {
        int length = Math.min(head.size(), 4096);
        int controls = 0;
        int zeros = 0;
        for (int at = 0; at < length; at++) {
            byte value = head.bytes()[at];
            zeros += value == 0 ? 1 : 0;
            controls += isForeignToText(value) ? 1 : 0;
        }
        if (controls > 2 && controls * 20 > length) {
            throw new Refusal(
                    Code.UNSUPPORTED_FORMAT,
                    zeros * 3 > length && zeros * 3 < 2 * length
                            ? "The file may be UTF-16 without a byte order mark. If so, use --encoding UTF-16LE or UTF-16BE."
                            : "The file holds binary data of a kind that Loadbay does not read. Export the table as CSV, xlsx, JSON, Parquet or Avro.");
        }
    }

    /** The control characters other than white space, those that serve as separators, and the start of a colour code. */
    private static boolean isForeignToText(byte value) {
        return value == 0 || (value > 1 && value < '\t') || (value > '\r' && value < 0x1B);
    }
}
