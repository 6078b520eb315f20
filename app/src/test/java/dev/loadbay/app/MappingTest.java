package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user can have done to values on their way in, and what a table remembers of it. */
class MappingTest extends CommandLineTest {
    @Test
    void valuesAreTrimmedReplacedAndFilled() {
        Run run = load(
                        "name,state,n\n Ann ,Cancelled,1\n   ,gone,\nBo, Cancelled ,NA\n",
                        "--trim",
                        "name",
                        "--map",
                        "state:Cancelled=void",
                        "--map",
                        "state:gone=",
                        "--null",
                        "NA",
                        "--if-empty",
                        "n=0")
                .ok();
        assertThat(rows()).containsExactly("Ann|void|1", "null|null|0", "Bo|void|0");
        assertThat(columns()).contains("n BIGINT");
        assertThat(run.json().get("notes").toString()).contains("drags an average down");
    }

    @Test
    void aTypedNumberHasADecimalPointWhateverTheFileHas() {
        load("a;n\nx;1.250,5\ny;\nz;2.000\n", "--if-empty", "n=1.250").ok();
        assertThat(rows()).containsExactly("x|1250.500", "y|1.250", "z|2000.000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --factor n=0.01                | 1999;-5           | DECIMAL(18,2) | 19.99;-0.05
            --factor n=100                 | 0.07;1.1          | BIGINT        | 7;110
            --factor n=1.1                 | 0.1;3             | DECIMAL(18,2) | 0.11;3.30
            --factor n=1000                | 9223372036854775807;1 | DECIMAL(38,0) | 9223372036854775807000;1000
            --factor n=-1                  | (4.50);2.25       | DECIMAL(18,2) | 4.50;-2.25
            --round n=2                    | 1.005;-1.005      | DECIMAL(18,2) | 1.01;-1.01
            --round n=0                    | 9.5;0.4           | BIGINT        | 10;0
            --round n=1 --factor n=0.5     | 0.25;7            | DECIMAL(18,1) | 0.1;3.5
            --round n --type n=decimal(4,1)| 2.25;1e-300    | DECIMAL(4,1)  | 2.3;0.0
            --round n --type n=date        | 2026-03-31 23:59;2026-04-01 | DATE | 2026-03-31;2026-04-01
            """)
    void arithmeticIsExact(String options, String values, String type, String stored) {
        load("n\n" + values.replace(';', '\n') + "\n", options.split(" +", -1)).ok();
        assertThat(columns()).containsExactly("n " + type);
        assertThat(rows()).containsExactly(stored.split(";", -1));
    }

    @Test
    void arithmeticThatCannotBeDoneIsNotSkipped() {
        load("n\n1\nsome\n", "--factor", "n=2").refused("type_change", "--type n=decimal");
        load("n\n1.25\n", "--round", "n").refused("type_change", "--round n=2");
        assertThat(tables()).isEmpty();
    }

    @Test
    void roundingFitsAStoredColumnInsteadOfWideningIt() {
        load("n\n1.50\n").ok();
        load("n\n2.555\n", "--type-change", "reject").refused("bad_rows", "--round n");
        load("n\n2.555\n", "--round", "n").ok();
        assertThat(rows()).containsExactly("1.50", "2.56");
    }

    @Test
    void skippedRowsAreCountedAndDecideNoType() {
        Run run = load(
                        "kind,n\nsale,1\nSubtotal,n/a\n,2\nsale,3\n",
                        "--skip-rows",
                        "kind=Subtotal",
                        "--skip-rows",
                        "kind=")
                .ok();
        assertThat(rows()).containsExactly("sale|1", "sale|3");
        assertThat(columns()).contains("n BIGINT");
        assertThat(run.json().get("rows").toString())
                .isEqualTo("{\"read\":4,\"inserted\":2,\"updated\":0,\"skipped\":2,\"rejected\":0}");
    }

    @Test
    void aRecipeKeepsMappingsButNoOneOffAnswer() {
        load(
                        "Cents,State\n150,Cancelled\n1,x\n",
                        "--rename",
                        "Cents=amount",
                        "--factor",
                        "Cents=0.01",
                        "--map",
                        "State:Cancelled=void",
                        "--constant",
                        "month=2026-03-01",
                        "--permanent-constant",
                        "shop=7",
                        "--skip-rows",
                        "State=x",
                        "--bad-rows",
                        "skip")
                .ok();
        load("Cents,State\n250,Cancelled\n300,x\n").ok();
        assertThat(query("SELECT amount, state, month, shop FROM uploads.t"))
                .containsExactly("1.50|void|2026-03-01|7", "2.50|void|null|7", "3.00|x|null|7");
        load("Cents,State\nmany,x\n").refused("bad_rows");

        load("amount,State,shop\n9,Cancelled,8\n", "--forget-recipe").ok();
        assertThat(query("SELECT amount, state, shop FROM uploads.t").getLast()).isEqualTo("9.00|Cancelled|8");
    }

    @Test
    void aRecipeFileServesAnotherTableAndEvidenceBeatsIt() {
        load("Day;Net\n27/03/2026;1,5\n", "--rename", "Net=amount").ok();
        String recipe = folder.resolve("recipe.json").toString();
        run("recipe", "t", "--output", recipe).ok();
        json("import", file("a.csv", "Day,Net\n03/04/2026,\"2,750\"\n"), "--recipe", recipe)
                .ok();
        json("import", file("b.csv", "Day\n04/27/2026\n"), "--recipe", recipe).ok();
        assertThat(query("SELECT day, amount FROM uploads.a")).containsExactly("2026-04-03|2.750");
        assertThat(query("SELECT day FROM uploads.b")).containsExactly("2026-04-27");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{\"recipe\":2,\"options\":{}}",
                "{\"recipe\":1,\"options\":{\"mode\":[\"replace\"]}}",
                "{\"recipe\":1,\"options\":{\"yes\":[\"true\"]}}"
            })
    void whatIsNoRecipeIsWrongUsage(String text) {
        Run run = load("n\n1\n", "--recipe", file("recipe.json", text));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("--recipe");
    }
}
