package dev.loadbay.formats.grid;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies.ShortRows;
import dev.loadbay.core.value.Classifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the header of a delimited file or a sheet. Both use this one rule, so a sheet and its CSV give one table. */
public final class HeaderFinder {
    public static final int MOST_TITLE_ROWS = 20;

    /** How many rows that are not empty it wants to see, after the chosen header if there is one. */
    public static final int ROWS_WANTED = 100;

    private final List<RawRow> rows;
    private final Options options;
    private final LongFunction<String> place;

    private HeaderFinder(List<RawRow> rows, Options options, LongFunction<String> place) {
        this.rows = rows;
        this.options = options;
        this.place = place;
    }

    /**
     * {@code rows} are the grid's first rows that are not empty. A sheet gives each of them the same number of cells.
     * {@code place} names a row in messages.
     */
    public static Header find(List<RawRow> rows, Options options, LongFunction<String> place) {
        if (rows.isEmpty()) {
            throw new Refusal(Code.EMPTY_FILE, "The file has no rows, not even a header. Export or download it again.");
        }
        HeaderFinder finder = new HeaderFinder(rows, options, place);
        Header header = options.find(Option.HEADER).map(finder::chosen).orElseGet(finder::detected);
        return options.find(Option.COLUMNS).map(names -> named(header, names)).orElse(header);
    }

