package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.workspace.Home;
import dev.loadbay.workspace.Workspace;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What release 0.1.0 stored, through the command line. */
class ReleasedHomeTest extends CommandLineTest {
    private ReleasedHome released;

    @BeforeEach
    void unpack() throws IOException, URISyntaxException {
        released = ReleasedHome.unpackTo(home());
    }

    @AfterEach
    void clear() throws IOException {
        released.close();
    }

    private String idOf(String file) {
        return json("history").lines().stream()
                .filter(entry -> entry.get("file").asString().equals(file))
                .findFirst()
                .orElseThrow()
                .get("id")
                .asString();
    }

    @Test
    void itsImportsCanBeUndone() {
        assertThat(json("history", "t").lines())
                .extracting(entry ->
                        entry.get("file").asString() + " " + entry.get("status").asString())
                .containsExactly("refused.csv refused", "changes.csv done", "second.csv done", "first.csv done");
        assertThat(rows()).containsExactly("1|2026-03-31|9.00", "2|2026-04-01|2.50", "3|2026-04-02|3.50");

        json("undo", idOf("changes.csv")).ok();
        json("undo", idOf("second.csv")).ok();
        assertThat(rows()).containsExactly("1|2026-03-31|1234.50", "2|2026-04-01|2.50");
    }

    @Test
    void itsRejectsCanBeFixedAndItsRecipeHolds() {
        json("fix", idOf("second.csv"), "--column", "amount", "--value", "4,50").ok();
        json("retry", idOf("second.csv")).ok();
        load("Id;Day;Amount\n5;05/06/2026;5,50\n").ok();
        assertThat(rows()).contains("4|2026-04-03|4.50", "5|2026-06-05|5.50");
    }

    @Test
    void itsFlowRunsAndItsPasswordsOpen() throws IOException {
        json("flow", "run", "total").ok();
        assertThat(query("SELECT amount FROM uploads.total")).containsExactly("1237.00");

        try (Workspace workspace = new Workspace(new Home(home()), null, BuiltIn.ADAPTERS, Map.of())) {
            assertThat(workspace.connections().find("shop").connector().password())
                    .isEqualTo("sealed in 0.1.0");
        }
    }

    private List<String> prices() {
        return run("sql", "SELECT item, price, since FROM uploads.prices ORDER BY item", "-c", "lake", "--json")
                .ok()
                .lines()
                .stream()
                .map(row -> row.get("item").asString() + " " + row.get("price").asDouble() + " "
                        + row.get("since").asString())
                .toList();
    }

    @Test
    void itsIcebergImportsCanBeUndone() {
        assertThat(prices()).containsExactly("soup 5.0 2026-04-07", "tea 3.0 2026-04-06");
        json("undo", idOf("new-prices.csv")).ok();
        assertThat(prices())
                .containsExactly(
                        "bun 1.2 2026-04-02", "cake 4.0 2026-04-01", "jam 3.1 2026-04-05", "tea 2.75 2026-04-04");
        json("undo", idOf("price-changes.csv")).ok();
        json("fix", idOf("more-prices.csv"), "--column", "price", "--value", "6,50")
                .ok();
        String retry = json("retry", idOf("more-prices.csv")).ok().id();
        assertThat(prices()).contains("pie 6.5 2026-04-03").hasSize(4);
        json("undo", retry).ok();
        json("undo", idOf("more-prices.csv")).ok();
        assertThat(prices()).containsExactly("cake 4.0 2026-04-01", "tea 2.5 2026-03-31");
        json("undo", idOf("prices.csv")).ok();
        assertThat(tables("-c", "lake")).isEmpty();
    }

    @Test
    void itsIcebergTableKeepsItsLedgerAndRecipeThroughAFurtherImport() {
        String loaded = file("copy.csv", "Item;Price;Since\ntea;3,00;06/04/2026\nsoup;5,00;07/04/2026\n");
        String may = file("may.csv", "Item;Price;Since\nfig;0,80;03/05/2026\n");
        String id = json("import", may, "-c", "lake", "--table", "prices").ok().id();
        assertThat(prices()).containsExactly("fig 0.8 2026-05-03", "soup 5.0 2026-04-07", "tea 3.0 2026-04-06");
        json("import", loaded, "-c", "lake", "--table", "prices", "--mode", "append")
                .refused("already_imported", idOf("new-prices.csv"));

        json("undo", id).ok();
        json("undo", idOf("new-prices.csv")).ok();
        assertThat(prices()).contains("tea 2.75 2026-04-04").hasSize(4);
    }

    @Test
    void itsSavedRejectsCanBeCorrectedAndImported() throws IOException {
        String saved = Files.readString(ReleasedHome.BESIDE.resolve("rejects.csv"));
        json("import", file("rejects.csv", saved.replace("many", "30").replace("few", "2")), "--table", "visits")
                .ok();
        assertThat(query("SELECT COLUMNS('^[^_].*')::TEXT FROM uploads.visits"))
                .containsExactly("2026-04-01|12", "2026-04-02|30", "2026-04-03|2");
    }

    @Test
    void itsInboxKnowsTheFileThatItHasTaken() throws IOException {
        assertThat(json("inbox", "run", "orders").ok().json().get("imported").asInt())
                .isZero();
        Path orders = ReleasedHome.BESIDE.resolve("drop/orders.csv");
        Files.writeString(orders, Files.readString(orders) + "3,7.25\n");
        json("inbox", "run", "orders").ok();
        assertThat(query("SELECT id, total FROM uploads.orders")).containsExactly("1|19.90", "2|5.00", "3|7.25");
    }
}
