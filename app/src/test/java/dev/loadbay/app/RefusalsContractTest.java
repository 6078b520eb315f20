package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows that only the database can refuse. An Iceberg table has no rule that refuses one. */
@ParameterizedClass
@EnumSource(value = Server.class, names = "ICEBERG", mode = EnumSource.Mode.EXCLUDE)
class RefusalsContractTest extends ContractTest {
    RefusalsContractTest(Server server) {
        super(server);
    }

    /** Makes t refuse the rows whose n ends in 7, by a rule that no query can see. */
    private void createPickyTable() {
        switch (server) {
            case DUCKDB ->
                sql(
                        "CREATE TABLE t (n INTEGER PRIMARY KEY, last INTEGER DEFAULT 7, CONSTRAINT unlucky CHECK (n % 10 <> last))");
            case SQLITE ->
                sql(
                        "CREATE TABLE t (n INTEGER PRIMARY KEY)",
                        "CREATE TRIGGER picky BEFORE INSERT ON t WHEN new.n % 10 = 7 BEGIN SELECT raise(FAIL, 'unlucky number'); END");
            case POSTGRESQL, POSTGRESQL_18, PGBOUNCER ->
                sql(
                        "CREATE TABLE t (n INTEGER PRIMARY KEY)",
                        "CREATE FUNCTION picky() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN IF new.n % 10 = 7 THEN RAISE 'unlucky number'; END IF; RETURN new; END $$",
                        "CREATE TRIGGER picky BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION picky()");
            default ->
                sql(
                        "CREATE TABLE t (n INTEGER PRIMARY KEY)",
                        "CREATE TRIGGER picky BEFORE INSERT ON t FOR EACH ROW BEGIN IF new.n % 10 = 7 THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'unlucky number'; END IF; END");
        }
    }

    private static String numbers(int count) {
        return IntStream.range(0, count).mapToObj(n -> n + "\n").collect(joining("", "n\n", ""));
    }

    @Test
    void constraintsAreFoundByTheCheckAndByTheImport() {
        sql(
                "CREATE TABLE parent (id INTEGER PRIMARY KEY)",
                "INSERT INTO parent VALUES (1)",
                "CREATE TABLE t (id INTEGER PRIMARY KEY, parent INTEGER, total INTEGER, state VARCHAR(5), CONSTRAINT positive CHECK (total > 0 AND state <> 'x'), FOREIGN KEY (parent) REFERENCES parent (id))",
                "INSERT INTO t VALUES (9, 1, 1, 'a')");
        String file = "id,parent,total,state\n1,1,5,a\n2,1,-5,a\n3,2,5,a\n9,1,5,a\n4,,5,a\n1,1,6,a\n";
        // SQLite does not list its checks, so only the import finds that row.
        assertThat(counts(check(file, "--bad-rows", "skip").ok()).get(4)).isEqualTo(server == Server.SQLITE ? 3 : 4);
        load(file).refused("bad_rows", "--bad-rows skip");
        assertThat(select("id")).containsExactly("9");

        Run run = load(file, "--bad-rows", "skip").ok();
        assertThat(counts(run)).containsExactly(6L, 2L, 0L, 0L, 4L);
        assertThat(select("id, total")).containsExactly("1|5", "4|5", "9|1");
        assertThat(rejects(run))
                .satisfiesExactly(
                        reject -> assertThat(reject).startsWith("3 ").containsIgnoringCase("check constraint"),
                        reject -> assertThat(reject).startsWith("4 ").contains("foreign key"),
                        reject -> assertThat(reject).startsWith("5 ").contains("already has"),
                        reject -> assertThat(reject).startsWith("7 ").contains("of line 2"));
        undo(run).ok();
        assertThat(select("id")).containsExactly("9");
    }

    @Test
    void splittingFindsEachRefusedRow() {
        createPickyTable();
        Run run = load(numbers(500), "--bad-rows", "skip");
        if (server == Server.DUCKDB) {
            // It has no savepoints, so it can only refuse the whole file.
            run.refused("database", "CHECK");
            assertThat(select("n")).isEmpty();
            return;
        }
        assertThat(counts(run.ok())).containsExactly(500L, 450L, 0L, 0L, 50L);
        assertThat(rejects(run))
                .isEqualTo(IntStream.range(0, 50)
                        .mapToObj(i -> (10 * i + 9) + " is refused by the database (unlucky number)")
                        .toList());
        assertThat(sql("SELECT count(*), count(CASE WHEN n % 10 = 7 THEN 1 END) FROM t"))
                .containsExactly("450|0");
        undo(run).ok();
        load(numbers(500)).refused("bad_rows", "Line 9", "unlucky number", "50 of 500");
        load(numbers(500), "--bad-rows", "skip", "--max-rejects", "9%").refused("bad_rows", "--max-rejects");
        assertThat(select("n")).isEmpty();
    }

