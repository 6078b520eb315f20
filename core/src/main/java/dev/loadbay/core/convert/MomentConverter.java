package dev.loadbay.core.convert;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.batch.CellKind;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.option.DateOrder;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Classifier;
import dev.loadbay.core.value.Days;
import dev.loadbay.core.value.MomentParser;
import dev.loadbay.core.value.Traits;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Dates, times and timestamps. */
final class MomentConverter extends Converter {
    private final MomentParser moment = new MomentParser();
    private final DataType type;
    private final DateOrder order;
    private final @Nullable ZoneId zone;
    private final long expectedClass;
    private final boolean zoned;
    private final long microsPerTick;
    private final boolean rounds;
    private final Problem otherValue;
    private Values output = Values.EMPTY;

    MomentConverter(DataType type, Notation notation, Context context) {
        super(context);
        this.type = type;
        order = requireNonNullElse(notation.order(), DateOrder.DMY);
        zone = notation.zone();
        rounds = notation.adjustment().rounds();
        expectedClass = type.hasDate() ? Traits.DATE : Traits.TIME;
        otherValue = type.hasDate() ? Problem.NOT_A_DATE : Problem.NOT_A_TIME;
        zoned = type instanceof DataType.Timestamp timestamp && timestamp.zoned();
        int digits = Math.min(
                type instanceof DataType.Timestamp timestamp ? timestamp.digits() : 6,
                notation.adjustment().decimals().orElse(6));
        microsPerTick = Math.powExact(10L, 6 - digits);
    }

    @Override
    Column convert(Cells cells, long[] lines, int rowCount) {
        output = output.reusedFor(type, rowCount);
        byte[] bytes = cells.bytes();
        long[] spans = cells.spans();
        for (int row = 0; row < rowCount; row++) {
            if (spans[row] == Cells.NULL) {
                output.setNull(row);
                continue;
            }
            if (moment.parse(bytes, spans[row]) && (moment.traits() & expectedClass) != 0) {
                boolean mereString = !moment.isIso() && Cells.is(CellKind.STRING, spans[row]);
                profile.add(mereString ? Classifier.asString(moment.traits()) : moment.traits(), cells, lines, row);
            } else if (type.hasDate() && moment.parseCompact(bytes, spans[row])) {
                observe(cells, lines, row);
            } else {
                unparsed(cells, lines, row, output, otherValue);
                continue;
            }
            Problem problem = store(row);
            if (problem != null) {
                reject(output, row, problem);
            }
        }
        return output;
    }

    private @Nullable Problem store(int row) {
        long[] values = output.values();
        // Cutting, unlike rounding up, never moves a time into the next day.
        long time = rounds ? moment.microsOfDay() / microsPerTick * microsPerTick : moment.microsOfDay();
        if (expectedClass == Traits.TIME) {
            values[row] = time;
            return null;
        }
        int day = moment.day(order);
        boolean hasOffset = (moment.traits() & Traits.ZONED) != 0;
        if (day == Days.INVALID) {
            return Problem.OTHER_DATE_ORDER;
        }
        if (hasOffset && !zoned) {
            if (zone == null) {
                return Problem.HAS_OFFSET;
            }
            long local =
                    inZone(zone, day * Days.MICROS_PER_DAY + time - moment.offsetSeconds() * Days.MICROS_PER_SECOND);
            day = (int) Math.floorDiv(local, Days.MICROS_PER_DAY);
            time = Math.floorMod(local, Days.MICROS_PER_DAY);
        }
        if (type == DataType.DATE) {
            values[row] = day;
            return time == 0 || rounds ? null : Problem.HAS_TIME;
        }
        if (microsPerTick > 1 && time % microsPerTick != 0) {
            return Problem.WOULD_ROUND;
        }
        values[row] = day * Days.MICROS_PER_DAY + time;
        if (hasOffset && zoned) {
            values[row] -= moment.offsetSeconds() * Days.MICROS_PER_SECOND;
        }
        return zoned && !hasOffset ? moveToUtc(row) : null;
    }

    /** What the zone's clocks show at an instant, both in microseconds. */
    private static long inZone(ZoneId zone, long instant) {
        ZoneOffset offset =
                zone.getRules().getOffset(Instant.ofEpochSecond(Math.floorDiv(instant, Days.MICROS_PER_SECOND)));
        return instant + offset.getTotalSeconds() * Days.MICROS_PER_SECOND;
    }

    private @Nullable Problem moveToUtc(int row) {

        long seconds = Math.floorDiv(output.values()[row], Days.MICROS_PER_SECOND);
        List<ZoneOffset> offsets = requireNonNullElse(zone, ZoneOffset.UTC)
                .getRules()
                .getValidOffsets(LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC));
        if (offsets.size() != 1) {
            return Problem.CLOCK_CHANGE;
        }
        output.values()[row] -= offsets.getFirst().getTotalSeconds() * Days.MICROS_PER_SECOND;
        return null;
    }
}
