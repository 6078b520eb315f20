package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Fixing rejects and loading them, in place and through rejects.csv. */
class FixRejectsTest extends CommandLineTest {
    private static final String FILE = """
            id;day;total;note
            1;27/03/2026;1,50;ok
            2;03/28/2026;2.750;=1+1
            3;04/29/2026;none;'-x
            4;01/04/2026;none;
            5;02/04/2026;1;too;wide
            """;

    private String id;

    @BeforeEach
    void importWithRejects() {
        id = load(
                        FILE,
                        "--bad-rows",
                        "skip",
                        "--type",
                        "total=decimal(9,2)",
                        "--type",
                        "day=date",
                        "--date-order",
                        "dmy",
                        "--skip-footer",
                        "0")
                .ok()
                .id();
    }

    private List<String> left() {
        return json("rejects", id).ok().lines().stream()
                .map(reject -> reject.get("line") + " " + reject.path("value").asString())
                .toList();
    }

    private long fix(String... options) {
        return json(Stream.concat(Stream.of("fix", id), Stream.of(options)).toArray(String[]::new))
                .ok()
                .json()
                .get("fixed")
                .asLong();
    }

    @Test
    void onlyRowsThatStillFailRemain() {
        assertThat(fix("--column", "day", "--swap-day-month")).isEqualTo(2);
        json("fix", id, "--column", "day", "--swap-day-month").refused("nothing_to_fix");
        assertThat(fix("--line", "3", "--column", "day", "--swap-day-month")).isOne();
        assertThat(fix("--line", "5", "--column", "Total", "--value", "much")).isOne();
        Run retry = json("retry", id).ok();
        assertThat(retry.json().at("/rows/inserted").asLong()).isOne();
        assertThat(rows()).containsExactly("1|2026-03-27|1.50|ok", "2|2026-03-28|2750.00|=1+1");
        assertThat(left()).containsExactly("4 none", "5 much", "6 ");
        assertThat(json("rejects", id).lines().get(1).get("row").asString()).isEqualTo("4;01/04/2026;none;");

        json("retry", id).refused("bad_rows");
        assertThat(left()).containsExactly("4 none", "5 much", "6 ");

        assertThat(fix("--column", "total", "--from", "none", "--value", "1.250"))
                .isOne();
        assertThat(fix("--line", "5", "--column", "total", "--set-null")).isOne();
        assertThat(fix("--line", "6", "--cells", "[5, \"02/04/2026\", \"1\", \"too;wide\"]"))
                .isOne();
        Run last = json("retry", id).ok();
        assertThat(rows()).endsWith("3|2026-04-29|1.25|'-x", "4|2026-04-01|null|null", "5|2026-04-02|1.00|too;wide");
        json("retry", id).refused("nothing_to_fix");

        json("undo", last.id()).ok();
        assertThat(left()).hasSize(3);
        assertThat(rows()).hasSize(2);
    }

    @Test
    void savedRejectsCanBeCorrectedAndImportedAsTheyAre() throws IOException {
        Path saved = folder.resolve("rejects.csv");
        run("rejects", id, "--output", saved.toString()).ok();
        String text = Files.readString(saved);
        assertThat(text)
                .startsWith("\uFEFF_line,_reason,id,day,total,note")
                .contains("\"'=1+1\"", "total is not a number")
                .doesNotContain(",=1+1");

        // A later file teaches the table the other notation, which must not be applied to these rows.
        load("id,day,total,note\n9,04/27/2026,1.5,x\n").ok();
        Files.writeString(
                saved, text.replace("03/28", "28/03").replace("04/29", "29/04").replace(",none,", ",,"));
        json("import", saved.toString(), "--table", "t").refused("bad_rows", "_to_mend");
        json("import", saved.toString(), "--table", "t", "--bad-rows", "skip").ok();
        assertThat(rows()).endsWith("2|2026-03-28|2750.00|=1+1", "3|2026-04-29|null|'-x", "4|2026-04-01|null|null");
        assertThat(columns()).hasSize(4);
    }

    @Test
    void aTrueNumberIsNotReadAgainWithTheFilesDecimalComma() {
        String file = file("n.ndjson", "{\"n\":\"1.000,5\",\"m\":1}\n{\"n\":1.234,\"m\":\"x\"}\n");
        id = json(
                        "import",
                        file,
                        "--type",
                        "n=decimal(9,3)",
                        "--type",
                        "m=integer",
                        "--decimal",
                        "comma",
                        "--bad-rows",
                        "skip")
                .ok()
                .id();
        fix("--column", "m", "--value", "2");
        String saved = folder.resolve("rejects.csv").toString();
        run("rejects", id, "--output", saved).ok();
        String retry = json("retry", id).ok().id();
        assertThat(query("SELECT n, m FROM uploads.n")).containsExactly("1000.500|1", "1.234|2");
        json("undo", retry).ok();
        json("import", saved, "--table", "n").ok();
        assertThat(query("SELECT n, m FROM uploads.n")).containsExactly("1000.500|1", "1.234|2");
    }

    @Test
    void rowsThatAreAlreadyStoredOrWhoseImportIsGoneAreNotLoadedAgain() {
        String patched = load("id,total\n7,x\n", "--bad-rows", "null").ok().id();
        json("retry", patched).refused("nothing_to_fix", "NULL");
        String stopped = load("id,total\n7,x\n8,1\n").refused("bad_rows").id();
        json("retry", stopped).refused("nothing_to_fix", "--bad-rows skip");
        fix("--column", "day", "--swap-day-month");
        load("id\n1\n", "--mode", "replace", "--yes").ok();
        json("retry", id).refused("nothing_to_fix", "no longer in the table");
        assertThat(left()).hasSize(5);
    }

    @Test
    void savedRejectsKeepTheirModeAndConstants() throws IOException {
        Path saved = folder.resolve("rejects.csv");
        String update = load(
                        "id,total\n1,x\n8,x\n9,1\n",
                        "--mode",
                        "update",
                        "--key",
                        "id",
                        "--constant",
                        "note=K",
                        "--bad-rows",
                        "skip")
                .ok()
                .id();
        run("rejects", update, "--output", saved.toString()).ok();
        Files.writeString(saved, Files.readString(saved).replace(",x,", ",5,"));
        assertThat(json("import", saved.toString(), "--table", "t")
                        .ok()
                        .json()
                        .get("mode")
                        .asString())
                .isEqualTo("update");
        assertThat(rows()).containsExactly("1|2026-03-27|5.00|K");
    }

    @Test
    void aFixThatChangesNothingSaysSo() {
        json("fix", id, "--column", "total", "--from", "other", "--set-null").refused("nothing_to_fix");
        json("fix", id, "--column", "nope", "--set-null").refused("column_name", "total");
        assertThat(json("fix", id, "--line", "6", "--column", "total", "--set-null")
                        .err())
                .contains("--cells");
        assertThat(json("fix", id, "--column", "total").status()).isEqualTo(2);
    }
}
