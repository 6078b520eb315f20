package dev.loadbay.destinations.postgres;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Days;
import java.math.BigInteger;
import java.util.UUID;

/** Writes one column's values as binary COPY has them: a length of four bytes, -1 for NULL, and then the value. */
final class BinaryField {
    private static final long DAYS_TO_2000 = 10_957;
    private static final int NEGATIVE = 0x4000;
    private static final int BASE = 10_000;
    private static final int[] POWERS = {1, 10, 100, 1000};
    private static final long ROOM_FOR_PADDING = Long.MAX_VALUE / 1000;
    private static final int MOST_GROUPS = 12;

    private enum Form {
        INTEGER,
        REAL,
        DATE,
        TIMESTAMP,
        NUMERIC,
        BYTES,
        JSONB,
        UUID
    }

    private final Form form;
    private final int size;
    private final int scale;

    BinaryField(DataType type, boolean jsonb) {
        form = switch (type) {
            case DataType.Whole _ -> Form.INTEGER;
            case DataType.Simple.BOOLEAN, DataType.Simple.TIME -> Form.INTEGER;
            case DataType.Floating floating -> floating.single() ? Form.REAL : Form.INTEGER;
            case DataType.Simple.DATE -> Form.DATE;
            case DataType.Timestamp _ -> Form.TIMESTAMP;
            case DataType.Decimal _ -> Form.NUMERIC;
            case DataType.Simple.UUID -> Form.UUID;
            default -> jsonb ? Form.JSONB : Form.BYTES;
        };
        long greatest = type instanceof DataType.Whole whole ? whole.max() : Long.MAX_VALUE;
        size = form == Form.REAL || form == Form.DATE
                ? Integer.BYTES
                : type == DataType.BOOLEAN
                        ? 1
                        : greatest <= Short.MAX_VALUE
                                ? Short.BYTES
                                : greatest <= Integer.MAX_VALUE ? Integer.BYTES : Long.BYTES;
        scale = type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
    }

    /** The most bytes that a column's first rows can take. */
    static int room(Column column, int rowCount) {
        long room = (long) rowCount * (Integer.BYTES + Long.BYTES + 2 * MOST_GROUPS);
        if (column instanceof Cells cells) {
            for (int row = 0; row < rowCount; row++) {
                room += Cells.length(cells.spans()[row]);
            }
        }
        return Math.toIntExact(room);
    }

    /** Writes the low {@code size} bytes of a number, highest first. Like the other writers, it gives where it ended. */
    static int put(byte[] out, int at, long number, int size) {
        Swar.putWord(out, at, Long.reverseBytes(number << (Long.SIZE - Byte.SIZE * size)));
        return at + size;
    }

    int write(Column column, int row, byte[] out, int at) {
        if (column.isNull(row)) {
            return put(out, at, -1, Integer.BYTES);
        }
        if (!(column instanceof Values values)) {
            return write((Cells) column, row, out, at);
        }
        return form == Form.NUMERIC
                ? numeric(values, row, out, at)
                : put(out, put(out, at, size, Integer.BYTES), bits(values.values()[row]), size);
    }

    /** The ends of each range stand for the infinite dates, here as in Loadbay. */
    private long bits(long value) {
        if (form == Form.DATE) {
            return value <= -Integer.MAX_VALUE
                    ? Integer.MIN_VALUE
                    : value >= Integer.MAX_VALUE ? Integer.MAX_VALUE : value - DAYS_TO_2000;
        }
        if (form == Form.TIMESTAMP) {
            return value <= -Long.MAX_VALUE
                    ? Long.MIN_VALUE
                    : value == Long.MAX_VALUE ? value : value - DAYS_TO_2000 * Days.MICROS_PER_DAY;
        }
        return form == Form.REAL ? Float.floatToIntBits((float) Double.longBitsToDouble(value)) : value;
    }

    private int write(Cells cells, int row, byte[] out, int at) {
        if (form == Form.UUID) {
            UUID id = UUID.fromString(cells.text(row));
            int high = put(out, at, 2 * Long.BYTES, Integer.BYTES);
            return put(
                    out,
                    put(out, high, id.getMostSignificantBits(), Long.BYTES),
                    id.getLeastSignificantBits(),
                    Long.BYTES);
        }
        long span = cells.spans()[row];
        int length = Cells.length(span);
        int start = put(out, at, form == Form.JSONB ? length + 1L : length, Integer.BYTES);
        if (form == Form.JSONB) {
            // The version of jsonb's format.
            out[start++] = 1;
        }
        Swar.copy(cells.bytes(), Cells.start(span), out, start, length);
        return start + length;
    }

    /** A numeric is groups of four digits, aligned at the decimal mark, after their count, weight, sign and scale. */
    private int numeric(Values values, int row, byte[] out, int at) {
        long value = values.values()[row];
        int padding = -scale & 3;
        int first = at + Integer.BYTES + Long.BYTES;
        int end = first + 2 * MOST_GROUPS;
        int start = end;
        long high = values.isWide() ? values.high()[row] : value >> 63;
        if (high == value >> 63 && value > -ROOM_FOR_PADDING && value < ROOM_FOR_PADDING) {
            for (long rest = Math.abs(value) * POWERS[padding]; rest > 0; rest /= BASE) {
                start = prepend(out, start, (int) (rest % BASE));
            }
        } else {
            start = prependAll(out, start, values.unscaled(row).abs().multiply(BigInteger.valueOf(POWERS[padding])));
        }
        long groups = (end - start) / 2L;
        long weight = groups - (scale + padding) / 4 - 1;
        put(
                out,
                put(out, at, Long.BYTES + 2 * groups, Integer.BYTES),
                groups << 48 | (weight & 0xFFFF) << 32 | (high < 0 ? NEGATIVE : 0L) << 16 | scale,
                Long.BYTES);
        Swar.copy(out, start, out, first, end - start);
        return first + end - start;
    }

    private static int prependAll(byte[] out, int end, BigInteger digits) {
        BigInteger base = BigInteger.valueOf(BASE);
        int start = end;
        for (BigInteger rest = digits; rest.signum() > 0; rest = rest.divide(base)) {
            start = prepend(out, start, rest.mod(base).intValue());
        }
        return start;
    }

    private static int prepend(byte[] out, int at, int group) {
        out[at - 2] = (byte) (group >>> 8);
        out[at - 1] = (byte) group;
        return at - 2;
    }
}
