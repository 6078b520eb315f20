package dev.loadbay.formats.typed;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.batch.Swar;
import dev.loadbay.core.batch.Values;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Days;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The ways in which Parquet and Avro store times. */
public final class Moments {
    public static final long MILLIS = 1000;
    public static final long MICROS = 1_000_000;
    public static final long NANOS = 1_000_000_000;

    /** The first whole day that 64 bits of microseconds reach. DuckDB has no timestamp before it. */
    private static final long EARLIEST = Long.MIN_VALUE / Days.MICROS_PER_DAY * Days.MICROS_PER_DAY;

    private static final long NANOS_PER_MICRO = NANOS / MICROS;

    private Moments() {}

    /** With all nine decimals, so that the texts of a column sort as their times do. */
    private static String timestamp(long seconds, long nanos) {
        LocalDateTime whole = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(whole) + decimals(nanos);
    }

    private static String decimals(long nanos) {
        return "." + Long.toString(NANOS + nanos).substring(1);
    }

    /** A time of day or a timestamp, as a count of the parts of which a second has {@code perSecond}. */
    public record Ticks(DataType type, long perSecond) implements Meaning.Converted {
        @Override
        public boolean put(long word, byte[] bytes, Values column, int row) {
            long micros = perSecond == MICROS ? word : perSecond == MILLIS ? word * 1000 : word / NANOS_PER_MICRO;
            boolean whole = perSecond == MICROS || (perSecond == MILLIS ? micros / 1000 : micros * 1000) == word;
            column.values()[row] = micros;
            if (type == DataType.TIME) {
                return whole && micros >= 0 && micros <= Days.MICROS_PER_DAY;
            }
            // The ends of the range are how databases write infinity and -infinity.
            return whole && (micros >= EARLIEST || micros == -Long.MAX_VALUE);
        }

        @Override
        public String text(long word, byte[] bytes) {
            if (type instanceof DataType.Timestamp timestamp) {
                long nanos = Math.floorMod(word, perSecond) * (NANOS / perSecond);
                return timestamp(Math.floorDiv(word, perSecond), nanos) + (timestamp.zoned() ? "Z" : "");
            }
            long seconds = Math.abs(word / perSecond);
            String clock =
                    String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
            return (word < 0 ? "-" : "") + clock + decimals(Math.abs(word % perSecond) * (NANOS / perSecond));
        }
    }

    /** Parquet's INT96: the nanoseconds of the day in eight bytes, then the Julian day in four. */
    public record JulianDay() implements Meaning.Converted {
        private static final long DAY_OF_1970 = 2_440_588;
        private static final long MOST_DAYS = Long.MAX_VALUE / Days.MICROS_PER_DAY;

        @Override
        public DataType type() {
            return DataType.TIMESTAMP;
        }

        @Override
        public boolean put(long word, byte[] bytes, Values column, int row) {
            long nanos = Swar.word(bytes, Cells.start(word));
            long days = days(word, bytes);
            // Spark's last few thousand years overflow as it writes them, and come back by overflowing again.
            long micros = days * Days.MICROS_PER_DAY + nanos / NANOS_PER_MICRO;
            column.values()[row] = micros;
            boolean inRange = days < MOST_DAYS && days + DAY_OF_1970 >= -MOST_DAYS && micros >= EARLIEST;
            return inRange && nanos % NANOS_PER_MICRO == 0;
        }

        @Override
        public String text(long word, byte[] bytes) {
            long nanos = Swar.word(bytes, Cells.start(word));
            return timestamp(days(word, bytes) * 86_400 + Math.floorDiv(nanos, NANOS), Math.floorMod(nanos, NANOS));
        }

        private static long days(long word, byte[] bytes) {
            return (int) Swar.word(bytes, Cells.start(word) + Long.BYTES) - DAY_OF_1970;
        }
    }

    /** Months, days and milliseconds, four bytes each and without a sign, as an ISO 8601 duration. */
    public record Interval() implements Meaning.Spelled {
        @Override
        public DataType type() {
            return DataType.TEXT;
        }

        @Override
        public String text(long word, byte[] bytes) {
            ByteBuffer parts = ByteBuffer.wrap(bytes, Cells.start(word), Cells.length(word))
                    .order(LITTLE_ENDIAN);
            long months = Integer.toUnsignedLong(parts.getInt());
            long days = Integer.toUnsignedLong(parts.getInt());
            BigDecimal seconds = BigDecimal.valueOf(Integer.toUnsignedLong(parts.getInt()), 3);
            return "P" + months + "M" + days + "DT"
                    + seconds.stripTrailingZeros().toPlainString() + "S";
        }
    }
}
