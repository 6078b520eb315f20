package dev.loadbay.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.MalformedRow;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.convert.Misfits;
import dev.loadbay.core.convert.Problem;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Policies;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Words one batch's bad cells and rows, and counts them by cause. Unless it lists all, it words only the first of each. */
final class RejectLister {
    private final Source source;
    private final ImportPlan plan;
    private final Batch batch;
    private final BitSet dropped;
    private final Tally tally;
    private final boolean listsAll;
    private final Originals originals;
    private final List<Reject> rejects = new ArrayList<>();
    private final Map<Integer, RawRow> rows = new HashMap<>();
    private final Map<Integer, List<CellKind>> kinds = new HashMap<>();

    /** {@code dropped} holds the rows that are not stored. */
    RejectLister(Source source, ImportPlan plan, Batch batch, BitSet dropped, Tally tally, boolean listsAll) {
        this.source = source;
        this.plan = plan;
        this.batch = batch;
        this.dropped = dropped;
        this.tally = tally;
        this.listsAll = listsAll;
        originals = new Originals(batch, plan.layout());
        for (MalformedRow bad : batch.malformed()) {
            rejects.add(new Reject(
                    source.place(bad.row().line()), null, -1, null, bad.reason(), bad.row(), List.of(), false));
            tally.add(new Fault(rejects.getLast(), bad.reason(), bad.remedy(), Remedies.of(bad), 1));
        }
    }

    void add(ColumnPlan column, Misfits misfits) {
        boolean own = column.isNew() || plan.memory().created();
        boolean retypable = column.isNew()
                || (own && plan.options().find(Option.TYPE_CHANGE).orElse(null) != Policies.TypeChange.REJECT);
        int[] counts = new int[Problem.values().length];
        Map<Problem, Reject> firsts = new EnumMap<>(Problem.class);
        for (int misfit = 0; misfit < misfits.count(); misfit++) {
            Problem problem = misfits.problem(misfit);
            if (counts[problem.ordinal()]++ == 0 || listsAll) {
                boolean inOurWords = own && problem != Problem.TOO_LONG;
                String type = inOurWords
                        ? column.type().toString()
                        : column.target().sizedType().toLowerCase(Locale.ROOT);
                firsts.putIfAbsent(problem, list(column, misfits.row(misfit), problem.reason(type)));
            }
        }
        String labels = column.type() instanceof DataType.Labels(List<String> known)
                ? " They are " + Words.quotedList(known) + "."
                : "";
        firsts.forEach((problem, first) -> tally.add(new Fault(
                first,
                first.reason(),
                ((problem == Problem.NOT_A_LABEL ? labels : "") + " " + problem.remedy(label(column), retypable))
                        .strip(),
                Remedies.of(problem, column, plan.intake().reference(column.index()), first.value(), retypable),
                counts[problem.ordinal()])));
    }

    /** {@code indexes} gives, by row of the batch, its index among the refused lines. */
    void add(Findings.Refused refused, Map<Integer, Long> indexes) {
        ColumnPlan column = plan.columns().stream()
                .filter(planned -> planned.name().equals(refused.column()))
                .findFirst()
                .orElse(null);
        List<Reject> listed = indexes.entrySet().stream()
                .limit(listsAll ? Long.MAX_VALUE : 1)
                .map(row -> list(
                        column, row.getKey(), refused.cause() + refused.detail().of(row.getValue(), source::place)))
                .toList();
        tally.add(new Fault(listed.getFirst(), refused.cause(), refused.remedy(), List.of(), indexes.size()));
    }

    private Reject list(@Nullable ColumnPlan column, int row, String reason) {
        long line = batch.lines()[row];
        boolean inFile =
                column != null && column.index() < plan.layout().columns().size();
        rejects.add(new Reject(
                inFile ? source.place(line, requireNonNull(column).index()) : source.place(line),
                column == null ? null : label(column),
                inFile ? requireNonNull(column).index() : -1,
                column == null ? null : originals.cell(column.index(), row),
                reason,
                rows.computeIfAbsent(row, originals::row),
                kinds.computeIfAbsent(row, originals::kinds),
                !dropped.get(row)));
        return rejects.getLast();
    }

    private static String label(ColumnPlan column) {
        return column.source().isEmpty() ? column.name() : column.source();
    }

    /** By line. */
    List<Reject> rejects() {
        rejects.sort(Comparator.comparingLong(reject -> reject.row().line()));
        return listsAll ? rejects : List.of();
    }
}
