package dev.loadbay.workspace.service;

import dev.loadbay.core.Json;
import dev.loadbay.core.Sql;
import dev.loadbay.workspace.state.History;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The jobs as every server sees them. The server that runs one writes its state here, and reads whether it is cancelled. */
record JobStore(Sql sql) {
    /**
     * A job's record.
     *
     * @param order null unless it is durable
     * @param starts how often it has been begun
     */
    record Stored(
            String account,
            JobState state,
            @Nullable ImportOrder order,
            int starts,
            boolean cancelled,
            Instant aliveAt) {}

    private static long now() {
        return Instant.now().getEpochSecond();
    }

    /** A durable job has an {@code order} and a {@code lane}. */
    void add(String account, JobState state, List<String> uploads, @Nullable ImportOrder order, @Nullable String lane) {
        sql.execute(
                "INSERT INTO jobs (id, account, uploads, lane, work, starts, cancelled, ended, alive_at, state) VALUES (?, ?, ?, ?, ?, 0, FALSE, FALSE, ?, ?)",
                state.id(),
                account,
                String.join(" ", uploads),
                lane,
                order == null ? null : Json.write(order),
                now(),
                Json.write(state));
    }

    /** The oldest job of each lane that has not ended, unless the timetable has it already. */
    List<String> nextInLanes() {
        return sql.list(
                "SELECT id FROM jobs WHERE serial IN (SELECT min(serial) FROM jobs WHERE NOT ended AND lane IS NOT NULL GROUP BY lane)"
                        + " AND id NOT IN (SELECT task_instance FROM scheduled_tasks)",
                row -> row.getString(1));
    }

    Optional<Stored> find(String id) {
        return sql.first(
                "SELECT account, state, work, starts, cancelled, alive_at FROM jobs WHERE id = ?",
                row -> new Stored(
                        row.getString(1),
                        Json.read(row.getString(2), JobState.class),
                        row.getString(3) == null ? null : Json.read(row.getString(3), ImportOrder.class),
                        row.getInt(4),
                        row.getBoolean(5),
                        Instant.ofEpochSecond(row.getLong(6))),
                id);
    }

    void countStart(String id) {
        sql.execute("UPDATE jobs SET starts = starts + 1, alive_at = ? WHERE id = ?", now(), id);
    }

    /** A job that has ended stays as it ended. */
    void save(JobState state) {
        sql.execute(
                "UPDATE jobs SET state = ?, ended = ?, alive_at = ? WHERE id = ? AND NOT ended",
                Json.write(state),
                state.state() == JobState.Stage.ENDED,
                now(),
                state.id());
    }

    /** One that has never been begun ends at once, as {@code unstarted}. Tells whether this has ended it. */
    boolean cancel(JobState unstarted) {
        sql.execute("UPDATE jobs SET cancelled = TRUE WHERE id = ?", unstarted.id());
        return sql.execute(
                        "UPDATE jobs SET ended = TRUE, state = ? WHERE id = ? AND lane IS NOT NULL AND starts = 0 AND NOT ended",
                        Json.write(unstarted),
                        unstarted.id())
                > 0;
    }

    List<String> cancelled() {
        return sql.list("SELECT id FROM jobs WHERE cancelled AND NOT ended", row -> row.getString(1));
    }

    /** The jobs that have neither ended nor been lost with their server. */
    Set<String> underWay() {
        return Set.copyOf(sql.list(
                "SELECT id FROM jobs WHERE NOT ended AND (lane IS NOT NULL OR alive_at >= ?)",
                row -> row.getString(1),
                now() - History.SILENCE.toSeconds()));
    }

    long countWaiting() {
        return sql.number("SELECT count(*) FROM jobs WHERE lane IS NOT NULL AND NOT ended AND starts = 0");
    }

    boolean uses(String upload) {
        return sql.number("SELECT count(*) FROM jobs WHERE NOT ended AND uploads LIKE ?", "%" + upload + "%") > 0;
    }

    void deleteOlderThan(Duration age) {
        sql.execute("DELETE FROM jobs WHERE (ended OR lane IS NULL) AND alive_at < ?", now() - age.toSeconds());
    }
}
