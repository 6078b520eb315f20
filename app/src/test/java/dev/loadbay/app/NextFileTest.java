package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A later file into a table that Loadbay created. */
class NextFileTest extends CommandLineTest {
    @Test
    void columnsAreMatchedByNameAndNewOnesAdded() {
        load("Unit Price,Town,total,total\n1,Rome,2,3\n").ok();
        load("total,UNIT-PRICE,total,Weight\n5,4,6,7\n").ok();
        assertThat(rows()).containsExactly("1|Rome|2|3|null", "4|null|5|6|7");
    }

    @Test
    void headersThatDifferOnlyInSignsKeepTheirColumns() {
        load("Price $,Price €\n1,2\n").ok();
        load("Price €,Price $\n4,3\n").ok();
        assertThat(rows()).containsExactly("1|2", "3|4");
    }

    @Test
    void theOtherMatchModes() {
        load("revenue,cost\n1,2\n").ok();
        load("revenue_eur,cost\n3,4\n", "--match", "loose").ok();
        load("x,y\n5,6\n", "--match", "order").ok();
        load("Revenue,cost\n7,8\n", "--match", "exact").ok();
        assertThat(rows()).containsExactly("1|2|null", "3|4|null", "5|6|null", "null|8|7");
    }

    @Test
    void doubtfulColumnsAreQuestions() {
        load("id,customer,amount\n1,Ann,$5\n").ok();
        load("id,ID ,customer\n2,3,Bo\n").refused("column_match", "--skip-column");
        load("2,Bo,$6\n3,Cy,$7\n").refused("column_match", "--match order");
        load("id,customer,amount\n2,Bo,€6\n").refused("unit_changed", "$", "€");
        load("id,custmer,amount\n2,Bo,$6\n").refused("renamed_column", "--rename custmer=customer");
        json("import", file("t.csv", "x,y,z\n1,2,3\n")).refused("other_table", "--table");
        load("id,custmer,amount\n2,Bo,$6\n", "--rename", "custmer=customer").ok();
        load("id,custmer,amount\n3,Cy,7\n").ok();
        assertThat(rows()).containsExactly("1|Ann|5", "2|Bo|6", "3|Cy|7");
    }

    @Test
    void typesWidenWhereNothingIsLost() {
        load("i,d,day,nothing,whole\n1,1.5,2026-01-31,,1\n").ok();
        load("i,d,day,nothing,whole\n2.25,0.125,2026-02-01 10:30:00,true,2.0\n").ok();
        assertThat(columns())
                .containsExactly(
                        "i DECIMAL(38,2)", "d DECIMAL(38,3)", "day TIMESTAMP", "nothing BOOLEAN", "whole BIGINT");
        assertThat(rows())
                .containsExactly("1.00|1.500|2026-01-31 00:00:00|null|1", "2.25|0.125|2026-02-01 10:30:00|true|2");
    }

    @Test
    void wideningToTextIsOfferedButNotTaken() {
        load("k,zip\na,1234\n").ok();
        load("k,zip\nb,0420\n").refused("bad_rows", "--type zip=text");
        load("k,zip\nb,0420\n", "--type", "zip=text").ok();
        load("k,zip\nc,7\n", "--type", "zip=integer").refused("type_change");
        assertThat(rows()).containsExactly("a|1234", "b|0420");
    }

    @Test
    void theOtherTypeChangePolicies() {
        load("k,qty\na,1\n").ok();
        load("k,qty\nb,2.5\n", "--type-change", "reject").refused("bad_rows", "would be rounded");
        load("k,qty\nb,2.5\n", "--type-change", "new-column").ok();
        load("k,qty\nc,3.5\n").ok();
        load("k,qty\nd,few\n").ok();
        load("k,qty\ne,4\n").ok();
        assertThat(columns())
                .containsExactly("k VARCHAR", "qty BIGINT", "qty_decimal DECIMAL(18,1)", "qty_text VARCHAR");
        assertThat(rows())
                .containsExactly(
                        "a|1|null|null", "b|null|2.5|null", "c|null|3.5|null", "d|null|null|few", "e|4|null|null");
    }

    @Test
    void theRecipeAnswersWhatTheFileCannotAndEvidenceBeatsIt() {
        load(
                        "d\tn\n03/04/2026\t2,750\n",
                        "--date-order",
                        "mdy",
                        "--decimal",
                        "comma",
                        "--null",
                        "NA",
                        "--bad-rows",
                        "skip")
                .ok();
        load("d\tn\n05/06/2026\t1,500\nNA\t1\n").ok();
        load("d\tn\n25/06/2026\t1.5\n01/02/2026\t1,000\n").ok();
        load("d\tn\nsoon\t1\n2026-01-01\t1\n").refused("bad_rows");
        assertThat(rows())
                .containsExactly(
                        "2026-03-04|2.750",
                        "2026-05-06|1.500",
                        "null|1.000",
                        "2026-06-25|1.500",
                        "2026-02-01|1000.000");
    }

