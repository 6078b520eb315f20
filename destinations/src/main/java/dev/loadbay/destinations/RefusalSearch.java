package dev.loadbay.destinations;

import dev.loadbay.core.Job;
import dev.loadbay.core.load.Findings;
import dev.loadbay.core.load.Longs;
import java.util.Optional;

/** Publishes rows of which the database refuses some, and finds those by splitting. */
final class RefusalSearch {
    private final Publisher publisher;
    private final Job job;
    private final boolean rowsReferToRows;
    private RefusedRows.Builder reasons = new RefusedRows.Builder();
    private long tried;

    /** With {@code rowsReferToRows}, a row may have been refused only because the one that it names came later. */
    RefusalSearch(Publisher publisher, boolean rowsReferToRows, Job job) {
        this.publisher = publisher;
        this.rowsReferToRows = rowsReferToRows;
        this.job = job;
    }

    /** Publishes the staged rows with these lines, unless it has found {@code most} refused rows before their end. */
    void publish(Longs lines, long most) {
        for (long at = 0; at < lines.size() && (rowsReferToRows || count() < most); ) {
            // A run as long as the usual gap between refused rows is about as likely to pass as to fail.
            long gap = count() == 0 ? lines.size() : Math.max(1, (tried + at) / count());
            long end = Math.min(lines.size(), at + gap);
            Optional<String> refusal = attempt(lines, at, end);
            at = refusal.isEmpty() ? end : isolate(lines, at, end, refusal.get());
        }
        tried += lines.size();
        for (long before = Long.MAX_VALUE; rowsReferToRows && count() < before; ) {
            before = count();
            tryRefusedAgain();
        }
    }

    private void tryRefusedAgain() {
        RefusedRows earlier = reasons.build();
        reasons = new RefusedRows.Builder();
        for (long i = 0; i < earlier.lines().size(); i++) {
            if (attempt(earlier.lines(), i, i + 1).isPresent()) {
                reasons.add(earlier.lines().get(i), earlier.reason(i));
            }
        }
    }

    /** Publishes a failed run up to its first refused row, and gives the index after that one. */
    private long isolate(Longs lines, long from, long to, String refusal) {
        long start = from;
        long end = to;
        Optional<String> reason = Optional.of(refusal);
        while (end - start > 1) {
            long middle = (start + end) >>> 1;
            reason = attempt(lines, start, middle);
            if (reason.isEmpty()) {
                start = middle;
            } else {
                end = middle;
            }
        }
        long line = lines.get(start);
        long only = start;
        reason.or(() -> attempt(lines, only, only + 1)).ifPresent(words -> reasons.add(line, words));
        return end;
    }

    private Optional<String> attempt(Longs lines, long from, long to) {
        job.checkpoint();
        return publisher.attempt(Staging.between(lines.get(from), lines.get(to - 1)), to - from);
    }

    long count() {
        return reasons.size();
    }

    /** Ends the search. */
    Optional<Findings.Refused> refused() {
        return count() == 0 ? Optional.empty() : Optional.of(reasons.build().asFinding());
    }
}
