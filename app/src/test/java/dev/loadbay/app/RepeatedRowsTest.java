package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A file that comes to an inbox under a name that the table has had before. */
class RepeatedRowsTest extends WatchedFolderTest {
    @Test
    void aFileThatGrowsGivesOnlyItsNewRowsAndOneThatOverlapsIsRefused() throws IOException {
        add(watched.toString()).ok();
        for (String rows :
                List.of("1\n1\n", "1\n1\n2\n1\n", "1\n1\n2\n1\nx\n", "1\r\n1\r\n2\r\n1\r\n3", "3\n4\n", "5\n")) {
            drop("log.csv", "n\n" + rows);
            round();
        }
        assertThat(rows()).containsExactly("1", "1", "2", "1", "3", "5");
        List<JsonNode> entries = json("history").lines().reversed();
        assertThat(entries)
                .extracting(entry -> entry.at("/error/code").asString())
                .containsExactly("", "", "bad_rows", "", "already_imported", "");
        assertThat(entries.get(1).get("notes").toString()).contains("has grown", "after line 3");
        assertThat(entries.get(2).at("/options/after-line/0").asString()).isEqualTo("5");

        drop("log.json", "[{\"n\":6},{\"n\":7}]");
        round();
        drop("log.json", "[{\"n\":6},{\"n\":7},{\"n\":8}]");
        round();
        assertThat(rows()).containsExactly("1", "1", "2", "1", "3", "5", "6", "7", "8");
    }

    @Test
    void aFileThatWasImportedByHandGivesOnlyItsNewRows() throws IOException {
        drop("log.csv", "n\n1\nx\n");
        String file = watched.resolve("log.csv").toString();
        String id = json("import", file, "--table", "t", "--type", "n=integer", "--bad-rows", "skip")
                .json()
                .get("id")
                .asString();
        json("fix", id, "--column", "n", "--from", "x", "--value", "2").ok();
        json("retry", id).ok();
        drop("log.csv", "n\n1\nx\n3\n");
        add(watched.toString()).ok();
        round();
        assertThat(rows()).containsExactly("1", "2", "3");
    }

    @Test
    void aGrownFileIsNotCutShortOnceTheEarlierRowsHaveLeftTheTable() throws IOException {
        String other = Files.writeString(folder.resolve("other.csv"), "n\n9\n").toString();
        add(watched.toString()).ok();
        drop("log.csv", "n\n1\n");
        round();
        json("import", other, "--table", "t", "--mode", "replace", "--yes").ok();
        drop("log.csv", "n\n1\n2\n");
        assertThat(round()).isEqualTo("1 refused");

        json("drop", "t", "--yes").ok();
        json("import", other, "--table", "t").ok();
        drop("log.csv", "n\n1\n2\n3\n");
        round();
        assertThat(rows()).containsExactly("9", "1", "2", "3");
    }

    @Test
    void rowsAreNotRepeatedAfterAnErasure() throws IOException {
        add(watched.toString()).ok();
        arrive("n,price\n1,19.90\n");
        json("erase", "--table", "t", "--yes").ok();
        assertThat(arrive("n,price\n1,19.90\n2,5.00\n")).isEqualTo("1 imported");
        json("erase", "--table", "t", "--yes").ok();
        assertThat(arrive("n,price\n1,19.9\n2,5\n3,1\n")).isEqualTo("1 refused");
        assertThat(arrive("n,price\n4,1\n")).isEqualTo("1 imported");
        assertThat(rows()).containsExactly("1|19.90", "2|5.00", "4|1.00");
    }

    @Test
    void aFileWithoutRowsDoesNotHideTheOneBeforeIt() throws IOException {
        add(watched.toString()).ok();
        for (String rows : List.of("1\n2\n", "", "1\n2\n3\n")) {
            assertThat(arrive("n\n" + rows)).isEqualTo("1 imported");
        }
        assertThat(rows()).containsExactly("1", "2", "3");
    }

