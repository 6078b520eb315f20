package dev.loadbay.core.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.batch.Rows;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.NumberParser;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.stream.IntStream;

/**
 * Tells whether a grid's last row totals the others. Adding up every column would slow every import, so the file is
 * read again for its sums only if that row looks the part: it has a label, or a gap in an otherwise full column.
 */
final class TotalsRow {
    private static final Set<String> LABELS = Set.of(
            "sum",
            "summe",
            "summa",
            "som",
            "somma",
            "somme",
            "soma",
            "suma",
            "insgesamt",
            "overall",
            "all",
            "razem",
            "celkem",
            "итого",
            "всего");
    private static final List<String> LABEL_STARTS =
            List.of("total", "totaal", "subtotal", "grandtotal", "gesamt", "合計", "合计", "总计", "總計", "합계");
    private static final int LONGEST_LABEL = 40;
    private static final int FEWEST_ROWS_ABOVE = 3;

    private final RawRow row;
    private final ImportPlan plan;
    private final long rowsAbove;
    private final boolean labelled;
    private final Map<Integer, BigDecimal> claimed = new HashMap<>();
    private final Map<Integer, BigDecimal> sums = new HashMap<>();

    private TotalsRow(RawRow row, ImportPlan plan, long rowsAbove) {
        this.row = row;
        this.plan = plan;
        this.rowsAbove = rowsAbove;
        labelled = hasLabel(row);
        NumberParser number = new NumberParser();
        for (int i = 0; i < plan.columns().size(); i++) {
            ColumnPlan column = plan.columns().get(i);
            Cells cell = Cells.of(CellKind.TEXT, cell(column));
            if (column.type().isNumber() && number.parse(cell.bytes(), cell.spans()[0])) {
                DecimalMark mark = number.allows(column.notation().mark())
                        ? column.notation().mark()
                        : DecimalMark.POINT;
                BigDecimal value = number.toBigDecimal(mark);
                // An id that counts the rows from 0 equals the sum of those above it in the fourth row.
                if (value.signum() != 0 && (labelled || value.compareTo(BigDecimal.valueOf(rowsAbove)) != 0)) {
                    claimed.put(i, value);
                }
            }
        }
    }

    /** Whether a short cell has a word such as "Total". */
    static boolean hasLabel(RawRow row) {
        for (String cell : row.filledCells()) {
            StringTokenizer words = new StringTokenizer(cell.toLowerCase(Locale.ROOT), " :.,*()_-/");
            while (cell.length() < LONGEST_LABEL && words.hasMoreTokens()) {
                String word = words.nextToken();
                if (LABELS.contains(word) || LABEL_STARTS.stream().anyMatch(word::startsWith)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The last row, if its sums are worth checking. */
    static Optional<TotalsRow> suspect(Tail tail, ImportPlan plan, Tally tally) {
        long rowsAbove = tally.counts().read() - 1;
        if (rowsAbove < FEWEST_ROWS_ABOVE
                || tail.rows().isEmpty()
                || tail.rows().getLast().malformed()) {
            return Optional.empty();
        }
        TotalsRow last = new TotalsRow(tail.rows().getLast().raw(), plan, rowsAbove);
        boolean hasGap = IntStream.range(0, plan.columns().size())
                .anyMatch(i -> tally.emptyCells(i) <= 1
                        && last.cell(plan.columns().get(i)).isBlank());
        return (last.labelled || hasGap) && !last.claimed.isEmpty() ? Optional.of(last) : Optional.empty();
    }

    private String cell(ColumnPlan column) {
        return column.index() < row.cells().size()
                ? requireNonNullElse(row.cells().get(column.index()), "")
                : "";
    }

    /** Adds up the rows above, and gives the question if this row holds their sums. */
    Optional<Question> check(Source source, int notesBelow, Job job) throws IOException {
        Workers.run(source, 1, job, () -> {
            BatchConverter converter = new BatchConverter(source, plan);
            return batch ->
                    () -> add(converter.convert(batch.before(row.line()), false).rows());
        });
        long matching = claimed.keySet().stream().filter(this::holdsSum).count();
        if (matching == 0 || (!labelled && matching * 2 < claimed.size())) {
            return Optional.empty();
        }
        return Optional.of(new Question(
                Code.TOTALS_ROW,
                "The last row, " + source.place(row.line()) + ", holds the totals of the rows above it: "
                        + Words.quoted(row.text()) + ".",
                Option.SKIP_FOOTER.answer(Integer.toString(notesBelow + 1), "leave it out"),
                Option.SKIP_FOOTER.answer(Integer.toString(notesBelow), "load it")));
    }

    private boolean add(Rows rows) {
        for (int column : claimed.keySet()) {
            Values values = (Values) rows.columns().get(column);
            DataType type = plan.columns().get(column).type();
            BigDecimal sum = sums.getOrDefault(column, BigDecimal.ZERO);
            for (int i = 0; i < rows.count(); i++) {
                sum = values.isNull(i) ? sum : sum.add(number(type, values, i));
            }
            sums.put(column, sum);
        }
        return true;
    }

    private static BigDecimal number(DataType type, Values values, int row) {
        if (type instanceof DataType.Floating) {
            double value = Double.longBitsToDouble(values.values()[row]);
            return Double.isFinite(value) ? BigDecimal.valueOf(value) : BigDecimal.ZERO;
        }
        return new BigDecimal(values.unscaled(row), type instanceof DataType.Decimal decimal ? decimal.scale() : 0);
    }

    /** A sheet adds up what it holds but saves what it shows, so each row may be off by half of its last digit. */
    private boolean holdsSum(int column) {
        BigDecimal value = requireNonNull(claimed.get(column));
        BigDecimal rounding =
                value.ulp().multiply(BigDecimal.valueOf(rowsAbove + 1)).divide(BigDecimal.TWO);
        BigDecimal slack = labelled ? rounding.min(value.abs().movePointLeft(2)) : BigDecimal.ZERO;
        return sums.getOrDefault(column, BigDecimal.ZERO)
                        .subtract(value)
                        .abs()
                        .compareTo(slack.max(value.abs().movePointLeft(12)))
                <= 0;
    }
}
