package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** MySQL and MariaDB as they are really set up: with triggers, hidden tables and a host's own settings. */
@ParameterizedClass
@EnumSource(names = {"MARIADB", "MYSQL"})
class MySqlGuestTest extends ContractTest {
    MySqlGuestTest(Server server) {
        super(server);
    }

    @Override
    Server.Database newDatabase() {
        return server.createAt(Server.port("hosted_" + server.scheme()));
    }

    private String userWho(String privileges) {
        String user = database.name();
        sql("CREATE USER " + user + " IDENTIFIED BY 'x'", "GRANT " + privileges + " ON " + user + ".* TO " + user);
        return database.url(user + ":x", database.port());
    }

    private Run replaceAs(String url, String text) {
        return json("import", file("t.csv", text), "-c", url, "--mode", "replace", "--yes");
    }

    @Test
    void aTriggersOwnDeletesKeepTheirForeignKeys() {
        sql(
                "CREATE TABLE t (id INT PRIMARY KEY, boss INT, FOREIGN KEY (boss) REFERENCES t (id))",
                "CREATE TABLE cards (id INT PRIMARY KEY)",
                "CREATE TABLE swipes (card INT, FOREIGN KEY (card) REFERENCES cards (id) ON DELETE CASCADE)",
                "CREATE TRIGGER leaving AFTER DELETE ON t FOR EACH ROW DELETE FROM cards WHERE id = OLD.id",
                "INSERT INTO t VALUES (1, NULL), (2, 1)",
                "INSERT INTO cards VALUES (1), (3)",
                "INSERT INTO swipes VALUES (1), (3)");
        replaceAs(userWho("ALL"), "id\n5\n").ok();
        assertThat(sql("SELECT * FROM swipes")).containsExactly("3");
    }

    @Test
    void noRowIsTakenFromUnderATableThatTheUserCannotSee() {
        Server.Database other = newDatabase();
        sql(
                "CREATE TABLE t (id INT PRIMARY KEY)",
                "CREATE TABLE seen (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES t (id) ON DELETE CASCADE)",
                "CREATE TABLE below (id INT, FOREIGN KEY (id) REFERENCES seen (id) ON DELETE SET NULL)",
                "INSERT INTO t VALUES (1)");
        String url = userWho("SELECT, INSERT, UPDATE, DELETE, CREATE");
        for (String rule : List.of("CASCADE", "SET NULL", "RESTRICT")) {
            other.sql(
                    "CREATE TABLE hidden (id INT, FOREIGN KEY (id) REFERENCES " + database.name() + ".t (id) ON DELETE "
                            + rule + ")",
                    "INSERT INTO hidden VALUES (1)");
            replaceAs(url, "id\n2\n").refused("referenced", "Nothing was changed");
            assertThat(other.sql("SELECT * FROM hidden")).containsExactly("1");
            other.sql("DROP TABLE hidden");
        }
        other.drop();
        json("undo", replaceAs(url, "id\n2\n").ok().id(), "-c", url).ok();
        assertThat(select("id")).containsExactly("1");
    }

    /** The ordinary MySQL runs cascades itself, and the hosted one leaves them to InnoDB. */
    @Test
    void aUserOfOneTableEmptiesNoOther() {
        Server.Database ordinary = server.createAt(server.port());
        String user = ordinary.name();
        ordinary.sql(
                "CREATE TABLE t (id INT PRIMARY KEY)",
                "CREATE TABLE hidden (id INT, FOREIGN KEY (id) REFERENCES t (id) ON DELETE CASCADE)",
                "INSERT INTO t VALUES (1)",
                "INSERT INTO hidden VALUES (1)",
                "CREATE USER " + user + " IDENTIFIED BY 'x'",
                "GRANT ALL ON t TO " + user);
        String url = ordinary.url(user + ":x", ordinary.port());
        replaceAs(url, "id\n2\n").refused("referenced", "cannot see");
        assertThat(ordinary.sql("SELECT * FROM hidden")).containsExactly("1");

        ordinary.sql("DROP TABLE hidden");
        replaceAs(url, "id\n2\n").ok();
        ordinary.drop();
    }

