package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What each mode does, what a check says of it, and how it is undone. */
@ParameterizedClass
@EnumSource(Server.class)
class ModesContractTest extends ContractTest {
    ModesContractTest(Server server) {
        super(server);
    }

    private void assertUndone(Run run) {
        undo(run).ok();
        assertThat(select("*")).containsExactly("1|Ann|Lyon|gold", "2|Bob|Porto|gold");
        assertThat(database.tables()).containsExactlyInAnyOrderElementsOf(withLedger("t"));
    }

    @Test
    void upsertUpdatesAndInserts() {
        createCustomers();
        Run checked = check(CHANGES, "--mode", "upsert").ok();
        assertThat(counts(checked)).containsExactly(2L, 1L, 1L, 0L, 0L);
        assertThat(checked.json().at("/columns/2/blanked").asLong()).isOne();
        // Iceberg's ledger and undo data are its own properties and snapshots.
        assertThat(checked.json().get("changes").toString())
                .matches(server == Server.ICEBERG ? "\\[]" : ".*ledger.*undo data.*");
        assertThat(database.tables()).containsExactly("t");

        Run run = load(CHANGES, "--mode", "upsert").ok();
        assertThat(counts(run)).isEqualTo(counts(checked));
        assertThat(run.json().get("rowsAfter").asLong()).isEqualTo(3);
        assertThat(select("*")).containsExactly("1|Ann|Lyon|gold", "2|Bo|null|gold", "3|Cy|Gent|basic");
        assertUndone(run);
    }

    @Test
    void updateAndInsertNewDoOneHalfEach() {
        createCustomers();
        Run update = load(CHANGES, "--mode", "update").ok();
        assertThat(counts(update)).containsExactly(2L, 0L, 1L, 1L, 0L);
        assertThat(select("id, name")).containsExactly("1|Ann", "2|Bo");
        assertUndone(update);

        Run insert = load(CHANGES, "--mode", "insert-new").ok();
        assertThat(counts(insert)).containsExactly(2L, 1L, 0L, 1L, 0L);
        assertThat(select("id, name")).containsExactly("1|Ann", "2|Bob", "3|Cy");
        assertUndone(insert);
    }

    @Test
    void emptyCellsCanKeepTheStoredValue() {
        createCustomers();
        Run run = load(
                        "id,name,city\n1,,Gent\n2,Bo,\n3,,Lyon\n",
                        "--mode",
                        "upsert",
                        "--empty-cells",
                        "keep",
                        "--bad-rows",
                        "skip")
                .ok();
        assertThat(select("id, name, city")).containsExactly("1|Ann|Gent", "2|Bo|Porto");
        assertThat(rejects(run)).singleElement().asString().startsWith("4 is empty in a new row");
        assertUndone(run);
    }

    @Test
    void aRequiredColumnIsNeededOnlyForNewRows() {
        createCustomers();
        load("id,city\n3,Gent\n").refused("required_column", "name", "--constant");
        load("id,city\n1,Gent\n3,Gent\n", "--mode", "upsert").refused("required_column", "new rows");
        load("id,city\n1,Gent\n", "--mode", "upsert").ok();
        load("id,city\n3,Gent\n", "--constant", "Name=n/a").ok();
        assertThat(select("id, name, city")).containsExactly("1|Ann|Gent", "2|Bob|Porto", "3|n/a|Gent");
    }

    @Test
    void replaceKeepsTheTableAndItsViews() {
        createCustomers();
        load(CHANGES, "--mode", "replace").refused("confirm");
        assertThat(counts(check(CHANGES, "--mode", "replace").ok())).containsExactly(2L, 2L, 0L, 0L, 0L);
        Run run = load(CHANGES, "--mode", "replace", "--yes").ok();
        assertThat(sql("SELECT * FROM v ORDER BY 1")).containsExactly("Bo", "Cy");
        assertUndone(run);
    }