    @Test
    void stepsStayCommittedAndTheRestCanFollow() {
        createPickyTable();
        String file = numbers(10);
        Run first = load(file, "--commit-every", "3");
        first.refused(
                server == Server.DUCKDB ? "database" : "bad_rows", "up to line 7", "6 inserted", "--after-line 7");
        assertThat(first.json().get("status").asString()).isEqualTo("partial");
        assertThat(select("n")).containsExactly("0", "1", "2", "3", "4", "5");
        load(file, "--skip-imported").refused("already_imported", "--after-line 7");

        Run rest = load(file, "--after-line", "7", "--skip-rows", "n=7").ok();
        assertThat(counts(rest)).containsExactly(10L, 3L, 0L, 7L, 0L);
        undo(first).ok();
        assertThat(select("n")).containsExactly("6", "8", "9");
    }

    @Test
    void aRowMayReferToALaterOne() {
        sql("CREATE TABLE t (id INTEGER PRIMARY KEY, boss INTEGER, FOREIGN KEY (boss) REFERENCES t (id))");
        Run run = load("id,boss\n1,2\n2,3\n3,\n4,99\n5,3\n6,4\n", "--bad-rows", "skip");
        if (server == Server.DUCKDB) {
            run.refused("database", "foreign key");
            return;
        }
        assertThat(rejects(run.ok())).hasSize(2);
        undo(load("id\n9\n", "--mode", "replace", "--yes").ok()).ok();
        assertThat(select("id")).containsExactly("1", "2", "3", "5");
        undo(run).ok();
        assertThat(select("id")).isEmpty();
    }

    @Test
    void undoRestoresRowsExactlyOrRefuses() {
        sql(
                "CREATE TABLE t (n INTEGER PRIMARY KEY, name VARCHAR(9), edits INTEGER)",
                "INSERT INTO t VALUES (1, 'a', 0)");
        for (String event : List.of("INSERT", "UPDATE")) {
            switch (server) {
                case DUCKDB -> {}
                case SQLITE ->
                    sql("CREATE TRIGGER on_" + event + " AFTER " + event
                            + " ON t BEGIN UPDATE t SET edits = edits + 1 WHERE n = new.n; END");
                case POSTGRESQL, POSTGRESQL_18, PGBOUNCER ->
                    sql(
                            "CREATE OR REPLACE FUNCTION tally() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN new.edits = new.edits + 1; RETURN new; END $$",
                            "CREATE TRIGGER on_" + event + " BEFORE " + event
                                    + " ON t FOR EACH ROW EXECUTE FUNCTION tally()");
                default ->
                    sql("CREATE TRIGGER on_" + event + " BEFORE " + event
                            + " ON t FOR EACH ROW SET new.edits = new.edits + 1");
            }
        }
        for (String mode : List.of("upsert", "replace")) {
            Run run = load("n,name\n1,b\n", "--mode", mode, "--yes").ok();
            if (server.isMySqlLike()) {
                // It cannot switch a trigger off.
                undo(run).refused("cannot_undo", "trigger");
                assertThat(select("name")).containsExactly("b");
            } else {
                undo(run).ok();
                assertThat(select("*")).containsExactly("1|a|0");
            }
        }
    }

    @Test
    void aTriggerThatChangesOrDropsRowsIsNoticed() {
        sql("CREATE TABLE t (n INTEGER PRIMARY KEY, name VARCHAR(9))");
        switch (server) {
            case DUCKDB ->
                sql(
                        "CREATE TABLE seen (n INTEGER)",
                        "CREATE TRIGGER noting AFTER INSERT ON t FOR EACH STATEMENT INSERT INTO seen VALUES (1)");
            case SQLITE ->
                sql(
                        "CREATE TRIGGER dropping BEFORE INSERT ON t WHEN new.n = 2 BEGIN SELECT raise(IGNORE); END",
                        "CREATE TRIGGER shouting AFTER INSERT ON t BEGIN UPDATE t SET name = upper(name) WHERE n = new.n; END");
            case POSTGRESQL, POSTGRESQL_18, PGBOUNCER ->
                sql(
                        "CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN new.name = upper(new.name); RETURN CASE WHEN new.n <> 2 THEN new END; END $$",
                        "CREATE TRIGGER shouting BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION shout()");
            default -> sql("CREATE TRIGGER shouting BEFORE INSERT ON t FOR EACH ROW SET new.name = upper(new.name)");
        }
        Run run = load("n,name\n1,a\n2,b\n", "--bad-rows", "skip").ok();
        assertThat(select("name"))
                .isEqualTo(
                        server == Server.DUCKDB
                                ? List.of("a", "b")
                                : server.isMySqlLike() ? List.of("A", "B") : List.of("A"));
        assertThat(rejects(run)).hasSize(2 - select("name").size()).allMatch(reason -> reason.contains("dropped it"));
        undo(run).ok();
        assertThat(select("name")).isEmpty();
    }
}
