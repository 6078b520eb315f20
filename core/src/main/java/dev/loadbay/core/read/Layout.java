package dev.loadbay.core.read;

import dev.loadbay.core.Question;
import java.util.List;
import java.util.Map;

/**
 * How a file reads.
 *
 * @param details the settings in force, for the report's {@code read} object, starting with {@code format}
 * @param notes sentences on what the user should know, such as the title rows that were skipped
 * @param questions what must be answered before an import; the source reads as their first answers say
 */
public record Layout(
        List<SourceColumn> columns,
        Shape shape,
        Map<String, Object> details,
        List<String> notes,
        List<Question> questions) {

    /** The key in {@link #details} of a text file's separator, which hints at its decimal mark. */
    public static final String DELIMITER = "delimiter";

    /** Grids are laid out by people, so they may have totals, notes and empty columns. Records are taken whole. */
    public enum Shape {
        GRID,
        GRID_WITHOUT_HEADER,
        RECORDS
    }

    public boolean isGrid() {
        return shape != Shape.RECORDS;
    }

    public boolean hasHeader() {
        return shape != Shape.GRID_WITHOUT_HEADER;
    }
}
