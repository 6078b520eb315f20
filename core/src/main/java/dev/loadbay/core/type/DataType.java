package dev.loadbay.core.type;

import dev.loadbay.core.Words;
import java.util.List;
import java.util.Optional;

/**
 * A column's type, with the limits of the real column, so that a misfit is caught before a database can round it.
 * {@code toString} gives the name that users see.
 */
public sealed interface DataType extends TypeFamily {
    Simple TEXT = Simple.TEXT;
    Simple BOOLEAN = Simple.BOOLEAN;
    Simple DATE = Simple.DATE;
    Simple TIME = Simple.TIME;
    Simple JSON = Simple.JSON;
    Simple BINARY = Simple.BINARY;
    Simple UUID = Simple.UUID;
    Whole INTEGER = new Whole(Long.MIN_VALUE, Long.MAX_VALUE);
    Floating DOUBLE = new Floating(false);
    Timestamp TIMESTAMP = new Timestamp(false, 6);
    Timestamp TIMESTAMPTZ = new Timestamp(true, 6);

    /** The types that have no limits to state. */
    enum Simple implements DataType {
        TEXT,
        BOOLEAN,
        DATE,
        TIME,
        JSON,
        BINARY,
        UUID;

        @Override
        public String toString() {
            return Words.of(this);
        }
    }

    /** Integers within a range. */
    record Whole(long min, long max) implements DataType {
        public boolean contains(long value) {
            return value >= min && value <= max;
        }

        @Override
        public String toString() {
            return "integer";
        }
    }

    /** Exact numbers of {@code precision} digits, {@code scale} of them after the mark. */
    record Decimal(int precision, int scale) implements DataType {
        public static final int MAX_PRECISION = 38;

        /** The most digits that always fit a long. */
        public static final int NARROW_PRECISION = 18;

        /** What a user means by plain "decimal": the file's values decide the digits. */
        public static final Decimal UNSIZED = new Decimal(0, 0);

        /** A database's decimal without a limit. Like any past {@link #MAX_PRECISION}, it is loaded as a narrower one. */
        public static final Decimal UNBOUNDED = new Decimal(2000, 1000);

        /** The roomy decimal for these digits, so that larger values in later files still fit. */
        public static Optional<Decimal> holding(int wholeDigits, int scale) {
            int digits = wholeDigits + scale;
            return digits > MAX_PRECISION
                    ? Optional.empty()
                    : Optional.of(new Decimal(digits <= NARROW_PRECISION ? NARROW_PRECISION : MAX_PRECISION, scale));
        }

        public int wholeDigits() {
            return precision - scale;
        }

        /** Whether it is a database's decimal with more digits than a batch holds. */
        public boolean isOversized() {
            return precision > MAX_PRECISION;
        }

        public boolean isWide() {
            return precision > NARROW_PRECISION;
        }

        @Override
        public String toString() {
            return precision == UNBOUNDED.precision ? "decimal" : "decimal(" + precision + "," + scale + ")";
        }
    }

    /** Binary floating point: 32 bits if {@code single}, else 64. */
    record Floating(boolean single) implements DataType {
        @Override
        public String toString() {
            return single ? "real" : "double";
        }
    }

    /** A date and time with {@code digits} decimals of a second, at most 6: an instant if zoned, else a wall clock. */
    record Timestamp(boolean zoned, int digits) implements DataType {
        @Override
        public String toString() {
            return zoned ? "timestamptz" : "timestamp";
        }
    }

    /** Text that is one of a database enum's labels. */
    record Labels(List<String> labels) implements DataType {
        @Override
        public String toString() {
            return "enum";
        }
    }
}
