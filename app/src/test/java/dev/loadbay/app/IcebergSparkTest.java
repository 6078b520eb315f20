package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

/** Spark reads what Loadbay wrote, and Loadbay works on tables that Spark made and changed. */
class IcebergSparkTest extends IcebergTest {
    private static final String ALL = "SELECT * FROM t ORDER BY id";

    @Test
    void sparkReadsEveryModeASchemaChangeAndEachUndoThroughARestCatalog() {
        lake = Lake.onServer(Server.port("iceberg"));
        String rows = "SELECT * EXCEPT (_source_file, _loaded_at, _import_id) FROM t ORDER BY id";
        List<Run> runs = new ArrayList<>();
        List<List<String>> states = List.of(
                List.of("1|5", "2|6"),
                List.of("1|5", "2|6", "3|7"),
                List.of("1|5.0|null", "2|6.5|x", "3|7.0|null", "4|8.0|y"),
                List.of("1|9.0|null", "2|6.5|x", "3|7.0|null", "4|8.0|y"),
                List.of("1|9.0|null", "2|6.5|x", "3|7.0|null", "4|8.0|y", "5|1.0|null"),
                List.of("9|2.0|null"));
        List<Supplier<Run>> steps = List.of(
                () -> load("id,n\n1,5\n2,6\n", "--key", "id"),
                () -> load("id,n\n3,7\n"),
                () -> load("id,n,note\n2,6.5,x\n4,8,y\n", "--mode", "upsert"),
                () -> load("id,n\n1,9\n7,9\n", "--mode", "update"),
                () -> load("id,n\n1,1\n5,1\n", "--mode", "insert-new"),
                () -> load("id,n\n9,2\n", "--mode", "replace", "--yes"));
        for (int i = 0; i < steps.size(); i++) {
            runs.add(steps.get(i).get().ok());
            assertThat(lake.sql(rows)).isEqualTo(states.get(i));
        }
        assertThat(lake.sql("SELECT summary['loadbay.import-id'] FROM " + lake.schema()
                        + ".t.snapshots ORDER BY committed_at"))
                .isEqualTo(runs.stream().map(Run::id).toList());
        for (int i = steps.size() - 1; i > 0; i--) {
            on("undo", runs.get(i).id()).ok();
            assertThat(lake.sql(rows)).isEqualTo(states.get(i - 1));
        }
        // This catalog cannot rename a table, so the undo leaves it empty.
        on("undo", runs.getFirst().id()).ok();
        assertThat(lake.sql(rows)).isEmpty();
        on("drop", "t", "--yes").ok();
        assertThat(lake.tables()).isEmpty();
        assertThat(json("history").lines())
                .allMatch(entry -> entry.get("status").asString().equals("undone"));
    }

    @Test
    void upsertsIntoAPartitionedTableWhoseRowsSparkHasDeleted() {
        lake = Lake.onServer(Server.port("iceberg"));
        changeBehindDeletes(2);
    }

    @Test
    void honoursDeletionVectors() {
        changeBehindDeletes(3);
    }

    private void changeBehindDeletes(int formatVersion) {
        lake.sql(
                "CREATE TABLE t (id INT, town STRING, day DATE, old DECIMAL(5,2)) PARTITIONED BY (town, months(day))"
                        + " TBLPROPERTIES ('format-version' = '" + formatVersion
                        + "', 'write.delete.mode' = 'merge-on-read')",
                "INSERT INTO t VALUES (1, 'Lyon', DATE '2026-01-05', 1), (2, 'Lyon', DATE '2026-01-06', 2), (3, 'Lyon', DATE '2026-01-07', 3),"
                        + " (4, 'Gent', DATE '2026-02-01', 4), (5, 'Gent', DATE '2026-02-02', 5)",
                "DELETE FROM t WHERE id IN (2, 5)",
                "ALTER TABLE t RENAME COLUMN old TO price");
        assertThat(exported())
                .containsExactlyInAnyOrder(
                        "1,Lyon,2026-01-05,1.00", "3,Lyon,2026-01-07,3.00", "4,Gent,2026-02-01,4.00");
        Run appended = load("id,town,day,price\n6,,1969-12-31,6\n7,a/b=c,,7\n").ok();
        assertThat(appended.json().get("rowsAfter").asLong()).isEqualTo(5);
        String untouched = "SELECT DISTINCT _file FROM t WHERE id IN (4, 6, 7) ORDER BY 1";
        List<String> files = lake.sql(untouched);

        Run upserted = load("id,town\n1,Porto\n2,Lyon\n", "--mode", "upsert", "--key", "id")
                .ok();
        assertThat(ContractTest.counts(upserted)).containsExactly(2L, 1L, 1L, 0L, 0L);
        assertThat(lake.sql("SELECT *, _partition FROM t ORDER BY id"))
                .containsExactly(
                        "1|Porto|2026-01-05|1.00|[Porto,672]",
                        "2|Lyon|null|null|[Lyon,null]",
                        "3|Lyon|2026-01-07|3.00|[Lyon,672]",
                        "4|Gent|2026-02-01|4.00|[Gent,673]",
                        "6|null|1969-12-31|6.00|[null,-1]",
                        "7|a/b=c|null|7.00|[a/b=c,null]");
        assertThat(lake.sql(untouched)).isEqualTo(files);

        on("undo", upserted.id()).ok();
        on("undo", load("id\n9\n", "--mode", "replace", "--yes").ok().id()).ok();
        on("undo", appended.id()).ok();
        assertThat(lake.sql(ALL))
                .containsExactly("1|Lyon|2026-01-05|1.00", "3|Lyon|2026-01-07|3.00", "4|Gent|2026-02-01|4.00");
    }