    @Test
    void aKeyThatRepeatsInTheFileNamesBothLines() {
        createCustomers();
        String file = "id,name\n2,Bo\n5,Di\n2,Bea\n";
        check(file, "--mode", "upsert").refused("bad_rows", "Line 4", "of line 2");
        load(file, "--mode", "upsert").refused("bad_rows", "Line 4", "of line 2");
        assertThat(select("name")).containsExactly("Ann", "Bob");
        Run run = load(file, "--mode", "upsert", "--bad-rows", "skip").ok();
        assertThat(counts(run)).containsExactly(3L, 1L, 1L, 0L, 1L);
        assertThat(select("name")).containsExactly("Ann", "Bo", "Di");
        assertUndone(run);
    }

    @Test
    void aNewTableGetsTheKeyAndRemembersTheUpsert() {
        load("sku,price\na,1\na,2\n", "--mode", "upsert", "--key", "sku").refused("bad_rows", "of line 2");
        assertThat(database.tables()).doesNotContain("t");
        Run first = load("sku,price\na,1\nA,2\na ,3\n", "--mode", "upsert", "--key", "sku")
                .ok();
        Run second = load("sku,price,note\na,1.5,x\nb,4,y\n").ok();
        assertThat(counts(second)).containsExactly(2L, 1L, 1L, 0L, 0L);
        assertThat(select("sku, price, note")).containsExactly("A|2.0|null", "a |3.0|null", "a|1.5|x", "b|4.0|y");
        undo(first).refused("cannot_undo", "changed since");
        assertThat(undo(second).ok().json().get("droppedColumns").toString()).contains("note");
        assertThat(select("sku, price")).containsExactly("A|2", "a |3", "a|1");
        undo(first).ok();
        assertThat(database.tables()).isEqualTo(withLedger());
    }

    @Test
    void aTableOfLoadbaysCanBeMatchedWithoutADeclaredKey() {
        load("sku,n\na,1\nb,2\nb,3\n").ok();
        load("sku,n\na,5\n", "--mode", "upsert").refused("key", "--key");
        Run run = load("sku,n\na,5\nb,6\nc,7\n", "--mode", "upsert", "--key", "sku", "--bad-rows", "skip")
                .ok();
        assertThat(select("sku, n")).containsExactly("a|5", "b|2", "b|3", "c|7");
        assertThat(rejects(run)).containsExactly("3 matches several of the table's rows");
        undo(run).ok();
        assertThat(select("sku, n")).containsExactly("a|1", "b|2", "b|3");
    }

    @Test
    void supersedeSwapsOneImportAndItsFixedRows() {
        load("month,n\nfeb,1\n").ok();
        Run march = load("month,n\nmar,2\nmar,x\n", "--bad-rows", "skip").ok();
        json("fix", march.id(), "--column", "n", "--value", "3").ok();
        on("retry", march.id()).ok();
        load("month,n\napr,4\n").ok();
        Run corrected = on(
                        "import",
                        file("march.csv", "month,n\nmar,20\n"),
                        "--supersede",
                        march.id().substring(0, 8))
                .ok();
        assertThat(select("month, n")).containsExactly("apr|4", "feb|1", "mar|20");
        assertThat(corrected.json().get("rowsAfter").asLong()).isEqualTo(3);
        undo(march).refused("cannot_undo", corrected.id());
        assertThat(statuses()).containsExactly("done", "done", "superseded", "superseded", "done");
        undo(corrected).ok();
        assertThat(statuses()).containsExactly("undone", "done", "done", "done", "done");
        assertThat(select("month, n")).containsExactly("apr|4", "feb|1", "mar|2", "mar|3");
    }

    private List<String> statuses() {
        return json("history").lines().stream()
                .map(entry -> entry.get("status").asString())
                .toList();
    }

    @Test
    void supersedeFindsRowsByKeyInOtherTables() {
        createCustomers();
        Run first = load("id,name\n3,Cy\n4,Di\n").ok();
        assertThat(counts(check("id,name\n3,Cyd\n", "--supersede", first.id()).ok())
                        .get(1))
                .isOne();
        Run second = load("id,name\n3,Cyd\n", "--supersede", first.id()).ok();
        assertThat(select("name")).containsExactly("Ann", "Bob", "Cyd");
        undo(second).ok();
        assertUndone(first);
    }

