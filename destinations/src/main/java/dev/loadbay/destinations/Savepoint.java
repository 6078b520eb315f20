package dev.loadbay.destinations;

import dev.loadbay.core.Refusal;
import dev.loadbay.core.SqlFailures;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The result of work that the database may refuse without harm to the transaction.
 *
 * @param refusal the database's words, if it did
 */
record Savepoint<T>(Optional<T> value, String refusal) {
    /** Only the failures that {@code expected} accepts are taken back. Without savepoints, none is. */
    static <T> Savepoint<T> attempt(Database database, Supplier<T> work, Predicate<SQLException> expected) {
        if (!database.hasSavepoints()) {
            return new Savepoint<>(Optional.of(work.get()), "");
        }
        database.sql().execute("SAVEPOINT attempt");
        Savepoint<T> result;
        try {
            result = new Savepoint<>(Optional.of(work.get()), "");
        } catch (Refusal refusal) {
            if (!(SqlFailures.isDeclined(refusal)
                    && refusal.getCause() instanceof SQLException failure
                    && expected.test(failure))) {
                throw refusal;
            }
            rollBack(database, refusal);
            result = new Savepoint<>(Optional.empty(), SqlFailures.message(failure));
        }
        database.sql().execute("RELEASE SAVEPOINT attempt");
        return result;
    }

    private static void rollBack(Database database, Refusal cause) {
        try {
            database.sql().execute("ROLLBACK TO SAVEPOINT attempt");
        } catch (Refusal _) {
            // The failure has ended the whole transaction, as a trigger can make it do.
            throw cause;
        }
    }
}