    @Test
    void anImportThatWasKilledAfterItsCommitCountsToo() throws IOException {
        json("import", file("log.csv", "n\n1\n2\n"), "--table", "t").ok();
        new Server.Database(Server.SQLITE, home().resolve("state.sqlite").toString())
                .sql("UPDATE imports SET status = 'running', process = '', loaded = FALSE,"
                        + " entry = json_set(entry, '$.report.status', 'running', '$.report.columns', json('[]'))");
        add(watched.toString()).ok();

        arrive("n\r\n1\r\n2\r\n3\r\n");

        assertThat(rows()).containsExactly("1", "2", "3");
    }

    private String arrive(String text) throws IOException {
        drop("log.csv", text);
        return round();
    }

    @Test
    void aFileThatIsSavedInAnotherNotationGivesOnlyItsNewRowsAndThoseAreReadAsTheOthersShow() throws IOException {
        add(watched.toString()).ok();
        arrive("day,total,paid\n2026-03-25,19.90,true\n2026-03-26,5.00,false\n");
        assertThat(arrive("day,total,paid\r\n3/25/2026,19.9,TRUE\r\n3/26/2026,5,FALSE\r\n4/3/2026,7.25,TRUE\r\n"))
                .isEqualTo("1 imported");
        assertThat(
                        arrive(
                                "total;day;paid\n5;26/03/2026;false\n19,9;25/03/2026;true\n7,25;03/04/2026;true\n1.500;05/04/2026;true\n"))
                .isEqualTo("1 imported");
        assertThat(query("SELECT day, total FROM uploads.t"))
                .containsExactly("2026-03-25|19.90", "2026-03-26|5.00", "2026-04-03|7.25", "2026-04-05|1500.00");
        assertThat(arrive("day,total,paid\n\"March 26, 2026\",5.0,false\n\"May 1, 2026\",1,true\n"))
                .isEqualTo("1 refused");
        assertThat(json("history").json().at("/error/message").asString()).contains("repeats rows", "line 2");
    }

    @ParameterizedTest
    @CsvSource({"00123,123", "2026-03-25 08:30:15,3/25/2026 8:30", "4006381333931,4.00638E+12"})
    void aFileWhoseValuesASpreadsheetHasCutIsRefused(String sent, String saved) throws IOException {
        add(watched.toString()).ok();
        arrive("id,value\n1," + sent + "\n");
        arrive("id,value\n1," + saved + "\n2," + saved + "\n");
        assertThat(json("history").json().at("/error/code").asString()).isEqualTo("already_imported");
        assertThat(rows()).hasSize(1);
    }

    @Test
    void oneRepeatedRowAmongManyIsFound() throws IOException {
        add(watched.toString()).ok();
        arrive(IntStream.range(0, 300_000).mapToObj(n -> n + "\n").collect(joining("", "n\n", "")));
        for (int repeated : List.of(1, 299_999)) {
            assertThat(arrive("n\n-1\n" + repeated + "\n")).isEqualTo("1 refused");
        }
    }

    @Test
    void aPersonWhoImportsAnInboxsFileIsAskedAboutItsRepeatedRows() throws IOException {
        String file = watched.resolve("log.csv").toString();
        add(watched.toString()).ok();
        arrive("n\n1\n2\n");
        assertThat(arrive("n\n2\n3\n")).isEqualTo("1 refused");
        json("check", file, "--table", "t").refused("already_imported", "line 2", "--again");
        json("import", file, "--table", "t").refused("already_imported", "line 2", "--again");
        String id = json("import", file, "--table", "t", "--after-line", "2", "--keep")
                .ok()
                .id();

        drop("log.csv", "n\n2\n3\n4\n");
        json("import", file, "--table", "t").refused("already_imported", "--after-line 3", "--again");
        json("import", file, "--table", "t", "--after-line", "2").refused("already_imported", "--after-line 3");
        json("check", file, "--table", "t", "--supersede", id).ok();
        json("import", file, "--table", "t", "--after-line", "3").ok();
        assertThat(rows()).containsExactly("1", "2", "3", "4");

        drop("log.csv", "n\n4\n");
        json("import", file, "--table", "t", "--again").ok();
        assertThat(rows()).containsExactly("1", "2", "3", "4", "4");
    }
}
