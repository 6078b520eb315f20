package dev.loadbay.formats.typed;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** The ways in which Parquet and Avro store numbers that are no plain long or double. */
public final class Numbers {
    /** Far beyond any database's decimals. A larger scale would make a row of zeros out of one byte. */
    private static final int MOST_DIGITS = 100_000;

    private Numbers() {}

    /** Whether a schema's precision and scale make a decimal. */
    public static boolean isDecimal(int precision, int scale) {
        return precision > 0 && scale >= 0 && scale <= precision && scale <= MOST_DIGITS;
    }

    /** An unscaled value, as a word or, {@code inBytes}, as big-endian two's complement. */
    public static Meaning decimal(int precision, int scale, boolean inBytes) {
        int digits = Math.min(precision, DataType.Decimal.MAX_PRECISION);
        return new Decimal(new DataType.Decimal(digits, Math.min(scale, digits)), scale, inBytes);
    }

    private static final class Decimal implements Meaning.Converted {
        private final DataType.Decimal type;
        private final int scale;
        private final boolean inBytes;
        private final BigInteger bound;
        private final long largestWord;

        Decimal(DataType.Decimal type, int scale, boolean inBytes) {
            this.type = type;
            this.scale = scale;
            this.inBytes = inBytes;
            bound = BigInteger.TEN.pow(type.precision());
            largestWord = type.isWide() ? Long.MAX_VALUE : bound.longValue() - 1;
        }

        @Override
        public DataType type() {
            return scale == type.scale() ? type : DataType.TEXT;
        }

        @Override
        public boolean put(long word, byte[] bytes, Values column, int row) {
            long value = word;
            if (inBytes) {
                int at = Cells.start(word);
                int end = at + Cells.length(word);
                value = at < end && bytes[at] < 0 ? -1 : 0;
                for (; at < end && value == (value << 8) >> 8; at++) {
                    value = value << 8 | (bytes[at] & 0xFF);
                }
                if (at < end) {
                    BigInteger unscaled = unscaled(word, bytes);
                    column.setUnscaled(row, unscaled);
                    return unscaled.abs().compareTo(bound) < 0;
                }
            }
            column.values()[row] = value;
            if (column.isWide()) {
                column.high()[row] = value >> 63;
                return true;
            }
            return value >= -largestWord && value <= largestWord;
        }

        @Override
        public String text(long word, byte[] bytes) {
            return new BigDecimal(unscaled(word, bytes), scale).toPlainString();
        }

        private BigInteger unscaled(long word, byte[] bytes) {
            if (!inBytes) {
                return BigInteger.valueOf(word);
            }
            int length = Cells.length(word);
            return length == 0 ? BigInteger.ZERO : new BigInteger(bytes, Cells.start(word), length);
        }
    }

    /** The lowest {@code bits} of the word, without a sign. */
    public record Unsigned(int bits) implements Meaning.Converted {
        @Override
        public DataType type() {
            return bits < Long.SIZE ? DataType.INTEGER : new DataType.Decimal(20, 0);
        }

        @Override
        public boolean put(long word, byte[] bytes, Values column, int row) {
            column.values()[row] = value(word);
            if (column.isWide()) {
                column.high()[row] = 0;
            }
            return true;
        }

        @Override
        public String text(long word, byte[] bytes) {
            return Long.toUnsignedString(value(word));
        }

        private long value(long word) {
            return word & -1L >>> (Long.SIZE - bits);
        }
    }

    /** A float of two bytes, the low one first. */
    public record Half() implements Meaning.Converted {
        @Override
        public DataType type() {
            return DataType.DOUBLE;
        }

        @Override
        public boolean put(long word, byte[] bytes, Values column, int row) {
            column.values()[row] = Double.doubleToRawLongBits(value(word, bytes));
            return true;
        }

        @Override
        public String text(long word, byte[] bytes) {
            return Double.toString(value(word, bytes));
        }

        private static double value(long word, byte[] bytes) {
            return Float.float16ToFloat((short) Swar.word(bytes, Cells.start(word)));
        }
    }

    /** A UUID of sixteen bytes. */
    public record Identifier() implements Meaning.Spelled {
        @Override
        public DataType type() {
            return DataType.TEXT;
        }

        @Override
        public String text(long word, byte[] bytes) {
            ByteBuffer halves = ByteBuffer.wrap(bytes, Cells.start(word), Cells.length(word));
            return new java.util.UUID(halves.getLong(), halves.getLong()).toString();
        }
    }
}
