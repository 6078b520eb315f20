package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** Foreign keys, further unique keys, counters, enums and views. An Iceberg table can declare none of them. */
@ParameterizedClass
@EnumSource(value = Server.class, names = "ICEBERG", mode = EnumSource.Mode.EXCLUDE)
class ConstraintsContractTest extends ContractTest {
    ConstraintsContractTest(Server server) {
        super(server);
    }

    @Test
    void nothingCascadesIntoOtherTables() {
        createCustomers();
        Run run = load("id,name\n3,Cy\n").ok();
        sql(
                "CREATE TABLE orders (customer INTEGER, FOREIGN KEY (customer) REFERENCES t (id)"
                        + (server == Server.DUCKDB ? ")" : " ON DELETE CASCADE)"),
                "INSERT INTO orders VALUES (3)");
        load(CHANGES, "--mode", "replace", "--yes").refused("referenced", "orders");
        undo(run).refused("referenced", "orders");
        on("drop", "t", "--yes").refused("referenced");
        assertThat(sql("SELECT * FROM orders")).containsExactly("3");
    }

    @Test
    void onlyTheChosenKeyMatches() {
        sql(
                "CREATE TABLE t (shop INTEGER NOT NULL, code VARCHAR(5) NOT NULL, email VARCHAR(20), n INTEGER, UNIQUE (shop, code), UNIQUE (email))",
                "INSERT INTO t VALUES (1, 'a', 'x@y', 1), (1, 'b', 'z@y', 2)");
        String file = "shop,code,email,n\n1,a,x@y,10\n2,a,z@y,20\n2,b,,30\n2,c,,40\n";
        load(file, "--mode", "upsert").refused("key", "--key shop,code", "--key email");
        load(file, "--mode", "upsert", "--key", "n").refused("key", "does not keep (n) unique");
        Run run = load(file, "--mode", "upsert", "--key", "Shop, Code", "--bad-rows", "skip")
                .ok();
        assertThat(select("*")).containsExactly("1|a|x@y|10", "1|b|z@y|2", "2|b|null|30", "2|c|null|40");
        assertThat(rejects(run))
                .singleElement()
                .asString()
                .startsWith("3 is a duplicate")
                .contains("email");
        undo(run).ok();
        assertThat(select("n")).containsExactly("1", "2");
    }

    @Test
    void theDatabaseNumbersRowsAndGoesOnAfterExplicitIds() {
        sql(
                "CREATE TABLE t (" + identity()
                        + ", name VARCHAR(9), twice INTEGER GENERATED ALWAYS AS (length(name) * 2) "
                        + (server == Server.DUCKDB ? "VIRTUAL)" : "STORED)"),
                "INSERT INTO t (name) VALUES ('app')");
        Run numbered = load("name,twice\nAnn,0\nBo,0\n").ok();
        Run explicit = load("id,name\n0,Zero\n50,Cy\n").ok();
        sql("INSERT INTO t (name) VALUES ('app')");
        assertThat(select("*")).containsExactly("0|Zero|8", "1|app|6", "2|Ann|6", "3|Bo|4", "50|Cy|4", "51|app|6");
        undo(numbered).ok();
        undo(explicit).ok();
        assertThat(select("id")).containsExactly("1", "51");
    }

    @Test
    void anUpdateNeverChangesAValueThatOtherRowsName() {
        sql(
                "CREATE TABLE t (id INTEGER PRIMARY KEY, code VARCHAR(5) UNIQUE, n INTEGER)",
                "INSERT INTO t VALUES (1, 'a', 0), (2, 'b', 0)",
                "CREATE TABLE child (code VARCHAR(5), FOREIGN KEY (code) REFERENCES t (code)"
                        + (server == Server.DUCKDB ? ")" : " ON UPDATE SET NULL)"),
                "INSERT INTO child VALUES ('a'), ('b')");
        Run run = load("id,code,n\n1,z,1\n2,b,2\n", "--mode", "upsert", "--bad-rows", "skip")
                .ok();
        assertThat(rejects(run)).singleElement().asString().startsWith("2 would change a value");
        assertThat(select("*")).containsExactly("1|a|0", "2|b|2");
        undo(run).ok();
        assertThat(sql("SELECT * FROM child ORDER BY 1")).containsExactly("a", "b");
    }

