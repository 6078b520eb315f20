package dev.loadbay.app;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Runs commands against a database of their own. Each subclass is run once for every kind of database that it names. */
abstract class ContractTest extends CommandLineTest {
    static final String CHANGES = "id,name,city\n2,Bo,\n3,Cy,Gent\n";

    final Server server;
    Server.Database database;

    ContractTest(Server server) {
        this.server = server;
    }

    @BeforeEach
    void createDatabase() {
        database = newDatabase();
    }

    Server.Database newDatabase() {
        return server.create(folder);
    }

    @AfterEach
    void dropDatabase() {
        database.drop();
    }

    /** Runs a command on this database. */
    Run on(String... arguments) {
        return json(Stream.concat(Stream.of(arguments), Stream.of("-c", database.url()))
                .toArray(String[]::new));
    }

    @Override
    Run load(String text, String... options) {
        return super.load(
                text,
                Stream.concat(Stream.of("-c", database.url()), Stream.of(options))
                        .toArray(String[]::new));
    }

    Run check(String text, String... options) {
        return on(Stream.concat(Stream.of("check", file("checked.csv", text), "--table", "t"), Stream.of(options))
                .toArray(String[]::new));
    }

    Run undo(Run earlier) {
        return on("undo", earlier.id());
    }

    List<String> sql(String... statements) {
        return database.sql(statements);
    }

    void createCustomers() {
        sql(
                "CREATE TABLE t (id INTEGER PRIMARY KEY, name VARCHAR(20) NOT NULL, city VARCHAR(20), tier VARCHAR(5) DEFAULT 'basic')",
                "INSERT INTO t VALUES (1, 'Ann', 'Lyon', 'gold'), (2, 'Bob', 'Porto', 'gold')",
                "CREATE VIEW v AS SELECT name FROM t");
    }

    /** These columns of t, sorted. */
    List<String> select(String columns) {
        return sql("SELECT " + columns + " FROM t").stream().sorted().toList();
    }

    /** These tables, and Loadbay's ledger where that is one. */
    List<String> withLedger(String... tables) {
        return Stream.concat(Stream.of(tables), Stream.of("_loadbay_imports").filter(_ -> server != Server.ICEBERG))
                .toList();
    }

    /** Read, inserted, updated, skipped and rejected. */
    static List<Long> counts(Run run) {
        return Stream.of("read", "inserted", "updated", "skipped", "rejected")
                .map(name -> run.json().at("/rows/" + name).asLong())
                .toList();
    }

    /** Each reject's line and reason. */
    List<String> rejects(Run run) {
        return json("rejects", run.id()).ok().lines().stream()
                .map(reject -> reject.get("line") + " " + reject.get("reason").asString())
                .toList();
    }

    /** The definition of a key column id that counts up. */
    String identity() {
        if (server == Server.DUCKDB) {
            sql("CREATE SEQUENCE ids");
        }
        return switch (server) {
            case DUCKDB -> "id INTEGER PRIMARY KEY DEFAULT nextval('ids')";
            case SQLITE -> "id INTEGER PRIMARY KEY";
            case POSTGRESQL, POSTGRESQL_18, PGBOUNCER -> "id INTEGER GENERATED ALWAYS AS IDENTITY PRIMARY KEY";
            case MARIADB, MYSQL -> "id INTEGER AUTO_INCREMENT PRIMARY KEY";
            case ICEBERG -> throw new AssertionError("Iceberg numbers no rows");
        };
    }
}
