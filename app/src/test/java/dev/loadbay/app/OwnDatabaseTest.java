package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that the user made, in a DuckDB file of their own. */
class OwnDatabaseTest extends CommandLineTest {
    private Path database;

    @BeforeEach
    void createTable() {
        // Named like a schema, which makes a name that is not fully qualified ambiguous.
        database = folder.resolve("sales.duckdb");
        query(database, """
                CREATE TABLE t (id INTEGER PRIMARY KEY, size UTINYINT, price DECIMAL(4,2), ratio FLOAT, state ENUM('new', 'it''s') DEFAULT 'new',
                    ref UUID, seen TIMESTAMP_S, extra JSON, data BLOB, name TEXT NOT NULL, twice INTEGER AS (id * 2));
                INSERT INTO t (id, name) VALUES (100, 'first')""");
    }

    private Run loadOwn(String text, String... options) {
        return load(
                text,
                Stream.concat(Stream.of("-c", "duckdb:" + database), Stream.of(options))
                        .toArray(String[]::new));
    }

    @Test
    void valuesFitTheRealColumnsAndUndoFindsThemByKey() {
        String id = loadOwn("""
                id,size,price,ratio,state,ref,seen,extra,data,name,twice
                1,255,99.99,0.1,it's,123E4567-E89B-12D3-A456-426614174000,2026-01-01 10:00:01,"{""a"": 1}",AP8=,x,0
                2,,,,,,,,,y,0
                """).ok().id();
        loadOwn("id,name\n3,z\n").ok();
        assertThat(query(database, "SELECT COLUMNS(*)::TEXT FROM t WHERE id IN (1, 3) ORDER BY id"))
                .containsExactly(
                        "1|255|99.99|0.1|it's|123e4567-e89b-12d3-a456-426614174000|2026-01-01 10:00:01|{\"a\": 1}|\\x00\\xFF|x|2",
                        "3|null|null|null|new|null|null|null|null|z|6");
        json("undo", id).ok();
        assertThat(query(database, "SELECT id FROM t ORDER BY id")).containsExactly("3", "100");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size  | 256                       | outside the range
            size  | -1                        | outside the range
            size  | 1.5                       | would be rounded
            size  | 0x10                      | is not a number
            price | 1.005                     | would be rounded
            price | 100                       | outside the range
            ratio | 16777217                  | would be rounded
            state | old                       | labels
            ref   | 123                       | UUID
            seen  | 2026-01-01 10:00:00.5     | would be rounded
            seen  | 2026-01-01T10:00:00+02:00 | has a zone
            extra | {oops                     | JSON
            """)
    void whatDuckDbWouldChangeIsABadCell(String column, String value, String words) {
        loadOwn("id,name," + column + "\n1,x," + value + "\n").refused("bad_rows", "Line 2", column, value, words);
    }

    @Test
    void requiredColumnsNeedValues() {
        loadOwn("id\n1\n").refused("required_column", "name");
        loadOwn("id,name\n1,\n").refused("bad_rows", "needs a value");
        assertThat(loadOwn("id,name\n1,\n2,b\n", "--bad-rows", "null")
                        .ok()
                        .json()
                        .at("/rows/rejected")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void theTableIsNotAlteredNorDataDroppedUnasked() {
        loadOwn("id,name,colour\n1,x,red\n").refused("new_columns", "colour");
        loadOwn("id,name,colour\n1,x,red\n", "--new-columns", "skip").ok();
        loadOwn("id,name,colour\n2,y,red\n").ok();
        loadOwn("id,name,colour\n3,z,blue\n", "--new-columns", "add").ok();
        assertThat(query(database, "SELECT id, colour FROM t ORDER BY id"))
                .containsExactly("1|null", "2|null", "3|blue", "100|null");
    }

    @Test
    void aRefusalByTheDatabaseLeavesTheTableAsItWas() {
        loadOwn("id,name,colour\n1,x,red\n100,y,red\n", "--new-columns", "add")
                .refused("bad_rows", "Line 3", "already has a row");
        assertThat(query(database, "SELECT count(*), (SELECT count(*) FROM (DESCRIBE t)) FROM t"))
                .containsExactly("1|11");
    }

    @Test
    void aReplaceReusesKeysAndIsUndone() {
        String id = loadOwn("id,name\n100,second\n", "--mode", "replace", "--yes")
                .ok()
                .id();
        assertThat(query(database, "SELECT name FROM t")).containsExactly("second");
        json("undo", id).ok();
        assertThat(query(database, "SELECT name, twice FROM t")).containsExactly("first|200");
    }

    @Test
    void aSchemaMayBeNamedLikeTheFile() {
        json("import", file("a.csv", "n\n1\n"), "-c", "duckdb:" + database, "--table", "sales.a")
                .ok();
        assertThat(tables("-c", "duckdb:" + database)).containsExactly("main.t", "sales.a");
    }
}
