package dev.loadbay.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.MalformedRow;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.convert.ColumnConverter;
import dev.loadbay.core.convert.Misfits;
import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.convert.NullRules;
import dev.loadbay.core.convert.Problem;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.value.Classifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Converts and profiles one worker's batches, and applies the bad-row policy to them. */
final class BatchConverter {
    /** A batch's rows that are to be stored, what it adds to the counts, and its rejects by line. */
    record Converted(Rows rows, Tally tally, List<Reject> rejects) {}

    private final Source source;
    private final ImportPlan plan;
    private final List<ColumnPlan> columns;
    private final boolean patches;
    private final Map<Integer, ColumnConverter> bySourceColumn = new LinkedHashMap<>();
    private final List<ColumnConverter> converters = new ArrayList<>();

    BatchConverter(Source source, ImportPlan plan) {
        this.source = source;
        this.plan = plan;
        columns = plan.columns();
        patches = plan.badRows() == Policies.BadRows.NULL;
        NullRules nullRules = new NullRules(plan.options());
        Classifier classifier = new Classifier();
        List<SourceColumn> file = plan.layout().columns();
        for (ColumnPlan column : columns) {
            converters.add(new ColumnConverter(
                    file.get(column.index()),
                    column.type(),
                    column.notation(),
                    column.fixedText(),
                    nullRules,
                    classifier));
            bySourceColumn.put(column.index(), converters.getLast());
        }
        for (int index : plan.watched()) {
            bySourceColumn.put(
                    index, new ColumnConverter(file.get(index), null, Notation.PLAIN, false, nullRules, classifier));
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

    Converted convert(Batch batch, boolean listsRejects) {
        int rowCount = batch.rowCount();
        Tally tally = new Tally(columns.size());
        List<Column> converted = new ArrayList<>(columns.size());
        BitSet dropped = new BitSet();
        BitSet flawed = new BitSet();
        for (int i = 0; i < columns.size(); i++) {
            ColumnPlan column = columns.get(i);
            ColumnConverter converter = converters.get(i);
            Column output = converter.convert(batch.columns().get(column.index()), batch.lines(), rowCount);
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
        tally.malformed = batch.malformed().size();
        tally.stored = (long) rowCount - dropped.cardinality();
        tally.rejected = tally.malformed + dropped.cardinality();
        tally.patched = (long) flawed.cardinality() - dropped.cardinality();
        List<Reject> rejects =
                tally.rejected + tally.patched == 0 ? List.of() : describe(batch, dropped, tally, listsRejects);
        for (int i = 0; i < columns.size() && !dropped.isEmpty(); i++) {
            remove(dropped, converted.get(i), rowCount);
            tally.storedNulls[i] = converted.get(i).countNulls((int) tally.stored);
        }
        return new Converted(new Rows((int) tally.stored, converted), tally, rejects);
    }

    /** Counts the batch's faults, and lists every one of them if asked to. */
    private List<Reject> describe(Batch batch, BitSet dropped, Tally tally, boolean listsAll) {
        List<Reject> rejects = new ArrayList<>();
        for (MalformedRow bad : batch.malformed()) {
            rejects.add(new Reject(source.place(bad.row().line()), null, null, bad.reason(), bad.row(), false));
            tally.add(new Fault(rejects.getLast(), bad.remedy(), 1));
        }
        Originals originals = new Originals(batch, plan.layout());
        Map<Integer, RawRow> rows = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            ColumnPlan column = columns.get(i);
            String label = column.source().isEmpty() ? column.name() : column.source();
            Misfits misfits = converters.get(i).misfits();
            int[] counts = new int[Problem.values().length];
            Map<Problem, Reject> firsts = new EnumMap<>(Problem.class);
            for (int misfit = 0; misfit < misfits.count(); misfit++) {
                Problem problem = misfits.problem(misfit);
                int row = misfits.row(misfit);
                if (counts[problem.ordinal()]++ == 0 || listsAll) {
                    rejects.add(new Reject(
                            source.place(batch.lines()[row], column.index()),
                            label,
                            originals.cell(column.index(), row),
                            problem.reason(column.type()),
                            rows.computeIfAbsent(row, originals::row),
                            !dropped.get(row)));
                    firsts.putIfAbsent(problem, rejects.getLast());
                }
            }
            firsts.forEach((problem, first) -> tally.add(new Fault(
                    first,
                    problem.remedy(label, column.isNew() || plan.memory().created()),
                    counts[problem.ordinal()])));
        }
        rejects.sort(Comparator.comparingLong(reject -> reject.row().line()));
        return listsAll ? rejects : List.of();
    }

    private static void remove(BitSet dropped, Column column, int rowCount) {
        int kept = dropped.nextSetBit(0);
        for (int row = dropped.nextClearBit(kept); row < rowCount; row = dropped.nextClearBit(row + 1)) {
            column.move(row, kept++);
        }
    }
}
