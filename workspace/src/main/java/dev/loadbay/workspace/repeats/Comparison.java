package dev.loadbay.workspace.repeats;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Words;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.option.DateOrder;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Outcome;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.workspace.FileTask;
import dev.loadbay.workspace.Report;
import dev.loadbay.workspace.Upload;
import dev.loadbay.workspace.Workspace;
import dev.loadbay.workspace.repeats.HashFile.Overlap;
import dev.loadbay.workspace.service.KeptOriginal;
import dev.loadbay.workspace.state.HistoryEntry;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Compares a file with that of an earlier import: first as they are written, and then by their values. Where no copy of
 * the earlier file is left, the table's rows stand in for it.
 */
record Comparison(
        Workspace workspace,
        Destination destination,
        Target target,
        FileTask task,
        Source source,
        HistoryEntry earlier) {

    /** {@code notation} has what the whole file shows of its dates and numbers, which its new rows alone may not. */
    record Found(Overlap overlap, Options notation) {}

    Found run() throws IOException {
        KeptOriginal original = KeptOriginal.of(earlier, workspace.files()).orElse(null);
        if (original != null) {
            return original.read(workspace.adapters().inputs(), task.options(), task.job(), this::with);
        }
        try (Upload start = task.upload().start(earlier.size(), task.job())) {
            return start.sha256().equals(earlier.sha256())
                    ? KeptOriginal.read(
                            earlier,
                            start.file(),
                            workspace.adapters().inputs(),
                            task.options(),
                            task.job(),
                            this::with)
                    : byValues(null);
        }
    }

    private Found with(Source copy) throws IOException {
        Overlap written = asWritten(copy);
        if (written.grownAfter() > 0) {
            return new Found(written, Options.NONE);
        }
        Found found = byValues(copy);
        return found.overlap().equals(Overlap.NONE) ? new Found(written, Options.NONE) : found;
    }

    private Overlap asWritten(Source copy) throws IOException {
        try (HashFile before = new HashFile();
                HashFile now = new HashFile()) {
            new RowReader(copy, before, task.job()).readAsWritten(RowReader.headers(source));
            new RowReader(source, now, task.job()).readAsWritten(RowReader.headers(copy));
            return now.overlapWith(before, before.count(), afterLine());
        }
    }

    private Found byValues(@Nullable Source copy) throws IOException {
        // The history lacks the columns of an import that was erased, or killed after its commit.
        List<String> filled = !earlier.report().columns().isEmpty()
                ? earlier.report().columns().stream().map(Report.Column::name).toList()
                : requireNonNull(target.table()).columns().stream()
                        .map(TableColumn::name)
                        .toList();
        try (HashFile before = new HashFile();
                HashFile now = new HashFile()) {
            Outcome outcome =
                    new RowReader(source, now, task.job()).readConverted(target, task.options(), filled::contains);
            if (outcome.tally() == null) {
                throw requireNonNull(outcome.refusal());
            }
            ImportPlan plan = requireNonNull(outcome.plan());
            List<String> shared = RowReader.fieldsOf(plan, filled::contains).stream()
                    .filter(RowHasher.Field::isShared)
                    .map(RowHasher.Field::name)
                    .toList();
            long count =
                    copy != null && readsAsBefore(copy, before, shared) ? before.count() : readTable(before, shared);
            return new Found(now.overlapWith(before, count, afterLine()), notationOf(plan));
        }
    }

    /** False if the table has changed so that it would no longer take the earlier file. */
    private boolean readsAsBefore(Source copy, HashFile into, List<String> shared) {
        List<Report.Column> columns = earlier.report().columns();
        Options notation = usual(
                columns.stream()
                        .map(Report.Column::dateOrder)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                columns.stream()
                        .map(Report.Column::decimal)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse("point"));
        Options options = notation.over(KeptOriginal.readingOptions(earlier, task.options()));
        return new RowReader(copy, into, task.job())
                        .readConverted(target, options, shared::contains)
                        .tally()
                != null;
    }

    /** Gives the number of the earlier file's rows, or 0 if that cannot be told. */
    private long readTable(HashFile into, List<String> shared) throws IOException {
        try (Source stored = destination.read(requireNonNull(target.table()))) {
            new RowReader(stored, into, task.job()).readStored(shared);
        }
        return earlier.erasedAt() != null || new Options(earlier.options()).has(Option.SKIP_ROWS)
                ? 0
                : earlier.report().rows().read();
    }

    private long afterLine() {
        return task.options().find(Option.AFTER_LINE).orElse(0L);
    }

    /** A plan that has questions has only guessed. */
    private static Options notationOf(ImportPlan plan) {
        DateOrder order = plan.memory().dateOrder();
        DecimalMark mark = plan.memory().decimalMark();
        return plan.questions().isEmpty()
                ? usual(order == null ? null : Words.of(order), mark == null ? null : Words.of(mark))
                : Options.NONE;
    }

    private static Options usual(@Nullable String dateOrder, @Nullable String decimalMark) {
        Options options = dateOrder == null ? Options.NONE : Options.NONE.with(Option.USUAL_DATE_ORDER, dateOrder);
        return decimalMark == null ? options : options.with(Option.USUAL_DECIMAL, decimalMark);
    }
}
