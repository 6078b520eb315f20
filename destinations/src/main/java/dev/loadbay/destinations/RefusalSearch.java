package dev.loadbay.destinations;

import dev.loadbay.core.Job;
import dev.loadbay.core.load.Findings;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Publishes rows of which the database refuses some, and finds those by splitting. */
final class RefusalSearch {
    private final Publisher publisher;
    private final Job job;
    private final boolean rowsReferToRows;
    private final NavigableMap<Long, String> reasons = new TreeMap<>();
    private long tried;

    /** With {@code rowsReferToRows}, a row may have been refused only because the one that it names came later. */
    RefusalSearch(Publisher publisher, boolean rowsReferToRows, Job job) {
        this.publisher = publisher;
        this.rowsReferToRows = rowsReferToRows;
        this.job = job;
    }

    /** Publishes the staged rows with these lines, unless it has found {@code most} refused rows before their end. */
    void publish(long[] lines, long most) {
        for (int at = 0; at < lines.length && (rowsReferToRows || reasons.size() < most); ) {
            // A run as long as the usual gap between refused rows is about as likely to pass as to fail.
            long gap = reasons.isEmpty() ? lines.length : Math.max(1, (tried + at) / reasons.size());
            int end = (int) Math.min(lines.length, at + gap);
            Optional<String> refusal = attempt(lines, at, end);
            at = refusal.isEmpty() ? end : isolate(lines, at, end, refusal.get());
        }
        tried += lines.length;
        while (rowsReferToRows
                && reasons.keySet()
                        .removeIf(line -> publisher
                                .attempt(Staging.between(line, line), 1)
                                .isEmpty())) {
            job.checkpoint();
        }
    }

    /** Publishes a failed run up to its first refused row, and gives the index after that one. */
    private int isolate(long[] lines, int from, int to, String refusal) {
        int start = from;
        int end = to;
        Optional<String> reason = Optional.of(refusal);
        while (end - start > 1) {
            int middle = (start + end) >>> 1;
            reason = attempt(lines, start, middle);
            if (reason.isEmpty()) {
                start = middle;
            } else {
                end = middle;
            }
        }
        long line = lines[start];
        int only = start;
        reason.or(() -> attempt(lines, only, only + 1)).ifPresent(words -> reasons.put(line, words));
        return end;
    }

    private Optional<String> attempt(long[] lines, int from, int to) {
        job.checkpoint();
        return publisher.attempt(Staging.between(lines[from], lines[to - 1]), to - from);
    }

    long count() {
        return reasons.size();
    }

    Optional<Findings.Refused> refused() {
        List<String> words = List.copyOf(reasons.values());
        long[] lines = reasons.keySet().stream().mapToLong(Long::longValue).toArray();
        return lines.length == 0
                ? Optional.empty()
                : Optional.of(new Findings.Refused(
                        null,
                        "is refused by the database",
                        "Correct it in the file.",
                        lines,
                        (index, _) -> " (" + words.get(index) + ")"));
    }
}
