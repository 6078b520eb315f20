package dev.loadbay.app;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * An application writes just before each statement at which Loadbay may wait, and commits a moment later. The table must
 * end as if the two had come one after the other, or the operation is refused. The same must hold once it is undone.
 * DuckDB's file has no second writer, and SQLite's one lock is the only place to wait.
 */
@ParameterizedClass
@EnumSource(names = {"SQLITE", "POSTGRESQL", "PGBOUNCER", "MARIADB", "MYSQL"})
class SecondWriterContractTest extends ContractTest {
    private static final Pattern MAY_WAIT = Pattern.compile(
            "(?s)(DELETE (t )?FROM|UPDATE|INSERT INTO|ALTER TABLE|DROP TABLE|LOCK TABLES?|COPY|INTO TABLE) \"\\w+\"\\.\"goods\""
                    + "|INSERT INTO [^ ]*(removed|updated)_|FOR UPDATE");
    private static final String FIRST = "id,name,price,spare\n1,a,1.5,\n2,b,2.5,\n";
    private static final String SECOND = "id,name,price\n2,B,3.5\n5,e,5.5\n";
    private static final int MOMENT_MILLIS = 40;

    enum Operation {
        APPEND,
        UPSERT,
        UPSERT_OF_NAMED_VALUE,
        REPLACE,
        SUPERSEDE,
        RETYPE,
        UNDO_NEW_TABLE,
        UNDO_UPSERT,
        UNDO_UPSERT_OF_NAMED_VALUE,
        UNDO_REPLACE,
        UNDO_NEW_COLUMN_AND_WIDENING
    }

    /** The rows after the operation, and after its undo if that went through. */
    private record Outcome(boolean applied, boolean committed, List<String> rows, List<String> undone) {}

    private Proxy proxy;
    private Connection application;
    private String url;
    private int imports;

    SecondWriterContractTest(Server server) {
        super(server);
    }

    @BeforeEach
    void connect() throws IOException, SQLException {
        application = database.connect();
        if (server == Server.SQLITE) {
            url = database.url();
        } else {
            proxy = new Proxy(server.port(), "no such text", Proxy.Moment.NEVER);
            url = database.url("admin:admin", proxy.port()) + "?sslmode=disable";
        }
    }

    @AfterEach
    void disconnect() throws IOException, SQLException {
        application.close();
        if (proxy != null) {
            proxy.close();
        }
    }

    @ParameterizedTest
    @EnumSource(Operation.class)
    void whatAnApplicationCommitsSurvives(Operation operation) throws SQLException {
        for (String write : writes(operation)) {
            Outcome before = serial(operation, write, true);
            Outcome after = serial(operation, write, false);
            for (int point = 0; ; point++) {
                Supplier<Run> command = prepare(operation, write);
                List<String> untouched = values();
                List<CompletableFuture<Boolean>> writer = new ArrayList<>();
                AtomicInteger left = new AtomicInteger(point);
                if (point == 0) {
                    writer.add(start(write, 4 * MOMENT_MILLIS));
                } else if (proxy != null) {
                    proxy.watcher = request -> {
                        if (MAY_WAIT.matcher(request).find() && left.decrementAndGet() == 0) {
                            writer.add(start(write, MOMENT_MILLIS));
                        }
                    };
                }
                Run run = command.get();
                if (writer.isEmpty()) {
                    assertThat(point).as("points at which to wait").isGreaterThan(proxy == null ? 0 : 1);
                    left.set(-1);
                    break;
                }
                Outcome outcome = outcome(operation, run, writer.getFirst().join());
                String story =
                        write + " at point " + point + ": " + run.err() + outcome + ", not " + before + " or " + after;
                assertThat(run.code()).as(story).isNotIn("internal", "busy");
                if (!outcome.applied() && outcome.committed()) {
                    assertThat(outcome.rows()).as(story).isEqualTo(alone(operation, write));
                } else if (!outcome.applied()) {
                    assertThat(outcome.rows()).as(story).isEqualTo(untouched);
                } else {
                    List<Outcome> allowed =
                            outcome.committed() ? List.of(before, after) : List.of(serial(operation, "", true));
                    assertThat(allowed)
                            .as(story)
                            .anyMatch(serial -> serial.applied()
                                    && serial.committed() == outcome.committed()
                                    && serial.rows().equals(outcome.rows())
                                    && (outcome.undone() == null
                                            || outcome.undone().equals(serial.undone())));
                }
            }
        }
    }

    private static List<String> writes(Operation operation) {
        return switch (operation) {
            case UPSERT_OF_NAMED_VALUE -> List.of("INSERT INTO parts (price) VALUES ('2.5')");
            case UNDO_UPSERT_OF_NAMED_VALUE -> List.of("INSERT INTO parts (price) VALUES ('3.5')");
            case RETYPE -> List.of("UPDATE goods SET spare = '007' WHERE id = 1");
            case UNDO_NEW_COLUMN_AND_WIDENING ->
                List.of("UPDATE goods SET note = 'app' WHERE id = 1", "UPDATE goods SET price = 1.125 WHERE id = 1");
            default ->
                List.of(
                        "INSERT INTO goods (id, name) VALUES (9, 'app')",
                        "UPDATE goods SET name = 'app' WHERE id = 2",
                        "DELETE FROM goods WHERE id = 2",
                        "INSERT INTO parts VALUES (2)");
        };
    }

