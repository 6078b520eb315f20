package dev.loadbay.core.infer;

import org.jspecify.annotations.Nullable;

/** The first cell that showed some fact about a column. */
public record Witness(long line, String value) {
    static @Nullable Witness earlier(@Nullable Witness one, @Nullable Witness other) {
        return one == null || (other != null && other.line < one.line) ? other : one;
    }
}
