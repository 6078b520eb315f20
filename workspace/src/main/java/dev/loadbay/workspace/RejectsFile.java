package dev.loadbay.workspace;

import static dev.loadbay.workspace.RejectsFileColumns.IMPORT;
import static dev.loadbay.workspace.RejectsFileColumns.LINE;
import static dev.loadbay.workspace.RejectsFileColumns.MISSHAPEN;
import static dev.loadbay.workspace.RejectsFileColumns.NOTATION;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Json;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.BatchBuilder;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.MalformedRow;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.pipeline.Reject;
import dev.loadbay.core.read.Layout;
import dev.loadbay.core.read.LayoutChanged;
import dev.loadbay.core.read.Scan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.ValueWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * A file to which rejects were saved, as it is imported again. Before the first file's own columns it has the line and the
 * reason. After them it has how its numbers and dates are read, what did not fit into the columns, and the import.
 */
final class RejectsFile implements RejectSource {
    /** The key in a row's notation for its {@link CellsFingerprint}, if it repeated a key when it was saved. */
    static final String HELD = "repeats";

    /** The key in a row's notation which says that a {@link CellGuard} may stand before digits. */
    static final String GUARDS = "guards";

    private static final Pattern ID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    private final Source saved;
    private @Nullable RejectsFileLines lines;

    /** A row of the file. {@code cells} are those of the first file's columns; the others are stripped, and may be empty. */
    record Row(long line, String rejectLine, String notation, String importId, List<@Nullable String> cells) {}

    RejectsFile(Source saved) {
        this.saved = saved;
    }

    static boolean isOne(Layout layout) {
        return RejectsFileColumns.of(layout).areOfSavedRejects();
    }

    private int indexOf(String header) {
        return RejectsFileColumns.of(saved.layout()).indexOf(header);
    }

    private int[] ownColumns() {
        return RejectsFileColumns.of(saved.layout()).own();
    }

    private @Nullable String text(Batch batch, int index, int row) {
        return index < 0
                ? null
                : ValueWriter.text(
                        requireNonNullElse(saved.layout().columns().get(index).declared(), DataType.TEXT),
                        batch.columns().get(index),
                        row);
    }

    private List<@Nullable String> ownCells(Batch batch, int[] own, int notation, int row) {
        String choices = requireNonNullElse(text(batch, notation, row), "");
        boolean guardsDigits = choices.isBlank() || choices.contains('"' + GUARDS + '"');
        List<@Nullable String> cells = new ArrayList<>();
        for (int index : own) {
            String text = text(batch, index, row);
            cells.add(text == null ? null : CellGuard.unguarded(text, guardsDigits));
        }
        return cells;
    }

    private List<Row> rows(Batch batch) {
        int[] own = ownColumns();
        int line = indexOf(LINE);
        int notation = indexOf(NOTATION);
        int importId = indexOf(IMPORT);
        return IntStream.range(0, batch.rowCount())
                .mapToObj(row -> new Row(
                        batch.lines()[row],
                        requireNonNullElse(text(batch, line, row), "").strip(),
                        requireNonNullElse(text(batch, notation, row), "").strip(),
                        requireNonNullElse(text(batch, importId, row), "").strip(),
                        ownCells(batch, own, notation, row)))
                .toList();
    }

    /** The first value of a column that Loadbay added. */
    private Optional<String> first(String header, Function<Row, String> cell) throws IOException {
        if (indexOf(header) < 0) {
            return Optional.empty();
        }
        try (Scan scan = saved.scan()) {
            Scan.Reader reader = scan.newReader();
            for (Batch batch; (batch = reader.next()) != null; ) {
                Optional<String> found = rows(batch).stream()
                        .map(cell)
                        .filter(text -> !text.isEmpty())
                        .findFirst();
                if (found.isPresent()) {
                    return found;
                }
            }
            return Optional.empty();
        } catch (LayoutChanged change) {
            change.revise();
            return first(header, cell);
        }
    }

    @Override
    public @Nullable String importId() throws IOException {
        String id = first(IMPORT, Row::importId).orElse(null);
        if (id != null && !ID.matcher(id).matches()) {
            throw new Refusal(
                    Code.DAMAGED_FILE,
                    "The column " + IMPORT + " has been changed: " + Words.quoted(id)
                            + " is no import's id. Restore it, or save the rejects again.");
        }
        return id;
    }

