package dev.loadbay.core.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Batch;
import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.RawRow;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.plan.ImportPlan;
import dev.loadbay.core.read.Source;
import dev.loadbay.core.value.NumberParser;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a grid ends with the totals of its rows. Adding up every column would slow every import, so the file
 * is read again for its sums only if a closing row looks the part: it has a label, or it is the last and has a gap in
 * an otherwise full column.
 */
final class TotalsRow {
    private static final int FEWEST_ROWS_ABOVE = 3;
    private static final int MOST_CLOSING_ROWS = 8;

    /** {@code rowsBelow} counts the summaries that follow it, such as a tax and a grand total. */
    private record Suspect(RawRow row, boolean labelled, long rowsAbove, int rowsBelow, List<Claim> claims) {}

    /** A number in a suspect row, and the sum of the numbers above it. */
    private static final class Claim {
        final ColumnPlan column;
        final BigDecimal value;
        BigDecimal sum = BigDecimal.ZERO;

        Claim(ColumnPlan column, BigDecimal value) {
            this.column = column;
            this.value = value;
        }
    }

    private final NumberParser number = new NumberParser();
    private final List<Suspect> suspects = new ArrayList<>();

    private TotalsRow() {}

    /** Present if the sums are worth checking. */
    static Optional<TotalsRow> suspect(Tail tail, ImportPlan plan, Tally tally) {
        TotalsRow totals = new TotalsRow();
        List<Tail.Row> rows = tail.rows();
        // In statistics, "Total" may be a value of row after row.
        boolean isCategory = rows.size() > Tail.MOST_NOTES;
        for (int index = Math.max(0, rows.size() - MOST_CLOSING_ROWS); index < rows.size(); index++) {
            RawRow row = rows.get(index).raw();
            int rowsBelow = rows.size() - 1 - index;
            long rowsAbove = tally.counts().read() - 1 - rowsBelow;
            boolean labelled = Summary.isTotal(row);
            boolean looksThePart = rowsBelow == 0 ? labelled || hasGap(row, plan, tally) : labelled && !isCategory;
            if (looksThePart
                    && rowsAbove >= FEWEST_ROWS_ABOVE
                    && !rows.get(index).malformed()) {
                totals.add(new Suspect(row, labelled, rowsAbove, rowsBelow, new ArrayList<>()), plan);
            }
        }
        return totals.suspects.isEmpty() ? Optional.empty() : Optional.of(totals);
    }

    private static boolean hasGap(RawRow row, ImportPlan plan, Tally tally) {
        return IntStream.range(0, plan.columns().size())
                .filter(i ->
                        plan.columns().get(i).index() < plan.layout().columns().size())
                .anyMatch(i -> tally.emptyCells(i) <= 1
                        && cell(row, plan.columns().get(i)).isBlank());
    }

    private static String cell(RawRow row, ColumnPlan column) {
        return column.index() < row.cells().size()
                ? requireNonNullElse(row.cells().get(column.index()), "")
                : "";
    }

    /** A labelled total counts in a column of text too: its own currency sign may be what made it text. */
    private void add(Suspect suspect, ImportPlan plan) {
        for (ColumnPlan column : plan.columns()) {
            BigDecimal value = suspect.labelled() || column.type().isNumber()
                    ? valueOf(Cells.of(CellKind.TEXT, cell(suspect.row(), column)), 0, column)
                    : null;
            // An id that counts the rows from 0 equals the sum of those above it in the fourth row.
            if (value != null
                    && value.signum() != 0
                    && (suspect.labelled() || value.compareTo(BigDecimal.valueOf(suspect.rowsAbove())) != 0)) {
                suspect.claims().add(new Claim(column, value));
            }
        }
        if (!suspect.claims().isEmpty()) {
            suspects.add(suspect);
        }
    }

