package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A saved rejects file names its import, and settles that import's rejects. */
class SavedRejectsTest extends WatchedFolderTest {
    private String id;
    private String saved;

    @BeforeEach
    void importAndSave() {
        id = load("id,n\n1,10\n2,two\n3,three\n", "--type", "n=integer", "--bad-rows", "skip")
                .ok()
                .id();
        saved = save(id);
    }

    private String save(String importId) {
        return run("rejects", importId, "--to", "csv").ok().out();
    }

    private Run importSaved(String text, String... options) {
        return json(Stream.concat(Stream.of("import", file("rejects.csv", text)), Stream.of(options))
                .toArray(String[]::new));
    }

    private String corrected() {
        return saved.replace(",two,", ",20,").replace(",three,", ",30,");
    }

    private List<String> left() {
        return json("rejects", id).ok().lines().stream()
                .map(reject -> reject.get("value").asString())
                .toList();
    }

    @Test
    void itGoesToItsImportsTableAndLeavesNothingToFix() {
        assertThat(json("check", file("rejects.csv", corrected()))
                        .ok()
                        .json()
                        .get("table")
                        .asString())
                .isEqualTo("uploads.t");
        String loaded = importSaved(corrected()).ok().id();
        json("fix", id, "--column", "n", "--value", "2").refused("nothing_to_fix");
        json("retry", id).refused("nothing_to_fix");
        importSaved(corrected(), "--again").refused("already_imported", "2 rows");
        importSaved(corrected(), "--skip-imported").ok();
        assertThat(tables()).containsExactly("uploads.t");
        assertThat(rows()).containsExactly("1|10", "2|20", "3|30");
        json("undo", loaded).ok();
        assertThat(left()).containsExactly("two", "three");
    }

    @Test
    void itCanBeCorrectedInTwoRounds() {
        String half = saved.replace(",two,", ",20,").replace(",three,", ",drei,");
        String stopped = importSaved(half).refused("bad_rows").id();
        assertThat(run("rejects", stopped, "--to", "csv").err()).contains("rejects of import " + id);
        assertThat(run("import", file("rejects.csv", half), "--bad-rows", "skip")
                        .ok()
                        .out())
                .contains("loadbay rejects " + id);
        assertThat(left()).containsExactly("drei");
        importSaved(corrected()).ok();
        assertThat(rows()).containsExactly("1|10", "2|20", "3|30");
    }

    @Test
    void aRowThatWasLoadedOrDiscardedSinceIsLeftOut() {
        json("fix", id, "--line", "3", "--column", "n", "--value", "22").ok();
        json("retry", id).ok();
        json("fix", id, "--line", "4", "--discard").ok();
        importSaved(corrected()).refused("already_imported");
        json("fix", id, "--restore").ok();
        assertThat(importSaved(corrected()).ok().json().get("notes").toString())
                .contains("loaded or discarded already: 1 row");
        assertThat(rows()).containsExactly("1|10", "2|22", "3|30");
    }

    @Test
    void itsRowsGoWhenTheImportIsSuperseded() {
        importSaved(saved.replace(",two,", ",20,"), "--bad-rows", "skip").ok();
        load("id,n\n1,10\n2,20\n3,30\n", "--supersede", id).ok();
        importSaved(corrected()).refused("nothing_to_fix", "superseded");
        assertThat(rows()).containsExactly("1|10", "2|20", "3|30");
    }

    @Test
    void itFollowsItsImportToAnotherDatabaseUnlessOneIsNamed() {
        Server.Database shop = Server.SQLITE.create(folder);
        String there = load("n\n1\ntwo\n", "-c", shop.url(), "--type", "n=integer", "--bad-rows", "skip")
                .ok()
                .id();
        String text = save(there).replace(",two,", ",2,");
        importSaved(text, "-c", "warehouse").ok();
        assertThat(tables()).containsExactly("uploads.rejects", "uploads.t");
        importSaved(text).ok();
        assertThat(shop.sql("SELECT n FROM t")).containsExactly("1", "2");
    }

    @Test
    void itMayBeSortedAndSavedAsAWorkbook() {
        List<String> lines = corrected().lines().toList();
        String book = folder.resolve("mended.xlsx").toString();
        run(
                        "convert",
                        file("sorted.csv", String.join("\n", lines.get(0), lines.get(2), lines.get(1))),
                        "--output",
                        book)
                .ok();
        json("import", book).ok();
        assertThat(rows()).containsExactly("1|10", "3|30", "2|20");
        assertThat(left()).isEmpty();
    }

