package dev.loadbay.formats.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies.Escape;
import dev.loadbay.core.option.Policies.SeparatorSpaces;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.core.value.Traits;
import dev.loadbay.formats.grid.HeaderFinder;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the dialect under which a file's start is the most consistent table. Whatever is unusual, such as another
 * separator or apostrophes as quotes, must read clearly better than the usual.
 */
final class DialectFinder {
    /** In the order that settles a tie: text holds commas more often than tabs. */
    private static final String USUAL_DELIMITERS = "\t;|,";

    private static final String UNUSUAL_DELIMITERS = " :~^\u0001\u001f";
    private static final int ROWS_JUDGED = HeaderFinder.ROWS_WANTED;
    private static final int CELLS_JUDGED = 300;

    private final ByteSink text;
    private final String start;
    private final Options options;
    private final long firstLine;
    private final int mostFields;
    private final Classifier classifier = new Classifier();

    DialectFinder(ByteSink text, Options options, long firstLine, int mostFields) {
        this.text = text;
        this.options = options;
        this.firstLine = firstLine;
        this.mostFields = mostFields;
        start = new String(text.bytes(), 0, text.size(), ISO_8859_1);
    }

    /** {@code stated} is the separator that an option, a {@code sep=} line or the file's ending gives. */
    Dialect find(Optional<Character> stated, boolean namedTsv) {
        if (stated.isPresent() || (namedTsv && start.indexOf('\t') >= 0)) {
            return withDelimiter(stated.orElse('\t')).dialect();
        }
        List<Reading> readings =
                readings(USUAL_DELIMITERS).filter(DialectFinder::isTable).toList();
        if (readings.isEmpty() && !namedTsv) {
            readings = readings(UNUSUAL_DELIMITERS).filter(this::isClearTable).toList();
        }
        Reading best = readings.size() == 1
                ? readings.getFirst()
                : readings.stream().max(Comparator.comparingDouble(this::score)).orElse(null);
        if (best == null || (namedTsv && best.rows().getFirst().cells().size() == 1)) {
            return withDelimiter(namedTsv ? '\t' : ',').dialect();
        }
        return isColumnOfDecimalCommas(best) ? withDelimiter(';').dialect() : best.dialect();
    }

    private Stream<Reading> readings(String delimiters) {
        return delimiters
                .chars()
                .filter(delimiter -> start.indexOf(delimiter) >= 0)
                .mapToObj(delimiter -> withDelimiter((char) delimiter));
    }

    /** The best reading with this separator, or the one that the options leave. */
    private Reading withDelimiter(char delimiter) {
        byte quote = options.find(Option.QUOTE)
                .map(chosen -> chosen.isEmpty() ? Dialect.NO_QUOTE : (byte) chosen.charAt(0))
                .orElse((byte) '"');
        boolean backslash = options.find(Option.ESCAPE).orElse(null) == Escape.BACKSLASH;
        if (quote == delimiter) {
            throw new Refusal(Code.USAGE, "The separator and the quote must differ. Change --delimiter or --quote.");
        }
        Reading best = withQuote((byte) delimiter, quote, backslash);
        if (!options.has(Option.ESCAPE) && flaws(best) > 0 && start.contains("\\" + (char) quote)) {
            Reading escaped = withQuote((byte) delimiter, quote, true);
            best = flaws(escaped) < flaws(best) ? escaped : best;
        }
        if (options.has(Option.QUOTE)) {
            return best;
        }
        if (flaws(best) > 0 && start.indexOf('\'') >= 0) {
            Reading apostrophes = Stream.of(false, true)
                    .map(escape -> withQuote((byte) delimiter, (byte) '\'', escape))
                    .min(Comparator.comparingInt(DialectFinder::flaws))
                    .orElseThrow();
            best = 2 * flaws(apostrophes) < flaws(best) && apostrophes.quotedFields() > best.quotedFields()
                    ? apostrophes
                    : best;
        }
        if (delimiter == '\t' && best.strayQuotes() > 0 && best.quotedFields() == 0) {
            Reading bare = withQuote((byte) delimiter, Dialect.NO_QUOTE, false);
            best = flaws(bare) < flaws(best) ? bare : best;
        }
        return best;
    }

