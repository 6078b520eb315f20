package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ImportTest extends CommandLineTest {
    @Test
    void everyTypeReachesTheWarehouseWithItsProvenance() {
        Run run = load("""
                Text,Int,Dec,Wide,Dbl,Flag,Day,Clock,Stamp,Instant
                "é ""q"" '; drop",-9223372036854775808,-0.05,-12345678901234567890.5,1e-300,TRUE,0001-01-01,23:59:59.999999,9999-12-31 00:00:01,2026-03-10T08:30:00+02:00
                ,,,,,,,,,2026-01-01T00:00:00Z
                """).ok();
        assertThat(rows())
                .containsExactly(
                        "é \"q\" '; drop|-9223372036854775808|-0.05|-12345678901234567890.5|1e-300|true|0001-01-01|23:59:59.999999|9999-12-31 00:00:01|2026-03-10 06:30:00+00",
                        "null|null|null|null|null|null|null|null|null|2026-01-01 00:00:00+00");
        assertThat(
                        query(
                                "SELECT DISTINCT _source_file, _import_id, abs(epoch(now()) - epoch(_loaded_at)) < 600 FROM uploads.t"))
                .containsExactly("file0.csv|" + run.id() + "|true");
        assertThat(run.json().get("rows"))
                .hasToString("{\"read\":2,\"inserted\":2,\"updated\":0,\"skipped\":0,\"rejected\":0}");
    }

    @Test
    void manyBatchesKeepTheirOrderNullsAndALateType() {
        int count = 300_000;
        load(IntStream.range(0, count)
                        .mapToObj(i -> i + "," + (i % 7 == 0 ? "" : "v" + i) + "," + (i % 11 == 0 ? "" : i % 3 == 0)
                                + "," + (i == count - 2 ? "0.5" : i % 13 == 0 ? "" : "1") + "\n")
                        .collect(joining("", "n,s,b,d\n", "")))
                .ok();
        assertThat(query("""
                SELECT count(*), count(*) FILTER (n = rowid AND s IS NOT DISTINCT FROM if(n % 7 = 0, NULL, 'v' || n) AND b IS NOT DISTINCT FROM if(n % 11 = 0, NULL, n % 3 = 0)
                    AND d IS NOT DISTINCT FROM if(n = 299998, 0.5, if(n % 13 = 0, NULL, 1))) FROM uploads.t""")).containsExactly(count + "|" + count);
    }

    @Test
    void theTableIsNamedAfterTheFileAndNamesStayText() {
        json("import", file("Q1 Sales'; --.csv", "a\n1\n")).ok();
        json("import", file("x.csv", "\"a\"\"; drop\",b\n1,2\n"), "--table", "My Schema.it's \"x\"", "--keep-names")
                .ok();
        assertThat(tables()).containsExactly("My Schema.it's \"x\"", "uploads.q1_sales");
        assertThat(run("export", "my schema.IT'S \"x\"").ok().out()).startsWith("\"a\"\"; drop\",b,");
    }

    @Test
    void aHeaderAloneMakesATableThatTheNextFileTypes() {
        load("a,b\n").ok();
        assertThat(rows()).isEmpty();
        load("a,b\n1,2026-01-31\n").ok();
        assertThat(columns()).containsExactly("a BIGINT", "b DATE");
    }

    @Test
    void standardInputIsAFile() {
        typed = "a;b\n1;2,5\n";
        json("import", "-", "--table", "t").ok();
        assertThat(rows()).containsExactly("1|2.5");
    }

    @Test
    void aRefusedFileDoesNotStopTheOthers() {
        Run run = json(
                "import",
                file("a.csv", "x\n1\n"),
                folder.resolve("missing.csv").toString(),
                file("empty.csv", ""),
                file("b.csv", "x\n2\n"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.lines())
                .extracting(line -> line.at("/error/code").asString())
                .containsExactly("", "not_found", "empty_file", "");
        assertThat(tables()).containsExactly("uploads.a", "uploads.b");
        assertThat(json("history").lines())
                .extracting(line -> line.get("status").asString())
                .containsExactly("done", "refused", "refused", "done");
    }

    @Test
    void oneBadRowStopsEverythingAndIsNamed() {
        load("id,qty\n1,4\n").ok();
        Run run = load("id,qty,extra\n2.5,5,x\n3,0420,y\n")
                .refused("bad_rows", "Line 3", "\"qty\"", "\"0420\"", "--type qty=text", "--bad-rows skip");
        assertThat(run.err()).contains("file1.csv");
        assertThat(run.json().get("rows"))
                .hasToString("{\"read\":2,\"inserted\":0,\"updated\":0,\"skipped\":1,\"rejected\":1}");
        assertThat(columns()).containsExactly("id BIGINT", "qty BIGINT");
        assertThat(rows()).containsExactly("1|4");
    }

    @Test
    void skippedRowsAreKeptAsTheyWere() {
        load("id,qty\n1,4\n").ok();
        String text = "id,qty\n2,\"ma\"\"ny\"\n3,5\n4\nx,y\n";
        load(text, "--bad-rows", "skip", "--max-rejects", "2").refused("bad_rows", "--max-rejects 2");
        load(text, "--bad-rows", "skip", "--max-rejects", "50%").refused("bad_rows", "--max-rejects 50%");
        load("id,qty\nx,y\n", "--bad-rows", "skip").refused("bad_rows", "no good row");
        Run run = load(text, "--bad-rows", "skip", "--max-rejects", "3").ok();
        assertThat(rows()).containsExactly("1|4", "3|5");
        assertThat(run.json().at("/rows/rejected").asInt()).isEqualTo(3);
        assertThat(json("rejects", run.id().substring(0, 8)).lines())
                .extracting(reject ->
                        reject.get("line") + " " + reject.path("column").asString() + " "
                                + reject.path("value").asString() + " "
                                + reject.get("row").asString())
                .containsExactly("2 qty ma\"ny 2,\"ma\"\"ny\"", "4   4", "5 id x x,y", "5 qty y x,y");
    }

    @Test
    void theNullPolicyStoresTheRowAndListsTheValue() {
        load("id,qty\n1,4\n").ok();
        Run run = load("id,qty\n2,many\n3,4,5\n", "--bad-rows", "null").ok();
        assertThat(rows()).containsExactly("1|4", "2|null");
        assertThat(json("rejects", run.id()).lines())
                .extracting(reject -> reject.path("value").asString() + " " + reject.get("loaded"))
                .containsExactly("many true", " false");
    }

    @Test
    void aFileOfBadRowsIsGivenUpEarlyButCheckedWhole() {
        load("id,qty\n1,4\n").ok();
        String path = file("bad.csv", "id,qty\n" + "1,some\n".repeat(200_000));
        json("import", path, "--table", "t").refused("bad_rows", "More than 1,000 rows are bad");
        assertThat(json("check", path, "--table", "t")
                        .refused("bad_rows")
                        .json()
                        .at("/faults/0/count")
                        .asInt())
                .isEqualTo(200_000);
    }

    @Test
    void theSameBytesAreNotAppendedTwiceUnasked() {
        String first = load("a\n1\n").ok().id();
        load("a\n1\n").refused("already_imported", first, "--again", "--skip-imported");
        assertThat(load("a\n1\n", "--skip-imported").ok().json().get("status").asString())
                .isEqualTo("skipped");
        load("a\n2\n").ok();
        load("a\n1\n", "--again").ok();
        assertThat(rows()).containsExactly("1", "2", "1");
        json("drop", "t", "--yes").ok();
        load("a\n2\n").ok();
        load("a\n1\n").ok();
    }

    @Test
    void replaceAsksTwiceAndKeepsViews() {
        load("a\n" + "1\n".repeat(11)).ok();
        query("CREATE VIEW v AS SELECT a FROM uploads.t");
        load("a\n2\n", "--mode", "replace").refused("confirm", "11 rows", "--yes");
        load("a\n2\n", "--mode", "replace", "--yes").refused("shrink", "--allow-shrink");
        assertThat(rows()).hasSize(11);
        Run run = load("a\n2\n", "--mode", "replace", "--yes", "--allow-shrink").ok();
        assertThat(query("FROM v")).containsExactly("2");
        assertThat(List.of(
                        run.json().get("rowsBefore").asInt(),
                        run.json().get("rowsAfter").asInt()))
                .containsExactly(11, 1);
    }

    @Test
    void checkAndInspectWriteNothing() {
        String path = file("a.csv", "when,n\n03/04/2026,1\n,2\n");
        json("check", path).refused("date_order");
        JsonNode checked = json("check", path, "--date-order", "dmy").ok().json();
        assertThat(checked.get("sample")).hasToString("[[\"2026-04-03\",\"1\"],[null,\"2\"]]");
        assertThat(checked.at("/columns/0/empty").asInt()).isEqualTo(1);
        assertThat(json("inspect", path)
                        .ok()
                        .json()
                        .at("/questions/0/answers/1/value")
                        .asString())
                .isEqualTo("mdy");
        assertThat(tables()).isEmpty();
        assertThat(json("history").ok().lines()).isEmpty();
        assertThat(home()).doesNotExist();
    }

    @Test
    void aTerminalAsksTheQuestion() {
        onTerminal = true;
        typed = "9\n2\n";
        assertThat(run("import", file("t.csv", "d\n03/04/2026\n")).ok().err()).contains("2) month first");
        assertThat(rows()).containsExactly("2026-03-04");
    }

    @Test
    void theHistoryKeepsTheFileOnlyIfAsked() throws IOException {
        load("a\n1\n").ok();
        load("a\n2\n", "--keep", "--label", "April").ok();
        List<JsonNode> entries = json("history", "T").lines();
        assertThat(entries).extracting(entry -> entry.path("label").asString()).containsExactly("April", "");
        assertThat(entries.getLast().has("original")).isFalse();
        assertThat(Files.readString(Path.of(entries.getFirst().get("original").asString())))
                .isEqualTo("a\n2\n");
        assertThat(entries.getLast().get("sha256").asString())
                .isEqualTo("309b0e45a73d3fc5325e2b6ed0a01ef8b9cde6b05a5633c1f893f970d52bfddc");
    }

    @Test
    void wrongUsageExitsWithTwo() {
        for (List<String> arguments : List.of(
                List.<String>of(),
                List.of("load"),
                List.of("import"),
                List.of("import", "a.csv", "--mode", "merge"),
                List.of("import", "a.csv", "--nope"),
                List.of("tables", "extra"),
                List.of("import", "a.csv", "-c", "oracle://me:secret@host"),
                List.of("export", "t", "--to", "pdf"))) {
            Run run = run(arguments.toArray(String[]::new));
            assertThat(run.status()).as(arguments.toString()).isEqualTo(2);
            assertThat(run.err()).isNotEmpty().doesNotContain("secret");
        }
    }

    @Test
    void valuesCannotSteerTheTerminal() {
        Run run = run("check", file("a.csv", "a\u001b[2J,b\n\u001b]0;x,1\n"));
        assertThat(run.ok().out()).contains("\\x1b[2J").doesNotContain("\u001b");
    }
}
