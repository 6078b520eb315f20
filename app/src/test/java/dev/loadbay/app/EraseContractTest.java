package dev.loadbay.app;

import static dev.loadbay.app.ByteSearch.filesWith;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Erasing leaves no value in the home, nor in Loadbay's own tables, nor in a database's file. */
@ParameterizedClass
@EnumSource(names = {"DUCKDB", "SQLITE", "POSTGRESQL", "MARIADB", "MYSQL"})
class EraseContractTest extends ContractTest {
    private static final String MARKER = "zq7xk";

    EraseContractTest(Server server) {
        super(server);
    }

    /** A file is searched byte by byte, and a server through all of its tables. */
    private boolean databaseHasMarker() throws IOException {
        if (server.isFile()) {
            return !filesWith(MARKER, Path.of(database.name())).isEmpty();
        }
        return database.tables().stream()
                .map(table -> server.isPostgres()
                        ? table.replace("_loadbay_", "_loadbay.\"") + (table.startsWith("_") ? "\"" : "")
                        : '"' + table + '"')
                .anyMatch(table -> sql("SELECT * FROM " + table).toString().contains(MARKER));
    }

    private static List<String> texts(Run run, String key) {
        return run.json().get(key).valueStream().map(node -> node.asString()).toList();
    }

    @Test
    void aDroppedTableLeavesNothing() throws IOException {
        String rows = IntStream.range(10, 3000)
                .mapToObj(id -> id + "," + MARKER + id + ",1\n")
                .collect(joining());
        json("import", file("other.csv", "n\n1\n"), "-c", database.url()).ok();
        String first = load(
                        "id,name,n\n1,ann,1\n" + rows + "2,bo," + MARKER + "\n3,cy," + MARKER + "x\n",
                        "--key",
                        "id",
                        "--type",
                        "n=integer",
                        "--bad-rows",
                        "skip",
                        "--keep",
                        "--skip-rows",
                        "name=" + MARKER,
                        "--map",
                        "name:" + MARKER + "a=b")
                .ok()
                .id();
        json("fix", first, "--column", "n", "--from", MARKER, "--value", "5").ok();
        on("retry", first).ok();
        load("id,name,n\n4,di," + MARKER + "\n", "--bad-rows", "stop").refused("bad_rows", MARKER);
        load("id,name,n\n10,ed,2\n", "--mode", "upsert").ok();
        load("id,name,n\n5," + MARKER + ",2\n", "--mode", "replace", "--yes", "--allow-shrink")
                .ok();

        on("drop", "t").refused("confirm", "history of 5 imports, with 1 original and 3 rejects");
        assertThat(on("drop", "t", "--yes").ok().json().at("/kept/originals").asInt())
                .isEqualTo(1);
        on("erase", "--table", "t").refused("confirm", "5 imports", "1 original");
        assertThat(filesWith(MARKER, home())).hasSize(2).contains("state.sqlite");
        assertThat(databaseHasMarker()).isTrue();

        assertThat(texts(on("erase", "--table", "t", "--yes").ok(), "imports")).hasSize(5);
        assertThat(filesWith(MARKER, home())).isEmpty();
        assertThat(databaseHasMarker()).isFalse();
        assertThat(sql("SELECT n FROM other")).containsExactly("1");
        assertThat(json("history", "t").lines())
                .hasSize(5)
                .allMatch(entry -> entry.has("erasedAt") && !entry.has("original"));
        on("erase", "--table", "t", "--yes").ok();
        undo(load("id\n1\n").ok()).ok();
    }

    @Test
    void replacedRowsGoFromTheUndoDataOfLaterImports() throws IOException {
        Run secret = load("id,name\n1," + MARKER + "\n2," + MARKER + "2\n", "--key", "id")
                .ok();
        Run update = load("id,name\n1,ann\n", "--mode", "upsert").ok();
        Run replace = load("id,name\n3,bo\n", "--mode", "replace", "--yes").ok();
        Run later = load("id,name\n3,cy\n", "--mode", "upsert").ok();
        assertThat(databaseHasMarker()).isTrue();

        on("erase", secret.id()).refused("confirm", "2 imports can then no longer be undone");
        assertThat(texts(on("erase", secret.id(), "--yes").ok(), "undoEnded"))
                .containsExactly(update.id(), replace.id());
        assertThat(databaseHasMarker()).isFalse();
        undo(later).ok();
        undo(replace).refused("cannot_undo", "erased");
        assertThat(select("id, name")).containsExactly("3|bo");
    }

    @Test
    void rowsStayUntilTheyAreUndone() throws IOException {
        load("id,name\n1,ann\n").ok();
        String file = file("secret.csv", "id,name\n2," + MARKER + "\n");
        Run secret = on("import", file, "--table", "t").ok();

        on("erase", secret.id()).refused("confirm", "undo the import first");
        assertThat(texts(on("erase", secret.id(), "--yes").ok(), "stays")).anyMatch(line -> line.contains("rows stay"));
        assertThat(select("name")).containsExactly("ann", MARKER);
        on("import", file, "--table", "t").refused("already_imported");

        undo(secret).ok();
        assertThat(texts(on("erase", secret.id(), "--yes").ok(), "stays"))
                .noneMatch(line -> line.contains("rows stay"));
        assertThat(databaseHasMarker()).isFalse();
        assertThat(select("name")).containsExactly("ann");
    }

    @Test
    void aTableThatAnotherProgramDroppedLosesItsRecipeAndUndoData() throws IOException {
        load("id,name\n1," + MARKER + "\n", "--key", "id", "--if-empty", "name=" + MARKER)
                .ok();
        load("id,name\n1,ann\n", "--mode", "upsert").ok();
        sql("DROP TABLE t");

        on("erase", "--table", "T", "--yes").ok();
        assertThat(databaseHasMarker()).isFalse();
        assertThat(filesWith(MARKER, home())).isEmpty();
    }
}
