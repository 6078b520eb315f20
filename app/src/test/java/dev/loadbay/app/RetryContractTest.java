package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A rejected row is loaded once, whatever happens beside or during its retry. */
@ParameterizedClass
@EnumSource(Server.class)
class RetryContractTest extends ContractTest {
    private Run first;

    RetryContractTest(Server server) {
        super(server);
    }

    @BeforeEach
    void importAndFix() {
        json("connection", "add", "db", database.url()).ok();
        first = load("id,n\n1,10\n2,x\n3,y\n", "--type", "n=integer", "--bad-rows", "skip")
                .ok();
        json("fix", first.id(), "--line", "3", "--column", "n", "--value", "20").ok();
    }

    private Run retry() {
        return json("retry", first.id());
    }

    private List<String> statuses() {
        return json("history").lines().stream()
                .map(entry -> entry.get("status").asString())
                .toList();
    }

    @Test
    void aRetryThatIsOvertakenLoadsNothing() {
        new Interception("open", false, () -> retry().ok()).during(this, () -> retry().refused("bad_rows"));
        assertThat(select("id, n")).containsExactly("1|10", "2|20");
    }

    @Test
    void theLedgerDecidesAboutTheRowsOfAKilledRetry() {
        Interception.kill(this, "commit", false, this::retry);
        assertThat(rejects(first)).hasSize(2);
        Interception.kill(this, "commit", true, this::retry);
        assertThat(latestStoredStatus()).containsExactly("running");
        retry().refused("bad_rows");
        assertThat(statuses()).containsExactly("refused", "done", "failed", "done");
        assertThat(rejects(first)).singleElement().asString().startsWith("4 ");
        assertThat(select("id, n")).containsExactly("1|10", "2|20");
    }

    private List<String> latestStoredStatus() {
        return new Server.Database(Server.SQLITE, home().resolve("state.sqlite").toString())
                .sql("SELECT status FROM imports ORDER BY serial DESC LIMIT 1");
    }

    @Test
    void aRowCannotBeChangedWhileARetryLoadsIt() {
        Runnable discard =
                () -> json("fix", first.id(), "--line", "3", "--discard").refused("busy");
        new Interception("load", false, discard).during(this, () -> retry().ok());
        assertThat(select("id, n")).containsExactly("1|10", "2|20");
    }

    @Test
    void anImportAndItsRetriesAreUndoneTogetherOrNotAtAll() {
        retry().ok();
        Run change = load("id,n\n1,11\n", "--mode", "update", "--key", "id").ok();
        undo(first).refused("cannot_undo");
        assertThat(select("id, n")).containsExactly("1|11", "2|20");
        assertThat(statuses()).containsOnly("done");
        undo(change).ok();
        assertThat(undo(first).ok().json().get("removed").asInt()).isEqualTo(2);
        assertThat(statuses()).containsOnly("undone");
        assertThat(tables("-c", "db")).isEmpty();
    }
}
