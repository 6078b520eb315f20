package dev.loadbay.core.option;

import java.util.List;
import java.util.Optional;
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
