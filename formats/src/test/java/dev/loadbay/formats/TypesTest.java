package dev.loadbay.formats;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.plan.ColumnPlan;
import dev.loadbay.formats.csv.CsvFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a new column's values make of it. */
class TypesTest {
    @TempDir
    Path folder;

    private Loaded read(String text, String... options) throws IOException {
        return Loaded.read(new CsvFormat(), Files.writeString(folder.resolve("input.csv"), text), options);
    }

    private Loaded column(String delimiter, String values, String... options) throws IOException {
        return read(
                Stream.of(values.split(" ~ "))
                        .map(value -> "k" + delimiter + '"' + value + "\"\n")
                        .collect(joining("", "key" + delimiter + "v\n", "")),
                options);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            , | 1 ~ -2 ~ 0                                   | integer        | 1 ~ -2 ~ 0
            , | 00731 ~ 12                                   | text           | 00731 ~ 12
            , | +44 ~ +1                                     | text           | +44 ~ +1
            , | +5 ~ -3                                      | integer        | 5 ~ -3
            , | $1.50 ~ $ - ~ $- ~ $(2.00)                   | decimal(18,2)  | 1.50 ~ 0.00 ~ 0.00 ~ -2.00
            ; | -   € ~ 1,5 €                                | decimal(18,1)  | 0.0 ~ 1.5
            , | 5% ~ - %                                     | text           | 5% ~ - %
            , | $5 ~ $x-                                     | text           | $5 ~ $x-
            , | 1er mars 2026 ~ 31. Mrz 26 ~ 2nd of May 2026 | date           | 2026-03-01 ~ 2026-03-31 ~ 2026-05-02
            , | 3 out 10 ~ 1 set 20                          | text           | 3 out 10 ~ 1 set 20
            , | 1 out of 2000 ~ 5 out of 2000                | text           | 1 out of 2000 ~ 5 out of 2000
            , | 2 set 1000 ~ 3 set 2500                      | text           | 2 set 1000 ~ 3 set 2500
            , | 2024 Gen 2 ~ 2024-SET-1                      | text           | 2024 Gen 2 ~ 2024-SET-1
            , | 1MAR2026:13:05:00 ~ 1 mar 2026 1:05 p. m.    | timestamp      | 2026-03-01 13:05:00 ~ 2026-03-01 13:05:00
            , | 12E3 ~ 4500                                  | text           | 12E3 ~ 4500
            , | 1e3 ~ 2.5                                    | double         | 1000.0 ~ 2.5
            , | NaN ~ 1                                      | double         | NaN ~ 1.0
            , | Nan ~ Inf                                    | text           | Nan ~ Inf
            , | 1e-3 ~ 98765432109876543.21                  | decimal(38,3)  | 0.001 ~ 98765432109876543.210
            , | NaN ~ 9007199254740993                       | text           | NaN ~ 9007199254740993
            , | 19.99 ~ 5 ~ .5                               | decimal(18,2)  | 19.99 ~ 5.00 ~ 0.50
            , | 9223372036854775808 ~ 1                      | decimal(38,0)  | 9223372036854775808 ~ 1
            , | 123456789012345678901234567890123456789      | text           | 123456789012345678901234567890123456789
            , | 1,234.50 ~ 1'234.50 ~ 12,34,567              | decimal(18,2)  | 1234.50 ~ 1234.50 ~ 1234567.00
            , | 1 234,5 ~ 2.750                              | decimal(18,1)  | 1234.5 ~ 2750.0
            , | 2,750                                        | integer        | 2750
            ; | 2.750 ~ 1                                    | integer        | 2750 ~ 1
            ; | 2,750 ~ 1                                    | decimal(18,3)  | 2.750 ~ 1.000
            , | 1.5 ~ 2,5                                    | text           | 1.5 ~ 2,5
            , | 192.168.100.200 ~ 10.100.200.254             | text           | 192.168.100.200 ~ 10.100.200.254
            , | 612 345 678 ~ 699 123 456                    | text           | 612 345 678 ~ 699 123 456
            , | (45.00) ~ 45.00- ~ −45 ~ 3                   | decimal(18,2)  | -45.00 ~ -45.00 ~ -45.00 ~ 3.00
            , | $12.00 ~ -$3 ~ ($1,000.50)                   | decimal(18,2)  | 12.00 ~ -3.00 ~ -1000.50
            ; | 12,00 € ~ -1.000,00 €                        | decimal(18,2)  | 12.00 ~ -1000.00
            , | 12% ~ 7.5 %                                  | decimal(18,3)  | 0.120 ~ 0.075
            , | $12 ~ €12                                    | text           | $12 ~ €12
            , | 12% ~ 12                                     | text           | 12% ~ 12
            , | CAD 101 ~ CAD 202                            | text           | CAD 101 ~ CAD 202
            , | TRUE ~ false                                 | boolean        | true ~ false
            , | yes ~ no                                     | text           | yes ~ no
            , | 2026-03-31 ~ 2026/3/1 ~ 31 Mar 2026          | date           | 2026-03-31 ~ 2026-03-01 ~ 2026-03-31
            , | 03.04.2026                                   | date           | 2026-04-03
            , | 03.04.2026 ~ 03.25.2026                      | date           | 2026-03-04 ~ 2026-03-25
            , | 3/4/2026 ~ 4/27/2026 1:05 PM                 | timestamp      | 2026-03-04 00:00:00 ~ 2026-04-27 13:05:00
            , | 2026-03-31T08:00:00+02:00                    | timestamptz    | 2026-03-31 06:00:00Z
            , | 2026-03-31 08:00Z ~ 2026-03-31 08:00         | text           | 2026-03-31 08:00Z ~ 2026-03-31 08:00
            , | 2026-03-31 08:00:00.123456789                | text           | 2026-03-31 08:00:00.123456789
            , | 2026-02-28 ~ 2026-02-30                      | text           | 2026-02-28 ~ 2026-02-30
            , | 8:05 ~ 12:00 AM ~ 23:59:59.5                 | time           | 08:05:00 ~ 00:00:00 ~ 23:59:59.500
            , | 4 ~ NA                                       | text           | 4 ~ NA
            """)
    void valuesDecideTheType(String delimiter, String values, String type, String stored) throws IOException {
        Loaded loaded = column(delimiter, values);
        assertThat(loaded.columns()).containsExactly("key text", "v " + type);
        assertThat(String.join(" ~ ", loaded.column(1))).isEqualTo(stored);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            03/04/2026 ~ 05/06/2026 | DATE_ORDER   | "03/04/2026" (line 2)                                        | date-order=mdy | 2026-03-04
            26-03-31                | DATE_ORDER   | --date-order ymd                                             | date-order=ymd | 2026-03-31
            27/04/2026 ~ 04/27/2026 | DATE_ORDER   | (line 2) cannot be month first, and "04/27/2026" (line 3)    | type=v=text    | 27/04/2026
            2,750                   | DECIMAL_MARK | Answer with --decimal comma                                  | decimal=point  | 2750
            """)
    void whatReadsTwoWaysIsAQuestion(String values, Code code, String words, String answer, String first)
            throws IOException {
        Refusal refusal = column("\t", values).refusal();
        assertThat(refusal.code()).isEqualTo(code);
        assertThat(refusal).hasMessageContaining(words);
        assertThat(column("\t", values, answer).column(1).getFirst()).isEqualTo(first);
    }

