package dev.loadbay.formats.grid;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Question.Answer;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies.ShortRows;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.formats.grid.Likeness.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Finds the header of a delimited file or a sheet. Both use this one rule, so a sheet and its CSV give one table. */
public final class HeaderFinder {
    public static final int MOST_TITLE_ROWS = 20;

    /** How many rows that are not empty it wants to see, after the chosen header if there is one. */
    public static final int ROWS_WANTED = 100;

    private final List<GridRow> rows = new ArrayList<>();
    private final Options options;
    private final LongFunction<String> place;
    private final List<String> notes = new ArrayList<>();
    private final List<Question> questions = new ArrayList<>();

    private HeaderFinder(List<RawRow> rawRows, Options options, LongFunction<String> place) {
        this.options = options;
        this.place = place;
        Classifier classifier = new Classifier();
        for (RawRow row : rawRows) {
            rows.add(new GridRow(row, classifier));
        }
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
        return options.find(Option.COLUMNS).map(header::named).orElse(header);
    }

    private Header chosen(long line) {
        if (line == 0) {
            return withoutHeader(0);
        }
        int index = IntStream.range(0, rows.size())
                .filter(candidate -> line(candidate) == line)
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Code.COLUMN_NAME,
                        "No row with values starts at " + place.apply(line) + ". Give another with --header."));
        return withHeader(HeaderRows.only(index));
    }

    private Header detected() {
        int ruled = headerOverRule();
        if (ruled >= 0) {
            notes.add("Skipped the ruled line at " + place.apply(line(ruled + 1))
                    + ". To load it as data, use --header " + line(ruled) + ".");
            return withHeader(new HeaderRows(ruled, ruled, true));
        }
        if (TableStart.isPlainlyFirst(rows.subList(0, Math.min(rows.size(), MOST_TITLE_ROWS + 2)))) {
            return withHeader(HeaderRows.only(0));
        }
        if (rows.size() == 1) {
            return TableStart.ofOnlyRow(rows.getFirst()).isHeader() ? withHeader(HeaderRows.only(0)) : withoutHeader(0);
        }
        GridSample sample = new GridSample(rows);
        TableStart start = TableStart.find(sample);
        ask(start);
        if (!start.isHeader()) {
            return withoutHeader(start.index());
        }
        HeaderRows header = HeaderRows.around(sample, start.index());
        int next = header.index() + 1;
        if (header.hasUnits()) {
            notes.add("Skipped the units at " + shown(next) + ". To load them as data, use --header "
                    + line(header.index()) + ".");
        } else if (next < rows.size() && new Likeness(sample, rows.get(next)).verdict == Verdict.NAMES) {
            notes.add("The row at " + shown(next) + " has words where the rows below have numbers or dates."
                    + " It is read as data. If it is the header, use --header " + line(next) + ".");
        }
        return withHeader(header);
    }

    /** The row of words that a ruled line sets apart from rows of its width, with only lone titles above it; else -1. */
    private int headerOverRule() {
        int index = 0;
        while (index < Math.min(rows.size(), MOST_TITLE_ROWS)
                && (rows.get(index).isLone() || rows.get(index).isRule())) {
            index++;
        }
        boolean found = index + 2 < rows.size()
                && rows.get(index + 1).isRule()
                && !rows.get(index).hasTypedCell()
                && !rows.get(index).isDetail()
                && rows.get(index + 2).width() == rows.get(index).width()
                && rows.stream().skip(index + 2L).filter(GridRow::isRule).count() <= 1;
        return found ? index : -1;
    }

    private void ask(TableStart start) {
        int index = start.index();
        Answer isHeader = Option.HEADER.answer(Long.toString(line(index)), "it is the header");
        Answer isData = Option.HEADER.answer("none", "every row is data");
        String either = "The row at " + shown(index) + " could be the header or data.";
        switch (start.doubt()) {
            case NONE -> {}
            case MAY_BE_DATA -> questions.add(new Question(Code.COLUMN_NAME, either, isHeader, isData));
            case MAY_BE_HEADER -> questions.add(new Question(Code.COLUMN_NAME, either, isData, isHeader));
            case TITLES_MAY_BE_TABLE ->
                questions.add(new Question(
                        Code.COLUMN_NAME,
                        "The header seems to be at " + shown(index) + ", but the table could also start above it, at "
                                + shown(0) + ".",
                        Option.HEADER.answer(Long.toString(line(index)), "skip what is above it"),
                        Option.HEADER.answer(Long.toString(line(0)), "the first row is the header"),
                        isData));
        }
    }

    private Header withoutHeader(int first) {
        List<GridRow> data = rows.subList(first, rows.size());
        int width = pads()
                ? data.stream().mapToInt(GridRow::width).max().orElseThrow()
                : commonWidth(data, data.getFirst().width());
        noteTitles(first);
        if (!options.has(Option.HEADER)) {
            notes.add("The first row looks like data, so the file is read without a header. If it is one, use --header "
                    + line(first) + ".");
        }
        return new Header(Collections.nCopies(width, ""), 0, line(first), firstRows(first), notes, questions);
    }

    private Header withHeader(HeaderRows found) {
        int index = found.index();
        List<String> names = found.names(rows);
        boolean keepsSpaces = options.has(Option.KEEP_NAMES);
        names.replaceAll(name -> keepsSpaces && !name.isBlank() ? name : name.strip());
        int last = found.hasUnits() ? index + 1 : index;
        List<GridRow> data = rows.subList(last + 1, rows.size());
        int width = commonWidth(data, names.size());
        // A separator at the end of the header, or of every row, makes no column.
        while (names.size() > width && names.getLast().isEmpty()) {
            names.removeLast();
        }
        noteTitles(found.first());
        if (found.first() < index) {
            notes.add("The group names from " + shown(found.first()) + " are joined to the names under them.");
        }
        boolean isShort = width > names.size() && data.getFirst().width() > names.size();
        if (isShort && !pads() && !options.has(Option.COLUMNS) && hasValuesPast(data, width, names.size())) {
            askAboutShortHeader(index, names.size(), width);
        }
        Header header = new Header(
                names, line(index), rows.get(last).raw.lastLine() + 1, firstRows(last + 1), notes, questions);
        return isShort ? header.widenedTo(width) : header;
    }

    private static boolean hasValuesPast(List<GridRow> data, int width, int named) {
        return data.stream()
                .anyMatch(row ->
                        row.width() == width && IntStream.range(named, width).anyMatch(row::has));
    }

    private void askAboutShortHeader(int index, int named, int width) {
        questions.add(new Question(
                Code.SHORT_HEADER,
                "The header at " + place.apply(line(index)) + " has " + Words.count(named, "field")
                        + ", but most rows, from " + place.apply(line(index + 1)) + " on, have more fields: " + width
                        + ".",
                Option.SHORT_ROWS.answer("pad", "name the extra columns"),
                Option.HEADER.answer(Long.toString(line(index + 1)), "the next row is the header"),
                Option.DELIMITER.answer(
                        "tab", named == 1 ? "each line is one value" : "the separator is another, such as a tab")));
    }

    /** The number of fields that more than half of these rows have, else {@code otherwise}. */
    private static int commonWidth(List<GridRow> data, int otherwise) {
        Map<Integer, Integer> counts = new HashMap<>();
        for (GridRow row : data) {
            if (2 * counts.merge(row.width(), 1, Integer::sum) > data.size()) {
                return row.width();
            }
        }
        return otherwise;
    }

    private boolean pads() {
        return options.find(Option.SHORT_ROWS).orElse(null) == ShortRows.PAD;
    }

    private void noteTitles(int count) {
        if (count > 0) {
            List<String> titles = rows.subList(0, Math.min(count, MOST_TITLE_ROWS)).stream()
                    .map(HeaderFinder::quoted)
                    .toList();
            notes.add("Skipped " + Words.count(count, "row") + " above the table: " + String.join(", ", titles)
                    + (count > titles.size() ? " and more." : "."));
        }
    }

    private List<RawRow> firstRows(int count) {
        return rows.subList(0, count).stream().map(row -> row.raw).toList();
    }

    private long line(int index) {
        return rows.get(index).raw.line();
    }

    private String shown(int index) {
        return place.apply(line(index)) + " (" + quoted(rows.get(index)) + ")";
    }

    private static String quoted(GridRow row) {
        return Words.quoted(String.join(" ", row.filled));
    }
}
