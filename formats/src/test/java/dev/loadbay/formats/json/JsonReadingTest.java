package dev.loadbay.formats.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Job;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Pipeline;
import dev.loadbay.core.pipeline.RejectLog;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.plan.Target;
import dev.loadbay.core.read.Source;
import dev.loadbay.formats.Loaded;
import dev.loadbay.formats.unpack.PlainContent;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonReadingTest extends JsonFiles {
    @Test
    void readsEveryLayoutWhateverTheEnding() throws IOException {
        for (String text : List.of(
                "[{'a':1},{},{'a':2}]",
                "{'a':1}\r\n\r\n{}\r\uFEFF{'a':2}",
                "{\n 'a': 1\n}\n{}\n{\n 'a': 2\n}\n",
                "{'a':1} {}{'a':2}",
                "{'a':1}\n{\n}\n{\n'a':2}",
                "{'x':{'rows':[\n{'a':1},\n{},\n{'a':2}\n]}}")) {
            for (String name : List.of("f.json", "f.ndjson", "f.csv", "f")) {
                assertThat(read(name, text).column(0)).as(text).containsExactly("1", null, "2");
            }
        }
    }

    @Test
    void leavesDelimitedTextThatStartsWithABracket() throws IOException {
        for (String text : List.of(
                "[id],[name]\n1,a\n", "{x};y\n1;2\n", "[1,2]\tb\n[3]\tc\n", "{'a':1},x\n{'a':2},y\n", "[1]\n[2]\n")) {
            assertThat(read("f.csv", text).outcome().layout().details())
                    .as(text)
                    .containsEntry("format", "csv");
        }
        assertThat(read("f.json", "a,b\n1,2\n").columns()).containsExactly("a integer", "b integer");
    }

    @Test
    void keepsDigitsStringsAndNesting() throws IOException {
        Loaded loaded = read(
                "f.json",
                "[{'n':18446744073709551617.10,'s':'007','d':'2026-01-02','b':true,'f':NaN,'j':{'x': [1.10, -0, 1E400, NaN, '📦\\n']}},"
                        + "{'f':-Infinity,'s':''}]");
        assertThat(loaded.columns().subList(1, 6))
                .containsExactly("s text", "d date", "b boolean", "f double", "j json");
        assertThat(loaded.rows())
                .containsExactly(
                        row(
                                "18446744073709551617.10",
                                "007",
                                "2026-01-02",
                                "true",
                                "NaN",
                                "{\"x\":[1.10,-0,1E400,\"NaN\",\"📦\\n\"]}"),
                        row(null, "", null, null, "-Infinity", null));
    }

    @Test
    void findsLateKeysAndTellsTwinsApart() throws IOException {
        Loaded loaded = read("f.jsonl", "{'a':1}\n".repeat(70_000) + "{'A':2}\n{'a ':3,'z':null}\n");
        assertThat(headers(loaded)).containsExactly("a", "A", "a ", "z");
        assertThat(loaded.rows().getLast()).isEqualTo(row(null, null, "3", null));
    }

    @Test
    void flattensWithoutLosingAnything() throws IOException {
        Loaded loaded = read(
                "f.json",
                "[{'n':null,'a':{'b':1},'a.b':2},{'a':'x','n':{'m':{'k':[3]}},'e':{}},{'a':null}]",
                "flatten");
        assertThat(headers(loaded)).containsExactly("a.b", "a.b", "a", "n.m.k", "e");
        assertThat(loaded.rows())
                .containsExactly(
                        row("1", "2", null, null, null),
                        row(null, null, "x", "[3]", "{}"),
                        row(null, null, null, null, null));
    }

    @Test
    void opensAnEnvelopeAndSaysWhatItLeavesOut() throws IOException {
        String text = "{'id':7,'data':{'errors':[],'items':[{'a':1},{'a':2}]},'next':null}";
        Loaded loaded = read("f.json", text);
        assertThat(loaded.column(0)).containsExactly("1", "2");
        assertThat(loaded.outcome().layout().details()).containsEntry("jsonPath", "data.items");
        assertThat(loaded.outcome().notes().toString()).contains("\"id\", \"next\", \"data.errors\"");
        assertThat(headers(read("f.json", text, "json-path=$"))).containsExactly("id", "data", "next");
        assertThat(headers(read("f.ndjson", text))).containsExactly("id", "data", "next");
    }

    @Test
    void anEnvelopeWithNoRowsIsNotOneRow() throws IOException {
        assertThat(refusal("f.json", "{'n':0,'reply':{'Items':[]}}"))
                .startsWith("empty_file")
                .contains("reply.Items");
        assertThat(headers(read("f.json", "{'n':0,'data':[]}", "json-path=$"))).containsExactly("n", "data");
        assertThat(headers(read("f.json", "{'tags':[],'data':[1]}"))).containsExactly("tags", "data");
    }

    @Test
    void asksWhichOfSeveralArraysHoldsTheRows() throws IOException {
        String text = "{'a':[{'v':1}],'b':{'c':[{'v':2},{'v':3}]},'d.e':[{'v':4,'w':[{'v':5}]}]}";
        assertThat(refusal("f.json", text))
                .startsWith("json_path")
                .contains("--json-path b.c (2 objects in b.c)", "/d.e");
        for (String path : List.of("b.c", "$.b.c", "/b/c", "$.b.c[*]")) {
            assertThat(read("f.json", text, "json-path=" + path).column(0)).containsExactly("2", "3");
        }
        assertThat(read("f.json", text, "json-path=d.e[0].w").column(0)).containsExactly("5");
        assertThat(headers(read("f.json", text, "json-path=b"))).containsExactly("c");
        assertThat(refusal("f.json", text, "json-path=x")).startsWith("json_path");
        assertThat(refusal("f.json", "{'a':[{'v':1}],'a':[{'v':2}]}")).contains("twice");
    }

    @Test
    void rejectsBadLinesAsTheyWereWritten() throws IOException {
        for (String bad : List.of(
                "{'x':1,'x':2}",
                "{'x':[{'k':1,'k':1}]}",
                "{'x':'\\ud800'}",
                "{'x':['\\udc00']}",
                "{'\\ud800':1}",
                "{'x':",
                "{'x':[",
                "{'x':1}}",
                "{'a':1} {'a':1}",
                "[1]",
                "7",
                "null",
                "oops")) {
            Loaded loaded = read("f.ndjson", "{'a':1}\n\n" + bad + "\n{'a':2}\n", "bad-rows=skip");
            assertThat(loaded.rows()).as(bad).containsExactly(row("1"), row("2"));
            assertThat(loaded.rejects())
                    .extracting(
                            reject -> reject.row().line() + " " + reject.row().text())
                    .containsExactly("3 " + bad.replace('\'', '"'));
        }
        assertThat(refusal("f.ndjson", "{'a':\n{'a':1}\n{'a':2}\n"))
                .startsWith("bad_rows")
                .contains("Line 1");
    }

    @Test
    void rejectsBadElementsOfAnArray() throws IOException {
        String text = "[{'a':1},\n'x', 12, {'a':1,'a':2}, [3], {'a':2}]";
        Loaded loaded = read("f.json", text, "bad-rows=skip");
        assertThat(loaded.column(0)).containsExactly("1", "2");
        assertThat(loaded.rejects())
                .extracting(reject -> reject.row().text())
                .containsExactly("\"x\"", "12", "{\"a\":1,\"a\":2}", "[3]");
        assertThat(refusal("f.json", text)).contains("Record 2", "line 2");
    }

    @Test
    void refusesBrokenDocumentsWithThePlace() throws IOException {
        for (String text : List.of(
                "[{'a':1},\n{'a':}]",
                "[{'a':1},\n{'a':2}",
                "[{'a':1}]\nx",
                "[{'a':1}]\n[]",
                "{'d':[{'a':1}],\n'n':",
                "[\n{a:1}]",
                "[\n{'a':1,}]")) {
            assertThat(refusal("f.json", text, "bad-rows=skip"))
                    .startsWith("damaged_file")
                    .contains("line 2, column");
        }
        assertThat(refusal("f.json", "[]")).startsWith("empty_file");
        assertThat(refusal("f.json", "[1,2]")).startsWith("unsupported_format");
        assertThat(refusal("f.json", "[[1],[2]]")).startsWith("unsupported_format");
    }

    @Test
    void followsTheOneEncodingRule() throws IOException {
        String plain = "{\"a\":\"x\"}";
        for (String text : List.of(
                (plain + "\n").repeat(40_000) + "{\"a\":\"é\"}",
                "[" + (plain + ",").repeat(40_000) + "{\"a\":\"é\"}]")) {
            for (Charset charset : List.of(UTF_8, UTF_16, ISO_8859_1)) {
                assertThat(read("f", text.getBytes(charset)).column(0))
                        .hasSize(40_001)
                        .endsWith("é");
            }
        }
    }

    @Test
    void enforcesItsOwnLimitsAndNotJacksons() throws IOException {
        for (String form : List.of("[%s]", "{}\n%s\n", "{'rows':[%s]}")) {
            String deep = form.formatted("{'a':" + "[".repeat(2000) + "]".repeat(2000) + "}");
            assertThat(refusal("f.json", deep)).contains("--max-json-depth");
            assertThat(read("f.json", deep, "max-json-depth=3000").column(0).getLast())
                    .hasSize(4000);
            String wide = form.formatted("{'" + "k".repeat(60_000) + "':" + "1".repeat(2000) + ",'b':1}");
            assertThat(read("f.json", wide).column(0).getLast()).hasSize(2000);
            assertThat(refusal("f.json", wide, "max-row-size=61000")).contains("--max-row-size");
            assertThat(refusal("f.json", wide, "max-columns=1")).contains("--max-columns");
        }
    }

    @Test
    void readsSparseKeysInSeveralBatchesAChunk() throws IOException {
        String text = IntStream.range(0, 1200)
                .mapToObj(i -> "{'k" + i + "':" + i + "}\n")
                .collect(joining());
        Loaded loaded = read("f.ndjson", text);
        assertThat(IntStream.range(0, 1200))
                .allMatch(i -> loaded.rows().get(i).get(i).equals(Integer.toString(i)));
    }

    @Test
    void readsBackWhatItWrites() throws IOException {
        String text =
                "[{'i':1,'n':12345678901234567890.50,'s':'\\\"📦\\u0001\\n','t':'2026-01-02T03:04:05.5Z','b':false,'f':1e-7,'j':{'x':[1.0]}},{'s':''}]";
        Loaded first = read("f.json", text);
        for (JsonOutput output : List.of(JsonOutput.lines(), JsonOutput.array())) {
            Path written = folder.resolve("written");
            try (Source source = new JsonFormat()
                    .open(new PlainContent(folder.resolve("f.json"), "f.json"), Options.NONE, Job.unattended())) {
                Pipeline.run(new Pipeline.Setup(
                        source,
                        Target.FILE,
                        Options.NONE,
                        plan -> output.start(plan, written, false),
                        RejectLog.NONE,
                        Tuning.withPreview(0),
                        Job.unattended()));
            }
            Loaded second = Loaded.read(new JsonFormat(), written);
            assertThat(second.columns()).isEqualTo(first.columns());
            assertThat(second.rows()).isEqualTo(first.rows());
        }
    }
}
