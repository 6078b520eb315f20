package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A change that was made from an older version is refused, and changes nothing. */
class VersionsTest extends TeamTest {
    private record Change(String method, String path, IntFunction<Object> body) {}

    private Reply send(Change change, String version, int round) {
        return call(change.method(), at(change.path(), version), change.body().apply(round));
    }

    private static String at(String path, String version) {
        return path + (path.contains("?") ? "&" : "?") + "version=" + version;
    }

    /** {@code pointer} finds the version in what {@code read} gives. Gives the version that is outdated afterwards. */
    private String assertGuarded(String read, String pointer, Change change) {
        String seen = get(read).at(pointer);
        assertThat(send(change, seen, 1).status()).isBetween(200, 299);
        String newer = get(read).at(pointer);
        assertThat(newer).isNotEqualTo(seen);
        send(change, seen, 2).refused(409, "edit_conflict", "changed meanwhile");
        assertThat(get(read).at(pointer)).isEqualTo(newer);
        return seen;
    }

    private void assertGuarded(String read, String pointer, Change change, String removal) {
        delete(at(removal, assertGuarded(read, pointer, change))).refused(409, "edit_conflict");
        assertThat(delete(at(removal, get(read).at(pointer))).status()).isEqualTo(204);
    }

    @Test
    void usersGroupsFoldersAndLimits() {
        String sales = "/api/folders/" + ids.get("sales");
        assertGuarded(
                sales + "/grants",
                "/version",
                new Change(
                        "PUT",
                        sales + "/grants",
                        round -> Map.of(
                                "grants",
                                round == 1
                                        ? List.of()
                                        : List.of(Map.of("holder", ids.get("editor"), "level", "edit")))));
        assertGuarded(
                "/api/folders",
                "/items/1/version",
                new Change("PUT", sales, round -> Map.of("name", "sales " + round, "connections", List.of())),
                sales);
        String group = "/api/groups/" + ids.get("group");
        assertGuarded(
                "/api/groups",
                "/items/0/version",
                new Change(
                        "PUT",
                        group,
                        round -> Map.of(
                                "name", "readers", "members", round == 1 ? List.of() : List.of(ids.get("viewer")))),
                group);
        String user = "/api/users/" + ids.get("editor");
        assertGuarded(
                "/api/users",
                "/items/1/version",
                new Change("PUT", user, round -> Map.of(round == 1 ? "disabled" : "admin", true)),
                user);
        assertGuarded(
                "/api/limits",
                "/version",
                new Change("PUT", "/api/limits", round -> Map.of("limits", Map.of("max-columns", "1" + round))));
    }

    @Test
    void grantsMayComeBackAsTheyWereRead() {
        String grants = "/api/folders/" + ids.get("sales") + "/grants";
        String read = get(grants).text();
        assertThat(call("PUT", grants, read).status()).isEqualTo(204);
        share(ids.get("sales"), Map.of());
        call("PUT", grants, read).refused(409, "edit_conflict");
    }

    @Test
    void connectionsInboxesDraftsAndATablesFolder() throws IOException {
        Change connect = new Change(
                "POST",
                "/api/connections?yes=true",
                round -> Map.of("name", "shop", "url", "sqlite:" + folder.resolve(round + ".db")));
        send(connect, "none", 0).json();
        String first = get("/api/connections").at("/items/1/version");
        assertGuarded(
                "/api/connections",
                "/items/1/version",
                new Change("PUT", "/api/connections/shop/lock", round -> Map.of("locked", round == 1)));
        assertGuarded("/api/connections", "/items/1/version", connect, "/api/connections/shop");
        send(connect, first, 0).refused(409, "edit_conflict", "removed");

        String watched = Files.createDirectory(folder.resolve("watched")).toString();
        Change watch = new Change(
                "POST",
                "/api/inboxes?yes=true",
                round -> Map.of("name", "in", "source", watched, "table", "t" + round));
        send(watch, "none", 0).json();
        assertGuarded("/api/inboxes", "/items/0/version", watch, "/api/inboxes/in");

        String upload = upload("t.csv", "a\n1\n");
        IntFunction<Object> draft = round -> Map.of(
                "upload",
                upload,
                "connection",
                "warehouse",
                "options",
                Map.of("table", "t", "key", "a"),
                "title",
                "",
                "step",
                "s" + round,
                "answers",
                List.of());
        String path = "/api/drafts/" + post("/api/drafts", draft.apply(0)).at("/id");
        assertGuarded("/api/drafts", "/items/0/version", new Change("PUT", path, draft), path);

        submit("t.csv", "a\n1\n").json();
        assertGuarded(
                "/api/tables",
                "/items/0/version",
                new Change(
                        "PUT",
                        "/api/table/folder?table=t",
                        round -> Map.of("folder", ids.get(round == 1 ? "elsewhere" : "sales"))));
    }

