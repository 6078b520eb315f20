package dev.loadbay.workspace;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Job;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.pipeline.Pipeline;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.pipeline.WrittenRows;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows to show, as text.
 *
 * @param total the rows of the whole table or result; absent if there are more than were counted
 */
public record Grid(
        List<Heading> columns,
        List<List<@Nullable String>> rows,
        @Nullable Long total) {
    private static final int LONGEST_CELL = 2000;

    public record Heading(String name, String type, boolean numeric) {}

    /** The first rows of a table or a query, as many as {@code tuning} previews. */
    public static Grid of(Source source, Tuning tuning, Job job) {
        Outcome outcome = Pipeline.run(new Pipeline.Setup(
                source,
                Target.FILE,
                Options.NONE.with(Option.KEEP_NAMES),
                _ -> Load.DISCARDING,
                RejectLog.NONE,
                tuning,
                job));
        if (outcome.refusal() != null) {
            throw outcome.refusal();
        }
        long read = requireNonNull(outcome.tally()).counts().read();
        return new Grid(
                requireNonNull(outcome.plan()).columns().stream()
                        .map(column -> new Heading(
                                column.name(),
                                column.type().toString(),
                                column.type().isNumber()))
                        .toList(),
                outcome.sample().values().stream().map(Grid::shortened).toList(),
                tuning.glances() && read > tuning.previewRows() ? null : read);
    }

    /** A file's first rows, as they are written. */
    public static Grid written(Source source, int count) throws IOException {
        List<RawRow> rows = WrittenRows.first(source, count);
        return new Grid(
                source.layout().columns().stream()
                        .map(column -> new Heading(column.header(), DataType.TEXT.toString(), false))
                        .toList(),
                rows.stream().map(row -> shortened(row.cells())).toList(),
                null);
    }

    static List<@Nullable String> shortened(List<@Nullable String> cells) {
        List<@Nullable String> shown = new ArrayList<>(cells);
        shown.replaceAll(Grid::shortened);
        return shown;
    }

    /** A value that is too long to show ends in an ellipsis. */
    static @Nullable String shortened(@Nullable String cell) {
        return cell == null || cell.length() <= LONGEST_CELL
                ? cell
                : cell.substring(
                                0,
                                Character.isLowSurrogate(cell.charAt(LONGEST_CELL)) ? LONGEST_CELL - 1 : LONGEST_CELL)
                        + "…";
    }
}