    private Header chosen(long line) {
        if (line == 0) {
            return withoutHeader(0);
        }
        return withHeader(IntStream.range(0, rows.size())
                .filter(index -> rows.get(index).line() == line)
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Code.COLUMN_NAME,
                        "No row with values starts at " + place.apply(line) + ". Give another with --header.")));
    }

    private Header detected() {
        GridSample sample = new GridSample(rows);
        int candidates = Math.min(rows.size() - 1, MOST_TITLE_ROWS + 1);
        int best = -1;
        for (int index = 0; index < candidates; index++) {
            RawRow row = rows.get(index);
            if (sample.looksLikeData(row)
                    && (best >= 0
                            ? !sample.isSparse(rows.get(best))
                                    && rows.get(best).cells().size() >= sample.width
                                    && !isDetail(row)
                            : !sample.isSparse(row) && !isDetail(row))) {
                break;
            }
            if (sample.contrasts(row) && (best < 0 || isBetter(sample, index, best))) {
                best = index;
            }
        }
        if (best >= 0 && !(sample.isSparse(rows.get(best)) && sample.followsGap(best + 1))) {
            return withHeader(best);
        }
        int first = 0;
        while (first < candidates - 1 && first < MOST_TITLE_ROWS && isPlainTitle(sample, first)) {
            first++;
        }
        boolean isData = rows.size() == 1
                ? sample.isAllLikeData(rows.getFirst())
                        && !sample.isSparse(rows.getFirst())
                        && allTyped(rows.getFirst())
                : sample.isAllLikeData(rows.get(first));
        return isData ? withoutHeader(first) : withHeader(first);
    }

    private static boolean allTyped(RawRow row) {
        return row.filledCells().stream().allMatch(new Classifier()::isTyped);
    }

    /** "Account:, 4471", as exports put above their tables. */
    private static boolean isDetail(RawRow row) {
        return row.filledCells().getFirst().endsWith(":");
    }

    /** A later row takes over if it names more columns, or as many after an empty row. */
    private boolean isBetter(GridSample sample, int index, int best) {
        int gain = sample.coverage(rows.get(index)) - sample.coverage(rows.get(best));
        return gain > 0
                || (gain == 0
                        && (sample.followsGap(index) || isDetail(rows.get(best)))
                        && sample.looksLikeData(rows.get(index + 1))
                        && (index > best + 1
                                || isDetail(rows.get(best))
                                || rows.get(best).cells().size() != sample.width));
    }

    /** A title by its shape alone, for tables in which the header looks no different from the data. */
    private boolean isPlainTitle(GridSample sample, int index) {
        RawRow row = rows.get(index);
        if (!sample.isSparse(row) && row.cells().size() >= sample.width) {
            return false;
        }
        List<String> filled = row.filledCells();
        boolean blockEndsInGap = IntStream.rangeClosed(index + 1, Math.min(rows.size() - 1, MOST_TITLE_ROWS))
                .takeWhile(next -> sample.isSparse(rows.get(next - 1))
                        || rows.get(next - 1).cells().size() < sample.width)
                .anyMatch(sample::followsGap);
        boolean isPhrase = filled.size() == 1
                && (filled.getFirst().split("\\s+", 3).length > (sample.width > 2 ? 1 : 2)
                        || row.cells().size() >= sample.width);
        return !sample.looksLikeData(row) && (blockEndsInGap || isPhrase || isDetail(row));
    }

    private Header withoutHeader(int first) {
        int width = commonWidth(
                rows.subList(first, rows.size()), rows.get(first).cells().size());
        List<String> notes = new ArrayList<>(titleNote(first));
        if (!options.has(Option.HEADER)) {
            notes.add("The first row looks like data, so the file is read without a header. If it is one, use --header "
                    + rows.get(first).line() + ".");
        }
        return new Header(
                Collections.nCopies(pads() ? widest(first) : width, ""),
                0,
                rows.get(first).line(),
                notes,
                List.of());
    }

    private Header withHeader(int index) {
        RawRow row = rows.get(index);
        List<String> names = new ArrayList<>(IntStream.range(0, row.cells().size())
                .mapToObj(column -> GridSample.cell(row, column))
                .toList());
        List<RawRow> data = rows.subList(index + 1, rows.size());
        int width = commonWidth(data, names.size());
        // A separator at the end of the header, or of every row, makes no column.
        while (names.size() > width && names.getLast().isEmpty()) {
            names.removeLast();
        }
        Header header = new Header(names, row.line(), row.lastLine() + 1, titleNote(index), List.of());
        if (width <= names.size() || data.getFirst().cells().size() <= names.size()) {
            return header;
        }
        boolean extrasAreEmpty = data.stream()
                .filter(wide -> wide.cells().size() == width)
                .allMatch(wide -> IntStream.range(names.size(), width)
                        .allMatch(column -> GridSample.cell(wide, column).isEmpty()));
        if (extrasAreEmpty || pads() || options.has(Option.COLUMNS)) {
            return header.widenedTo(width);
        }
        Question question = new Question(
                Code.SHORT_HEADER,
                "The header at " + place.apply(row.line()) + " has " + Words.count(names.size(), "field")
                        + ", but most rows, from " + place.apply(data.getFirst().line()) + " on, have more fields: "
                        + width + ".",
                Option.SHORT_ROWS.answer("pad", "name the extra columns"),
                Option.HEADER.answer(Long.toString(data.getFirst().line()), "the next row is the header"),
                Option.DELIMITER.answer("tab", "or whichever separator is right"));
        return new Header(names, header.line(), header.firstDataLine(), header.notes(), List.of(question))
                .widenedTo(width);
    }

    /** The number of fields that more than half of these rows have, else {@code otherwise}. */
    private static int commonWidth(List<RawRow> data, int otherwise) {
        Map<Integer, Long> counts =
                data.stream().collect(Collectors.groupingBy(row -> row.cells().size(), Collectors.counting()));
        return counts.entrySet().stream()
                .filter(count -> 2 * count.getValue() > data.size())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(otherwise);
    }

    private int widest(int first) {
        return rows.stream()
                .skip(first)
                .mapToInt(row -> row.cells().size())
                .max()
                .orElseThrow();
    }

    private boolean pads() {
        return options.find(Option.SHORT_ROWS).orElse(null) == ShortRows.PAD;
    }

    private List<String> titleNote(int count) {
        List<String> titles = rows.subList(0, count).stream()
                .map(row -> Words.quoted(String.join(" ", row.filledCells())))
                .toList();
        return count == 0
                ? List.of()
                : List.of("Skipped " + Words.count(count, "row") + " above the table: "
                        + String.join(", ", titles.subList(0, Math.min(count, MOST_TITLE_ROWS)))
                        + (count > MOST_TITLE_ROWS ? " and more." : "."));
    }

    private static Header named(Header header, String list) {
        List<String> names =
                Arrays.stream(list.split(",", -1)).map(String::strip).toList();
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).isEmpty() || names.indexOf(names.get(i)) < i) {
                throw new Refusal(
                        Code.COLUMN_NAME,
                        "Name " + (i + 1) + " in --columns is "
                                + (names.get(i).isEmpty()
                                        ? "empty."
                                        : "repeated: " + Words.quoted(names.get(i)) + "."));
            }
        }
        if (names.size() > header.names().size()) {
            throw new Refusal(
                    Code.COLUMN_NAME,
                    "--columns gives " + Words.count(names.size(), "name") + ", but the file has "
                            + Words.count(header.names().size(), "column") + ".");
        }
        List<String> all = Stream.concat(names.stream(), header.names().stream().skip(names.size()))
                .toList();
        return new Header(all, header.line(), header.firstDataLine(), header.notes(), header.questions());
    }
}
