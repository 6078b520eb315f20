package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A database is the same one under any connection's name, user and default schema. */
class SecondConnectionTest extends TeamTest {
    private Server.Database database;
    private String imported;

    @BeforeEach
    void importAsEditor() {
        database = Server.POSTGRESQL.create(folder);
        database.sql("CREATE SCHEMA staging", "CREATE ROLE " + role() + " LOGIN PASSWORD 'secret' IN ROLE admin");
        connect("shop", database.url());
        open("sales", "sales", "shop");
        as("editor");
        submit("t.csv", "a\n1\n", "connection=shop").json();
        imported =
                submit("t.csv", "a\n2\nx\n", "connection=shop", "bad-rows=skip").at("/id");
        as("admin");
    }

    @AfterEach
    void dropDatabase() {
        database.sql("DROP OWNED BY " + role() + " CASCADE", "DROP ROLE " + role());
        database.drop();
    }

    private String role() {
        return database.name() + "_second";
    }

    private String otherUrl() {
        return database.url(role() + ":secret", Server.POSTGRESQL.port()).replace("127.0.0.1", "localhost")
                + "?schema=staging";
    }

    private void connect(String name, String url) {
        post("/api/connections?yes=true", Map.of("name", name, "url", url)).json();
    }

    private void open(String key, String name, String... connections) {
        call("PUT", "/api/folders/" + ids.get(key), Map.of("name", name, "connections", List.of(connections)))
                .json();
    }

    private void assertEditorCanRetryAndUndo(String connection) {
        as("editor");
        assertThat(get("/api/imports?connection=" + connection + "&table=t").each("connectionName"))
                .containsExactly(connection, connection);
        post("/api/imports/" + imported + "/drafts", "").json();
        post("/api/imports/" + imported + "/fixes?wait=true", Map.of("column", "a", "value", "3"))
                .json();
        post("/api/imports/" + imported + "/retry?wait=true", Map.of()).json();
        assertThat(database.sql("SELECT a FROM public.t ORDER BY a")).containsExactly("1", "2", "3");
        post("/api/imports/" + get("/api/imports").at("/items/0/id") + "/undo", "")
                .json();
        post("/api/imports/" + imported + "/undo", "").json();
        assertThat(database.sql("SELECT a FROM public.t")).containsExactly("1");
    }

    @Test
    void anEditedConnectionKeepsItsTablesAndTheirHistory() {
        open("sales", "sales");
        connect("shop", otherUrl());
        as("viewer");
        assertThat(get("/api/tables?connection=shop").each("table")).containsExactly("public.t");
        assertEditorCanRetryAndUndo("shop");
    }

    @Test
    void aConnectionThatReplacesAnotherLeadsToItsImportsOnceTheFolderIsOpenToIt() {
        connect("second", otherUrl());
        delete("/api/connections/shop");
        as("editor");
        post("/api/imports/" + imported + "/undo", "").refused(403, "forbidden");
        as("admin");
        open("sales", "sales", "second");
        assertEditorCanRetryAndUndo("second");
    }

    @Test
    void theCommandLineUsesThePasswordAndTheMarksOfTheEditedConnection() {
        json("connection", "add", "shop", database.url() + "?schema=staging", "--yes", "--production")
                .ok();
        assertThat(json("history", "-c", "shop").lines()).hasSize(2);
        json("undo", imported).refused("production");
        json("undo", imported, "--yes").ok();

        json("connection", "add", "shop", otherUrl(), "--yes").ok();
        json("undo", json("history").lines().getLast().get("id").asString()).ok();
        assertThat(database.tables()).doesNotContain("t");
    }

    @Test
    void aLedgerInTheEarlierDefaultSchemaIsStillFound() {
        database.sql("REVOKE admin FROM " + role(), "GRANT ALL ON SCHEMA public, staging TO " + role());
        String url = database.url(role() + ":secret", Server.POSTGRESQL.port());
        connect("guest", url);
        String id = submit("u.csv", "a\n1\n", "connection=guest").at("/id");
        connect("guest", url + "?schema=staging");
        submit("v.csv", "a\n1\n", "connection=guest").json();
        post("/api/imports/" + id + "/undo", "").json();
        assertThat(database.tables()).contains("v").doesNotContain("u");
    }

    @Test
    void aSecondConnectionGivesNobodyATableOrItsHistory() {
        connect("second", otherUrl());
        open("elsewhere", "other", "second");
        assertThat(get("/api/imports?connection=second").each("id")).contains(imported);
        submit("t.csv", "a\n9\n", "connection=second", "table=public.t", "folder=other")
                .refused(409, "other_folder");
        as("editor");
        assertThat(get("/api/connections").each("name")).containsExactly("shop");
        get("/api/table/rows?connection=second&table=public.t").refused(403, "forbidden");
        as("other");
        assertThat(get("/api/tables?connection=second").each("table")).isEmpty();
        assertThat(get("/api/imports?connection=second").each("id")).isEmpty();
        submit("t.csv", "a\n9\n", "connection=second", "table=public.t").refused(403, "forbidden");

        as("admin");
        assertThat(delete("/api/table?connection=second&table=public.t&yes=true")
                        .status())
                .isEqualTo(204);
        as("other");
        String own =
                submit("t.csv", "a\n9\n", "connection=second", "table=public.t").at("/id");
        assertThat(get("/api/imports?table=t").each("id")).containsExactly(own);
        as("editor");
        get("/api/table/rows?connection=shop&table=t").refused(403, "forbidden");
        get("/api/imports/" + own).refused(403, "forbidden");
    }

    @Test
    void aConnectionThatIsPointedAtAnotherDatabaseLeavesItsImportsBehind() {
        connect("shop", "sqlite:" + folder.resolve("shop.db"));
        assertThat(get("/api/imports?connection=shop").each("id")).isEmpty();
        as("editor");
        post("/api/imports/" + imported + "/undo", "").refused(403, "forbidden");
    }
}
