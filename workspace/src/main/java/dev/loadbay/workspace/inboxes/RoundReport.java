package dev.loadbay.workspace.inboxes;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Words;
import dev.loadbay.workspace.Report;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one look at an inbox's folder came to, in files. Its JSON form is stored.
 *
 * @param skipped those that the table held already
 * @param failed those that met a fault outside themselves, and are tried again
 * @param waiting those that are left for a later round, such as the ones still being written
 * @param problem the fault that ended the round, or else the last one
 */
public record RoundReport(
        String startedAt,
        double seconds,
        long imported,
        long skipped,
        long refused,
        long failed,
        long waiting,
        Report.@Nullable Failure problem) {
    /** As in "3 imported, 1 refused". */
    public String inWords() {
        String counts = Stream.of(
                        Map.entry("imported", imported),
                        Map.entry("skipped", skipped),
                        Map.entry("refused", refused),
                        Map.entry("failed", failed),
                        Map.entry("waiting", waiting))
                .filter(count -> count.getValue() > 0)
                .map(count -> Words.number(count.getValue()) + " " + count.getKey())
                .collect(joining(", "));
        return !counts.isEmpty() ? counts : problem == null ? "nothing new" : "stopped";
    }
}
