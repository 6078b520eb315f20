package dev.loadbay.core.batch;

import dev.loadbay.core.type.DataType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A column of fixed-size values, one long a row.
 *
 * <ul>
 *   <li>integer: the value; boolean: 0 or 1; double: its raw bits
 *   <li>decimal: the unscaled value; a wide decimal has its upper 64 bits in {@code high}
 *   <li>date: days since 1970; time: microseconds since midnight; timestamp: microseconds since 1970, in UTC if zoned
 * </ul>
 *
 * A set bit in {@code nulls} marks a NULL row, whose value means nothing.
 */
public record Values(long[] values, long[] high, long[] nulls) implements Column {
    private static final long[] NONE = {};

    public static final Values EMPTY = new Values(NONE, NONE, NONE);

    /** A column for {@code rowCount} values of {@code type} with no NULLs: this one, if it is large enough. */
    public Values reusedFor(DataType type, int rowCount) {
        if (values.length >= rowCount) {
            Arrays.fill(nulls, 0);
            return this;
        }
        int capacity = rowCount + rowCount / 8;
        boolean wide = type instanceof DataType.Decimal decimal && decimal.isWide();
        return new Values(new long[capacity], wide ? new long[capacity] : NONE, new long[capacity / Long.SIZE + 1]);
    }

    public boolean isWide() {
        return high.length > 0;
    }

    /** The unscaled value of an integer or a decimal. */
    public BigInteger unscaled(int row) {
        if (!isWide() || high[row] == values[row] >> 63) {
            return BigInteger.valueOf(values[row]);
        }
        return new BigInteger(
                ByteBuffer.allocate(16).putLong(high[row]).putLong(values[row]).array());
    }

    public void setUnscaled(int row, BigInteger unscaled) {
        values[row] = unscaled.longValue();
        if (isWide()) {
            high[row] = unscaled.shiftRight(Long.SIZE).longValue();
        }
    }

    @Override
    public boolean isNull(int row) {
        return (nulls[row >>> 6] & 1L << row) != 0;
    }

    @Override
    public void setNull(int row) {
        nulls[row >>> 6] |= 1L << row;
    }

    @Override
    public void move(int from, int to) {
        values[to] = values[from];
        if (isWide()) {
            high[to] = high[from];
        }
        if (isNull(from)) {
            setNull(to);
        } else {
            nulls[to >>> 6] &= ~(1L << to);
        }
    }

    @Override
    public Values picked(int[] rows) {
        Values picked = new Values(
                Arrays.stream(rows).mapToLong(row -> values[row]).toArray(),
                isWide() ? Arrays.stream(rows).mapToLong(row -> high[row]).toArray() : NONE,
                new long[rows.length / Long.SIZE + 1]);
        for (int row = 0; row < rows.length; row++) {
            if (isNull(rows[row])) {
                picked.setNull(row);
            }
        }
        return picked;
    }

    @Override
    public int countNulls(int rowCount) {
        int count = 0;
        for (int word = 0; word < rowCount >>> 6; word++) {
            count += Long.bitCount(nulls[word]);
        }
        return (rowCount & 63) == 0 ? count : count + Long.bitCount(nulls[rowCount >>> 6] << -rowCount);
    }
}
