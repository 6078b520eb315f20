package dev.loadbay.workspace;

import dev.loadbay.core.batch.RawRow;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A check as a screen shows it: the report, the file as it is written, and where each column goes.
 *
 * @param above the rows above the data: any titles, and the header
 * @param written the first rows of data
 * @param table absent if it is still to be created
 * @param unfilled the table's columns that no file column fills
 * @param sample the first rows after conversion, good and bad; their cells follow the report's columns
 * @param failing the first rows that have a fault
 * @param recipe the remembered choices that lie under the request's own
 * @param key the columns by which rows are matched, or that become a new table's key
 * @param basis stands for the table as it was found; an import can insist on it
 * @param rejectsOf given if the file holds saved rejects of an import that the caller may change
 */
public record Review(
        Report report,
        List<Written> above,
        List<Written> written,
        List<Field> fields,
        @Nullable TableDescription table,
        List<String> unfilled,
        List<Converted> sample,
        List<Converted> failing,
        Map<String, List<String>> recipe,
        List<String> key,
        String basis,
        @Nullable Origin rejectsOf) {

    /** Of a file that could not be opened. */
    public static Review of(Report refused) {
        return new Review(
                refused, List.of(), List.of(), List.of(), null, List.of(), List.of(), List.of(), Map.of(), List.of(),
                "", null);
    }

    /** An import, with the name of its connection and its table. */
    public record Origin(String id, String connection, String table) {}

    public record Written(long line, List<@Nullable String> cells) {
        static Written of(RawRow row) {
            return new Written(row.line(), Grid.shortened(row.cells()));
        }
    }

    /**
     * A file column.
     *
     * @param reference how an option names it
     * @param column its place among the report's columns; absent if it is left out
     * @param pattern how its dates are read, as in DD/MM/YYYY
     */
    public record Field(
            String reference,
            String header,
            List<String> samples,
            @Nullable Integer column,
            @Nullable String pattern) {}

    /** {@code text} is the row as it is written, and is given if the row has faults. */
    public record Converted(
            long line,
            List<@Nullable String> cells,
            List<Flaw> flaws,
            @Nullable String text) {}

    /** {@code column} is a place among the report's columns; absent if the fault is the whole row's. */
    public record Flaw(@Nullable Integer column, @Nullable String value, String reason) {}
}
