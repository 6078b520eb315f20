package dev.loadbay.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.MalformedRow;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.LayoutChanged;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import dev.loadbay.workspace.state.RejectedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The file to which rejects are saved, and from which they are imported again. Before the file's own columns it has the
 * line and the reason, and after them how its numbers and dates are read and what did not fit into the columns.
 */
final class RejectsFile implements Source {
    private static final List<String> LEADING = List.of("_line", "_reason");
    private static final String NOTATION = "_read_as";
    private static final String MISSHAPEN = "_to_mend";

    /** A text that is saved behind one more apostrophe, so that no spreadsheet takes it for a formula. */
    private static final Pattern GUARDED = Pattern.compile("'+[=+\\-@\t\r]");

    private final Source saved;

    RejectsFile(Source saved) {
        this.saved = saved;
    }

    static boolean isOne(Layout layout) {
        return headers(layout).stream().limit(LEADING.size()).toList().equals(LEADING);
    }

    private static List<String> headers(Layout layout) {
        return layout.columns().stream().map(SourceColumn::header).toList();
    }

    /** The rejects as rows of such a file. */
    static Source toSave(Path snapshot, RejectedFile file) {
        int width = file.headers().size();
        Stream<String> own = IntStream.range(0, width)
                .mapToObj(i ->
                        file.hasHeader() ? file.headers().get(i) : file.names().get(i));
        List<SourceColumn> columns = Stream.of(LEADING.stream(), own, Stream.of(NOTATION, MISSHAPEN))
                .flatMap(headers -> headers)
                .map(header -> new SourceColumn(header, DataType.TEXT))
                .toList();
        String notation = Json.write(file.choices());
        boolean[] commas = new boolean[width];
        IntStream.range(0, width).forEach(i -> commas[i] = file.hasDecimalComma(i));
        return new RejectedRows(
                snapshot,
                new Layout(columns, Layout.Shape.RECORDS, Map.of("format", "rejects"), List.of(), List.of()),
                (row, batch) -> {
                    batch.put(0, CellKind.TEXT, Long.toString(row.line()));
                    batch.put(1, CellKind.TEXT, row.reason());
                    for (int i = 0; i < Math.min(width, row.cells().size()); i++) {
                        String cell = row.cells().get(i);
                        if (cell != null) {
                            // A file's true number has a point, whatever mark the text cells beside it have.
                            boolean respelled = commas[i]
                                    && !row.kinds().isEmpty()
                                    && row.kinds().get(i) == CellKind.NUMBER;
                            batch.put(
                                    LEADING.size() + i,
                                    CellKind.TEXT,
                                    respelled
                                            ? cell.replace('.', ',')
                                            : GUARDED.matcher(cell).lookingAt() ? "'" + cell : cell);
                        }
                    }
                    batch.put(LEADING.size() + width, CellKind.TEXT, notation);
                    if (row.kinds().isEmpty()) {
                        batch.put(LEADING.size() + width + 1, CellKind.TEXT, row.text());
                    }
                    batch.endRow(row.line());
                });
    }

    /** See {@link RejectedFile#choices}. A file never gets to choose a replace. */
    Options choices() throws IOException {
        int index = headers(saved.layout()).indexOf(NOTATION);
        try (Scan scan = saved.scan()) {
            Batch first = index < 0 ? null : scan.newReader().next();
            Cells cells = first != null && first.columns().get(index) instanceof Cells text ? text : null;
            String json = cells == null
                    ? "{}"
                    : IntStream.range(0, requireNonNull(first).rowCount())
                            .mapToObj(cells::text)
                            .filter(cell -> !cell.isBlank())
                            .findFirst()
                            .orElse("{}");
            // A few leftover rows have no totals or notes under them.
            Options options = Options.NONE.with(Option.SKIP_FOOTER, "0");
            JsonNode given = Json.read(json, JsonNode.class);
            for (Option<?> option : List.of(
                    Option.DECIMAL, Option.DATE_ORDER, Option.MODE, Option.KEY, Option.EMPTY_CELLS, Option.CONSTANT)) {
                for (JsonNode value : given.path(option.name())) {
                    options = options.with(option, value.asString());
                }
            }
            return options.mode() == Policies.Mode.REPLACE ? options.without(Option.MODE) : options;
        } catch (LayoutChanged change) {
            change.revise();
            return choices();
        } catch (JacksonException malformed) {
            throw new Refusal(
                    Code.DAMAGED_FILE,
                    "The column " + NOTATION
                            + " has been changed. Restore it, or remove it and give --decimal and --date-order.",
                    malformed);
        }
    }