    @Test
    void aFlowAndEachOfItsSources() {
        String path = "/api/flows/" + flow("pay", "a", "n\n1\n");
        String version = get(path).at("/version");
        assertGuarded(
                path,
                "/sources/0/version",
                new Change(
                        "PUT", path + "/sources/a", round -> Map.of("upload", upload("a.csv", "n\n2" + round + "\n"))));
        assertThat(get(path).at("/version")).isEqualTo(version);
        call("PUT", at(path + "/sources/a", "none"), Map.of("upload", upload("a.csv", "n\n3\n")))
                .refused(409, "edit_conflict");

        json("flow", "edit", "pay", "--sql", "SELECT n + 1 AS n FROM a").ok();
        call("PUT", at(path, version), Map.of("name", "renamed", "sql", "FROM a"))
                .refused(409, "edit_conflict");
        post(at(path + "/runs?wait=true", version), Map.of()).refused(409, "edit_conflict");
        post(at(path + "/runs?wait=true", get(path).at("/version")), Map.of()).json();
        assertThat(get("/api/table/rows?table=pay").at("/rows/0/0")).isEqualTo("22");

        assertGuarded(
                path,
                "/version",
                new Change(
                        "PUT",
                        path,
                        round -> Map.of("name", "pay", "folder", ids.get(round == 1 ? "elsewhere" : "sales"))),
                path + "?yes=true");
    }

    @Test
    void aRejectsCells() {
        submit("t.csv", "a,b\n1,2\n").json();
        String path = "/api/imports/"
                + submit("t.csv", "a,b\n3,4\nx,y\n", "bad-rows=skip").at("/id");
        String fixes = path + "/fixes?wait=true";
        List<String> seen = List.of("x", "y");
        post(fixes, Map.of("line", 3, "column", "a", "value", "5", "seen", seen))
                .json();
        post(fixes, Map.of("line", 3, "column", "b", "value", "6", "seen", seen))
                .json();
        post(fixes, Map.of("line", 3, "column", "a", "value", "7", "seen", seen))
                .refused(409, "edit_conflict");
        post(fixes, Map.of("line", 3, "cells", List.of("7", "8"), "seen", seen)).refused(409, "edit_conflict");
        post(fixes, Map.of("column", "a", "value", "7", "seen", seen)).refused(400, "usage");
        assertThat(get(path + "/rejects").each("fix")).containsExactly("5", "6");
    }

    @Test
    void ofChangesAtTheSameMomentOneIsSaved() {
        String path = "/api/flows/" + flow("pay", "a", "n\n1\n");
        String version = get(path).at("/version");
        Change change = new Change("PUT", path, round -> Map.of("name", "pay", "sql", "SELECT " + round + " AS n"));
        List<CompletableFuture<Integer>> statuses = IntStream.range(0, 4)
                .mapToObj(round -> Background.supply(
                        "edit", () -> send(change, version, round).status()))
                .toList();
        assertThat(statuses).map(CompletableFuture::join).containsExactlyInAnyOrder(200, 409, 409, 409);
    }
}
