package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** PostgreSQL as it is really set up: with partitions, publications, row security and a time zone. */
@ParameterizedClass
@EnumSource(names = {"POSTGRESQL", "POSTGRESQL_18", "PGBOUNCER"})
class PostgresGuestTest extends ContractTest {
    PostgresGuestTest(Server server) {
        super(server);
    }

    private void createPartitions() {
        sql(
                "CREATE TABLE t (id int, region int) PARTITION BY LIST (region)",
                "CREATE TABLE t_1 PARTITION OF t (PRIMARY KEY (id)) FOR VALUES IN (1)",
                "CREATE TABLE t_2 PARTITION OF t FOR VALUES IN (2)",
                "CREATE TABLE lines (id int REFERENCES t_1 ON DELETE CASCADE)",
                "INSERT INTO t VALUES (1, 1), (2, 2)",
                "INSERT INTO lines VALUES (1)");
    }

    @Test
    void nothingCascadesFromAPartition() {
        createPartitions();
        load("id,region\n3,1\n", "--mode", "replace", "--yes").refused("referenced", "1 row of public.lines");
        check("id,region\n3,1\n", "--mode", "replace").refused("referenced");

        assertThat(sql("TABLE lines")).containsExactly("1");

        sql("UPDATE lines SET id = NULL");
        undo(load("id,region\n3,1\n", "--mode", "replace", "--yes").ok()).ok();
        assertThat(select("*")).containsExactly("1|1", "2|2");
    }

    @Test
    void noBookkeepingIsPublishedAndLoadingWithoutALedgerIsAQuestion() {
        createCustomers();
        sql("CREATE PUBLICATION everything FOR ALL TABLES");
        check(CHANGES, "--mode", "upsert").refused("no_ledger", "everything");
        load(CHANGES, "--mode", "replace", "--yes").refused("no_ledger", "cannot be undone", "--no-ledger");
        assertThat(select("id")).containsExactly("1", "2");

        Run run = load("id,name\n3,Cy\n", "--no-ledger").ok();
        load("id,name\n3,Cy\n", "--no-ledger").refused("already_imported");
        undo(run).refused("cannot_undo");
        String id = load("id,name\n4,Di\nx,Ed\n", "--no-ledger", "--bad-rows", "skip")
                .ok()
                .id();
        json("fix", id, "--line", "3", "--column", "id", "--value", "5").ok();
        on("retry", id).ok();
        assertThat(select("id")).containsExactly("1", "2", "3", "4", "5");
        assertThat(sql("SELECT tablename FROM pg_publication_tables")).containsExactly("t");
        assertThat(database.tables()).containsExactly("t");
    }

    @Test
    void aLedgerThatCameBeforeThePublicationIsReadButNotWritten() {
        Run first = load("id,name\n1,a\n", "--append-only").ok();
        sql("CREATE PUBLICATION everything FOR ALL TABLES");
        List<String> ledger = sql("TABLE _loadbay.imports");

        load("id,name\n2,b\n", "--no-ledger").ok();
        load("id,name\n3,c\n", "--no-ledger", "--mode", "replace", "--yes").refused("append_only");
        undo(first).refused("cannot_undo", "everything");
        assertThat(sql("SELECT count(_import_id) FROM t")).containsExactly("2");
        assertThat(sql("TABLE _loadbay.imports")).isEqualTo(ledger);
    }

    @Test
    void aPublishedTableOfOursCanBeReplacedAndUndone() {
        load("id,name\n1,a\n").ok();
        sql("CREATE PUBLICATION own FOR TABLES IN SCHEMA public");
        undo(load("id,name\n2,b\n").ok()).ok();
        sql("ALTER TABLE t REPLICA IDENTITY DEFAULT");
        undo(load("id,name\n3,c\n", "--mode", "replace", "--yes").ok()).ok();
        assertThat(select("id, name")).containsExactly("1|a");
        assertThat(sql("SELECT tablename FROM pg_publication_tables")).containsExactly("t");
        assertThat(sql("SELECT relpersistence FROM pg_class WHERE oid = '_loadbay.imports'::regclass"))
                .containsExactly("p");
    }

    /** Makes a user who owns t and keeps the ledger in public, and a reader who is granted whatever that one creates. */
    private String ownerAndReader() {
        String owner = database.name() + "_owner";
        String reader = database.name() + "_reader";
        sql(
                "CREATE USER " + owner + " PASSWORD 'x'",
                "CREATE USER " + reader,
                "GRANT CREATE ON SCHEMA public TO " + owner,
                "ALTER DEFAULT PRIVILEGES FOR ROLE " + owner + " IN SCHEMA public GRANT SELECT ON TABLES TO " + reader,
                "SET ROLE " + owner,
                "CREATE TABLE t (id int PRIMARY KEY, salary int)",
                "INSERT INTO t VALUES (1, 100)");
        return database.url(owner + ":x", server.port());
    }

