package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What is particular to SQLite, which enforces no type. */
class SqliteTest extends ContractTest {
    SqliteTest() {
        super(Server.SQLITE);
    }

    @Test
    void affinityChangesNoValue() {
        sql("CREATE TABLE t (code STRING, amount DECIMAL(30,2), free)");
        Run run = load(
                        "code,amount,free\n12,0.10,007\n007,1,a\nx,12345678901234567.89,a\nx,1.005,a\n",
                        "--bad-rows",
                        "skip")
                .ok();
        assertThat(select("*")).containsExactly("12|0.1|007");
        assertThat(rejects(run)).hasSize(3);
        undo(run).ok();
    }

    @Test
    void aKeyMatchesAsOtherProgramsSpellIt() {
        sql(
                "CREATE TABLE t (at DATETIME, k, n INTEGER, PRIMARY KEY (at, k))",
                "INSERT INTO t VALUES ('2026-01-02 10:00:00.500000', 1, 0), ('2026-01-01T10:00:00', 'a', 0)");
        Run run = load(
                        "at,k,n\n2026-01-02 10:00:00.5,1,1\n2026-01-01 10:00,a,2\n2026-01-01 10:00,01,3\n",
                        "--mode",
                        "upsert")
                .ok();
        assertThat(counts(run)).containsExactly(3L, 1L, 2L, 0L, 0L);
        undo(run).ok();
        assertThat(select("n")).containsExactly("0", "0");
    }

    @Test
    void aDeferredForeignKeyRefusesSingleRows() {
        sql("CREATE TABLE t (id INTEGER PRIMARY KEY, parent INTEGER REFERENCES t DEFERRABLE INITIALLY DEFERRED)");
        assertThat(rejects(
                        load("id,parent\n1,2\n2,\n3,9\n", "--bad-rows", "skip").ok()))
                .singleElement()
                .asString()
                .startsWith("4 violates");
    }

    @Test
    void aConflictClauseDropsAndReplacesNothing() {
        sql(
                "CREATE TABLE t (a TEXT COLLATE NOCASE UNIQUE ON CONFLICT REPLACE, n INTEGER)",
                "CREATE UNIQUE INDEX odd ON t (n % 2)",
                "INSERT INTO t VALUES ('x', 1)");
        assertThat(rejects(load("a,n\nX,2\ny,3\nz,4\n", "--bad-rows", "skip").ok()))
                .hasSize(2);
        assertThat(select("*")).containsExactly("x|1", "z|4");
    }

    @Test
    void wideningKeepsIndexesAndViewsSound() {
        load("id,n,day\n1,9,2026-03-31\n2,10,2026-04-01\n", "--key", "id").ok();
        sql("CREATE INDEX by_n ON t (n, day)", "CREATE VIEW v AS SELECT n, day FROM t");
        Run wider = load("id,n,day\n3,0.25,2026-04-02 10:00\n").ok();
        assertThat(sql("SELECT * FROM v WHERE n = '9.00'")).containsExactly("9.00|2026-03-31 00:00:00");
        assertThat(sql("PRAGMA integrity_check")).containsExactly("ok");
        undo(wider).ok();
        assertThat(sql("SELECT typeof(n), * FROM v ORDER BY n"))
                .containsExactly("integer|9|2026-03-31", "integer|10|2026-04-01");
        assertThat(sql("PRAGMA integrity_check")).containsExactly("ok");
    }

    @Test
    void anExportGuessesAtNoStoredValue() {
        sql(
                "CREATE TABLE t (n INTEGER, day DATE, ok BOOLEAN)",
                "INSERT INTO t VALUES ('1,234', '03/04/2026', 1), (5, '2026-04-03', 0)");
        assertThat(on("export", "t").ok().out().lines())
                .containsExactly(
                        "{\"n\":\"1,234\",\"day\":\"03/04/2026\",\"ok\":true}",
                        "{\"n\":\"5\",\"day\":\"2026-04-03\",\"ok\":false}");
    }

    @Test
    void aFileThatIsNoDatabaseIsLeftAlone() throws IOException {
        Files.writeString(Path.of(database.name()), "id\n1\n".repeat(200));
        load("id\n1\n").refused("damaged_database", "not a database");
        assertThat(Path.of(database.name())).content(UTF_8).isEqualTo("id\n1\n".repeat(200));
    }
}