    /** Spark writes none, so the delete file is made as Flink would. It spares the rows that come after it. */
    @Test
    void honoursEqualityDeletes() throws IOException {
        load("id,name\n1,a\n2,\n3,c\n4,d\n", "--no-provenance").ok();
        Path deletes = folder.resolve("deletes.parquet");
        query(
                folder.resolve("scratch.duckdb"),
                "COPY (FROM (VALUES ('a'), (NULL)) AS d(name)) TO '" + deletes + "' (FIELD_IDS {name: 2})");
        long size = Files.size(deletes);
        lake.change(
                "t",
                table -> table.newRowDelta()
                        .addDeletes(FileMetadata.deleteFileBuilder(table.spec())
                                .ofEqualityDeletes(2)
                                .withPath(deletes.toString())
                                .withFileSizeInBytes(size)
                                .withRecordCount(2)
                                .build())
                        .commit());
        load("id,name\n5,a\n").ok();
        assertThat(exported()).containsExactly("3,c", "4,d", "5,a");
        assertThat(ContractTest.counts(load("id,name\n2,b\n3,a\n", "--mode", "upsert", "--key", "id")
                        .ok()))
                .containsExactly(2L, 1L, 1L, 0L, 0L);
        assertThat(lake.sql(ALL)).containsExactly("2|b", "3|a", "4|d", "5|a");
    }

    @Test
    void sparkReadsEachNewTypeAndFindsRowsByTheirStatistics() {
        String last = "z".repeat(20);
        load(
                        "id,wide,real,paid,day,clock,seen,sent,note,data,bytes\n"
                                + "1,-99999999999999999999.5,NaN,true,0001-01-01,23:59:59.000001,1582-10-10 01:02:03,2026-03-31T23:00:00-02:00,"
                                + last
                                + ",\"{\"\"a\"\":1}\",AP8=\n2,5,-0.0,false,9999-12-31,00:00:00,,,😀,[],\n3,,1e300,,,,,,\"\",,\n",
                        "--no-provenance",
                        "--type",
                        "data=json",
                        "--type",
                        "bytes=binary")
                .ok();
        assertThat(lake.sql(ALL))
                .containsExactly(
                        "1|-99999999999999999999.5|NaN|true|0001-01-01|23:59:59.000001|1582-10-10T01:02:03|2026-04-01T01:00:00Z|"
                                + last + "|{\"a\":1}|00ff",
                        "2|5.0|-0.0|false|9999-12-31|00:00:00|null|null|😀|[]|null",
                        "3|null|1.0E300|null|null|null|null|null||null|null");
        String bounds = Stream.of("id", "wide", "real", "paid", "day", "note")
                .map(name ->
                        "concat_ws(' ', m.%1$s.lower_bound, m.%1$s.upper_bound, m.%1$s.null_value_count, m.%1$s.nan_value_count)"
                                .formatted(name))
                .collect(joining(", "));
        assertThat(lake.sql("SELECT " + bounds + " FROM (SELECT readable_metrics AS m FROM uploads.t.files)"))
                .containsExactly(
                        "1 3 0|-99999999999999999999.5 5.0 1|-0.0 1.0E300 0 1|false true 1|0001-01-01 9999-12-31 1| 😀 0");
        assertThat(lake.sql("SELECT id FROM t WHERE note = '" + last + "' AND isnan(real) AND wide < 0"))
                .containsExactly("1");
        assertThat(on("describe", "t").json().get("columns").findValuesAsString("type"))
                .contains("time", "json");
    }

