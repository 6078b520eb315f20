package dev.loadbay.core.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Question;
import dev.loadbay.core.Words;
import dev.loadbay.core.batch.MalformedRow;
import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.convert.Problem;
import dev.loadbay.core.option.DateOrder;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The choices that would cure a column's bad cells, for an interface that can offer them. */
final class Remedies {
    private static final int MOST_LABELS = 30;

    private final ColumnPlan column;
    private final String reference;
    private final String value;
    private final List<Question.Answer> found = new ArrayList<>();

    private Remedies(ColumnPlan column, String reference, String value) {
        this.column = column;
        this.reference = reference;
        this.value = value;
    }

    /** {@code value} is the first bad one. Only a column that Loadbay may alter is {@code retypable}. */
    static List<Question.Answer> of(
            Problem problem, ColumnPlan column, String reference, @Nullable String value, boolean retypable) {
        Remedies remedies =
                new Remedies(column, reference, requireNonNullElse(value, "").strip());
        remedies.addFor(problem);
        if (retypable && problem == Problem.HAS_TIME) {
            remedies.set(Option.TYPE, "timestamp", "keep the time of day");
        } else if (retypable
                && problem != Problem.REQUIRED
                && problem != Problem.ERROR_CELL
                && column.type() != DataType.TEXT) {
            remedies.set(Option.TYPE, "text", "keep the column as text");
        }
        return remedies.found;
    }

    /** For a row that does not fit the file's columns. */
    static List<Question.Answer> of(MalformedRow row) {
        return Stream.of(
                        Option.SHORT_ROWS.answer("pad", "fill short rows with NULL"),
                        Option.QUOTE.answer("none", "treat quotes as ordinary characters"))
                .filter(answer -> row.remedy().contains(answer.asArgument()))
                .toList();
    }

    private void addFor(Problem problem) {
        Notation notation = column.notation();
        switch (problem) {
            case WOULD_ROUND, HAS_TIME ->
                found.add(Option.ROUND.answer(
                        reference, problem == Problem.HAS_TIME ? "drop the time of day" : "round the values"));
            case OTHER_MARK -> {
                String other = notation.mark() == DecimalMark.COMMA ? "point" : "comma";
                set(Option.DECIMAL, other, "read the column with a decimal " + other);
            }
            case OTHER_DATE_ORDER -> {
                boolean dayFirst = notation.order() == DateOrder.DMY;
                set(
                        Option.DATE_ORDER,
                        dayFirst ? "mdy" : "dmy",
                        "read the column with the " + (dayFirst ? "month" : "day") + " first");
            }
            case HAS_OFFSET -> set(Option.TO_ZONE, "UTC", "store the times as they are in UTC");
            case NOT_A_LABEL -> {
                if (column.type() instanceof DataType.Labels(List<String> labels)) {
                    labels.stream().limit(MOST_LABELS).forEach(label -> replace(label, Words.quoted(label)));
                }
            }
            case NOT_A_NUMBER, NOT_A_DATE, NOT_A_TIME, NOT_A_BOOLEAN, NOT_A_UUID -> {
                if (column.nullable()) {
                    replace("", "NULL");
                }
            }
            case ERROR_CELL -> found.add(Option.NULL.answer(value, "store " + Words.quoted(value) + " as NULL"));
            case REQUIRED -> set(Option.SKIP_ROWS, "", "leave these rows out");
            default -> {}
        }
    }

    private void set(Option<?> option, String setting, String meaning) {
        found.add(option.answer(reference + "=" + setting, meaning));
    }

    private void replace(String replacement, String shown) {
        if (!value.isEmpty() && !replacement.contains("=")) {
            found.add(Option.MAP.answer(
                    reference + ":" + value + "=" + replacement, "store " + Words.quoted(value) + " as " + shown));
        }
    }
}
