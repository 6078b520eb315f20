package dev.loadbay.formats.csv;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.core.value.Traits;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the separator under which a file's start is the most consistent table. */
final class DialectFinder {
    /** In the order that settles a tie: text holds commas more often than tabs. */
    private static final String USUAL = "\t;|,";

    private static final String UNUSUAL = "\u0001\u001f~^ :";
    private static final int CELLS_JUDGED = 300;
    private static final int WIDEST_REWARDED = 10;

    private final String text;
    private final QuoteFinder quotes;
    private final Map<Character, Reading> readings = new HashMap<>();
    private final Classifier classifier = new Classifier();

    /** {@code text} is the file's start, a character for each byte, and {@code reader} reads it under any dialect. */
    DialectFinder(String text, Options options, Function<Dialect, Reading> reader) {
        this.text = text;
        quotes = new QuoteFinder(text, options, reader);
    }

    Reading withSeparator(char separator) {
        return readings.computeIfAbsent(separator, quotes::read);
    }

    /** A file that is named as tab-separated is, unless it has no tab and another separator splits it evenly. */
    Reading findInTsv() {
        return text.indexOf('\t') >= 0
                ? withSeparator('\t')
                : bestTable().filter(Reading::isFlawless).orElseGet(() -> withSeparator('\t'));
    }

    Reading find() {
        String inFirstLine = usualInFirstLine();
        if (inFirstLine.length() == 1 && withSeparator(inFirstLine.charAt(0)).isFlawless()) {
            return withSeparator(inFirstLine.charAt(0));
        }
        if (isColumnOfDecimalCommas(withSeparator(','))) {
            return withSeparator(';');
        }
        Optional<Reading> usual = bestTable();
        boolean splitsFirstRow = usual.isPresent() && usual.get().titles() == 0;
        Optional<Reading> unusual = splitsFirstRow
                ? Optional.empty()
                : readings(UNUSUAL).filter(this::isClearTable).findFirst();
        return unusual.or(() -> usual).orElseGet(() -> withSeparator(','));
    }

    private String usualInFirstLine() {
        String found = "";
        for (int at = 0; at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r'; at++) {
            char c = text.charAt(at);
            found = USUAL.indexOf(c) >= 0 && found.indexOf(c) < 0 ? found + c : found;
        }
        return found;
    }

    private Optional<Reading> bestTable() {
        return readings(USUAL).filter(Reading::isTable).max(Comparator.comparingDouble(this::score));
    }

    private Stream<Reading> readings(String separators) {
        return separators.chars().filter(c -> text.indexOf(c) >= 0).mapToObj(c -> withSeparator((char) c));
    }

    /** The share of even rows counts most, then how clean the cells are, then how many columns there are. */
    private double score(Reading reading) {
        double consistency = (reading.evenRows() - reading.strays.size()) / (double) reading.judged.size();
        double cleanness = reading.judged.stream()
                .flatMap(row -> row.filledCells().stream())
                .limit(CELLS_JUDGED)
                .mapToDouble(this::cleanness)
                .average()
                .orElse(0);
        boolean quotesFit = reading.quotedFields > 0 && reading.strays.isEmpty();
        return consistency * (3 + cleanness + (quotesFit ? 1 : 0)) + 0.01 * Math.min(reading.width, WIDEST_REWARDED);
    }

    /** A typed cell speaks for a reading, and one that still holds a separator or a quote speaks against it. */
    private double cleanness(String cell) {
        if (classifier.isTyped(cell)) {
            return 1;
        }
        if (cell.chars().anyMatch(c -> "\t;|\"".indexOf(c) >= 0)) {
            return -1;
        }
        return cell.replace(", ", "").contains(",") ? -0.5 : 0;
    }

    /** Names, addresses and times hold spaces and colons too, so those need more than an even table. */
    private boolean isClearTable(Reading reading) {
        List<RawRow> rows = reading.judged;
        if (rows.size() < 2 || rows.getFirst().cells().size() == 1) {
            return false;
        }
        boolean isEven = rows.getFirst().cells().size() == reading.width && 10 * reading.flaws() <= rows.size();
        if (reading.dialect.delimiter() != ' ' && reading.dialect.delimiter() != ':') {
            return isEven;
        }
        if (hasQuotedFieldsThroughout(reading)) {
            return true;
        }
        if (!isEven || withSeparator(',').isTable() || withSeparator(';').isTable()) {
            return false;
        }
        List<RawRow> data = rows.subList(1, rows.size());
        if (2 * data.stream().filter(row -> classifier.isTyped(row.text())).count() > data.size()) {
            return false;
        }
        List<String> first = rows.getFirst().filledCells();
        return first.stream().noneMatch(classifier::isTyped)
                ? typedColumns(data, reading.width) > 1
                : first.stream().allMatch(classifier::isTyped) && !isListOfCodes(rows);
    }

    /** Quotes that open and close at this separator in every row, and not just around a nickname. */
    private boolean hasQuotedFieldsThroughout(Reading reading) {
        List<RawRow> rows = reading.judged;
        return reading.quotedFields >= rows.size()
                && reading.strays.isEmpty()
                && rows.stream().allMatch(row -> row.text().indexOf(reading.dialect.quote()) >= 0)
                && (rows.getFirst().text().charAt(0) == reading.dialect.quote()
                        || typedColumns(rows.subList(1, rows.size()), reading.width) > 0);
    }

    /** A time after a date makes one value with it. */
    private long typedColumns(List<RawRow> data, int width) {
        return IntStream.range(0, Math.min(width, CELLS_JUDGED))
                .filter(column -> 10 * countTyped(data, column) >= 9L * data.size())
                .filter(column -> column == 0 || classifier.classOf(cell(data.getFirst(), column)) != Traits.TIME)
                .count();
    }

    private long countTyped(List<RawRow> data, int column) {
        return data.stream()
                .filter(row -> classifier.isTyped(cell(row, column)))
                .count();
    }

    private static String cell(RawRow row, int column) {
        return column < row.cells().size() ? requireNonNullElse(row.cells().get(column), "") : "";
    }

    /** Phone and card numbers: groups of digits, and as many in every row. */
    private static boolean isListOfCodes(List<RawRow> rows) {
        int length = rows.getFirst().text().length();
        return rows.stream()
                .map(RawRow::text)
                .allMatch(line -> line.startsWith("+") || (line.length() == length && line.matches("[\\d :]+")));
    }

    /** One column saved where the separator is a semicolon shows none, only its decimal commas. */
    private boolean isColumnOfDecimalCommas(Reading reading) {
        List<RawRow> data = reading.judged.stream().skip(1).toList();
        return reading.titles() > 0
                && text.indexOf(';') < 0
                && data.getFirst().line() == reading.judged.getFirst().lastLine() + 1
                && data.stream().allMatch(row -> isNumberOrNull(row.text()))
                && data.stream().anyMatch(row -> row.text().matches(".*,(\\d{1,2}|\\d{4,})\\D*"));
    }

    private boolean isNumberOrNull(String value) {
        return (classifier.classOf(value) & (Traits.NUMBER | Traits.NULL_WORD)) != 0;
    }
}
