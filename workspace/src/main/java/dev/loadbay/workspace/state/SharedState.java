package dev.loadbay.workspace.state;

import static java.util.stream.Collectors.joining;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The state in PostgreSQL, where any number of servers and commands share it. For any thread. */
public final class SharedState implements AutoCloseable {
    static final String SCHEMA = "_loadbay_state";
    private static final int MOST_CONNECTIONS = 12;
    private static final int ROWS_COPIED_AT_ONCE = 2000;

    private final HikariDataSource pool;

    /** Connects, and brings the state up to date. */
    public SharedState(DataSource database) {
        HikariConfig settings = new HikariConfig();
        settings.setDataSource(database);
        settings.setPoolName("loadbay-state");
        settings.setMinimumIdle(1);
        settings.setMaximumPoolSize(MOST_CONNECTIONS);
        // A server that freezes inside a transaction must not keep the others waiting for its lock.
        settings.setConnectionInitSql(
                "SET search_path = " + SCHEMA + "; SET idle_in_transaction_session_timeout = '60s'");
        pool = new HikariDataSource(settings);
        try {
            checkNotPublished(open());
            StateStore.migrate(open());
        } catch (RuntimeException failure) {
            pool.close();
            throw failure;
        }
    }

    /** A new state would stop every subscriber, or else send them the accounts. */
    private static void checkNotPublished(Sql sql) {
        sql.first(
                        "SELECT pubname FROM pg_publication WHERE puballtables AND to_regnamespace(?) IS NULL",
                        row -> row.getString(1),
                        SCHEMA)
                .ifPresent(publication -> {
                    throw new Refusal(
                            Code.DATABASE,
                            "The publication " + publication
                                    + " would send Loadbay's state to its subscribers. Nothing was changed. Use a database of its own.");
                });
    }

    public Sql open() {
        return new Sql(pool);
    }

    public DataSource pool() {
        return pool;
    }

    /** Whether {@code value} is the one that was laid down under this name. The first to ask lays it down. */
    public boolean agrees(String name, String value) {
        Sql sql = open();
        Supplier<Optional<String>> laidDown =
                () -> sql.first("SELECT value FROM agreements WHERE name = ?", row -> row.getString(1), name);
        return laidDown.get()
                .or(() -> {
                    sql.execute("INSERT INTO agreements VALUES (?, ?) ON CONFLICT (name) DO NOTHING", name, value);
                    return laidDown.get();
                })
                .equals(Optional.of(value));
    }

    /** Copies every row of a home's own state, in one transaction, and gives their number. Refuses if this one has been used. */
    public long copyFrom(Sql own) {
        Sql shared = open();
        List<String> tables = own.list(
                "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'migrations'",
                row -> row.getString(1));
        AtomicLong copied = new AtomicLong();
        StateStore.inTransaction(shared, () -> {
            if (tables.stream()
                    .anyMatch(table -> !table.equals("agreements")
                            && shared.first("SELECT 1 FROM " + table + " LIMIT 1", _ -> true)
                                    .isPresent())) {
                throw new Refusal(
                        Code.DATABASE,
                        "That database holds a Loadbay state already. Nothing was changed. Use an empty one.");
            }
            shared.execute("DELETE FROM agreements");
            tables.forEach(table -> copied.addAndGet(copy(table, own, shared)));
        });
        return copied.get();
    }

    private static long copy(String table, Sql own, Sql shared) {
        List<Map.Entry<String, String>> columns = own.list(
                "SELECT name, type FROM pragma_table_info(?)",
                row -> Map.entry(row.getString(1), row.getString(2)),
                table);
        String names = Sql.quote("", columns.stream().map(Map.Entry::getKey).toList());
        // SQLite gives a boolean as a number.
        String values = columns.stream()
                .map(column -> column.getValue().equals("BOOLEAN") ? "CAST(? AS INTEGER) <> 0" : "?")
                .collect(joining(", "));
        String insert = "INSERT INTO " + table + " (" + names + ") VALUES (" + values + ")";
        List<@Nullable Object[]> rows = new ArrayList<>();
        own.forEach("SELECT " + names + " FROM " + table, row -> valuesOf(row, columns.size()), row -> {
            rows.add(row);
            if (rows.size() == ROWS_COPIED_AT_ONCE) {
                shared.executeForEach(insert, rows);
                rows.clear();
            }
        });
        shared.executeForEach(insert, rows);
        if (columns.stream().anyMatch(column -> column.getKey().equals("serial"))) {
            shared.execute(
                    "SELECT setval(pg_get_serial_sequence('" + table + "', 'serial'), max(serial)) FROM " + table);
        }
        return shared.number("SELECT count(*) FROM " + table);
    }

    private static @Nullable Object[] valuesOf(ResultSet row, int count) throws SQLException {
        @Nullable Object[] values = new Object[count];
        for (int i = 0; i < count; i++) {
            values[i] = row.getObject(i + 1);
        }
        return values;
    }

    @Override
    public void close() {
        pool.close();
    }
}
