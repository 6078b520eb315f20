package dev.loadbay.destinations.postgres;

import dev.loadbay.core.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.postgresql.PGConnection;

/** A connection's settings, locks and transactions. How long the first two may last depends on who else gets the connection. */
sealed interface Session permits DirectSession, PooledSession {
    String REPEATABLE_READ = "REPEATABLE READ";
    String READ_COMMITTED = "READ COMMITTED";

    static Session open(Sql sql, Duration patience) {
        List<String> settings = List.of(
                "standard_conforming_strings = on",
                "jit = off",
                "work_mem = '128MB'",
                "idle_in_transaction_session_timeout = 0",
                "lock_timeout = " + Math.clamp(patience.toMillis(), 1, Integer.MAX_VALUE));
        return isPooled(sql) ? new PooledSession(sql, settings) : new DirectSession(sql, settings);
    }

    /** A pooler gives its client a process number of its own making. */
    static boolean isPooled(Sql sql) {
        try {
            return serverProcess(sql)
                    != sql.connection().unwrap(PGConnection.class).getBackendPID();
        } catch (SQLException failure) {
            throw Sql.refusal(failure);
        }
    }

    static long serverProcess(Sql sql) {
        return sql.number("SELECT pg_backend_pid()");
    }

    /** One try to take an advisory lock, which lasts until {@link #close}. */
    boolean tryLock(long key);

    /** {@code setting} is as SET takes it. It lasts at least until the transaction ends. */
    void set(String setting);

    boolean inTransaction();

    /** No transaction may be open. */
    void begin(String isolation);

    void commit();

    void rollBack();

    <T> T reading(Supplier<T> queries);

    /** Leaves nothing behind for the connection's next user. */
    default void close() {}
}
