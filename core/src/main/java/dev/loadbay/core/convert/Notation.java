package dev.loadbay.core.convert;

import dev.loadbay.core.option.DateOrder;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.value.Units;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How a column's cells are spelled. What does not matter to a column has its value from {@link #PLAIN}, so equal
 * notations mean equal conversions.
 *
 * @param order null if no date needs one
 * @param unit the sign beside its numbers, one of {@link Units}
 * @param zone in a column of instants, the zone of times that have none; in any other, the zone to whose clock times
 *     with an offset are moved. Null for none
 */
public record Notation(
        @Nullable DateOrder order,
        DecimalMark mark,
        int unit,
        @Nullable ZoneId zone,
        Adjustment adjustment) {
    public static final Notation PLAIN = new Notation(null, DecimalMark.POINT, Units.NONE, null, Adjustment.NONE);
}
