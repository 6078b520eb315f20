package dev.loadbay.workspace;

import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.load.RowCounts;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What happened to one file, or would. Its JSON form is what {@code --json} prints and what the history stores, so
 * components are added but never renamed or removed.
 *
 * @param id the import's; a check or a conversion has none
 * @param output the file that a conversion or an export wrote
 * @param read the settings with which the file was read
 * @param changes what is done to the table's definition
 * @param faults the bad cells and rows, grouped by column and reason
 * @param sample the first rows after conversion, for a check or an inspection
 * @param undoObstacle why the import cannot be undone, if it cannot
 */
public record Report(
        String file,
        @Nullable String id,
        Status status,
        @Nullable String table,
        @Nullable String mode,
        @Nullable String output,
        Map<String, Object> read,
        List<Column> columns,
        RowCounts rows,
        @Nullable Long rowsBefore,
        @Nullable Long rowsAfter,
        List<String> changes,
        List<String> notes,
        List<Asked> questions,
        List<Problem> faults,
        @Nullable List<List<@Nullable String>> sample,
        @Nullable String undoObstacle,
        double seconds,
        @Nullable Failure error) {

    /** A file column, and how many of its cells are valid, empty and bad. */
    public record Column(
            String source,
            String name,
            String type,
            @Nullable String dateOrder,
            @Nullable String decimal,
            @Nullable String unit,
            long valid,
            long empty,
            long bad) {}

    public record Asked(String code, String text, List<Question.Answer> answers) {}

    /** {@code count} cells or rows that are bad for one reason, and the first of them. */
    public record Problem(
            @Nullable String column,
            String reason,
            long count,
            long line,
            @Nullable String value,
            String message,
            String remedy) {}

    public record Failure(String code, String message) {
        public static Failure of(Refusal refusal) {
            return new Failure(refusal.code().id(), String.valueOf(refusal.getMessage()));
        }
    }

    /** The report on a file that was refused before anything was known of it. */
    public static Report refused(String file, Refusal refusal, Job job) {
        return new ReportBuilder(file, job).refused(refusal);
    }

    /** The same import, as it has turned out since. */
    Report settled(Status now, RowCounts counts, @Nullable Failure failure) {
        return new Report(
                file,
                id,
                now,
                table,
                mode,
                output,
                read,
                columns,
                counts,
                rowsBefore,
                rowsAfter,
                changes,
                notes,
                questions,
                faults,
                sample,
                undoObstacle,
                seconds,
                failure);
    }
}
