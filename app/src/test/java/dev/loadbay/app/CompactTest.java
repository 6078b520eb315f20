package dev.loadbay.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** DuckDB files that version 1.4 opens, and the compact command. */
class CompactTest extends CommandLineTest {
    private static final String USERS_OWN = """
            CREATE SCHEMA "a b"; CREATE TYPE mood AS ENUM ('calm', 'cross'); CREATE SEQUENCE ids START 5;
            CREATE TABLE teams (id INTEGER PRIMARY KEY DEFAULT nextval('ids'), mood mood, name TEXT COLLATE nocase CHECK (name <> ''),
              twice INTEGER AS (id * 2), extra JSON, ratio DOUBLE, tags STRUCT(a INTEGER[]));
            INSERT INTO teams (mood, name, ratio, tags) VALUES ('calm', 'b', 'nan', {a: [1]}), ('cross', 'a', -0.0, NULL);
            CREATE TABLE staff (id INTEGER PRIMARY KEY, boss INTEGER REFERENCES staff (id), team INTEGER REFERENCES teams (id));
            INSERT INTO staff VALUES (3, NULL, 5); INSERT INTO staff VALUES (2, 3, 6); INSERT INTO staff VALUES (1, 2, NULL);
            CREATE TABLE "a b"."c""d" (k TEXT); INSERT INTO "a b"."c""d" VALUES ('k'); CREATE UNIQUE INDEX once ON "a b"."c""d" (k);
            CREATE VIEW names AS SELECT name FROM teams; CREATE MACRO next_to(n) AS n + 1; COMMENT ON TABLE teams IS 'ours';
            CREATE TABLE gone (n INTEGER); CREATE VIEW broken AS FROM gone; DROP TABLE gone""";

    private Path warehouse() {
        return home().resolve("warehouse.duckdb");
    }

    /** As 0.1.0 made it, in the format of DuckDB 2. */
    private void createWarehouse(String statements) throws IOException {
        Files.createDirectories(home());
        query(statements);
    }

    @Test
    void duckDb14OpensNewFilesAndLoadbayGoesOnAfterIt() throws Exception {
        String text = "id,price,day,note\n"
                + IntStream.range(0, 5000)
                        .mapToObj(i -> i + ",1.50,2026-03-31,note " + i + "\n")
                        .collect(joining());
        load(text, "--key", "id").ok();
        load("id,price,more\n1,2.505,x\n", "--mode", "upsert").ok();
        Path own = folder.resolve("own.duckdb");
        load(text, "-c", "duckdb:" + own).ok();

        assertThat(OldDuckDb.ask(
                        warehouse(),
                        "SELECT version()",
                        "SELECT sum(price) || max(note) FROM uploads.t",
                        "DELETE FROM uploads.t WHERE id > 1 RETURNING 1"))
                .containsExactly("v1.4.4", "7501.005note 999", "1");
        assertThat(OldDuckDb.ask(own, "SELECT count(*) FROM t")).containsExactly("5000");
        load("id,price\n7,1\n").ok();
        assertThat(query("SELECT id FROM uploads.t ORDER BY id")).containsExactly("0", "1", "7");
    }

