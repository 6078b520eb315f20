package dev.loadbay.iceberg;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Column;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.UUID;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/**
 * What a manifest says of one column of some rows.
 *
 * @param least with {@code greatest}, Iceberg's objects; null if every value is NULL or NaN
 */
record ColumnSummary(
        long nulls,
        long nans,
        @Nullable Object least,
        @Nullable Object greatest) {
    static final ColumnSummary NONE = new ColumnSummary(0, 0, null, null);

    static ColumnSummary of(WrittenField field, Column stored, int count) {
        int nulls = stored.countNulls(count);
        if (nulls == count) {
            return new ColumnSummary(nulls, 0, null, null);
        }
        if (stored instanceof Values values && field.type() instanceof DataType.Floating) {
            return ofFloating(field, values, count, nulls);
        }
        Ends ends = stored instanceof Cells cells ? ofBytes(cells, count) : ofNumbers((Values) stored, count);
        return new ColumnSummary(nulls, 0, field.value(stored, ends.least), field.value(stored, ends.greatest));
    }

    /** The rows that hold the least and the greatest value. */
    private record Ends(int least, int greatest) {}

    private static int firstValue(Column column) {
        int row = 0;
        while (column.isNull(row)) {
            row++;
        }
        return row;
    }

    private static Ends ofNumbers(Values column, int count) {
        long[] values = column.values();
        int least = firstValue(column);
        int greatest = least;
        for (int row = least + 1; row < count; row++) {
            if (column.isWide()) {
                least = !column.isNull(row) && compareWide(column, row, least) < 0 ? row : least;
                greatest = !column.isNull(row) && compareWide(column, row, greatest) > 0 ? row : greatest;
            } else if (values[row] < values[least] && !column.isNull(row)) {
                least = row;
            } else if (values[row] > values[greatest] && !column.isNull(row)) {
                greatest = row;
            }
        }
        return new Ends(least, greatest);
    }

    private static int compareWide(Values column, int one, int other) {
        int high = Long.compare(column.high()[one], column.high()[other]);
        return high != 0 ? high : Long.compareUnsigned(column.values()[one], column.values()[other]);
    }

    private static ColumnSummary ofFloating(WrittenField field, Values column, int count, int nulls) {
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        int nans = 0;
        for (int row = 0; row < count; row++) {
            double value = Double.longBitsToDouble(column.values()[row]);
            if (column.isNull(row)) {
                continue;
            }
            if (Double.isNaN(value)) {
                nans++;
            } else {
                least = Math.min(least, value);
                greatest = Math.max(greatest, value);
            }
        }
        if (nulls + nans == count) {
            return new ColumnSummary(nulls, nans, null, null);
        }
        return field.type().equals(DataType.DOUBLE)
                ? new ColumnSummary(nulls, nans, least, greatest)
                : new ColumnSummary(nulls, nans, (float) least, (float) greatest);
    }

    /** Most cells differ from both ends in their first eight bytes, and are then judged by two comparisons of numbers. */
    private static Ends ofBytes(Cells column, int count) {
        byte[] bytes = column.bytes();
        long[] spans = column.spans();
        int least = firstValue(column);
        int greatest = least;
        long low = prefix(bytes, spans[least]);
        long high = low;
        for (int row = least + 1; row < count; row++) {
            long span = spans[row];
            long prefix = prefix(bytes, span);
            if ((prefix > low && prefix < high) || span == Cells.NULL) {
                continue;
            }
            if (prefix < low || (prefix == low && compareTails(bytes, span, spans[least]) < 0)) {
                least = row;
                low = prefix;
            } else if (prefix > high || (prefix == high && compareTails(bytes, span, spans[greatest]) > 0)) {
                greatest = row;
                high = prefix;
            }
        }
        return new Ends(least, greatest);
    }

    /** A number that sorts as the cell's first eight bytes do. */
    private static long prefix(byte[] bytes, long span) {
        int length = Math.min(Cells.length(span), Long.BYTES);
        long word = length == 0 ? 0 : Swar.firstBytes(Swar.word(bytes, Cells.start(span)), length);
        return Long.reverseBytes(word) ^ Long.MIN_VALUE;
    }

    /** Compares two cells that have the same prefix. */
    private static int compareTails(byte[] bytes, long one, long other) {
        int length = Cells.length(one);
        int otherLength = Cells.length(other);
        if (Math.min(length, otherLength) <= Long.BYTES) {
            return length - otherLength;
        }
        int start = Cells.start(one);
        int otherStart = Cells.start(other);
        return Arrays.compareUnsigned(bytes, start, start + length, bytes, otherStart, otherStart + otherLength);
    }

    ColumnSummary plus(ColumnSummary other, Type type) {
        Comparator<Object> order = Comparators.forType(type.asPrimitiveType());
        boolean lower = least == null || (other.least != null && order.compare(other.least, least) < 0);
        boolean higher = greatest == null || (other.greatest != null && order.compare(other.greatest, greatest) > 0);
        return new ColumnSummary(
                nulls + other.nulls,
                nans + other.nans,
                lower ? other.least : least,
                higher ? other.greatest : greatest);
    }

    /** The lower or upper bound as a manifest holds it, shortened as the table asks. Null if there is none to give. */
    @Nullable
    ByteBuffer bound(boolean upper, Type type, MetricsModes.MetricsMode mode) {
        Object value = upper ? greatest : least;
        // Engines disagree on the order of UUIDs.
        if (value == null
                || value instanceof UUID
                || mode instanceof MetricsModes.None
                || mode instanceof MetricsModes.Counts) {
            return null;
        }
        if (mode instanceof MetricsModes.Truncate truncate && value instanceof String text) {
            value = upper
                    ? UnicodeUtil.truncateStringMax(text, truncate.length())
                    : UnicodeUtil.truncateStringMin(text, truncate.length());
        } else if (mode instanceof MetricsModes.Truncate truncate && type instanceof Types.BinaryType) {
            value = upper
                    ? BinaryUtil.truncateBinaryMax((ByteBuffer) value, truncate.length())
                    : BinaryUtil.truncateBinaryMin((ByteBuffer) value, truncate.length());
        }
        return value == null ? null : Conversions.toByteBuffer(type, value);
    }
}
