package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CompletionTest extends CommandLineTest {
    private List<String> offered(String line) {
        return run(("--complete " + line).split(" ", -1)).out().lines().toList();
    }

    @Test
    void verbsOptionsAndTheirChoicesAreOffered() {
        assertThat(offered("ex")).containsExactly("export");
        assertThat(offered("")).containsOnlyOnce("import", "connection");
        assertThat(offered("connection l")).containsExactly("list", "lock");
        assertThat(offered("import a.csv --bad")).containsExactly("--bad-rows");
        assertThat(offered("import a.csv --mode up")).containsExactly("upsert", "update");
        assertThat(offered("export t --to p")).containsExactly("parquet");
    }

    @Test
    void whereAFileOrAnyTextFitsNothingIsOffered() {
        for (String line : List.of("import ", "import --table ", "export t -o ", "nonsense ", "tables --mode ")) {
            assertThat(offered(line)).as(line).isEmpty();
        }
        assertThat(run("--complete", "import", "").status()).isEqualTo(1);
        assertThat(home()).doesNotExist();
    }
}
