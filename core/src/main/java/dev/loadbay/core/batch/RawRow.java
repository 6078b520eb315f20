package dev.loadbay.core.batch;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row as it was in the file.
 *
 * @param line its first line, or its row or record number
 * @param lastLine later than {@code line} only if a quoted field has line breaks
 * @param text the row as written, where the format has such a thing, else its cells joined by commas
 */
public record RawRow(long line, long lastLine, String text, List<@Nullable String> cells) {
    public static RawRow of(long line, List<@Nullable String> cells) {
        return new RawRow(
                line,
                line,
                cells.stream().map(cell -> requireNonNullElse(cell, "")).collect(joining(",")),
                cells);
    }

    /** The cells that hold more than white space, trimmed. */
    public List<String> filledCells() {
        List<String> filled = new ArrayList<>();
        for (String cell : cells) {
            if (cell != null && !cell.isBlank()) {
                filled.add(cell.strip());
            }
        }
        return filled;
    }
}