    @Test
    void undoRefusesRowsThatHaveChangedEvenInAColumnThatTheFileLacked() {
        createCustomers();
        Run run = load("id,name\n3,Cy\n").ok();
        sql("UPDATE t SET tier = 'gold' WHERE id = 3");
        undo(run).refused("cannot_undo", "changed");
        sql("UPDATE t SET tier = 'basic' WHERE id = 3");
        assertUndone(run);
    }

    @Test
    void stepsAreCheckedFirstAndUndoneTogether() {
        createCustomers();
        String rows = IntStream.range(2, 12).mapToObj(i -> i + ",n" + i + "\n").collect(joining("", "id,name\n", ""));
        if (server == Server.ICEBERG) {
            assertThat(List.of(check(rows, "--commit-every", "3"), load(rows, "--commit-every", "3")))
                    .allMatch(run -> run.code().equals("usage") && run.out().contains("Leave --commit-every out"));
            assertThat(select("id")).hasSize(2);
            return;
        }
        load(rows + "12,\n", "--mode", "upsert", "--commit-every", "3", "--skip-footer", "0")
                .refused("bad_rows");
        load(rows + "11,again\n", "--mode", "upsert", "--commit-every", "3").refused("bad_rows");
        assertThat(select("id")).hasSize(2);
        Run run = load(rows, "--mode", "upsert", "--commit-every", "3").ok();
        assertThat(counts(run)).containsExactly(10L, 9L, 1L, 0L, 0L);
        assertUndone(run);
    }

    @Test
    void aRefusedFileLeavesNoColumnBehind() {
        load("n,day\n1,2026-03-31\n").ok();
        load("n,day,extra\n1.5,2026-03-31 10:00,a\nx,2026-03-31,b\n", "--skip-footer", "0")
                .refused("bad_rows");
        assertThat(on("describe", "t").json().get("columns").findValuesAsString("type"))
                .startsWith("integer", "date")
                .hasSize(5);
        assertThat(select("n")).containsExactly("1");
        assertThat(database.tables()).containsExactlyInAnyOrderElementsOf(withLedger("t"));
    }

    @Test
    void aLateValueChangesTheTypeOfANewTable() {
        load(IntStream.range(0, 30_000).mapToObj(i -> i + "\n").collect(joining("", "n\n", "0.5\n")))
                .ok();
        assertThat(sql("SELECT count(*), min(n) FROM t WHERE n <> '0.0'")).containsExactly("30000|0.5");
    }

    @Test
    void aFileWhoseRowsAreGoneOrWereFilteredIsNotTakenAsImported() {
        createCustomers();
        load("id,name\n3,Cy\n4,Di\n").ok();
        sql("DELETE FROM t WHERE id > 2");
        load("id,name\n3,Cy\n4,Di\n", "--skip-imported", "--skip-rows", "id=4").ok();
        assertThat(select("id")).containsExactly("1", "2", "3");
        load("id,name\n3,Cy\n4,Di\n", "--skip-imported", "--skip-rows", "id=3")
                .refused("already_imported", "other rows skipped");
    }

    @Test
    void undoSparesWhatWasPutInALaterColumn() {
        Run run = load("n\n1\n").ok();
        sql(
                "ALTER TABLE t ADD COLUMN paid INTEGER" + (server == Server.ICEBERG ? "" : " DEFAULT 0"),
                "UPDATE t SET paid = 1");
        undo(run).refused("cannot_undo", "paid");
    }

    @Test
    void theSameFileIsNotAppendedTwice() {
        load("n\n1\n").ok();
        load("n\n1\n").refused("already_imported");
        assertThat(load("n\n1\n", "--skip-imported").ok().json().get("status").asString())
                .isEqualTo("skipped");
        assertThat(select("n")).containsExactly("1");
    }

    @Test
    void anAppendOnlyTableTakesNoUpdates() {
        load("id\n1\n", "--key", "id", "--append-only").ok();
        load("id\n1\n", "--mode", "upsert").refused("append_only");
        assertThat(counts(load("id\n1\n2\n", "--mode", "insert-new").ok())).containsExactly(2L, 1L, 0L, 1L, 0L);
    }
}