    private @Nullable BigDecimal valueOf(Cells cells, int row, ColumnPlan column) {
        if (!number.parse(cells.bytes(), cells.spans()[row])) {
            return null;
        }
        DecimalMark mark = column.notation().mark();
        DecimalMark other = mark == DecimalMark.POINT ? DecimalMark.COMMA : DecimalMark.POINT;
        return number.toBigDecimal(number.allows(mark) ? mark : other);
    }

    /** Adds up the rows above each suspect, and gives the question about the first that holds their sums. */
    Optional<Question> check(Source source, int notesBelow, Job job) throws IOException {
        Workers.run(
                source,
                1,
                job,
                () -> batch -> () -> {
                    suspects.forEach(suspect -> addUp(batch.before(suspect.row().line()), suspect));
                    return true;
                });
        for (Suspect suspect : suspects) {
            if (holdsSums(suspect, 1)) {
                return Optional.of(question(suspect, source, notesBelow, ""));
            }
            if (suspect.labelled() && holdsSums(suspect, 2)) {
                return Optional.of(question(
                        suspect, source, notesBelow, " Some of those seem to be subtotals, which load as rows."));
            }
        }
        return Optional.empty();
    }

    /** After a {@link #check} with no question: a word on a last row that is labelled as a total all the same. */
    Optional<String> note(Source source) {
        return Optional.of(suspects.getLast())
                .filter(last -> last.labelled() && last.rowsBelow() == 0)
                .map(last -> "The last row, " + source.place(last.row().line())
                        + ", is labelled like a total but does not hold the sums of the rows above it, so it is read as data: "
                        + Words.quoted(last.row().text()) + ". To leave it out, use --skip-footer.");
    }

    private void addUp(Batch batch, Suspect suspect) {
        for (Claim claim : suspect.claims()) {
            Cells cells = (Cells) batch.columns().get(claim.column.index());
            for (int row = 0; row < batch.rowCount(); row++) {
                claim.sum = claim.sum.add(requireNonNullElse(valueOf(cells, row, claim.column), BigDecimal.ZERO));
            }
        }
    }

    /** Among subtotals, each amount is counted two {@code times}. */
    private static boolean holdsSums(Suspect suspect, int times) {
        // The fifth of a run of ids is half the sum of those above it.
        BigDecimal id = BigDecimal.valueOf(suspect.rowsAbove() + 1);
        long matching = suspect.claims().stream()
                .filter(claim -> times == 1 || claim.value.compareTo(id) != 0)
                .filter(claim -> holdsSum(suspect, claim, times))
                .count();
        return matching > 0
                && ((suspect.labelled() && times == 1)
                        || 2 * matching >= suspect.claims().size());
    }

    /** A sheet adds up what it holds but saves what it shows, so each row may be off by half of its last digit. */
    private static boolean holdsSum(Suspect suspect, Claim claim, int times) {
        BigDecimal value = claim.value.multiply(BigDecimal.valueOf(times));
        BigDecimal rounding = value.ulp()
                .multiply(BigDecimal.valueOf(suspect.rowsAbove() + 1))
                .divide(BigDecimal.TWO);
        BigDecimal slack = suspect.labelled() ? rounding.min(value.abs().movePointLeft(2)) : BigDecimal.ZERO;
        return claim.sum.subtract(value).abs().compareTo(slack.max(value.abs().movePointLeft(12))) <= 0;
    }

    private static Question question(Suspect suspect, Source source, int notesBelow, String remark) {
        boolean isLast = suspect.rowsBelow() == 0;
        String place = source.place(suspect.row().line());
        return new Question(
                Code.TOTALS_ROW,
                (isLast ? "The last row, " + place + "," : "The row at " + place)
                        + " holds the totals of the rows above it: "
                        + Words.quoted(suspect.row().text()) + "." + remark,
                Option.SKIP_FOOTER.answer(
                        Integer.toString(notesBelow + suspect.rowsBelow() + 1),
                        isLast ? "leave it out" : "leave it out, with what follows it"),
                Option.SKIP_FOOTER.answer(Integer.toString(notesBelow), "load it"));
    }
}
