package dev.loadbay.workspace;

import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.LedgerEntry;
import dev.loadbay.core.load.RowCounts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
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
 * @param stoppedAfter the last line that was committed, if only some were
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
        @Nullable Long stoppedAfter,
        List<String> changes,
        List<String> notes,
        List<Asked> questions,
        List<Problem> faults,
        @Nullable List<List<@Nullable String>> sample,
        @Nullable String undoObstacle,
        double seconds,
        @Nullable Failure error) {

    /** A file column, how many of its cells are valid, empty and bad, and how many stored values its empty ones would blank. */
    public record Column(
            String source,
            String name,
            String type,
            @Nullable String dateOrder,
            @Nullable String decimal,
            @Nullable String unit,
            long valid,
            long empty,
            long bad,
            @Nullable Long blanked) {}

    public record Asked(String code, String text, List<Question.Answer> answers) {
        public static List<Asked> in(Refusal refusal) {
            return refusal.questions().stream()
                    .map(question -> new Asked(question.code().id(), question.text(), question.answers()))
                    .toList();
        }
    }

    /** {@code count} cells or rows that are bad for one reason, the first of them, and the way out in words and as choices. */
    public record Problem(
            @Nullable String column,
            String reason,
            long count,
            long line,
            @Nullable String value,
            String message,
            String remedy,
            List<Question.Answer> remedies) {}

    public record Failure(String code, String message) {
        public static Failure of(Refusal refusal) {
            return new Failure(refusal.code().id(), String.valueOf(refusal.getMessage()));
        }

        public Refusal refusal() {
            return new Refusal(Code.valueOf(code.toUpperCase(Locale.ROOT)), message);
        }
    }

    /** The report on a file that was refused before anything was known of it. */
    public static Report refused(String file, Refusal refusal, Job job) {
        return new ReportBuilder(file, job).refused(refusal);
    }

    /** The same import, as its ledger has it. {@code stop} is why it went no further, if it did not finish and that is news. */
    Report committed(LedgerEntry entry, @Nullable Refusal stop) {
        Long line = entry.stoppedAfter();
        RowCounts counts = entry.rows();
        if (status == Status.SUPERSEDED && entry.state() == LedgerEntry.State.REPLACED) {
            return this;
        }
        Status now =
                entry.state() == LedgerEntry.State.UNDONE ? Status.UNDONE : line == null ? Status.DONE : Status.PARTIAL;
        Failure failure = now != Status.PARTIAL
                ? null
                : stop == null
                        ? error
                        : new Failure(
                                stop.code().id(),
                                String.valueOf(stop.getMessage())
                                                .replaceAll("(?s)\n.*| Nothing was changed\\.| Try again\\.", "")
                                        + "\nThe rows up to line " + line + " are committed: "
                                        + Words.number(counts.inserted()) + " inserted, "
                                        + Words.number(counts.updated())
                                        + " updated. To load the rest, import the file with --after-line " + line
                                        + ".");
        Long after = rowsBefore == null
                ? null
                : status == Status.DONE
                        ? rowsAfter
                        : (Long) (("replace".equals(mode) ? 0 : rowsBefore) + counts.inserted());
        return settled(now, counts, after, line, failure);
    }

    /** The same import, once another has superseded it, or else once that has been undone. */
    Report superseded(boolean gone) {
        Status live = stoppedAfter == null ? Status.DONE : Status.PARTIAL;
        return settled(gone ? Status.SUPERSEDED : live, rows, rowsAfter, stoppedAfter, error);
    }

    /** The same import, which has turned out to have stored nothing, or perhaps nothing. */
    Report failed(Refusal refusal) {
        return settled(Status.of(refusal), RowCounts.NONE, rowsBefore, null, Failure.of(refusal));
    }

    /** Only its counts and its outcome, and which part of its file it read. */
    public Report withoutValues() {
        Map<String, Object> part = new LinkedHashMap<>(read);
        part.keySet().retainAll(List.of("format", "sheet", "jsonPath"));
        Failure failure = error == null ? null : new Failure(error.code(), "The reason has been erased.");
        return new Report(
                file,
                id,
                status,
                table,
                mode,
                output,
                part,
                List.of(),
                rows,
                rowsBefore,
                rowsAfter,
                stoppedAfter,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null,
                undoObstacle,
                seconds,
                failure);
    }

    public Report withUndoObstacle(String obstacle) {
        return new Report(
                file,
                id,
                status,
                table,
                mode,
                output,
                read,
                columns,
                rows,
                rowsBefore,
                rowsAfter,
                stoppedAfter,
                changes,
                notes,
                questions,
                faults,
                sample,
                obstacle,
                seconds,
                error);
    }

    private Report settled(
            Status now, RowCounts counts, @Nullable Long after, @Nullable Long line, @Nullable Failure failure) {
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
                after,
                line,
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
