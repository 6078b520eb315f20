package dev.loadbay.core.option;

import dev.loadbay.core.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A value given as {@code COLUMN=VALUE}, or as {@code VALUE} alone for every column. */
public record ForColumn<T>(@Nullable String column, T value) {
    static <T> Function<String, ForColumn<T>> optional(Function<String, T> parser) {
        return text -> {
            int equals = text.lastIndexOf('=');
            return new ForColumn<>(
                    equals < 0 ? null : text.substring(0, equals).strip(),
                    parser.apply(text.substring(equals + 1).strip()));
        };
    }

    static <T> Function<String, ForColumn<T>> required(Function<String, T> parser) {
        return text -> {
            if (!text.contains("=")) {
                throw new IllegalArgumentException("name the column, as in COLUMN=" + text);
            }
            return optional(parser).apply(text);
        };
    }

    /** Reads {@code COLUMN=TEXT}, where the text may hold further equals signs. */
    static ForColumn<String> text(String given) {
        String[] parts = given.split("=", 2);
        if (parts.length < 2 || parts[0].isBlank()) {
            throw new IllegalArgumentException("write COLUMN=VALUE");
        }
        return new ForColumn<>(parts[0].strip(), parts[1]);
    }

    /** Reads {@code COLUMN:FROM=TO}. */
    static ForColumn<Map.Entry<String, String>> replacement(String given) {
        int colon = given.indexOf(':');
        int equals = given.lastIndexOf('=');
        if (colon < 1 || equals < colon + 2) {
            throw new IllegalArgumentException("write COLUMN:FROM=TO, as in status:Cancelled=void");
        }
        return new ForColumn<>(
                given.substring(0, colon).strip(),
                Map.entry(given.substring(colon + 1, equals).strip(), given.substring(equals + 1)));
    }

    /** Reads a column's name, or {@code all}. */
    static ForColumn<Boolean> columnOrAll(String given) {
        return new ForColumn<>(given.equalsIgnoreCase("all") ? null : given.strip(), true);
    }

    /** Reads {@code COLUMN=N}, or {@code COLUMN} alone, which gives no number. */
    static ForColumn<OptionalInt> decimals(String given) {
        if (!given.contains("=")) {
            return new ForColumn<>(given.strip(), OptionalInt.empty());
        }
        return required(text -> OptionalInt.of((int) Math.min(Parsers.count(text), DataType.Decimal.MAX_PRECISION)))
                .apply(given);
    }

    /** The last value given for a column that {@code isNamed} accepts, else the last given for every column. */
    public static <T> Optional<T> find(List<ForColumn<T>> values, Predicate<String> isNamed) {
        T general = null;
        T specific = null;
        for (ForColumn<T> entry : values) {
            if (entry.column == null) {
                general = entry.value;
            } else if (isNamed.test(entry.column)) {
                specific = entry.value;
            }
        }
        return Optional.ofNullable(specific == null ? general : specific);
    }
}