    private int[] ownColumns() {
        List<String> headers = headers(saved.layout());
        return IntStream.range(LEADING.size(), headers.size())
                .filter(i -> !List.of(NOTATION, MISSHAPEN).contains(headers.get(i)))
                .toArray();
    }

    @Override
    public Layout layout() {
        Layout whole = saved.layout();
        List<SourceColumn> columns = Arrays.stream(ownColumns())
                .mapToObj(whole.columns()::get)
                .map(column -> SourceColumn.untyped(unguarded(column.header())))
                .toList();
        List<String> notes = Stream.concat(
                        whole.notes().stream(),
                        Stream.of("These are saved rejects, so the columns that Loadbay added are left out."))
                .toList();
        return new Layout(columns, Layout.Shape.GRID, whole.details(), notes, whole.questions());
    }

    private static String unguarded(String text) {
        return GUARDED.matcher(text).lookingAt() ? text.substring(1) : text;
    }

    @Override
    public String place(long line) {
        return saved.place(line);
    }

    @Override
    public Scan scan() throws IOException {
        Scan scan = saved.scan();
        int[] own = ownColumns();
        int misshapen = headers(saved.layout()).indexOf(MISSHAPEN);
        return new Scan() {
            @Override
            public Reader newReader() {
                Reader reader = scan.newReader();
                BatchBuilder restored = new BatchBuilder(own.length);
                return () -> {
                    Batch batch = reader.next();
                    return batch == null ? null : restore(batch, own, misshapen, restored);
                };
            }

            @Override
            public void close() throws IOException {
                scan.close();
            }
        };
    }

    private Batch restore(Batch batch, int[] own, int misshapen, BatchBuilder restored) {
        restored.clear();
        List<MalformedRow> malformed = new ArrayList<>(batch.malformed());
        for (int row = 0; row < batch.rowCount(); row++) {
            List<@Nullable String> cells = new ArrayList<>();
            for (int index : own) {
                Column column = batch.columns().get(index);
                String text = ValueWriter.text(
                        requireNonNullElse(saved.layout().columns().get(index).declared(), DataType.TEXT), column, row);
                cells.add(text == null ? null : unguarded(text));
                if (text != null) {
                    CellKind kind = column instanceof Cells kinded ? Cells.kind(kinded.spans()[row]) : CellKind.TEXT;
                    restored.put(cells.size() - 1, kind == CellKind.STRING ? CellKind.TEXT : kind, unguarded(text));
                }
            }
            if (misshapen >= 0
                    && batch.columns().get(misshapen) instanceof Cells marks
                    && !marks.text(row).isBlank()) {
                restored.dropRow();
                malformed.add(new MalformedRow(
                        RawRow.of(batch.lines()[row], cells),
                        "did not fit the file's columns",
                        "Put its values where they belong, and then empty its " + MISSHAPEN + " cell."));
            } else {
                restored.endRow(batch.lines()[row]);
            }
        }
        malformed.stream()
                .sorted(Comparator.comparingLong(bad -> bad.row().line()))
                .forEach(restored::add);
        return restored.build(batch.sequence(), batch.progress());
    }

    @Override
    public void close() throws IOException {
        saved.close();
    }
}
