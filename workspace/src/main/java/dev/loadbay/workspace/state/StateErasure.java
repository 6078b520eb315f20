package dev.loadbay.workspace.state;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** Takes erased values out of those corners of the state that belong to no one import, and out of its free space. */
public record StateErasure(Sql sql) {
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final String JOB =
            "SELECT id || ' ' || uploads || ' ' || coalesce(work, '') || state FROM jobs WHERE ";

    /** Whether any of these imports is being run, retried or undone, or a job is at work on them or on these uploads. */
    public boolean isAtWork(Set<String> imports, Set<String> uploads) {
        return texts("SELECT id || ' ' || coalesce(retry_of, '') FROM imports WHERE status = 'running'").stream()
                        .anyMatch(text -> names(text, imports))
                || texts(JOB + "NOT ended AND (lane IS NOT NULL OR alive_at > "
                                + Instant.now().minus(History.SILENCE).getEpochSecond() + ")")
                        .stream()
                        .anyMatch(job -> names(job, imports) || names(job, uploads));
    }

    /** The results of checks and queries do not say whose values they show. They are of use only for moments, so all of them go. */
    public void deleteJobs(Set<String> imports) {
        sql.execute("DELETE FROM jobs WHERE ended AND lane IS NULL");
        texts(JOB + "ended").stream()
                .filter(job -> names(job, imports))
                .forEach(job -> sql.execute("DELETE FROM jobs WHERE id = ?", job.substring(0, job.indexOf(' '))));
    }

    /** A round's report may quote what a database said of a row. The next round writes another. */
    public void deleteInboxProblems() {
        sql.execute("UPDATE inboxes SET last_round = NULL WHERE last_round LIKE '%\"problem\"%'");
    }

    private List<String> texts(String query) {
        return sql.list(query, row -> row.getString(1));
    }

    /** Whether the text has one of these ids. */
    public static boolean names(String text, Set<String> ids) {
        return ID.matcher(text).results().map(MatchResult::group).anyMatch(ids::contains);
    }

    /** Lets the other servers know that their caches may hold an erased file. */
    public void noteErasure(Instant time) {
        sql.execute(
                "INSERT INTO agreements VALUES ('erased', ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
                time.toString());
    }

    public Instant lastErasure() {
        return sql.first("SELECT value FROM agreements WHERE name = 'erased'", row -> Instant.parse(row.getString(1)))
                .orElse(Instant.EPOCH);
    }

    /** Writes the state anew. False if a server's log still has what was deleted. */
    public boolean clearFreeSpace() {
        DataSource pool = sql.pool();
        if (pool != null) {
            rewriteTables(pool);
            return false;
        }
        sql.execute("VACUUM");
        if (sql.number("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
            throw new Refusal(Code.BUSY, "Another program is reading the state, so its log cannot be emptied.");
        }
        return true;
    }

    /** Every request waits behind the rewrite's lock, so that is not waited for long, as it would be during a backup. */
    private static void rewriteTables(DataSource pool) {
        try (Sql own = new Sql(pool.getConnection())) {
            own.execute("SET lock_timeout = '10s'");
            try {
                own.execute("VACUUM (FULL, ANALYZE) imports, rejects, rejected_files, drafts, jobs, inboxes");
            } finally {
                own.execute("RESET lock_timeout");
            }
        } catch (SQLException failure) {
            throw Sql.refusal(failure);
        }
    }
}
