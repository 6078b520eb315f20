package dev.loadbay.destinations.postgres;

import static java.util.stream.Collectors.joining;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.postgresql.PGConnection;

/**
 * A connection that a pooler gives to another client as soon as no transaction is open. So one always is: each is chained
 * to the next, and has settings and locks that end with it. A client that dies leaves none of them behind.
 */
final class PooledSession implements Session {
    private final Sql sql;
    private final String settings;
    private final String startedAt;
    private final Set<Long> locks = new LinkedHashSet<>();
    private boolean working;
    private boolean closed;

    PooledSession(Sql sql, List<String> settings) {
        this.sql = sql;
        this.settings = "SET LOCAL " + String.join("; SET LOCAL ", settings);
        sql.use(connection -> {
            connection.unwrap(PGConnection.class).setPrepareThreshold(0);
            connection.setAutoCommit(false);
        });
        sql.execute(start(READ_COMMITTED));
        startedAt = sql.first("SELECT to_json(now()) #>> '{}'", row -> row.getString(1))
                .orElseThrow();
    }

    private String start(String isolation) {
        return "SET TRANSACTION ISOLATION LEVEL " + isolation + "; " + settings;
    }

    @Override
    public boolean tryLock(long key) {
        boolean taken = sql.number("SELECT pg_try_advisory_xact_lock(?)::int", key) == 1;
        if (taken) {
            locks.add(key);
        }
        return taken;
    }

    @Override
    public void set(String setting) {
        sql.execute("SET LOCAL " + setting);
    }

    @Override
    public boolean inTransaction() {
        return working;
    }

    /** An error gives up only the locks that were taken after the last savepoint. */
    @Override
    public void begin(String isolation) {
        chain("COMMIT", isolation);
        sql.execute("SAVEPOINT work");
        working = true;
    }

    /** A deferred constraint must object while that still leaves the transaction open. */
    @Override
    public void commit() {
        sql.execute("SET CONSTRAINTS ALL IMMEDIATE");
        working = false;
        chain("COMMIT", READ_COMMITTED);
    }

    @Override
    public void rollBack() {
        if (working) {
            working = false;
            sql.execute("ROLLBACK TO work");
            chain("ROLLBACK", READ_COMMITTED);
        }
    }

    /** Locks of the session carry the transaction's over to the next, within one message to the server. */
    private void chain(String end, String isolation) {
        try {
            sql.execute(forEachLock("pg_advisory_lock") + end + " AND CHAIN; " + start(isolation) + "; "
                    + forEachLock("pg_advisory_xact_lock") + forEachLock("pg_advisory_unlock"));
        } catch (Refusal refusal) {
            // The locks are lost, so nothing more may be done on this connection.
            close();
            sql.close();
            throw refusal;
        }
    }

    private String forEachLock(String function) {
        return locks.stream()
                .map(key -> "SELECT " + function + "(" + key + "); ")
                .collect(joining());
    }

    /** Going back to the savepoint also frees the tables that were read. */
    @Override
    public <T> T reading(Supplier<T> queries) {
        sql.execute("SAVEPOINT reading");
        try {
            return queries.get();
        } finally {
            sql.execute("ROLLBACK TO reading; RELEASE reading");
        }
    }

    /** What outlives a transaction is a staging table, and the statements that the driver prepares in order to stream. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            sql.execute(
                    "ROLLBACK AND CHAIN; SET LOCAL client_min_messages = error; " + forEachLock("pg_advisory_unlock"));
            sql.list(
                            "SELECT 'DEALLOCATE ' || quote_ident(name) FROM pg_prepared_statements WHERE name ~ '^S_' AND prepare_time >= ?::timestamptz"
                                    + " UNION ALL SELECT 'DROP TABLE ' || oid::regclass FROM pg_class WHERE relnamespace = pg_my_temp_schema()"
                                    + " AND relkind = 'r' AND relname ~ '^_loadbay'",
                            row -> row.getString(1),
                            startedAt)
                    .forEach(sql::execute);
            sql.execute("COMMIT");
        } catch (Refusal _) {
            // A pooler throws away a connection that its client leaves in a transaction.
        }
    }
}
