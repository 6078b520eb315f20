package dev.loadbay.core.plan;

import static dev.loadbay.core.value.Traits.*;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Words;
import dev.loadbay.core.option.DateOrder;
import dev.loadbay.core.option.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Settles how each date column reads 03/04/2026: by choice, its own values, the other columns, the recipe, or asking. */
final class DateOrders {
    private final Map<Integer, DateOrder> orders = new HashMap<>();
    private final Set<DateOrder> settled = EnumSet.noneOf(DateOrder.class);
    private final Remarks remarks;

    DateOrders(
            List<Evidence> columns,
            IntFunction<Optional<DateOrder>> chosen,
            @Nullable DateOrder remembered,
            Remarks remarks) {
        this.remarks = remarks;
        List<Evidence> open = new ArrayList<>();
        for (Evidence column : columns) {
            if (!column.profile().has(ORDERED)) {
                continue;
            }
            List<DateOrder> possible = possible(column);
            Optional<DateOrder> order = chosen.apply(column.index())
                    .or(() -> possible.size() == 1 ? Optional.of(possible.getFirst()) : Optional.empty());
            if (order.isPresent()) {
                orders.put(column.index(), order.get());
                settled.add(order.get());
            } else if (possible.isEmpty()) {
                askAboutConflict(column);
            } else {
                open.add(column);
            }
        }
        open.forEach(column -> decide(column, remembered));
    }

    private static List<DateOrder> possible(Evidence column) {
        return Arrays.stream(DateOrder.values())
                .filter(order -> !column.profile().has(ruledOut(order)))
                .toList();
    }

    private void decide(Evidence column, @Nullable DateOrder remembered) {
        List<DateOrder> possible = possible(column);
        if (!column.profile().has(ORDER_MATTERS) && !possible.contains(DateOrder.YMD)) {
            // Either order will do, and the likelier one saves a second pass if a later date settles it.
            orders.put(column.index(), settled.contains(DateOrder.MDY) ? DateOrder.MDY : DateOrder.DMY);
            return;
        }
        List<DateOrder> others = possible.stream().filter(settled::contains).toList();
        if (others.size() == 1) {
            orders.put(column.index(), others.getFirst());
        } else if (others.isEmpty() && remembered != null && possible.contains(remembered)) {
            orders.put(column.index(), remembered);
            remarks.note("The dates in " + column.column() + " fit more than one order. They are read "
                    + words(remembered) + ", like the table's last file.");
        } else if (others.isEmpty() && !column.profile().has(UNDOTTED)) {
            orders.put(column.index(), DateOrder.DMY);
        } else {
            orders.put(column.index(), possible.getFirst());
            // While nothing is settled, one answer serves every column.
            if (!settled.isEmpty()
                    || remarks.questions().stream().noneMatch(asked -> asked.code() == Code.DATE_ORDER)) {
                ask(
                        column,
                        possible,
                        "The dates in " + column.column() + ", such as "
                                + column.cite(column.profile().has(ORDER_MATTERS) ? ORDER_MATTERS : ORDERED)
                                + ", fit more than one order of day and month.",
                        !settled.isEmpty());
            }
        }
    }

    private void askAboutConflict(Evidence column) {
        ask(
                column,
                List.of(DateOrder.DMY, DateOrder.MDY),
                "The dates in " + column.column() + " need opposite orders: "
                        + column.cite(NOT_MDY) + " cannot be month first, and " + column.cite(NOT_DMY)
                        + " cannot be day first. The dates that do not fit your answer will be bad cells.",
                true);
    }

    private void ask(Evidence column, List<DateOrder> choices, String text, boolean forColumn) {
        remarks.ask(
                Code.DATE_ORDER,
                text,
                choices.stream()
                        .map(order -> Option.DATE_ORDER.answer(
                                (forColumn ? column.label() + "=" : "") + Words.of(order), words(order)))
                        .toArray(Question.Answer[]::new));
    }

    private static String words(DateOrder order) {
        return switch (order) {
            case DMY -> "day first";
            case MDY -> "month first";
            case YMD -> "year first";
        };
    }

    /** Null if the column has no date that needs an order. */
    @Nullable
    DateOrder of(int index) {
        return orders.get(index);
    }

    /** The order for the table to remember: none if this file mixes them. */
    @Nullable
    DateOrder toRemember(@Nullable DateOrder remembered) {
        return settled.isEmpty()
                ? remembered
                : settled.size() == 1 ? settled.iterator().next() : null;
    }
}