    @Test
    void itsColumnsMayBeMovedAndThoseThatOnlyExplainRemoved() {
        importSaved("id,n,_reason,_import\n2,20,bad," + id + "\n").refused("damaged_file", "_line");
        importSaved("_line,id,n,_import\n3,2,20," + id + "\n").ok();
        importSaved("_import,n,id,_reason,_line\n" + id + ",20,2,bad,3\n" + id + ",30,3,bad,4\n")
                .ok();

        assertThat(tables()).containsExactly("uploads.t");
        assertThat(rows()).containsExactly("1|10", "2|20", "3|30");
        assertThat(left()).isEmpty();
    }

    @Test
    void aSpreadsheetCannotCutItsGoodCells() {
        String header = "id,zip,version,card,seen,note,n\n";
        String good = "00042,1.10,4111111111111113,2026-03-04 10:11:14,'07,";
        String first = load(
                        header + "1,01234,x,5,2026-03-04 10:11:12,a,1\n1," + good + "2\n7," + good + "two\n",
                        "--table",
                        "u",
                        "--key",
                        "id",
                        "--mode",
                        "upsert",
                        "--type",
                        "n=integer",
                        "--bad-rows",
                        "skip")
                .ok()
                .id();
        String resaved = save(first)
                .replace(",two,", ",3,")
                .replace(",00042,", ",42,")
                .replace(",1.10,", ",1.1,")
                .replace(",4111111111111113,", ",4.11111E+15,")
                .replace(",2026-03-04 10:11:14,", ",2026-03-04 10:11,");

        importSaved(resaved).ok();

        assertThat(query("SELECT concat_ws(',', id, zip, version, card, seen, note, n) FROM uploads.u ORDER BY id"))
                .containsExactly("1,01234,x,5,2026-03-04 10:11:12,a,1", "7," + good + "3");
    }

    @Test
    void anApostropheBeforeDigitsStaysInAFileOfTheFirstRelease() {
        importSaved("_line,_reason,year,_read_as,_to_mend\n2,bad,'07,\"{\"\"mode\"\":[\"\"append\"\"]}\",\n")
                .ok();
        assertThat(query("SELECT year FROM uploads.rejects")).containsExactly("'07");
    }

    @Test
    void aRepeatThatWasAcceptedAfterTheSaveIsLoaded() {
        String first = load(
                        "id,n\n1,10\n1,11\n", "--table", "u", "--key", "id", "--mode", "upsert", "--bad-rows", "skip")
                .ok()
                .id();
        String text = save(first);
        importSaved(text).refused("nothing_to_fix", "accepted");
        json("fix", first, "--line", "3", "--accept").ok();

        importSaved(text).ok();

        assertThat(query("SELECT n FROM uploads.u")).containsExactly("11");
    }

    @Test
    void theRejectsOfAFileWithoutAHeaderComeBackToo() {
        String plain = json(
                        "import",
                        file("plain.csv", "1;1,5\n2;x\n"),
                        "--header",
                        "none",
                        "--type",
                        "b=decimal(9,2)",
                        "--bad-rows",
                        "skip")
                .ok()
                .id();
        importSaved(save(plain).replace(",x,", ",\"2,5\",")).ok();
        assertThat(query("SELECT a, b FROM uploads.plain")).containsExactly("1|1.50", "2|2.50");
    }

    @Test
    void aRowThatIsNoRejectOfTheImportIsRefused() {
        String last = corrected().lines().toList().getLast();
        importSaved(corrected() + last).refused("damaged_file", "same _line");
        importSaved(corrected() + last.replaceFirst("4", "9")).refused("damaged_file", "no reject of import");
        importSaved(corrected().replace(id, "5f0c"), "--table", "t").refused("damaged_file", "_import");
        assertThat(rows()).containsExactly("1|10");
    }

    @Test
    void anInboxSettlesItButNeverFollowsIt() throws IOException {
        drop("rejects.csv", corrected());
        json("inbox", "add", "other", watched.toString(), "--table", "u", "--quiet", "0s")
                .ok();
        json("inbox", "run", "other").ok();
        assertThat(rows()).containsExactly("1|10");
        assertThat(left()).hasSize(2);
        json("inbox", "remove", "other").ok();
        add(watched.toString()).ok();
        assertThat(round()).isEqualTo("1 imported");
        drop("copy.csv", corrected().replace(",20,", ",21,"));
        assertThat(round()).isEqualTo("1 refused");
        assertThat(rows()).containsExactly("1|10", "2|20", "3|30");
    }
}