    @Test
    void writesEveryOtherTypeAndPartitionsAsSparkWould() {
        lake.sql(
                "CREATE TABLE t (id INT, small DECIMAL(9,2), wide DECIMAL(20,2), f FLOAT, s STRING, seen TIMESTAMP, b BINARY)"
                        + " PARTITIONED BY (bucket(7, id), truncate(100, small), bucket(5, wide), f, truncate(2, s), hours(seen), bucket(3, b))");
        lake.change(
                "t",
                table -> table.updateSchema()
                        .addColumn("u", Types.UUIDType.get())
                        .addColumn("x", Types.FixedType.ofLength(2))
                        .commit());
        String uuid = "f23e4567-e89b-12d3-a456-426614174000";
        Run run = load(
                        "id,small,wide,f,s,seen,b,u,x\n-7,-9999998.99,-999999999999999999.99,0.1,😀éa,1969-12-31T22:30:00Z,AP8=,"
                                + uuid + ",AAE=\n2147483648,,,,,,,,\n1,,,,,,,123,\n2,,,,,,,,AA==\n",
                        "--bad-rows",
                        "skip",
                        "--skip-footer",
                        "0")
                .ok();
        assertThat(ContractTest.counts(run)).containsExactly(4L, 1L, 0L, 0L, 3L);
        load("id\n-7\n", "--mode", "update", "--key", "id").ok();
        lake.sql("INSERT INTO t SELECT * FROM t");
        assertThat(lake.sql("SELECT DISTINCT * FROM t"))
                .containsExactly(
                        "-7|-9999998.99|-999999999999999999.99|0.1|😀éa|1969-12-31T22:30:00Z|00ff|" + uuid + "|0001");
        assertThat(lake.sql("SELECT record_count FROM uploads.t.partitions")).containsExactly("2");
    }

    @Test
    void nestedColumnsAreReadByFieldIdAndLeftAlone() {
        lake.sql(
                "CREATE TABLE t (id INT, s STRUCT<a: INT, b: STRING>, l ARRAY<STRUCT<x: INT>>, m MAP<STRING, STRUCT<y: INT>>)",
                "INSERT INTO t VALUES (1, struct(1, 'x'), array(struct(2)), map('k', struct(3)))",
                "ALTER TABLE t RENAME COLUMN s.a TO c",
                "ALTER TABLE t RENAME COLUMN l.element.x TO z",
                "ALTER TABLE t RENAME COLUMN m.value.y TO w");
        Run appended = load("id\n2\n").ok();
        assertThat(on("export", "t").ok().out().lines())
                .containsExactly(
                        "{\"id\":1,\"s\":{\"c\":1,\"b\":\"x\"},\"l\":[{\"z\":2}],\"m\":{\"k\":{\"w\":3}}}",
                        "{\"id\":2,\"s\":null,\"l\":null,\"m\":null}");
        load("id\n1\n", "--mode", "upsert", "--key", "id").refused("unsupported_format", "column s", "only add rows");
        load("id,s\n3,{}\n").refused("type_change", "--skip-column");
        load("id\n1\n3\n", "--mode", "insert-new", "--key", "id").ok();
        on("undo", appended.id()).ok();
        assertThat(lake.sql("SELECT id, s.c FROM t ORDER BY id")).containsExactly("1|1", "3|null");
    }

    @Test
    void filesThatCannotBeReadAreRefusedAndNeverTakenForEmpty() throws IOException {
        Path hive = Files.createDirectory(folder.resolve("hive"));
        query(folder.resolve("scratch.duckdb"), "COPY (SELECT 1 AS id) TO '" + hive.resolve("a.parquet") + "'");
        lake.sql(
                "CREATE TABLE t (id INT) TBLPROPERTIES ('write.format.default' = 'avro')",
                "INSERT INTO t VALUES (1)",
                "CREATE TABLE adopted (id INT)",
                "CALL system.add_files('uploads.adopted', '`parquet`.`" + hive + "`')");
        on("export", "t").refused("unsupported_format", "AVRO");
        load("id\n1\n", "--mode", "upsert", "--key", "id").refused("unsupported_format", "AVRO");
        on("export", "adopted").refused("unsupported_format", "field ids");
        load("id\n2\n").ok();
        assertThat(lake.sql(ALL)).containsExactly("1", "2");
    }

    @Test
    void undoFollowsRowsThroughACompactionButNotThroughExpiry() {
        Run first = load("id\n1\n2\n", "--no-provenance").ok();
        Run second = load("id\n2\n3\n").ok();
        Run third = load("id\n4\n").ok();
        lake.sql("CALL system.rewrite_data_files(table => 'uploads.t', options => map('rewrite-all', 'true'))");
        on("undo", second.id()).ok();
        assertThat(lake.sql(ALL)).containsExactly("1", "2", "4");
        lake.change(
                "t",
                table -> table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit());
        on("undo", first.id()).refused("cannot_undo", "expired");
        load("id\n4\n").refused("already_imported", third.id());
        assertThat(exported()).containsExactlyInAnyOrder("1", "2", "4");
    }

    @Test
    void undoNeverDoublesAKeyAndARollbackFreesTheFile() {
        load("id\n1\n", "--key", "id", "--no-provenance").ok();
        Run replaced = load("id\n2\n", "--mode", "replace", "--yes").ok();
        Run later = load("id\r\n1\r\n").ok();
        on("undo", replaced.id()).refused("cannot_undo", "keys");
        lake.change(
                "t",
                table -> table.manageSnapshots()
                        .rollbackTo(table.currentSnapshot().parentId())
                        .commit());
        on("undo", later.id()).refused("cannot_undo", "rolled back");
        load("id\r\n1\r\n").ok();
        assertThat(exported()).containsExactly("2", "1");
    }
}
