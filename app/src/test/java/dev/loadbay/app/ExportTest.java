package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExportTest extends CommandLineTest {
    @BeforeEach
    void loadTable() {
        load(
                        "t,d,f,at\n\"=1+1, \"\"x\"\"\",-98765432109876543.21,NaN,2026-03-10T08:30:00.5+02:00\n\"\",,1e-7,\n",
                        "--no-provenance")
                .ok();
    }

    @Test
    void ndjsonKeepsEveryDigit() {
        assertThat(run("export", "t", "--to", "ndjson").ok().out()).isEqualTo("""
                {"t":"=1+1, \\"x\\"","d":-98765432109876543.21,"f":"NaN","at":"2026-03-10T06:30:00.500Z"}
                {"t":"","d":null,"f":1.0E-7,"at":null}
                """);
    }

    @Test
    void csvGuardsFormulasOnlyForSpreadsheets() {
        assertThat(run("export", "t").ok().out())
                .isEqualTo(
                        "t,d,f,at\n\"=1+1, \"\"x\"\"\",-98765432109876543.21,NaN,2026-03-10 06:30:00.500Z\n\"\",,1.0E-7,\n");
        assertThat(run("export", "t", "--for-spreadsheet").ok().out())
                .startsWith("\uFEFFt,d,f,at\n\"'=1+1, \"\"x\"\"\",-987");
    }

    @Test
    void aRefusedConversionLeavesTheOutputAsItWas() throws IOException {
        String output = file("out.ndjson", "earlier");
        json("convert", file("in.csv", "a,b\n1,2\n3\n4,5\n"), "--output", output)
                .refused("bad_rows");
        assertThat(Files.readString(Path.of(output))).isEqualTo("earlier");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).noneMatch(file -> file.getFileName().toString().startsWith(".loadbay"));
        }
    }

    @Test
    void aConversionOverwritesNeitherAnInputNorAnotherOutput() {
        String input = file("a.csv", "n\n1\n");
        json("convert", input, "--output-dir", folder.toString(), "--to", "csv").refused("io", "also an input");
        Run run = json(
                "convert",
                input,
                file("a.txt", "n\n2\n"),
                "--output-dir",
                folder.resolve("out").toString(),
                "--to",
                "ndjson");
        assertThat(run.lines())
                .extracting(line -> line.get("status").asString())
                .containsExactly("done", "failed");
        assertThat(folder.resolve("out/a.ndjson")).hasContent("{\"n\":1}");
    }

    @Test
    void queriesAnswerInAnyType() {
        assertThat(json(
                                "sql",
                                "select count(*) as n, [1, 2] as list, interval 1 day as span, 'ab'::blob as bytes from t; -- done")
                        .ok()
                        .out())
                .isEqualTo("{\"n\":2,\"list\":[1,2],\"span\":\"1 day\",\"bytes\":\"YWI=\"}\n");
        assertThat(run("sql", "select i from range(3) as r(i) order by i desc")
                        .ok()
                        .out())
                .containsSubsequence("2", "1", "0");
    }

    @Test
    void aQueryThatFailsLateIsRefused() {
        // DuckDB buffers the first few million rows, and an error takes another way out after them.
        for (int row : List.of(5, 900_000, 5_000_000)) {
            Run run = run(
                    "sql", "select if(i < " + row + ", i, error('late')) from range(6000000) as r(i)", "--to", "csv");
            assertThat(run.status()).isEqualTo(1);
            assertThat(run.out()).isEmpty();
            assertThat(run.err()).endsWith("The database says: Invalid Input Error: late\n");
        }
    }

    @Test
    void queriesCanNeitherWriteNorReachFiles() {
        String secret = file("secret.csv", "word\nhidden\n");
        for (String query : List.of(
                "drop table t",
                "select 1; drop table t",
                "from read_csv('" + secret + "')",
                "copy t to '" + secret + "'",
                "with c as (copy t to '" + home().resolve("warehouse.duckdb")
                        + "' (format csv, use_tmp_file false)) from c",
                "from read_blob('" + home().resolve("warehouse.duckdb") + "')",
                "select nope")) {
            assertThat(json("sql", query).refused("database").out()).doesNotContain("hidden");
        }
        assertThat(rows()).hasSize(2);
        assertThat(Path.of(secret)).hasContent("word\nhidden");
    }

    @Test
    void describeGivesTypesAndSources() {
        assertThat(json("describe", "uploads.t").ok().json().at("/columns/1"))
                .hasToString(
                        "{\"name\":\"d\",\"type\":\"decimal(38,2)\",\"sqlType\":\"DECIMAL(38,2)\",\"nullable\":true,\"source\":\"d\",\"hasDefault\":false,\"fillable\":true}");
        json("describe", "other").refused("not_found", "uploads.other");
    }
}