    @Test
    void anUndoNeverChangesAValueThatOtherRowsHaveComeToName() {
        sql("CREATE TABLE t (id INTEGER PRIMARY KEY, code VARCHAR(5) UNIQUE)", "INSERT INTO t VALUES (1, 'a')");
        Run run = load("id,code\n1,z\n", "--mode", "upsert").ok();
        sql(
                "CREATE TABLE child (code VARCHAR(5), FOREIGN KEY (code) REFERENCES t (code)"
                        + (server == Server.DUCKDB ? ")" : " ON UPDATE SET NULL)"),
                "INSERT INTO child VALUES ('z')");
        undo(run).refused("referenced", "1 row of", "child");
        assertThat(sql("SELECT * FROM child")).containsExactly("z");

        sql("DELETE FROM child");
        undo(run).ok();
        assertThat(select("*")).containsExactly("1|a");
    }

    @Test
    void aRowIsNotARepeatOfOneThatIsRejected() {
        sql("CREATE TABLE t (id INTEGER PRIMARY KEY, e VARCHAR(5) UNIQUE)");
        load("id,e\n1,a\n2,a\n2,b\n1,a\n", "--bad-rows", "skip").ok();
        assertThat(select("*")).containsExactly("1|a", "2|b");
    }

    @Test
    void aCheckTellsAViewFromANewTable() {
        createCustomers();
        on("check", file("v.csv", "name\nCy\n")).refused("database", "view");
    }

    @Test
    void enumsUuidsAndJsonAreChecked() {
        if (server.isPostgres()) {
            sql("CREATE TYPE state AS ENUM ('new', 'it''s')");
        }
        sql(
                switch (server) {
                    case POSTGRESQL, POSTGRESQL_18, PGBOUNCER ->
                        "CREATE TABLE t (id UUID PRIMARY KEY, state state, data JSONB)";
                    case SQLITE ->
                        "CREATE TABLE t (id UUID PRIMARY KEY, state TEXT CHECK (state IN ('new', 'it''s')), data JSON)";
                    case MYSQL ->
                        "CREATE TABLE t (id CHAR(36) PRIMARY KEY CHECK (is_uuid(id)), state ENUM('new', 'it''s'), data JSON)";
                    default -> "CREATE TABLE t (id UUID PRIMARY KEY, state ENUM('new', 'it''s'), data JSON)";
                });
        Run run = load("""
                id,state,data
                123e4567-e89b-12d3-a456-426614174000,it's,"{""b"":1,   ""a"":[true]}"
                123e4567-e89b-12d3-a456-426614174001,NEW,{}
                123e4567-e89b-12d3-a456-426614174002,new,{oops
                123,new,{}
                """, "--bad-rows", "skip").ok();
        assertThat(select("id, state")).containsExactly("123e4567-e89b-12d3-a456-426614174000|it's");
        assertThat(Json.read(select("data").getFirst(), JsonNode.class))
                .isEqualTo(Json.read("{\"a\":[true],\"b\":1}", JsonNode.class));
        assertThat(rejects(run)).hasSize(3);
        undo(run).ok();
        assertThat(select("id")).isEmpty();
    }

    @Test
    void rowsWhoseKeysHaveBeenTakenAreNotPutBack() {
        createCustomers();
        Run run = load("id,name\n3,Cy\n", "--mode", "replace", "--yes").ok();
        sql("INSERT INTO t (id, name) VALUES (1, 'New')");
        undo(run).refused("cannot_undo", "no longer fit");
        assertThat(select("name")).containsExactly("Cy", "New");
    }
}