    @Test
    void besideATriggerAUserMustSeeTheTablesWholeDatabase() {
        String user = database.name();
        sql(
                "CREATE TABLE t (id INT PRIMARY KEY)",
                "CREATE TABLE hidden (id INT, FOREIGN KEY (id) REFERENCES t (id) ON DELETE CASCADE)",
                "CREATE TABLE totals (leavers INT)",
                "CREATE TRIGGER leaving AFTER DELETE ON t FOR EACH ROW UPDATE totals SET leavers = leavers + 1",
                "INSERT INTO totals VALUES (0)",
                "INSERT INTO t VALUES (1)",
                "INSERT INTO hidden VALUES (1)",
                "CREATE USER " + user + " IDENTIFIED BY 'x'",
                "GRANT ALL ON t TO " + user);
        String url = database.url(user + ":x", database.port());
        replaceAs(url, "id\n2\n").refused("referenced", "GRANT SELECT");
        assertThat(sql("SELECT * FROM hidden")).containsExactly("1");

        sql("GRANT SELECT ON " + user + ".* TO " + user, "DELETE FROM hidden");
        replaceAs(url, "id\n2\n").ok();
    }

    @Test
    void anUndosTriggersRunInTheServersZone() {
        sql(
                "CREATE TABLE t (id INT PRIMARY KEY, n INT)",
                "CREATE TABLE audit (at DATETIME)",
                "CREATE TRIGGER leaving AFTER DELETE ON t FOR EACH ROW INSERT INTO audit VALUES (now())",
                "INSERT INTO t VALUES (1, 1)");
        undo(load("id,n\n1,2\n2,2\n", "--mode", "upsert").ok()).ok();
        assertThat(sql("SELECT round(timestampdiff(MINUTE, utc_timestamp(), at) / 60) FROM audit"))
                .containsExactly("9");
    }

    @Test
    void aColumnThatWasMadeInvisibleIsStillLoaded() {
        load("id,n\n1,1\n").ok();
        sql("ALTER TABLE t MODIFY n BIGINT INVISIBLE");
        Run run = load("id,n\n2,2.5\n").ok();
        assertThat(select("id, n")).containsExactly("1|1.0", "2|2.5");
        undo(run).ok();
        assertThat(
                        sql(
                                "SELECT extra FROM information_schema.columns WHERE table_schema = database() AND column_name = 'n'"))
                .containsExactly("INVISIBLE");
    }

    @Test
    void rowsThatReferToEachOtherComeBackOnlyIfTheirOtherParentsAreThere() {
        sql(
                "CREATE TABLE teams (id INT PRIMARY KEY)",
                "CREATE TABLE t (id INT PRIMARY KEY, boss INT, team INT, FOREIGN KEY (boss) REFERENCES t (id), FOREIGN KEY (team) REFERENCES teams (id))",
                "INSERT INTO teams VALUES (1)",
                "INSERT INTO t VALUES (2, NULL, 1), (1, 2, 1)");
        String url = userWho("ALL");
        Run run = replaceAs(url, "id\n5\n").ok();
        sql("DELETE FROM teams");
        json("undo", run.id(), "-c", url).refused("cannot_undo", "foreign key");
        sql("INSERT INTO teams VALUES (1)");
        json("undo", run.id(), "-c", url).ok();
        assertThat(select("*")).containsExactly("1|2|1", "2|null|1");
    }

    @Test
    void copiesOfRowsStayInTheirTablesDatabase() {
        Server.Database staff = newDatabase();
        staff.sql("CREATE TABLE pay (id INT PRIMARY KEY, salary INT)", "INSERT INTO pay VALUES (1, 100)");
        Run run = on(
                        "import",
                        file("p.csv", "id,salary\n1,200\n"),
                        "--table",
                        staff.name() + ".pay",
                        "--mode",
                        "upsert")
                .ok();
        assertThat(database.tables()).containsExactly("_loadbay_imports");
        undo(run).ok();
        assertThat(staff.sql("SELECT * FROM pay")).containsExactly("1|100");
        assertThat(staff.tables()).containsExactly("pay");
        staff.drop();
    }

    @Test
    void wideningKeepsAColumnsDefaultAndComment() {
        load("n,day,code\n1,2026-01-02,7\n").ok();
        sql(
                "ALTER TABLE t MODIFY n BIGINT NOT NULL DEFAULT 5 COMMENT 'it''s, a\nnote', MODIFY day DATE DEFAULT '2020-01-01', MODIFY code BIGINT DEFAULT 3");
        String defaults =
                "SELECT concat_ws('|', data_type, is_nullable, column_comment) FROM information_schema.columns WHERE table_schema = database() AND column_name = 'n'";
        Run run = load("n,day,code\n1.5,2026-01-02 10:00,x\n", "--type", "code=text")
                .ok();
        assertThat(sql(defaults)).containsExactly("decimal|NO|it's, a\nnote");
        assertThat(sql("INSERT INTO t () VALUES ()", "SELECT n, date(day), code FROM t WHERE _import_id IS NULL"))
                .containsExactly("5.0|2020-01-01|3");
        sql("DELETE FROM t WHERE _import_id IS NULL");
        undo(run).ok();
        assertThat(sql(defaults)).containsExactly("bigint|NO|it's, a\nnote");
        assertThat(sql("INSERT INTO t () VALUES ()", "SELECT n, day, code FROM t WHERE _import_id IS NULL"))
                .containsExactly("5|2020-01-01|3");
    }

