package dev.loadbay.core.plan;

import static dev.loadbay.core.value.Traits.*;
import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question.Answer;
import dev.loadbay.core.Words;
import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.Option;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Settles each number column's decimal mark: by choice, its own values, the other columns, the recipe, the separator. */
final class DecimalMarks {
    /**
     * How earlier files wrote their numbers.
     *
     * @param mark null if neither their values nor the user settled it
     * @param delimiter their separator, if that is known
     */
    record Habit(@Nullable DecimalMark mark, @Nullable String delimiter) {}

    private final Map<Integer, DecimalMark> marks = new HashMap<>();
    private final Set<DecimalMark> settled = EnumSet.noneOf(DecimalMark.class);
    private final Habit habit;
    private final String delimiter;
    private final Remarks remarks;

    /** {@code delimiter} is empty for a file that has none. */
    DecimalMarks(
            List<Evidence> columns,
            IntFunction<Optional<DecimalMark>> chosen,
            Habit habit,
            String delimiter,
            Remarks remarks) {
        this.habit = habit;
        this.delimiter = delimiter;
        this.remarks = remarks;
        List<Evidence> open = new ArrayList<>();
        for (Evidence column : columns) {
            ColumnProfile profile = column.profile();
            Optional<DecimalMark> choice = chosen.apply(column.index());
            if (choice.isPresent() && profile.has(MARKS)) {
                settle(column, choice.get(), true);
            } else if (profile.has(NEEDS_POINT | NEEDS_COMMA)) {
                boolean pointFirst = profile.has(NEEDS_POINT)
                        && profile.first(NEEDS_POINT).equals(profile.first(NEEDS_POINT | NEEDS_COMMA));
                boolean consistent = !profile.has(pointFirst ? NEEDS_COMMA : NEEDS_POINT);
                settle(
                        column,
                        pointFirst ? DecimalMark.POINT : DecimalMark.COMMA,
                        consistent && profile.has(PLAINLY_NUMBER));
            } else if (profile.has(MARKS)) {
                open.add(column);
            }
        }
        open.forEach(column -> marks.put(column.index(), decide(column)));
    }

    private void settle(Evidence column, DecimalMark mark, boolean speaksForFile) {
        marks.put(column.index(), mark);
        if (speaksForFile) {
            settled.add(mark);
        }
    }

    private DecimalMark decide(Evidence column) {
        if (settled.size() == 1) {
            return settled.iterator().next();
        }
        if (!settled.isEmpty()) {
            return ask(column, column.label() + "=", "");
        }
        DecimalMark bySeparator = column.profile().has(DOUBTFUL_COMMA)
                ? markOf(delimiter)
                : requireNonNullElse(markOf(delimiter), DecimalMark.POINT);
        DecimalMark before = habit.mark() != null ? habit.mark() : markOf(habit.delimiter());
        boolean otherSeparator =
                !delimiter.isEmpty() && habit.delimiter() != null && !delimiter.equals(habit.delimiter());
        if (otherSeparator && before != null && before != bySeparator) {
            return ask(
                    column,
                    "",
                    " The table's last file had a decimal " + Words.of(before)
                            + ", but this one has another separator.");
        }
        if (habit.mark() == null) {
            return bySeparator == null ? ask(column, "", "") : bySeparator;
        }
        if ((habit.mark() == DecimalMark.COMMA) != delimiter.equals(";") && !delimiter.isEmpty()) {
            remarks.note("The numbers in " + column.column() + " fit either decimal mark. They are read with a decimal "
                    + Words.of(habit.mark()) + ", like the table's last file.");
        }
        return habit.mark();
    }

    private static @Nullable DecimalMark markOf(@Nullable String separator) {
        return ";".equals(separator) ? DecimalMark.COMMA : ",".equals(separator) ? DecimalMark.POINT : null;
    }

    /** Gives the mark that is offered first. An answer with an empty {@code scope} serves every column. */
    private DecimalMark ask(Evidence column, String scope, String remark) {
        DecimalMark likely =
                scope.isEmpty() ? requireNonNullElse(markOf(delimiter), DecimalMark.COMMA) : DecimalMark.COMMA;
        boolean hasComma = column.profile().has(DOUBTFUL_COMMA);
        Answer comma = Option.DECIMAL.answer(scope + "comma", hasComma ? "2,750 is 2.75" : "2.750 is 2750");
        Answer point = Option.DECIMAL.answer(scope + "point", hasComma ? "2,750 is 2750" : "2.750 is 2.75");
        if (!scope.isEmpty() || remarks.questions().stream().noneMatch(asked -> asked.code() == Code.DECIMAL_MARK)) {
            remarks.ask(
                    Code.DECIMAL_MARK,
                    "In " + column.column() + ", the mark in " + column.cite(hasComma ? DOUBTFUL_COMMA : MARKS)
                            + " may be a decimal mark or may group thousands." + remark,
                    likely == DecimalMark.COMMA ? comma : point,
                    likely == DecimalMark.COMMA ? point : comma);
        }
        return likely;
    }

    DecimalMark of(int index) {
        return marks.getOrDefault(index, Notation.PLAIN.mark());
    }

    /** What the table is to remember: no mark if this file mixes them. */
    Habit toRemember() {
        if (settled.isEmpty()) {
            return marks.isEmpty() || delimiter.isEmpty() ? habit : new Habit(habit.mark(), delimiter);
        }
        return new Habit(settled.size() == 1 ? settled.iterator().next() : null, delimiter);
    }
}
