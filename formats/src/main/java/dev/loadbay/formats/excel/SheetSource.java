package dev.loadbay.formats.excel;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies.MergedCells;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.LayoutChanged;
import dev.loadbay.core.read.Limits;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.SequentialScan;
import dev.loadbay.core.read.Source;
import dev.loadbay.formats.grid.Header;
import dev.loadbay.formats.grid.HeaderFinder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One sheet as a table. Its columns and header come from its first rows. A later value outside those columns, or
 * merged cells, which are listed after the last row, change the layout.
 */
final class SheetSource implements Source {
    private static final int MOST_ROWS_ABOVE_HEADER = 1000;

    private final Book book;
    private final Options options;
    private final Job job;
    private final SheetChoice choice;
    private final Book.Sheet sheet;
    private Area used = Area.EMPTY;
    private Header header;
    /** The merges whose values are repeated. Null until the end of the sheet has been seen. */
    private @Nullable List<Area> merges;

    private List<Question> questions = List.of();

    /** Closing the source closes the book. */
    SheetSource(Book book, Options options, Job job) throws IOException {
        this.book = book;
        this.options = options;
        this.job = job;
        choice = new SheetChoice(book, options, job);
        sheet = choice.chosen().getFirst();
        header = HeaderFinder.find(firstRows(), options, this::place);
        MergedCells answer = options.find(Option.MERGED_CELLS).orElse(null);
        if (answer == MergedCells.FIRST) {
            merges = List.of();
        } else if (answer == MergedCells.REPEAT) {
            survey();
        }
    }

    private List<RawRow> firstRows() throws IOException {
        long headerRow = options.find(Option.HEADER).orElse(0L);
        Map<Integer, List<@Nullable String>> rows = new LinkedHashMap<>();
        SheetRow row = new SheetRow(options);
        try (RowReader reader = sheet.rows().open(row)) {
            long size = 0;
            int wanted = HeaderFinder.ROWS_WANTED;
            while (wanted > 0 && size < 2L * Limits.rowSize(options) && reader.nextFilled(row, job)) {
                if (row.number() >= headerRow || rows.size() < MOST_ROWS_ABOVE_HEADER) {
                    used = used.with(row);
                    Limits.checkColumns(used.width(), options);
                    rows.put(
                            row.number(),
                            IntStream.rangeClosed(0, row.lastColumn())
                                    .<@Nullable String>mapToObj(row::text)
                                    .toList());
                    size += row.bytes().size();
                    wanted -= row.number() > headerRow ? 1 : 0;
                }
            }
        }
        if (rows.isEmpty()) {
            throw new Refusal(
                    Code.EMPTY_FILE,
                    "The sheet " + Words.quoted(sheet.name()) + " has no values. Pick another with --sheet.");
        }
        return rows.entrySet().stream()
                .map(cells -> RawRow.of(
                        cells.getKey(),
                        IntStream.rangeClosed(used.firstColumn(), used.lastColumn())
                                .<@Nullable String>mapToObj(
                                        column -> column < cells.getValue().size()
                                                ? cells.getValue().get(column)
                                                : null)
                                .toList()))
                .toList();
    }

    /** Reads the whole sheet, to settle its columns and its merges. */
    private void survey() throws IOException {
        int knownFirstColumn = used.firstColumn();
        SheetRow row = new SheetRow(options);
        try (RowReader reader = sheet.rows().open(row)) {
            while (reader.nextFilled(row, job)) {
                used = used.with(row);
                Limits.checkColumns(used.width(), options);
            }
            if (merges == null) {
                settleMerges(inData(reader.merges()));
            }
        }
        List<String> names = new ArrayList<>(Collections.nCopies(knownFirstColumn - used.firstColumn(), ""));
        names.addAll(header.names());
        header = header.withNames(names).widenedTo(used.width());
    }

    private List<Area> inData(List<Area> areas) {
        return areas.stream()
                .filter(area -> area.firstRow() >= header.firstDataLine())
                .toList();
    }

    /** Asks only if repeating would change a row. */
    private void settleMerges(List<Area> areas) throws IOException {
        merges = areas;
        if (areas.isEmpty() || options.has(Option.MERGED_CELLS)) {
            return;
        }
        MergeFiller filler = new MergeFiller(areas);
        SheetRow row = new SheetRow(options);
        try (RowReader reader = sheet.rows().open(row)) {
            while (questions.isEmpty() && reader.nextFilled(row, job)) {
                MergeFiller.Merged merged = filler.fill(row);
                questions = merged == null ? List.of() : List.of(question(merged));
            }
        }
    }

    private Question question(MergeFiller.Merged merged) {
        Area area = merged.area();
        return new Question(
                Code.MERGED_CELLS,
                "The cell " + reference(area.firstRow(), area.firstColumn()) + ", " + Words.quoted(merged.text())
                        + ", is merged down to row " + area.lastRow() + ".",
                Option.MERGED_CELLS.answer("repeat", "give each row its value"),
                Option.MERGED_CELLS.answer("first", "keep it in the first row"));
    }

    @Override
    public Layout layout() {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("format", book.format());
        details.put("sheet", sheet.name());
        details.put("sheets", choice.summaries());
        return header.widenedTo(used.width()).layout(details, choice.notes(), questions);
    }

    @Override
    public List<RawRow> rowsAbove() {
        return header.above();
    }

    @Override
    public Scan scan() throws IOException {
        return new SheetScan();
    }

    @Override
    public String place(long line) {
        return "row " + line + " of " + Words.printable(sheet.name());
    }

    @Override
    public String place(long line, int column) {
        return reference(line, used.firstColumn() + column);
    }

    /** As in a formula, so that it can be pasted into Excel's name box. */
    private String reference(long row, int column) {
        String name = Words.printable(sheet.name());
        boolean plain = name.matches("[\\p{L}_][\\p{L}\\p{N}_.]*");
        return (plain ? name : "'" + name.replace("'", "''") + "'") + "!" + Area.letters(column) + row;
    }

    @Override
    public void close() throws IOException {
        book.close();
    }

    private final class SheetScan extends SequentialScan {
        private final SheetRow row = new SheetRow(options);
        private final RowReader reader;
        private final MergeFiller filler = new MergeFiller(requireNonNullElse(merges, List.of()));

        SheetScan() throws IOException {
            super(used.width());
            reader = sheet.rows().open(row);
        }

        @Override
        protected boolean readRow(BatchBuilder batch) throws IOException {
            if (!reader.nextFilled(row, job)) {
                List<Area> found = inData(reader.merges());
                if (merges == null && !found.isEmpty()) {
                    throw new LayoutChanged(() -> settleMerges(found));
                }
                return false;
            }
            if (row.number() >= header.firstDataLine()) {
                if (row.firstColumn() < used.firstColumn() || row.lastColumn() > used.lastColumn()) {
                    throw new LayoutChanged(SheetSource.this::survey);
                }
                filler.fill(row);
                row.addTo(batch, used.firstColumn());
            }
            return true;
        }

        @Override
        protected double progress() {
            return reader.progress();
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }
}