    /** Makes the tables anew, and gives the command that is to be disturbed. */
    private Supplier<Run> prepare(Operation operation, String write) throws SQLException {
        execute("DROP TABLE IF EXISTS parts");
        execute("DROP TABLE IF EXISTS goods");
        Run first = into(FIRST, "--mode", "upsert", "--key", "id").ok();
        Supplier<Run> command = switch (operation) {
            case APPEND -> () -> into("id,name\n5,e\n", "--mode", "append");
            case UPSERT, UPSERT_OF_NAMED_VALUE -> () -> into(SECOND, "--mode", "upsert");
            case REPLACE -> () -> into(SECOND, "--mode", "replace", "--yes");
            case SUPERSEDE -> () -> into(SECOND, "--mode", "append", "--supersede", first.id());
            case RETYPE -> () -> into("id,spare\n5,12\n", "--mode", "append");
            case UNDO_NEW_TABLE -> undoing(first);
            case UNDO_UPSERT, UNDO_UPSERT_OF_NAMED_VALUE -> undoing(into(SECOND, "--mode", "upsert"));
            case UNDO_REPLACE -> undoing(into(SECOND, "--mode", "replace", "--yes"));
            case UNDO_NEW_COLUMN_AND_WIDENING ->
                undoing(into("id,name,price,note\n5,e,0.0625,n\n", "--mode", "append", "--new-columns", "add"));
        };
        if (write.contains("parts (price)")) {
            execute("CREATE UNIQUE INDEX prices ON goods (price)");
            execute(
                    "CREATE TABLE parts (price DECIMAL(18,1), FOREIGN KEY (price) REFERENCES goods (price) ON UPDATE SET NULL)");
        } else if (write.contains("parts")) {
            execute("CREATE TABLE parts (id BIGINT, FOREIGN KEY (id) REFERENCES goods (id) ON DELETE CASCADE)");
        }
        return command;
    }

    private Run into(String text, String... options) {
        return json(Stream.concat(
                        Stream.of("import", file(imports++ + ".csv", text), "--table", "goods", "-c", url),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    private Supplier<Run> undoing(Run earlier) {
        String id = earlier.ok().id();
        return () -> json("undo", id, "-c", url);
    }

    private Outcome serial(Operation operation, String write, boolean writesFirst) throws SQLException {
        Supplier<Run> command = prepare(operation, write);
        boolean committed = writesFirst && !write.isEmpty() && start(write, 0).join();
        Run run = command.get();
        return outcome(operation, run, writesFirst ? committed : start(write, 0).join());
    }

    private List<String> alone(Operation operation, String write) throws SQLException {
        prepare(operation, write);
        assertThat(start(write, 0).join()).isTrue();
        return values();
    }

    private Outcome outcome(Operation operation, Run run, boolean committed) throws SQLException {
        List<String> rows = values();
        boolean undone = run.status() == 0
                && !operation.name().startsWith("UNDO")
                && undoing(run).get().status() == 0;
        return new Outcome(run.status() == 0, committed, rows, undone ? values() : null);
    }

    /** Returns once the write is made, or waits for Loadbay. It tells in the end whether it changed a row. */
    private CompletableFuture<Boolean> start(String write, int openMillis) {
        CompletableFuture<Void> written = new CompletableFuture<>();
        CompletableFuture<Boolean> committed = CompletableFuture.supplyAsync(
                () -> {
                    try (Statement statement = application.createStatement()) {
                        statement.execute("BEGIN");
                        try {
                            int changed = statement.executeUpdate(write);
                            written.complete(null);
                            Thread.sleep(openMillis);
                            statement.execute("COMMIT");
                            return changed > 0;
                        } catch (SQLException _) {
                            statement.execute("ROLLBACK");
                            return false;
                        }
                    } catch (SQLException | InterruptedException failure) {
                        throw new AssertionError(failure);
                    }
                },
                task -> Thread.ofPlatform().start(task));
        written.completeOnTimeout(null, MOMENT_MILLIS, MILLISECONDS).join();
        return committed;
    }

    private void execute(String text) throws SQLException {
        try (Statement statement = application.createStatement()) {
            statement.execute(text);
        }
    }

    /** The values of both tables, whatever their columns' types. A table that is gone has none. */
    private List<String> values() throws SQLException {
        List<String> rows = new ArrayList<>();
        for (String table : List.of("goods", "parts")) {
            try (Statement statement = application.createStatement();
                    ResultSet found = statement.executeQuery("SELECT * FROM " + table)) {
                while (found.next()) {
                    Map<String, String> values = new TreeMap<>();
                    for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                        String name = found.getMetaData().getColumnName(i);
                        if (found.getString(i) != null && !name.startsWith("_")) {
                            values.put(name, found.getString(i).replaceFirst("(\\.\\d*?)0+$", "$1"));
                        }
                    }
                    rows.add(table + values);
                }
            } catch (SQLException failure) {
                assertThat(failure.getMessage()).containsPattern("not exist|n't exist|no such table");
            }
        }
        return rows.stream().sorted().toList();
    }
}
