package dev.loadbay.destinations.postgres;

import dev.loadbay.core.Sql;
import java.util.List;
import java.util.function.Supplier;

/** A connection that ends with its client, and takes its settings and locks with it. */
final class DirectSession implements Session {
    private final Sql sql;
    private boolean inTransaction;

    DirectSession(Sql sql, List<String> settings) {
        this.sql = sql;
        set(String.join("; SET ", settings) + "; SET temp_buffers = '128MB'; SET default_transaction_isolation = '"
                + REPEATABLE_READ + "'");
    }

    @Override
    public boolean tryLock(long key) {
        return sql.number("SELECT pg_try_advisory_lock(?)::int", key) == 1;
    }

    @Override
    public void set(String setting) {
        sql.execute("SET " + setting);
    }

    @Override
    public boolean inTransaction() {
        return inTransaction;
    }

    /** The driver streams a result only inside a transaction that it knows of. */
    @Override
    public void begin(String isolation) {
        sql.use(connection -> connection.setAutoCommit(false));
        inTransaction = true;
        if (!isolation.equals(REPEATABLE_READ)) {
            set("TRANSACTION ISOLATION LEVEL " + isolation);
        }
    }

    @Override
    public void commit() {
        sql.use(connection -> {
            connection.commit();
            connection.setAutoCommit(true);
        });
        inTransaction = false;
    }

    @Override
    public void rollBack() {
        if (inTransaction) {
            inTransaction = false;
            sql.use(connection -> {
                connection.rollback();
                connection.setAutoCommit(true);
            });
        }
    }

    @Override
    public <T> T reading(Supplier<T> queries) {
        return queries.get();
    }
}
