package dev.loadbay.core.plan;

import static dev.loadbay.core.value.Traits.*;

import dev.loadbay.core.Code;
import dev.loadbay.core.convert.Notation;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.Option;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Settles each number column's decimal mark: by choice, its own values, the other columns, the recipe, the separator. */
final class DecimalMarks {
    private final Map<Integer, DecimalMark> marks = new HashMap<>();
    private final Set<DecimalMark> settled = EnumSet.noneOf(DecimalMark.class);
    private final Remarks remarks;

    /** {@code delimiter} is empty for a file that has none. */
    DecimalMarks(
            List<Evidence> columns,
            IntFunction<Optional<DecimalMark>> chosen,
            @Nullable DecimalMark remembered,
            String delimiter,
            Remarks remarks) {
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
        open.forEach(column -> marks.put(column.index(), decide(column, remembered, delimiter)));
    }

    private void settle(Evidence column, DecimalMark mark, boolean speaksForFile) {
        marks.put(column.index(), mark);
        if (speaksForFile) {
            settled.add(mark);
        }
    }

    private DecimalMark decide(Evidence column, @Nullable DecimalMark remembered, String delimiter) {
        if (settled.size() == 1) {
            return settled.iterator().next();
        }
        if (settled.isEmpty() && remembered != null) {
            if ((remembered == DecimalMark.COMMA) != delimiter.equals(";") && !delimiter.isEmpty()) {
                remarks.note(
                        "The numbers in " + column.column() + " fit either decimal mark. They are read with a decimal "
                                + remembered.name().toLowerCase(Locale.ROOT) + ", like the table's last file.");
            }
            return remembered;
        }
        boolean noHint = !delimiter.equals(",") && column.profile().has(DOUBTFUL_COMMA);
        if (settled.isEmpty() && (delimiter.equals(";") || !noHint)) {
            return delimiter.equals(";") ? DecimalMark.COMMA : DecimalMark.POINT;
        }
        String scope = settled.isEmpty() ? "" : column.label() + "=";
        if (!settled.isEmpty() || remarks.questions().stream().noneMatch(asked -> asked.code() == Code.DECIMAL_MARK)) {
            remarks.ask(
                    Code.DECIMAL_MARK,
                    "In " + column.column() + ", the mark in " + column.cite(noHint ? DOUBTFUL_COMMA : MARKS)
                            + " may be a decimal mark or may group thousands.",
                    Option.DECIMAL.answer(scope + "comma", "2,750 is 2.75"),
                    Option.DECIMAL.answer(scope + "point", "2,750 is 2750"));
        }
        return DecimalMark.COMMA;
    }

    DecimalMark of(int index) {
        return marks.getOrDefault(index, Notation.PLAIN.mark());
    }

    /** The mark for the table to remember: none if this file mixes them. */
    @Nullable
    DecimalMark toRemember(@Nullable DecimalMark remembered) {
        return settled.isEmpty()
                ? remembered
                : settled.size() == 1 ? settled.iterator().next() : null;
    }
}