    @Test
    void anotherSeparatorPutsTheRememberedDecimalMarkInQuestion() {
        load("k;n\na;2.5\n").ok();
        load("k;n\nb;1,234\n").ok();
        load("k,n\nc,2.750\n").ok();
        load("k;n\nd;2.750\n").refused("decimal_mark", "had a decimal point", "another separator");
        load("k;n\nd;2.750\n", "--decimal", "comma").ok();
        load("k,n\ne,\"1,234\"\n").refused("decimal_mark", "had a decimal comma");
        assertThat(rows()).containsExactly("a|2.500", "b|1234.000", "c|2.750", "d|2750.000");
    }

    @Test
    void soDoesItForAMarkThatOnlyTheSeparatorGave() {
        load("k,n\na,\"2,750\"\n").ok();
        load("k;n\nb;2,750\n").refused("decimal_mark");
        assertThat(rows()).containsExactly("a|2750");
    }

    @Test
    void timesWithAnOffsetGoIntoATimestampColumnInAChosenZone() {
        load("k,at\na,2026-01-01 10:00\n").ok();
        String zoned = "k,at\nb,2026-01-31T23:30Z\nc,2026-07-01T10:00-04:00\nd,2026-07-01 09:00\n";
        load(zoned, "--timezone", "UTC").refused("bad_rows", "--to-zone");
        load(zoned, "--to-zone", "Europe/Rome").ok();
        assertThat(rows())
                .containsExactly(
                        "a|2026-01-01 10:00:00",
                        "b|2026-02-01 00:30:00",
                        "c|2026-07-01 16:00:00",
                        "d|2026-07-01 09:00:00");
    }

    @Test
    void aDateColumnTakesEightDigitsOnlyWithTheYearFirst() {
        load("k,day\na,20260331\n", "--type", "day=date").ok();
        load("k,day\nb,20112026\n").refused("bad_rows", "is not a date");
        assertThat(rows()).containsExactly("a|2026-03-31");
    }

    @Test
    void aTypedNameThatAnotherColumnHasIsRefused() {
        load("a,b\n1,2\n", "--rename", "a=B").refused("column_name", "taken");
        load("a,b\n1,2\n", "--rename", "a=b", "--rename", "b=a").ok();
        assertThat(columns()).containsExactly("b BIGINT", "a BIGINT");
    }

    @Test
    void aTotalThatIsNoSumAndADashAmongNumbersArePointedOut() {
        Run run = load("k,n,m\na,1,1\nb,2, - \nc,4,1\nTotal,50,9\n").ok();
        assertThat(run.json().get("notes").toString()).contains("line 5, is labelled like a total", "m:-=0");
    }

    @Test
    void anExportImportsBackIntoItsTable() {
        load("a,b\n1,\"\"\n2,\n").ok();
        load(run("export", "t").ok().out()).ok();
        assertThat(rows()).containsExactly("1|", "2|null", "1|", "2|null");
        assertThat(query("SELECT count(DISTINCT _import_id) FROM uploads.t")).containsExactly("2");
    }

    @Test
    void strictHeadersListTheDifferences() {
        load("a,b\n1,2\n", "--strict-headers").ok();
        load("a,B,c\n1,2,3\n").refused("strict_headers", "Missing: \"b\"", "Not expected: \"B\", \"c\"");
        load("b,a\n1,2\n").refused("strict_headers", "order");
        load("a,b\n3,4\n").ok();
        load("b,a\n1,2\n", "--no-strict-headers").ok();
        load("a\n9\n").ok();
    }

    @Test
    void theNullLimitHoldsPerTableAndPerColumn() {
        load("a,b\n1,2\n", "--null-limit", "25%", "--null-limit", "b=50").ok();
        load("a,b\n1,\n2,3\n").ok();
        load("a,b\n,1\n2,3\n").refused("null_limit", "column a", "50.0%");
        load("a\n1\n").refused("null_limit", "column b");
        load("a,b\n,1\n2,3\n", "--null-limit", "off").ok();
        assertThat(rows()).hasSize(5);
    }

    @Test
    void anAppendOnlyTableLosesNoRows() {
        String id = load("a\n1\n", "--append-only").ok().id();
        load("a\n2\n").ok();
        load("a\n3\n", "--mode", "replace", "--yes").refused("append_only");
        json("undo", id).refused("append_only");
        assertThat(rows()).containsExactly("1", "2");
    }
}
