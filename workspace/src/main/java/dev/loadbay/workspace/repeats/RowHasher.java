package dev.loadbay.workspace.repeats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.type.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/** Hashes rows by their columns' names and values. The columns' order and empty cells make no difference. For any thread. */
record RowHasher(List<Field> fields) {
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,60}(\\.\\d{1,60})?([eE][+-]?\\d{1,3})?");
    private static final Pattern SECONDS = Pattern.compile("(?<=\\d\\d:\\d\\d):\\d\\d(\\.\\d+)?");

    /** Excel writes a number of twelve digits or more as 1.23457E+11. */
    private static final int LONGEST_PLAIN_NUMBER = 11;

    private static final MathContext SCIENTIFIC = new MathContext(6);

    /**
     * A column that counts.
     *
     * @param index its place among a row's cells
     * @param isShared whether the other file has it too
     */
    record Field(int index, String name, DataType type, boolean isShared) {}

    /**
     * The hashes of a row. The last two are of the shared columns, and are 0 if those are empty.
     *
     * @param exact of all its values
     * @param loose the same whatever the case of its text, the space around it and the zeros of a number in it
     * @param shortened the loose one once a spreadsheet has dropped its seconds and rounded its long numbers
     */
    record Hashes(long line, long exact, long loose, long shortened) {}

    Hashes hash(long line, List<@Nullable String> cells) {
        long exact = 0;
        long loose = 0;
        long shortened = 0;
        for (Field field : fields) {
            String cell = field.index() < cells.size() ? cells.get(field.index()) : null;
            if (cell == null || cell.isEmpty()) {
                continue;
            }
            String value = valueOf(field.type(), cell);
            exact += hash(field, value);
            // A database may give JSON back in another spelling.
            if (field.isShared() && field.type() != DataType.JSON) {
                String plain = withoutZeros(value.strip().toLowerCase(Locale.ROOT));
                loose += hash(field, plain);
                shortened += hash(field, shortened(field.type(), plain));
            }
        }
        return new Hashes(line, exact, loose, shortened);
    }

    /** The same before and after its column is widened. */
    private static String valueOf(DataType type, String cell) {
        if (type.isNumber()) {
            return withoutZeros(cell);
        }
        return type == DataType.DATE ? cell + " 00:00:00" : cell;
    }

    private static String withoutZeros(String text) {
        return NUMBER.matcher(text).matches()
                ? new BigDecimal(text).stripTrailingZeros().toString()
                : text;
    }

    private static String shortened(DataType type, String plain) {
        if (type == DataType.TIME || type instanceof DataType.Timestamp) {
            return SECONDS.matcher(plain).replaceFirst(":00");
        }
        if (!NUMBER.matcher(plain).matches()) {
            return plain;
        }
        BigDecimal number = new BigDecimal(plain);
        return number.precision() - number.scale() > LONGEST_PLAIN_NUMBER
                ? number.round(SCIENTIFIC).stripTrailingZeros().toString()
                : plain;
    }

    private static long hash(Field field, String value) {
        return MurmurHash3.hash128x64((field.name() + '\0' + value).getBytes(UTF_8))[0];
    }
}
