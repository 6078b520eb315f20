package dev.loadbay.destinations.postgres;

import dev.loadbay.core.batch.ByteSink;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Days;
import java.math.BigInteger;
import java.util.HexFormat;

/** Writes one column's values as binary COPY has them: a length of four bytes, -1 for NULL, and then the value. */
final class BinaryField {
    private static final long DAYS_TO_2000 = 10_957;
    private static final int NEGATIVE = 0x4000;
    private static final int BASE = 10_000;
    private static final int[] POWERS = {1, 10, 100, 1000, BASE};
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
        size = type == DataType.BOOLEAN
                ? 1
                : greatest <= Short.MAX_VALUE
                        ? Short.BYTES
                        : greatest <= Integer.MAX_VALUE ? Integer.BYTES : Long.BYTES;
        scale = type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
    }

    /** Appends the low {@code size} bytes of a number, highest first. */
    static void put(ByteSink out, long number, int size) {
        Swar.putWord(out.reserve(Long.BYTES), out.size(), Long.reverseBytes(number << (Long.SIZE - Byte.SIZE * size)));
        out.setSize(out.size() + size);
    }

    private static void putSized(ByteSink out, long number, int size) {
        put(out, size, Integer.BYTES);
        put(out, number, size);
    }

    void write(Column column, int row, ByteSink out) {
        if (column.isNull(row)) {
            put(out, -1, Integer.BYTES);
        } else if (column instanceof Values values) {
            write(values, row, out);
        } else {
            write((Cells) column, row, out);
        }
    }

    private void write(Values values, int row, ByteSink out) {
        long value = values.values()[row];
        // The ends of each range stand for the infinite dates, here as in Loadbay.
        switch (form) {
            case REAL -> putSized(out, Float.floatToIntBits((float) Double.longBitsToDouble(value)), Float.BYTES);
            case DATE ->
                putSized(
                        out,
                        value <= -Integer.MAX_VALUE
                                ? Integer.MIN_VALUE
                                : value >= Integer.MAX_VALUE ? Integer.MAX_VALUE : value - DAYS_TO_2000,
                        Integer.BYTES);
            case TIMESTAMP ->
                putSized(
                        out,
                        value <= -Long.MAX_VALUE
                                ? Long.MIN_VALUE
                                : value == Long.MAX_VALUE ? value : value - DAYS_TO_2000 * Days.MICROS_PER_DAY,
                        Long.BYTES);
            case NUMERIC -> numeric(values, row, out);
            default -> putSized(out, value, size);
        }
    }

    private void write(Cells cells, int row, ByteSink out) {
        if (form == Form.UUID) {
            put(out, 2 * Long.BYTES, Integer.BYTES);
            out.write(HexFormat.of().parseHex(cells.text(row).replace("-", "")));
            return;
        }
        long span = cells.spans()[row];
        int length = Cells.length(span);
        put(out, form == Form.JSONB ? length + 1L : length, Integer.BYTES);
        if (form == Form.JSONB) {
            // The version of jsonb's format.
            out.write(1);
        }
        Swar.copy(cells.bytes(), Cells.start(span), out.reserve(length), out.size(), length);
        out.setSize(out.size() + length);
    }

    /** A numeric is groups of four digits, aligned at the decimal mark, after their count, weight, sign and scale. */
    private void numeric(Values values, int row, ByteSink out) {
        long value = values.values()[row];
        int padding = -scale & 3;
        byte[] bytes = out.reserve(Integer.BYTES + Long.BYTES + 2 * MOST_GROUPS);
        int first = out.size() + Integer.BYTES + Long.BYTES;
        int end = first + 2 * MOST_GROUPS;
        int at = end;
        boolean negative = (values.isWide() ? values.high()[row] : value) < 0;
        if (value == Long.MIN_VALUE || (values.isWide() && values.high()[row] != value >> 63)) {
            BigInteger base = BigInteger.valueOf(BASE);
            for (BigInteger rest = values.unscaled(row).abs().multiply(BigInteger.valueOf(POWERS[padding]));
                    rest.signum() > 0;
                    rest = rest.divide(base)) {
                at = prepend(bytes, at, rest.mod(base).intValue());
            }
        } else {
            long rest = Math.abs(value);
            at = prepend(bytes, at, (int) (rest % POWERS[4 - padding]) * POWERS[padding]);
            for (rest /= POWERS[4 - padding]; rest > 0; rest /= BASE) {
                at = prepend(bytes, at, (int) (rest % BASE));
            }
        }
        long groups = (end - at) / 2L;
        long weight = groups - (scale + padding) / 4 - 1;
        put(out, Long.BYTES + 2 * groups, Integer.BYTES);
        put(out, groups << 48 | (weight & 0xFFFF) << 32 | (negative ? NEGATIVE : 0L) << 16 | scale, Long.BYTES);
        System.arraycopy(bytes, at, bytes, first, end - at);
        out.setSize(first + end - at);
    }

    private static int prepend(byte[] bytes, int at, int group) {
        bytes[at - 2] = (byte) (group >>> 8);
        bytes[at - 1] = (byte) group;
        return at - 2;
    }
}
