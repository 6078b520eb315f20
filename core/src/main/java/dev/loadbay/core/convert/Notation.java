package dev.loadbay.core.convert;

import dev.loadbay.core.option.DateOrder;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.value.Units;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * How a column's cells are spelled. What does not matter to a column has its value from {@link #PLAIN}, so equal
 * notations mean equal conversions.
 *
 * @param order null if no date needs one
 * @param unit the sign beside its numbers, one of {@link Units}
 * @param zone the zone of times that have none, for a column of instants
 */
public record Notation(@Nullable DateOrder order, DecimalMark mark, int unit, ZoneId zone, Adjustment adjustment) {
    public static final Notation PLAIN =
            new Notation(null, DecimalMark.POINT, Units.NONE, ZoneOffset.UTC, Adjustment.NONE);
}
