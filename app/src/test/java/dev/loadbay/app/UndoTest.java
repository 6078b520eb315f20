package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UndoTest extends CommandLineTest {
    @Test
    void undoRemovesTheTableThatTheImportAloneCreated() {
        String id = load("a\n1\n").ok().id();
        json("undo", id).ok();
        assertThat(tables()).isEmpty();
        assertThat(json("history").json().get("status").asString()).isEqualTo("undone");
        json("undo", id).refused("cannot_undo", "already");
        load("a\n1\n").ok();
    }

    @Test
    void anEarlierImportIsUndoneAfterItsColumnsHaveWidened() {
        String first = load("n,day,x,t,code,big\n1,2026-01-31,,é long enough for two words,7,1e-7\n-2,,,\"\",8,NaN\n")
                .ok()
                .id();
        load("n,day,x,t,code,big\n2.5,2026-02-01 10:00,true,b,0420,few\n", "--type", "code=text", "--type", "big=text")
                .ok();
        json("undo", first).ok();
        assertThat(rows()).containsExactly("2.5|2026-02-01 10:00:00|true|b|0420|few");
    }

    @Test
    void undoGivesBackColumnsTypesAndRecipe() {
        load("n,d\n1,2026-01-01\n").ok();
        String id = load("n,d,extra\n2.5,03/04/2026,x\n", "--date-order", "mdy")
                .ok()
                .id();
        json("undo", id).ok();
        assertThat(columns()).containsExactly("n BIGINT", "d DATE");
        assertThat(rows()).containsExactly("1|2026-01-01");
        load("n,d\n2,03/04/2026\n").refused("date_order");
    }

    @Test
    void aColumnThatALaterImportFillsStays() {
        load("n\n1\n").ok();
        String id = load("n,extra\n2,x\n").ok().id();
        load("n,extra\n3,y\n").ok();
        json("undo", id).ok();
        assertThat(rows()).containsExactly("1|null", "3|y");
    }

    @Test
    void aReplaceIsUndoneWithTheOldProvenance() {
        String first = load("n\n1\n2\n").ok().id();
        List<String> before = query("SELECT COLUMNS(*)::TEXT FROM uploads.t");
        String second = load("n,m\n3.5,x\n", "--mode", "replace", "--yes").ok().id();
        json("undo", first).refused("cannot_undo", second);
        assertThat(json("undo", second).ok().json().get("restored").asInt()).isEqualTo(2);
        assertThat(query("SELECT COLUMNS(*)::TEXT FROM uploads.t")).isEqualTo(before);
        assertThat(query("SELECT table_name FROM duckdb_tables() WHERE schema_name = '_loadbay'"))
                .containsExactly("imports");
        load("n\n1\n2\n").refused("already_imported");
        json("undo", first).ok();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE uploads.t SET n = n + 1 WHERE n = 1",
                "UPDATE uploads.t SET n = 3 - n",
                "UPDATE uploads.t SET s = 'a ' WHERE n = 1",
                "UPDATE uploads.t SET s = '' WHERE n = 2",
                "UPDATE uploads.t SET z = 0 WHERE n = 2",
                "DELETE FROM uploads.t WHERE n = 1",
                "ALTER TABLE uploads.t ADD COLUMN mine TEXT; UPDATE uploads.t SET mine = 'kept'",
                "ALTER TABLE uploads.t DROP COLUMN s"
            })
    void undoRefusesRowsThatHaveChanged(String change) {
        String id = load("n,s,z\n1,a,0\n2,,\n").ok().id();
        query(change);
        List<String> changed = rows();
        json("undo", id).refused("cannot_undo", "since");
        assertThat(rows()).isEqualTo(changed);
    }

    @Test
    void theUsersOwnRowsKeepTheTable() {
        String id = load("n\n1\n").ok().id();
        query("INSERT INTO uploads.t (n) VALUES (9)");
        json("undo", id).ok();
        assertThat(rows()).containsExactly("9");
    }

    @Test
    void theCheckSaysWhenUndoWillNotBePossible() {
        String first = load("n\n1\n", "--no-provenance").ok().id();
        assertThat(query("SELECT * FROM uploads.t")).containsExactly("1");
        assertThat(json("check", file("next.csv", "n\n2\n"), "--table", "t")
                        .ok()
                        .json()
                        .get("undoObstacle")
                        .asString())
                .contains("_import_id");
        json("undo", load("n\n2\n").ok().id()).refused("cannot_undo");
        json("undo", first).refused("cannot_undo");
        assertThat(rows()).containsExactly("1", "2");
    }

    @Test
    void undoDataExpiresAndIsRemoved() {
        load("n\n1\n").ok();
        String id = load("n\n2\n", "--mode", "replace", "--yes", "--undo-days", "0")
                .ok()
                .id();
        json("undo", id).refused("cannot_undo", "has passed");
        load("n\n3\n").ok();
        assertThat(query("SELECT table_name FROM duckdb_tables() WHERE schema_name = '_loadbay'"))
                .containsExactly("imports");
    }

    @Test
    void anImportIntoADroppedTableDoesNotTouchItsSuccessor() {
        String id = load("n\n1\n", "--no-provenance").ok().id();
        json("drop", "t").refused("confirm", "--yes");
        json("drop", "t", "--yes").ok();
        load("n\n1\n", "--no-provenance").ok();
        json("undo", id).refused("cannot_undo", "dropped");
        assertThat(rows()).containsExactly("1");
    }
}
