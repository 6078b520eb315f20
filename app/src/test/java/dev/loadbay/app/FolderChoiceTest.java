package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Rows that are meant for one folder never reach the people of another. */
class FolderChoiceTest extends TeamTest {
    private static final String SECRET = "a\n99\n";

    @BeforeEach
    void createTableInSales() {
        submit("t.csv", "a\n1\n", "folder=sales").json();
    }

    private void assertSalesSeeNothingNew() {
        as("viewer");
        assertThat(get("/api/table/rows?table=t").at("/total")).isEqualTo("1");
        assertThat(get("/api/imports").each("status")).containsExactly("done");
        as("admin");
    }

    @Test
    void aTableInAnotherFolderIsRefused() {
        submit("T.csv", SECRET, "folder=other").refused(409, "other_folder", "\"sales\"", "\"other\"");
        submit("t.csv", SECRET, "folder=mistyped").refused(409, "other_folder");
        load(SECRET, "--folder", "other").refused("other_folder", "--folder sales");
        assertThat(review(SECRET, Map.of("folder", "other"))
                        .at("/report/error/code")
                        .asString())
                .isEqualTo("other_folder");
        share(ids.get("elsewhere"), Map.of("editor", "edit"));
        as("editor");
        submit("t.csv", SECRET, "folder=other").refused(409, "other_folder");
        assertSalesSeeNothingNew();

        submit("t.csv", SECRET, "folder=Sales").json();
        submit("loose.csv", "a\n1\n").json();
        submit("loose.csv", SECRET, "folder=other").refused(409, "other_folder", "no folder");
    }

    @Test
    void anInboxHoldsItsFilesBackUntilItsFolderIsRight() throws IOException {
        Path watched = Files.createDirectory(folder.resolve("watched"));
        Files.writeString(watched.resolve("pay.csv"), SECRET);
        addInbox(watched, "t", "other");
        await(() -> problemOfRound().equals("other_folder"));
        assertSalesSeeNothingNew();

        addInbox(watched, "pay", "misspelt");
        await(() -> problemOfRound().equals("not_found"));

        addInbox(watched, "pay", "other");
        await(() -> get("/api/imports").at("/items/0/table").equals("uploads.pay"));
        await(() -> get("/api/imports").at("/items/0/status").equals("done"));
        assertThat(get("/api/table/rows?table=pay").at("/total")).isEqualTo("1");
    }

    /** The server does its first round at once. */
    private void addInbox(Path watched, String table, String folder) {
        json("inbox", "add", "pay", watched.toString(), "--table", table, "--folder", folder, "--quiet", "0s", "--yes")
                .ok();
    }

    private String problemOfRound() {
        return get("/api/inboxes").at("/items/0/lastRound/problem/code");
    }

    @Test
    void anInboxFollowsItsFolderToANewName() throws IOException {
        Path watched = Files.createDirectory(folder.resolve("watched"));
        json("inbox", "add", "more", watched.toString(), "--table", "t", "--folder", "Sales", "--quiet", "0s")
                .ok();
        call("PUT", "/api/folders/" + ids.get("sales"), Map.of("name", "trade", "connections", List.of()))
                .json();
        Files.writeString(watched.resolve("more.csv"), "a\n2\n");
        json("inbox", "run", "more").ok();
        await(() -> get("/api/table/rows?table=t").at("/total").equals("2"));
    }

    @Test
    void aFlowAsksBeforeItsFirstRunIntoAnotherFolder() {
        json(
                        "flow",
                        "create",
                        "pay",
                        "--source",
                        "pay=" + file("pay.csv", SECRET),
                        "--sql",
                        "FROM pay",
                        "--table",
                        "t",
                        "--mode",
                        "append",
                        "--folder",
                        "other")
                .ok();
        json("flow", "run", "pay", "--yes").refused("other_folder", "--folder sales");
        assertSalesSeeNothingNew();

        json("flow", "run", "pay", "--folder", "sales").ok();
        json("flow", "run", "pay", "--again").ok();
        assertThat(rows()).containsExactly("1", "99", "99");
    }

    @Test
    void rejectsFollowATableThatHasMoved() {
        String id = load("a\n2\nx\n", "--folder", "sales", "--bad-rows", "skip")
                .ok()
                .id();
        call("PUT", "/api/table/folder?table=t", Map.of("folder", ids.get("elsewhere")));
        json("fix", id, "--column", "a", "--value", "3").ok();
        json("retry", id).ok();
        assertThat(rows()).containsExactly("1", "2", "3");
    }

    @Test
    void aFailedImportIsHiddenFromThePeopleOfATableThatAnotherProgramDropped() {
        query("DROP TABLE uploads.t");
        String id = submit("t.csv", "a\nsecret\n", "folder=other", "type=a=integer")
                .refused(422, "bad_rows")
                .at("/report/id")
                .asString();
        as("viewer");
        get("/api/imports/" + id + "/original").refused(403, "forbidden");
    }
}
