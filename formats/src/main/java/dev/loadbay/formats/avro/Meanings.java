package dev.loadbay.formats.avro;

import static java.util.Objects.requireNonNullElse;

import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.type.DataType;
import dev.loadbay.formats.typed.Damage;
import dev.loadbay.formats.typed.Meaning;
import dev.loadbay.formats.typed.Moments;
import dev.loadbay.formats.typed.Numbers;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** What Avro's types mean. As the specification asks, a logical type that is unknown or invalid is passed over. */
final class Meanings {
    /** BigQuery's way to mark a string as JSON, for which Avro has none. */
    static final String SQL_TYPE = "sqlType";

    private Meanings() {}

    static Meaning meaning(Schema schema) {
        String logical = requireNonNullElse(schema.getProp("logicalType"), "");
        return switch (schema.getType()) {
            case RECORD, ARRAY, MAP, UNION -> Meaning.NESTED;
            case NULL, ENUM -> Meaning.TEXT;
            case STRING -> "JSON".equals(schema.getProp(SQL_TYPE)) ? Meaning.JSON : Meaning.TEXT;
            case BOOLEAN -> Meaning.BOOLEAN;
            case FLOAT, DOUBLE -> Meaning.DOUBLE;
            case INT -> ofInt(logical);
            case LONG -> ofLong(logical);
            case BYTES, FIXED -> ofBytes(logical, schema);
        };
    }

    private static Meaning ofInt(String logical) {
        return switch (logical) {
            case "date" -> Meaning.DATE;
            case "time-millis" -> new Moments.Ticks(DataType.TIME, Moments.MILLIS);
            default -> Meaning.INTEGER;
        };
    }

    private static Meaning ofLong(String logical) {
        DataType timestamp = logical.startsWith("local-") ? DataType.TIMESTAMP : DataType.TIMESTAMPTZ;
        return switch (logical) {
            case "time-micros" -> new Moments.Ticks(DataType.TIME, Moments.MICROS);
            case "timestamp-millis", "local-timestamp-millis" -> new Moments.Ticks(timestamp, Moments.MILLIS);
            case "timestamp-micros", "local-timestamp-micros" -> new Moments.Ticks(timestamp, Moments.MICROS);
            case "timestamp-nanos", "local-timestamp-nanos" -> new Moments.Ticks(timestamp, Moments.NANOS);
            default -> Meaning.INTEGER;
        };
    }

    private static Meaning ofBytes(String logical, Schema schema) {
        int size = schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : -1;
        return switch (logical) {
            case "decimal" -> {
                int precision = schema.getObjectProp("precision") instanceof Integer stated ? stated : 0;
                int scale = schema.getObjectProp("scale") instanceof Integer stated ? stated : 0;
                yield Numbers.isDecimal(precision, scale) ? Numbers.decimal(precision, scale, true) : Meaning.BINARY;
            }
            case "big-decimal" -> size < 0 ? new AnyDecimal() : Meaning.BINARY;
            case "uuid" -> size == 16 ? new Numbers.Identifier() : Meaning.BINARY;
            case "duration" -> size == 12 ? new Moments.Interval() : Meaning.BINARY;
            default -> Meaning.BINARY;
        };
    }

    /** An unscaled value with its length, then a scale that each value has for itself. */
    private record AnyDecimal() implements Meaning.Spelled {
        private static final int MOST_ZEROS = 1000;

        @Override
        public DataType type() {
            return DataType.TEXT;
        }

        @Override
        public String text(long word, byte[] bytes) {
            BinaryDecoder parts =
                    DecoderFactory.get().binaryDecoder(bytes, Cells.start(word), Cells.length(word), null);
            try {
                BigInteger unscaled = new BigInteger(parts.inputStream().readNBytes(parts.readInt()));
                BigDecimal number = new BigDecimal(unscaled, parts.readInt());
                return Math.abs((long) number.scale()) > MOST_ZEROS ? number.toString() : number.toPlainString();
            } catch (IOException | RuntimeException failure) {
                throw Damage.refusal("Avro", "in a big-decimal", failure);
            }
        }
    }
}
