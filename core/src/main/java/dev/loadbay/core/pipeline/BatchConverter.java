package dev.loadbay.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.convert.ColumnConverter;
import dev.loadbay.core.convert.Misfits;
import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.Longs;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.plan.Intake;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.table.Storage;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Classifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Converts and profiles one worker's batches, and applies the bad-row policy to them. */
final class BatchConverter {
    /** A batch's rows that are to be stored, what it adds to the counts, its rejects by line, and some rows that have them. */
    record Converted(Rows rows, Tally tally, List<Reject> rejects, List<Sample.Row> failing) {}

    private final Source source;
    private final ImportPlan plan;
    private final List<ColumnPlan> columns;
    private final Findings findings;
    private final boolean patches;
    private final Map<Integer, ColumnConverter> bySourceColumn = new LinkedHashMap<>();
    private final List<ColumnConverter> converters = new ArrayList<>();

    /** The rows that {@code findings} refuses are bad too. */
    BatchConverter(Source source, ImportPlan plan, Findings findings) {
        this.findings = findings;
        this.source = source;
        this.plan = plan;
        columns = plan.columns();
        patches = plan.badRows() == Policies.BadRows.NULL;
        Intake intake = plan.intake();
        Classifier classifier = new Classifier();
        List<SourceColumn> file = intake.columns();
        for (ColumnPlan column : columns) {
            converters.add(new ColumnConverter(
                    file.get(column.index()),
                    column.type(),
                    column.notation(),
                    column.fixedText(),
                    intake.edits(column.index()),
                    classifier));
            bySourceColumn.put(column.index(), converters.getLast());
        }
        for (int index : plan.watched()) {
            bySourceColumn.put(
                    index,
                    new ColumnConverter(file.get(index), null, Notation.PLAIN, false, intake.edits(index), classifier));
        }
    }

    /** Adds what this worker has seen to the file's profiles. Returns whether anything was new. */
    boolean mergeInto(List<ColumnProfile> profiles) {
        boolean changed = false;
        for (Map.Entry<Integer, ColumnConverter> column : bySourceColumn.entrySet()) {
            changed |= column.getValue().profile().reportTo(profiles.get(column.getKey()));
        }
        return changed;
    }

    Converted convert(Batch batch, boolean listsRejects, int failingWanted) {
        int rowCount = batch.rowCount();
        Tally tally = new Tally(columns.size());
        List<Column> converted = new ArrayList<>(columns.size());
        BitSet dropped = new BitSet();
        BitSet flawed = new BitSet();
        for (int i = 0; i < columns.size(); i++) {
            ColumnPlan column = columns.get(i);
            ColumnConverter converter = converters.get(i);
            Column output = converter.convert(batch.columns().get(column.index()), batch.lines(), rowCount);
            output = converter.bounded(output, rowCount, column.target().bounds());
            converted.add(output);
            tally.storedNulls[i] = output.countNulls(rowCount);
            if (!column.nullable() && tally.storedNulls[i] > 0) {
                converter.requireValues(output, rowCount);
            }
            Misfits misfits = converter.misfits();
            tally.badCells[i] = misfits.count();
            tally.emptyCells[i] = tally.storedNulls[i] - misfits.count();
            for (int misfit = 0; misfit < misfits.count(); misfit++) {
                flawed.set(misfits.row(misfit));
                if (!patches || !column.nullable()) {
                    dropped.set(misfits.row(misfit));
                }
            }
        }
        for (int index : plan.watched()) {
            requireNonNull(bySourceColumn.get(index)).convert(batch.columns().get(index), batch.lines(), rowCount);
        }
        Map<Findings.Refused, Map<Integer, Long>> refused = refusedIn(batch);
        refuseOversized(converted, rowCount, refused);
        refused.values().forEach(rows -> rows.keySet().forEach(dropped::set));
        flawed.or(dropped);
        tally.malformed = batch.malformed().size();
        tally.stored = (long) rowCount - dropped.cardinality();
        tally.rejected = tally.malformed + dropped.cardinality();
        tally.patched = (long) flawed.cardinality() - dropped.cardinality();
        List<Reject> rejects = List.of();
        if (tally.rejected + tally.patched > 0) {
            RejectLister lister =
                    new RejectLister(source, plan, batch, dropped, tally, listsRejects || failingWanted > 0);
            for (int i = 0; i < columns.size(); i++) {
                lister.add(columns.get(i), converters.get(i).misfits());
            }
            refused.forEach(lister::add);
            rejects = lister.rejects();
        }
        List<Sample.Row> failing = failingWanted == 0 ? List.of() : failing(batch, converted, rejects, failingWanted);
        long[] lines = batch.lines();
        if (!dropped.isEmpty()) {
            lines = IntStream.range(0, rowCount)
                    .filter(row -> !dropped.get(row))
                    .mapToLong(row -> batch.lines()[row])
                    .toArray();
            for (int i = 0; i < columns.size(); i++) {
                remove(dropped, converted.get(i), rowCount);
                tally.storedNulls[i] = converted.get(i).countNulls(lines.length);
            }
        }
        return new Converted(new Rows((int) tally.stored, converted, lines), tally, rejects, failing);
    }

    private List<Sample.Row> failing(Batch batch, List<Column> converted, List<Reject> rejects, int most) {
        Map<Long, List<Reject>> byLine = new TreeMap<>();
        rejects.forEach(reject -> byLine.computeIfAbsent(reject.row().line(), _ -> new ArrayList<>())
                .add(reject));
        return byLine.entrySet().stream()
                .limit(most)
                .map(bad -> {
                    int row = Arrays.binarySearch(batch.lines(), 0, batch.rowCount(), bad.getKey());
                    return new Sample.Row(
                            bad.getKey(), row < 0 ? List.of() : Sample.cells(plan, converted, row), bad.getValue());
                })
                .toList();
    }

    /** For each cause, the batch's rows that it refuses, with their indexes among its lines. */
    private Map<Findings.Refused, Map<Integer, Long>> refusedIn(Batch batch) {
        Map<Findings.Refused, Map<Integer, Long>> found = new LinkedHashMap<>();
        for (Findings.Refused refused : findings.refused()) {
            Longs lines = refused.lines();
            long index = lines.indexFrom(batch.rowCount() == 0 ? 0 : batch.lines()[0]);
            for (int row = 0; row < batch.rowCount() && index < lines.size(); row++) {
                if (batch.lines()[row] == lines.get(index)) {
                    found.computeIfAbsent(refused, _ -> new TreeMap<>()).put(row, index++);
                }
            }
        }
        return found;
    }

    private void refuseOversized(
            List<Column> converted, int rowCount, Map<Findings.Refused, Map<Integer, Long>> refused) {
        Storage.RowLimit limit = plan.target().storage().rowLimit();
        if (limit == null) {
            return;
        }
        List<DataType> types = columns.stream().map(ColumnPlan::type).toList();
        Map<Integer, Long> rows = new TreeMap<>();
        for (int row = 0; row < rowCount; row++) {
            if (limit.isPassedBy(types, converted, row)) {
                rows.put(row, 0L);
            }
        }
        if (!rows.isEmpty()) {
            refused.put(
                    new Findings.Refused(
                            null, limit.cause(), limit.remedy(), new Longs.Builder().build(), Findings.Detail.NONE),
                    rows);
        }
    }

    private static void remove(BitSet dropped, Column column, int rowCount) {
        int kept = dropped.nextSetBit(0);
        for (int row = dropped.nextClearBit(kept); row < rowCount; row = dropped.nextClearBit(row + 1)) {
            column.move(row, kept++);
        }
    }
}
