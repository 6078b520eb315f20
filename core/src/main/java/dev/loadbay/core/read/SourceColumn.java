package dev.loadbay.core.read;

import dev.loadbay.core.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a file.
 *
 * @param header as written and trimmed; empty if the column has none
 * @param declared the file's own type for it, which its batches hold; null for {@link Cells} whose type is inferred
 */
public record SourceColumn(String header, @Nullable DataType declared) {
    public static SourceColumn untyped(String header) {
        return new SourceColumn(header, null);
    }
}
