package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A retry neither overwrites a row nor changes a column unless the user has said so. */
class RetryChoicesTest extends CommandLineTest {
    private String upsertWithRepeat() {
        return load(
                        "id,n\n1,10.50\n1,11.50\n7,x\n",
                        "--mode",
                        "upsert",
                        "--key",
                        "id",
                        "--type",
                        "n=decimal",
                        "--bad-rows",
                        "skip")
                .ok()
                .id();
    }

    @Test
    void aRepeatedKeyIsHeldBackUntilItIsAccepted() {
        String id = upsertWithRepeat();
        json("fix", id, "--column", "n", "--value", "70").ok();
        json("retry", id).ok();
        json("retry", id).refused("nothing_to_fix", "repeated key");
        assertThat(rows()).containsExactly("1|10.50", "7|70.00");
        assertThat(run("rejects", id).out()).contains("held back");
        json("fix", id, "--repeats", "--accept").ok();
        json("retry", id).ok();
        assertThat(rows()).containsExactlyInAnyOrder("1|11.50", "7|70.00");
    }

    @Test
    void inASavedFileItIsHeldBackUntilItIsEdited() {
        String saved =
                run("rejects", upsertWithRepeat(), "--to", "csv").ok().out().replace(",x,", ",70,");
        json("import", file("respelled.csv", saved.replace("11.50", "11.5"))).ok();
        assertThat(rows()).containsExactly("1|10.50", "7|70.00");
        json("import", file("edited.csv", saved.replace(",1,11.50", ",2,11.50")))
                .ok();
        assertThat(rows()).containsExactly("1|10.50", "7|70.00", "2|11.50");
    }

    @Test
    void discardedRowsAreNotLoadedAndCanBeRestored() {
        String id = upsertWithRepeat();
        json("fix", id, "--column", "n", "--from", "x", "--discard").ok();
        json("retry", id, "--null", "x").refused("nothing_to_fix");
        json("fix", id, "--discard").ok();
        assertThat(json("rejects", id).ok().lines()).isEmpty();
        assertThat(json("fix", id, "--restore").ok().json().get("fixed").asInt())
                .isEqualTo(2);
        json("retry", id, "--null", "x").ok();
        assertThat(rows()).containsExactly("1|10.50", "7|null");
    }

    @Test
    void aValueThatWouldWidenItsColumnIsAQuestion() {
        load("id,n\n1,1.50\n").ok();
        String id = load("id,n\n2,2.50\n3,x\n4,y\n", "--bad-rows", "skip").ok().id();
        List<String> before = columns();
        String saved = run("rejects", id, "--to", "csv")
                .out()
                .replace(",x,", ",16.555,")
                .replace(",y,", ",4,");
        json("import", file("rejects.csv", saved)).refused("widen", "in every row");
        json("fix", id, "--line", "3", "--column", "n", "--value", "16.555").ok();
        json("retry", id).refused("widen", "--round");
        json("retry", id, "--type-change", "reject").refused("bad_rows");
        json("retry", id, "--round", "n").ok();
        assertThat(columns()).isEqualTo(before);
        json("fix", id, "--line", "4", "--column", "n", "--value", "4.444").ok();
        json("retry", id).refused("widen");
        json("retry", id, "--type-change", "widen").ok();
        // The answers were for those rows alone.
        load("id,n\n5,5.5555\n").ok();
        assertThat(rows()).containsExactly("1|1.5000", "2|2.5000", "3|16.5600", "4|4.4440", "5|5.5555");
    }
}