    @Test
    void oneColumnSettlesTheOthers() throws IOException {
        assertThat(read("a\tb\tc\td\n03/04/2026\t04/27/2026\t2,750\t1.5\n").rows())
                .containsExactly(List.of("2026-03-04", "2026-04-27", "2750", "1.5"));
    }

    @Test
    void columnsThatDisagreeSettleNothing() throws IOException {
        String text = "a,b,c\n27/04/2026,04/27/2026,03/04/2026\n";
        assertThat(read(text).refusal()).hasMessageContaining("--date-order c=dmy");
        assertThat(read(text, "date-order=c=mdy").rows())
                .containsExactly(List.of("2026-04-27", "2026-04-27", "2026-03-04"));
    }

    @Test
    void theReportNamesWhatKeptAColumnText() throws IOException {
        assertThat(read("a,b\n1,4\n2,NA\nx7,5\n").outcome().notes())
                .satisfiesExactly(
                        note -> assertThat(note).contains("\"x7\" (line 4)"),
                        note -> assertThat(note).contains("\"NA\" (line 3)", "--null NA"));
    }

    @Test
    void nullWordsAndEmptyTextFollowTheirOptions() throws IOException {
        String text = "n,t\nNA,\"\"\n-999,\n3,x\n";
        assertThat(read(text, "null=NA", "null=-999").column(0)).containsExactly(null, null, "3");
        assertThat(read(text).column(1)).containsExactly("", null, "x");
        assertThat(read(text, "empty-text=null").column(1)).containsExactly(null, null, "x");
        assertThat(read(text, "empty-text=empty").column(1)).containsExactly("", "", "x");
    }

    @Test
    void chosenTypesAreEnforced() throws IOException {
        Loaded loaded = read(
                "a,b,c,d\nyes,1.5,2026-03-29 01:30,7\n0,2.25,2026-07-01 12:00,8\n",
                "type=a=BOOL",
                "type=B=numeric",
                "type=c=timestamptz",
                "timezone=Europe/Rome",
                "type=d=VARCHAR(3)");
        assertThat(loaded.columns()).containsExactly("a boolean", "b decimal(18,2)", "c timestamptz", "d text");
        assertThat(loaded.rows())
                .containsExactly(
                        List.of("true", "1.50", "2026-03-29 00:30:00Z", "7"),
                        List.of("false", "2.25", "2026-07-01 10:00:00Z", "8"));
        assertThat(read("k,a\nx,1.005\n", "type=a=decimal(5,2)").refusal())
                .hasMessageContaining("Line 2, column \"a\": \"1.005\" would be rounded");
        assertThat(read("k,a\nx,2026-01-01 10:00\n", "type=a=timestamptz")
                        .refusal()
                        .code())
                .isEqualTo(Code.TIME_ZONE);
        assertThat(read("k,a\nx,2026-03-29 02:30\n", "type=a=timestamptz", "timezone=Europe/Rome")
                        .refusal())
                .hasMessageContaining("clocks changed");
        assertThat(read("k,a\nx,1\n", "type=b=text").refusal()).hasMessageContaining("\"b\", which the file lacks");
    }

    @Test
    void headersBecomeUniqueSqlNames() throws IOException {
        String text = "Unit Price (€),customerID,2024,,total,Total,total_2,価格,%\nx,x,x,x,x,x,x,x,x\n";
        assertThat(read(text, "header=1").outcome().plan().columns())
                .extracting(ColumnPlan::name)
                .containsExactly(
                        "unit_price",
                        "customer_id",
                        "_2024",
                        "column_4",
                        "total",
                        "total_3",
                        "total_2",
                        "価格",
                        "column_9");
        assertThat(read(text, "header=1", "keep-names").columns().getFirst()).isEqualTo("Unit Price (€) text");
    }

    @Test
    void namesAWordThatStandsFirstAndComesAgain() throws IOException {
        assertThat(column(",", "tbd ~ 4 ~ 5 ~ tbd").outcome().notes().toString())
                .contains("\"tbd\" (line 2) stands among numbers");
    }
}