    @Test
    void theServersModeJudgesNewValuesButNotOldOnes() {
        sql(
                "CREATE TABLE t (id INT PRIMARY KEY, n INT, day DATE, share DECIMAL(9,2) AS (1 / n) STORED)",
                "INSERT INTO t (id, n, day) VALUES (1, 0, '0000-00-00')");
        Run run = load("id,n\n1,4\n2,0\n", "--mode", "upsert", "--bad-rows", "skip")
                .ok();
        assertThat(rejects(run)).singleElement().asString().contains("3 ", "Division by 0");
        undo(run).ok();
        load("id,n\n2,0\n").refused("bad_rows", "Division by 0");
        undo(load("id,n\n3,1\n", "--mode", "replace", "--yes").ok()).ok();
        assertThat(select("id, n, CAST(day AS CHAR), share")).containsExactly("1|0|0000-00-00|null");
    }

    @Test
    void aRowOverThePacketSizeIsABadRow() {
        int half = Integer.parseInt(sql("SELECT @@max_allowed_packet").getFirst()) / 2;
        String text = "id,a,b\n1,x,y\n2," + "a".repeat(half) + "," + "'".repeat(half / 2) + "\n3,x," + "b".repeat(half)
                + "\n";
        check(text).refused("bad_rows", "max_allowed_packet");
        for (String streams : List.of("ON", "OFF")) {
            sql("SET GLOBAL local_infile = " + streams, "DROP TABLE IF EXISTS t");
            assertThat(counts(load(text + "4,x," + "c".repeat(half) + "\n", "--bad-rows", "skip")
                            .ok()))
                    .containsExactly(4L, 3L, 0L, 0L, 1L);
            assertThat(select("id, length(b)")).containsExactly("1|1", "3|" + half, "4|" + half);
        }
    }

    @Test
    void aQueryMayHoldAForbiddenNameAsText() {
        assertThat(run("sql", "select 'outfile' as a", "--to", "csv", "-c", database.url())
                        .ok()
                        .out())
                .isEqualTo("a\noutfile\n");
        for (String query : List.of(
                "select 1 # '\n, load_file('x') # '",
                "select 1 as `'`, load_file('x') as `'`",
                "select \"\\\"'\", load_file('x'), \"'\"")) {
            on("sql", query).refused("permission", "load_file");
        }
    }

    @Test
    void aServerThatDemandsKeysTakesEveryKindOfImport() {
        List<String> settings = server == Server.MYSQL
                ? List.of("sql_require_primary_key", "sql_generate_invisible_primary_key")
                : List.of("innodb_force_primary_key");
        for (String setting : settings) {
            createCustomers();
            sql("SET GLOBAL " + setting + " = ON");
            try {
                undo(load(CHANGES, "--mode", "upsert").ok()).ok();
                undo(load(CHANGES, "--mode", "replace", "--yes").ok()).ok();
                assertThat(select("name")).containsExactly("Ann", "Bob");
                sql("DROP TABLE t", "DROP VIEW v");

                Run first = load("a,my_row_id\n1,2\n1,2\n", "--no-provenance").ok();
                Run second =
                        load("a,my_row_id\n3,4\n", "--mode", "replace", "--yes").ok();
                assertThat(run("export", "t", "-c", database.url()).ok().out()).isEqualTo("a,my_row_id\n3,4\n");
                undo(second).ok();
                assertThat(select("*")).containsExactly("1|2", "1|2");
                undo(first).ok();
            } finally {
                sql("SET GLOBAL " + setting + " = OFF");
            }
        }
    }

    @Test
    void defaultsAreInTheServersZoneAlsoBesideATimestampColumn() {
        sql(
                "CREATE TABLE t (at TIMESTAMP PRIMARY KEY DEFAULT '2020-01-01', n INT, made DATETIME DEFAULT CURRENT_TIMESTAMP)");
        Run first = load("at,n\n2026-03-29T01:30:00Z,1\n").ok();
        Run second = load("at,n\n2026-03-29T01:30:00Z,2\n2038-01-19T03:14:07Z,3\n", "--mode", "upsert")
                .ok();
        assertThat(select("CAST(at AS CHAR), n, round(timestampdiff(MINUTE, utc_timestamp(), made) / 60)"))
                .containsExactly("2026-03-29 01:30:00|2|9", "2038-01-19 03:14:07|3|9");
        undo(second).ok();
        undo(first).ok();
        assertThat(select("n")).isEmpty();
    }
}