    private Reading withQuote(byte delimiter, byte quote, boolean backslash) {
        SeparatorSpaces chosen = options.find(Option.SEPARATOR_SPACES).orElse(null);
        Reading plain = read(new Dialect(delimiter, quote, backslash, chosen == SeparatorSpaces.DROP));
        if (chosen != null || !start.contains((char) delimiter + " ")) {
            return plain;
        }
        int width = commonWidth(plain);
        List<RawRow> wide = plain.rows().stream()
                .filter(row -> row.cells().size() > 1 && row.cells().size() >= width)
                .toList();
        boolean everyOnePadded = !wide.isEmpty()
                && wide.stream()
                        .allMatch(row ->
                                row.cells().stream().skip(1).allMatch(cell -> cell == null || cell.startsWith(" ")));
        Reading padded = delimiter == ' ' || everyOnePadded || flaws(plain) > 0
                ? read(new Dialect(delimiter, quote, backslash, true))
                : plain;
        return everyOnePadded
                        || (flaws(padded) < flaws(plain)
                                && (delimiter == ' ' || padded.quotedFields() > plain.quotedFields()))
                ? padded
                : plain;
    }

    private Reading read(Dialect dialect) {
        return Reading.of(text, dialect, firstLine, ROWS_JUDGED, mostFields);
    }

    /** The commonest number of fields above one, or 1 if no row has more. */
    private static int commonWidth(Reading reading) {
        Map<Integer, Integer> counts = new LinkedHashMap<>();
        reading.rows().stream()
                .map(row -> row.cells().size())
                .filter(width -> width > 1)
                .forEach(width -> counts.merge(width, 1, Integer::sum));
        return counts.isEmpty()
                ? 1
                : Collections.max(counts.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
    }

    private static int rowsOfCommonWidth(Reading reading) {
        int width = commonWidth(reading);
        return (int) reading.rows().stream()
                .filter(row -> row.cells().size() == width)
                .count();
    }

    private static int flaws(Reading reading) {
        return reading.rows().size()
                - rowsOfCommonWidth(reading)
                + reading.strayQuotes()
                + (reading.openQuoteLine() > 0 ? 1 : 0);
    }

    /** Whether, below any titles, at least half of the rows are split. */
    private static boolean isTable(Reading reading) {
        List<RawRow> rows = reading.rows();
        List<RawRow> table =
                rows.stream().dropWhile(row -> row.cells().size() == 1).toList();
        long split = table.stream().filter(row -> row.cells().size() > 1).count();
        int titles = rows.size() - table.size();
        return !table.isEmpty()
                && 2 * split >= table.size()
                && (titles == 0 || (split > 1 && titles <= HeaderFinder.MOST_TITLE_ROWS));
    }

    /** Names and times hold spaces and colons too, so those separate only an even table with typed or quoted cells. */
    private boolean isClearTable(Reading reading) {
        List<RawRow> rows = reading.rows();
        boolean even = rows.size() > 1
                && commonWidth(reading) > 1
                && 10 * flaws(reading) <= rows.size()
                && rows.getFirst().cells().size() == commonWidth(reading);
        boolean inText =
                reading.dialect().delimiter() == ' ' || reading.dialect().delimiter() == ':';
        if (!even || !inText) {
            return even;
        }
        boolean wholeValues = rows.stream().skip(1).anyMatch(row -> classifier.isTyped(row.text()));
        return !wholeValues
                && (reading.quotedFields() > 0
                        || (commonWidth(reading) > 2 && quality(reading) > 0.15)
                        || quality(reading) > 0.5);
    }

    private double score(Reading reading) {
        double consistency = (rowsOfCommonWidth(reading) - reading.strayQuotes())
                / (double) reading.rows().size();
        return consistency * (2 + quality(reading)) + 0.01 * Math.min(commonWidth(reading), 10);
    }

    /** From -1 to 1: typed cells speak for a reading, and cells that still hold separators or quotes against it. */
    private double quality(Reading reading) {
        return reading.rows().stream()
                .flatMap(row -> row.filledCells().stream())
                .limit(CELLS_JUDGED)
                .mapToDouble(cell -> classifier.isTyped(cell)
                        ? 1
                        : cell.chars().anyMatch(c -> "\t;|\"".indexOf(c) >= 0)
                                ? -1
                                : cell.matches("(?s).*,\\S.*") ? -0.5 : 0)
                .average()
                .orElse(0);
    }

    /** One column saved where the separator is a semicolon shows none, only its decimal commas. */
    private boolean isColumnOfDecimalCommas(Reading reading) {
        List<RawRow> rows = reading.rows();
        return reading.dialect().delimiter() == ','
                && rows.getFirst().cells().size() == 1
                && rows.stream().skip(1).allMatch(row -> classifier.classOf(row.text()) == Traits.NUMBER)
                && rows.stream().skip(1).anyMatch(row -> row.text().matches(".*,(\\d{1,2}|\\d{4,})\\D*"));
    }
}