    /** Loadbay's tables in which the reader sees rows. */
    private List<String> readable() {
        String reader = database.name() + "_reader";
        return sql(
                        "SELECT relname FROM pg_class WHERE relkind = 'r' AND relname ~ '^_loadbay' AND has_table_privilege('"
                                + reader + "', oid, 'SELECT')")
                .stream()
                .filter(table -> !sql("SET ROLE " + reader, "SELECT 1 FROM \"" + table + "\"")
                        .isEmpty())
                .toList();
    }

    private Run raise(String url, int salary) {
        return json("import", file("t.csv", "id,salary\n1," + salary + "\n2,5\n"), "--mode", "upsert", "-c", url)
                .ok();
    }

    @Test
    void undoDataIsNoMoreReadableThanATableWithRowSecurity() {
        String url = ownerAndReader();
        raise(url, 200);
        assertThat(readable()).hasSize(3);

        sql("ALTER TABLE t ENABLE ROW LEVEL SECURITY");
        Run run = raise(url, 300);
        assertThat(readable()).isEmpty();
        sql("GRANT pg_read_all_data TO " + database.name() + "_reader");
        assertThat(readable()).isEmpty();
        json("undo", run.id(), "-c", url).ok();
        assertThat(select("*")).containsExactly("1|200", "2|5");
    }

    @Test
    void undoDataIsNotGrantedToThoseWhoMayNotReadTheTable() {
        String url = ownerAndReader();
        sql(
                "REVOKE ALL ON t FROM " + database.name() + "_reader",
                "GRANT SELECT (id) ON t TO " + database.name() + "_reader");
        raise(url, 200);
        assertThat(readable()).isEmpty();
    }

    @Test
    void undoDataIsNotGrantedToThoseWhoMayNotUseTheTablesSchema() {
        String url = ownerAndReader();
        sql("CREATE SCHEMA hr AUTHORIZATION " + database.name() + "_owner", "ALTER TABLE t SET SCHEMA hr");
        json("import", file("t.csv", "id,salary\n1,200\n"), "--table", "hr.t", "--mode", "upsert", "-c", url)
                .ok();
        assertThat(readable()).isEmpty();
    }

    @Test
    void anUndoDoesNotDependOnTheZoneInWhichRangesArePrinted() {
        sql("CREATE TABLE t (id int PRIMARY KEY, stay tstzrange, zone text DEFAULT current_setting('TimeZone'))");
        String stay = ",\"[2026-01-01 00:00+00,2026-02-01 00:00+00)\"\n";
        Run first = load("id,stay\n1" + stay).ok();
        Run edited = load("id,stay\n2" + stay).ok();
        assertThat(select("zone")).containsOnly("Asia/Tokyo");
        sql("UPDATE t SET stay = tstzrange(lower(stay), NULL) WHERE id = 2");

        sql("ALTER DATABASE " + database.name() + " SET TimeZone = 'Europe/Berlin'");
        undo(edited).refused("cannot_undo", "changed since");
        undo(first).ok();
        assertThat(select("id")).containsExactly("2");
    }

    /** The checksum of this text is the one that release 0.1.0 took of such a range. */
    @Test
    void aChecksumThatWasTakenInTheServersZoneStillHolds() {
        sql("CREATE TABLE t (id int PRIMARY KEY, stay text)");
        Run run = load("id,stay\n1,\"[\"\"2026-01-01 09:00:00+09\"\",)\"\n").ok();
        sql("ALTER TABLE t ALTER stay TYPE tstzrange USING stay::tstzrange");
        undo(run).ok();
        assertThat(select("id")).isEmpty();
    }

    @Test
    void anUpdateChangesNoRowThatAPolicyHides() {
        String url = ownerAndReader();
        sql(
                "ALTER TABLE t ADD UNIQUE (salary)",
                "CREATE TABLE child (salary int REFERENCES t (salary) ON UPDATE SET NULL)",
                "INSERT INTO child VALUES (100)",
                "GRANT SELECT ON child TO PUBLIC",
                "ALTER TABLE child ENABLE ROW LEVEL SECURITY");
        json("import", file("t.csv", "id,salary\n1,200\n"), "--mode", "upsert", "-c", url)
                .refused("permission", "child");
        assertThat(sql("TABLE child")).containsExactly("100");
        raise(url, 100);
    }