    @Test
    void anOlderWarehouseKeepsEverythingAndGivesItsRoomBack() throws Exception {
        createWarehouse(USERS_OWN + "; CREATE TABLE large AS SELECT md5(range::TEXT) FROM range(400000)");
        load("n\n2\n1\n").ok();
        String replace = load("n\n3\n", "--mode", "replace", "--yes").ok().id();
        query("DROP TABLE large");
        Files.setPosixFilePermissions(warehouse(), PosixFilePermissions.fromString("rw-r-----"));
        assertThat(OldDuckDb.ask(warehouse(), "SELECT 1").getFirst()).contains("version");

        JsonNode done = json("compact").ok().json();

        assertThat(done.get("storageVersion").asString()).isEqualTo("1.4");
        assertThat(done.get("bytesAfter").asLong())
                .isEqualTo(Files.size(warehouse()))
                .isLessThan(done.get("bytesBefore").asLong() - (4 << 20));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(warehouse())))
                .isEqualTo("rw-r-----");
        assertThat(OldDuckDb.ask(
                        warehouse(),
                        "SELECT string_agg(name) FROM names",
                        "SELECT next_to(max(twice)) FROM teams",
                        "INSERT INTO teams (name) VALUES ('c') RETURNING id",
                        "SELECT string_agg(id) FROM staff",
                        "SELECT comment FROM duckdb_tables() WHERE table_name = 'teams'",
                        "SELECT count(*) FROM duckdb_constraints() WHERE constraint_type IN ('FOREIGN KEY', 'CHECK')",
                        "SELECT index_name FROM duckdb_indexes()",
                        "SELECT n FROM uploads.t"))
                .containsExactly("b,a", "13", "7", "3,2,1", "ours", "3", "once", "3");
        load("n\n3\n").refused("already_imported");
        json("undo", replace).ok();
        assertThat(rows()).containsExactly("2", "1");
    }

    @Test
    void whatOnlyDuckDb2HoldsIsKeptAndNamed() throws IOException {
        createWarehouse("CREATE TABLE loose (v VARIANT); INSERT INTO loose VALUES (1::VARIANT)");
        assertThat(run("compact").ok().out()).contains("still needs DuckDB 2.0", "VARIANT");
        query("""
                CREATE SCHEMA a; CREATE SCHEMA a.b; CREATE TABLE a.b.c AS SELECT 1 AS n; CREATE TABLE log (n INTEGER);
                CREATE TRIGGER logging AFTER INSERT ON loose FOR EACH STATEMENT INSERT INTO log VALUES (1)""");

        assertThat(run("compact").ok().out()).contains("still needs DuckDB 2.0", "triggers");

        query("INSERT INTO loose VALUES (2::VARIANT)");
        assertThat(query("SELECT (SELECT count(*) FROM loose), (SELECT count(*) FROM log), n FROM a.b.c"))
                .containsExactly("2|1|1");
    }

    @Test
    void itWaitsForAnotherProgramAndKeepsWhatThatLeftInItsLog() throws Exception {
        load("n\n1\n").ok();
        Process other = OldDuckDb.start(warehouse(), "INSERT INTO uploads.t (n) VALUES (2) RETURNING n");
        assertThat(other.inputReader(UTF_8).readLine()).isEqualTo("2");
        json("compact", "--lock-timeout", "1s").refused("busy", "still in use");
        other.destroyForcibly().waitFor();
        Path unfinished = Files.createDirectory(Path.of(warehouse() + ".loadbay-copy"));
        Files.writeString(unfinished.resolve("copy"), "half of a copy");

        json("compact").ok();

        assertThat(rows()).containsExactly("1", "2");
        assertThat(unfinished).doesNotExist();
    }

    /** DuckDB would make that log readable to all, whoever may read the file. */
    @Test
    void theCopysLogDoesNotLieBesideTheFile() throws Exception {
        load("n\n1\n").ok();
        List<String> created = new ArrayList<>();
        try (WatchService watcher = home().getFileSystem().newWatchService()) {
            home().register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            json("compact").ok();
            Files.createFile(home().resolve("end"));
            while (!created.contains("end")) {
                WatchKey key = watcher.take();
                key.pollEvents().forEach(event -> created.add(String.valueOf(event.context())));
                key.reset();
            }
        }
        assertThat(created).noneMatch(name -> name.endsWith("copy.wal"));
    }

    @Test
    void aCopyThatWouldLackRowsIsGivenUp() throws IOException {
        createWarehouse("""
                CREATE TABLE ring (rowid INTEGER, id INTEGER PRIMARY KEY, up INTEGER REFERENCES ring (id));
                INSERT INTO ring VALUES (NULL, 1, NULL)""");
        json("compact").refused("database", "stays as it was", "ring");
        assertThat(query("SELECT id FROM ring")).containsExactly("1");
        assertThat(home()).isDirectoryNotContaining("glob:**copy*");
    }

    @Test
    void aLinkStaysALinkAndOtherDatabasesAreRefused() throws IOException {
        json("compact").refused("not_found");
        Path real = folder.resolve("real.duckdb");
        query(real, "CREATE TABLE t AS SELECT 1 AS n");
        Path link = Files.createSymbolicLink(folder.resolve("link.duckdb"), real);
        json("compact", "-c", "duckdb:" + link).ok();
        assertThat(link).isSymbolicLink();
        assertThat(query(
                        real,
                        "SELECT n, tags['storage_version'] FROM t, duckdb_databases() WHERE database_name = 'real'"))
                .containsExactly("1|v1.4.0+");

        load("n\n1\n", "-c", "sqlite:" + folder.resolve("shop.db")).ok();
        assertThat(run("compact", "-c", "sqlite:" + folder.resolve("shop.db")).err())
                .contains("Only the warehouse and other DuckDB files");
    }
}