    /** See {@link RejectedFile#choices}. A file never gets to choose a replace. */
    Options choices() throws IOException {
        // A few leftover rows have no totals or notes under them.
        Options options = Options.NONE.with(Option.SKIP_FOOTER, "0");
        try {
            JsonNode given = Json.read(first(NOTATION, Row::notation).orElse("{}"), JsonNode.class);
            for (Option<?> option : List.of(
                    Option.DECIMAL, Option.DATE_ORDER, Option.MODE, Option.KEY, Option.EMPTY_CELLS, Option.CONSTANT)) {
                for (JsonNode value : given.path(option.name())) {
                    options = options.with(option, value.asString());
                }
            }
        } catch (JacksonException malformed) {
            throw new Refusal(
                    Code.DAMAGED_FILE,
                    "The column " + NOTATION
                            + " has been changed. Restore it, or remove it and give --decimal and --date-order.",
                    malformed);
        }
        return options.mode() == Policies.Mode.REPLACE ? options.without(Option.MODE) : options;
    }

    @Override
    public Selection select(Workspace workspace, Job job) throws IOException {
        RejectsFileLines.Builder found = new RejectsFileLines.Builder(requireNonNull(importId()), workspace, saved);
        try (Scan scan = saved.scan()) {
            Scan.Reader reader = scan.newReader();
            for (Batch batch; (batch = reader.next()) != null; ) {
                job.checkpoint();
                rows(batch).forEach(found::add);
                found.addMalformed(batch.malformed().size());
            }
        } catch (LayoutChanged change) {
            change.revise();
            return select(workspace, job);
        }
        lines = found.build();
        return lines.selection();
    }

    @Override
    public @Nullable LongPredicate skippedLines() {
        return lines == null ? null : lines.skipped()::contains;
    }

    @Override
    public long rejectLine(long line) {
        return requireNonNull(lines).rejectLine(line);
    }

    /** The file lacks the surplus values of a misshapen row, and any fix that was made in place. A repeat must be held. */
    @Override
    public boolean replacesStored(Reject failed) {
        return !failed.kinds().isEmpty()
                && (failed.repeatsKey()
                        || !requireNonNull(lines)
                                .fixed()
                                .contains(rejectLine(failed.row().line())));
    }

    @Override
    public Layout layout() {
        Layout whole = saved.layout();
        List<SourceColumn> columns = Arrays.stream(ownColumns())
                .mapToObj(whole.columns()::get)
                .map(column -> SourceColumn.untyped(CellGuard.unguarded(column.header(), false)))
                .toList();
        List<String> notes = Stream.concat(
                        whole.notes().stream(),
                        Stream.of("These are saved rejects, so the columns that Loadbay added are left out."))
                .toList();
        return new Layout(columns, Layout.Shape.GRID, whole.details(), notes, whole.questions());
    }

    @Override
    public String place(long line) {
        return saved.place(line);
    }

    @Override
    public Scan scan() throws IOException {
        Scan scan = saved.scan();
        int[] own = ownColumns();
        int notation = indexOf(NOTATION);
        int misshapen = indexOf(MISSHAPEN);
        return new Scan() {
            @Override
            public Reader newReader() {
                Reader reader = scan.newReader();
                BatchBuilder restored = new BatchBuilder(own.length);
                return () -> {
                    Batch batch = reader.next();
                    return batch == null ? null : restore(batch, own, notation, misshapen, restored);
                };
            }

            @Override
            public void close() throws IOException {
                scan.close();
            }
        };
    }

    private Batch restore(Batch batch, int[] own, int notation, int misshapen, BatchBuilder restored) {
        restored.clear();
        List<MalformedRow> malformed = new ArrayList<>(batch.malformed());
        for (int row = 0; row < batch.rowCount(); row++) {
            List<@Nullable String> cells = ownCells(batch, own, notation, row);
            if (!requireNonNullElse(text(batch, misshapen, row), "").isBlank()) {
                malformed.add(new MalformedRow(
                        RawRow.of(batch.lines()[row], cells),
                        "did not fit the file's columns",
                        "Put its values where they belong, and then empty its " + MISSHAPEN + " cell."));
                continue;
            }
            for (int i = 0; i < own.length; i++) {
                String text = cells.get(i);
                if (text != null) {
                    CellKind kind = batch.columns().get(own[i]) instanceof Cells kinded
                            ? Cells.kind(kinded.spans()[row])
                            : CellKind.TEXT;
                    restored.put(i, kind == CellKind.STRING ? CellKind.TEXT : kind, text);
                }
            }
            restored.endRow(batch.lines()[row]);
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