    @Test
    void aUserFromWhomUndoDataIsHiddenCannotUndo() {
        String url = ownerAndReader();
        String other = database.name() + "_other";
        sql("ALTER TABLE t ENABLE ROW LEVEL SECURITY", "CREATE POLICY everyone ON t USING (true)");
        Run run = json("import", file("t.csv", "id,salary\n7,7\n"), "--mode", "replace", "--yes", "-c", url)
                .ok();
        sql(
                "CREATE USER " + other + " PASSWORD 'x'",
                "GRANT CREATE ON SCHEMA public TO " + other,
                "GRANT ALL ON ALL TABLES IN SCHEMA public TO " + other);
        json("undo", run.id(), "-c", database.url(other + ":x", server.port())).refused("cannot_undo", "hidden");
        assertThat(select("*")).containsExactly("7|7");
    }

    /** The tests' servers have this zone and log in UTC, and the tests run in a third. */
    @Test
    void defaultsAreInTheServersZoneForAnyUser() {
        String url = ownerAndReader();
        sql(
                "ALTER TABLE t ADD made timestamp DEFAULT now(), ADD zone text DEFAULT current_setting('TimeZone')",
                "DELETE FROM t");
        json("import", file("t.csv", "id\n1\n"), "-c", url).ok();
        json("import", file("t.csv", "id\n2\n"), "-c", url + "?sslmode=disable").ok();
        assertThat(select("zone, round(extract(epoch FROM made - (now() AT TIME ZONE 'UTC')) / 3600)"))
                .containsExactly("Asia/Tokyo|9", "Asia/Tokyo|9");
    }

    @Test
    void otherClientsOfTheSameServerConnectionsNoticeNothing() throws SQLException {
        String state =
                "SELECT concat_ws('|', current_setting('transaction_isolation'), current_setting('work_mem'), current_setting('jit'),"
                        + " current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout'), current_setting('row_security'),"
                        + " current_setting('temp_buffers'), (SELECT count(*) FROM pg_prepared_statements),"
                        + " (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())),"
                        + " (SELECT count(*) FROM pg_class WHERE relpersistence = 't'))";
        sql("ALTER DATABASE " + database.name() + " SET idle_in_transaction_session_timeout = '5min'");
        createCustomers();
        sql("CREATE TABLE child (id int REFERENCES t)");
        List<String> before = onEachConnection(state);

        undo(load(CHANGES, "--mode", "upsert", "--commit-every", "1").ok()).ok();
        load("id,name\n1,x\n").refused("bad_rows");
        check(CHANGES, "--mode", "replace").ok();
        run("export", "t", "-c", database.url()).ok();
        on("sql", "select * from t").ok();
        on("sql", "select 1 / 0").refused("database");
        assertThat(onEachConnection(state)).isEqualTo(before);
    }

    /** Three open transactions take all the server connections that a pooler has made. */
    private List<String> onEachConnection(String query) throws SQLException {
        List<Connection> connections = new ArrayList<>();
        List<String> found = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            connections.add(DriverManager.getConnection(
                    "jdbc:postgresql://127.0.0.1:" + server.port() + "/" + database.name() + "?prepareThreshold=0",
                    "admin",
                    "admin"));
            connections.getLast().setAutoCommit(false);
            try (Statement statement = connections.getLast().createStatement();
                    ResultSet row = statement.executeQuery(query)) {
                row.next();
                found.add(row.getString(1));
            }
        }
        for (Connection connection : connections) {
            connection.commit();
            connection.close();
        }
        return found;
    }

    @Test
    void aQueryMayHoldAForbiddenNameAsText() {
        assertThat(run(
                                "sql",
                                "select 'nextval' as \"it's\", 'a''pg_read_file(' as b",
                                "--to",
                                "csv",
                                "-c",
                                database.url())
                        .ok()
                        .out())
                .isEqualTo("it's,b\nnextval,a'pg_read_file(\n");
        for (String query : List.of(
                "select 1 as \"'\", nextval('s') as \"'\"",
                "select 1 -- '\n, nextval('s') -- '",
                "select 1 /* ' */, nextval('s') /* ' */",
                "select $$'$$, nextval('s'), $$'$$",
                "select E'\\'', nextval('s'), E'\\''")) {
            on("sql", query).refused("permission", "nextval");
        }
    }

    @Test
    void channelBindingCanBeRequired() {
        String url = database.url("admin:admin", Server.POSTGRESQL_18.port()).replace(database.name(), "postgres");
        json("connection", "test", url + "?sslmode=require&channel_binding=require")
                .ok();
        json("connection", "test", url + "?sslmode=disable&channel_binding=require")
                .refused("connection");
        assertThat(json("connection", "test", url + "?channel_binding=maybe").out())
                .contains("channel_binding can be");
    }

    @Test
    void aSharedStateIsKeptFromPoolersAndPublications() {
        sql("CREATE PUBLICATION everything FOR ALL TABLES");
        environment.put("LOADBAY_STATE", database.url());
        Run run = json("history");
        assertThat(run.err())
                .contains(server == Server.PGBOUNCER ? "pooler in transaction mode" : "publication everything");
        assertThat(database.tables()).isEmpty();
    }
}
