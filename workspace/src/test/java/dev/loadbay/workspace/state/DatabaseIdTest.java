package dev.loadbay.workspace.state;

import static dev.loadbay.workspace.state.Addresses.databaseId;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.core.Sql;
import dev.loadbay.workspace.access.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseIdTest {
    private static final String FIRST = "postgresql://ann@db:5432/shop";
    private static final String SECOND = "postgresql://bo@db:5432/shop?schema=staging";

    @Test
    void theUserTheSchemaAndTheEncryptionAreNoPartOfIt() {
        assertThat(databaseId(SECOND + "&sslmode=require")).isEqualTo("postgresql://db:5432/shop");
        assertThat(databaseId("mariadb://ann@[::1]:3306/shop")).isEqualTo("mysql://localhost:3306/shop");
        assertThat(databaseId("iceberg+https://key@lake/api?prefix=p&region=eu&schema=s&warehouse=w"))
                .isEqualTo("iceberg+https://lake/api?prefix=p&warehouse=w");
        assertThat(databaseId("sqlite:/data/a@b?.db")).isEqualTo("sqlite:/data/a@b?.db");
    }

    @Test
    void aHostThatRoutesByUserHasADatabaseForEach() {
        String place = "@aws-0-eu-west-1.pooler.supabase.com:5432/postgres";
        assertThat(databaseId("postgresql://postgres.one" + place))
                .isNotEqualTo(databaseId("postgresql://postgres.two" + place));
    }

    @Test
    void theMigrationFindsEarlierImportsAndLeavesEachTableOneFolder(@TempDir Path home)
            throws IOException, SQLException {
        Path file = home.resolve("state.sqlite");
        try (Sql first = new Sql(StateStore.dataSource(file).getConnection());
                InputStream script = StateStore.class.getResourceAsStream("1.sql")) {
            Stream.of(new String(script.readAllBytes(), UTF_8)
                            .replace("SERIAL_KEY", "INTEGER PRIMARY KEY")
                            .split(";\n"))
                    .forEach(first::execute);
            first.execute("CREATE TABLE migrations AS SELECT 1 AS version");
            first.execute(
                    "INSERT INTO imports VALUES (1, 'old', ?, 'public.recreated', 'done', '', 0, TRUE, NULL, '', '', '{}')",
                    FIRST);
            first.execute(
                    "INSERT INTO imports VALUES (3, 'moved', ?, 'public.moved', 'done', '', 0, TRUE, NULL, '', '', '{}')",
                    FIRST);
            first.execute("""
                    INSERT INTO placements VALUES (?1, 'public.recreated', 'sales', 1), (?2, 'public.recreated', 'hr', 2),
                    (?1, 'public.moved', '', 3), (?2, 'public.moved', 'hr', 0), (?1, 'public.dropped', 'sales', 4), (?2, 'public.dropped', '', 5)""", FIRST, SECOND);
        }
        try (Sql state = StateStore.open(file)) {
            assertThat(new Folders(state).placements(FIRST))
                    .isEqualTo(Map.of("public.recreated", "hr", "public.moved", "hr"));
            History history = new History(state);
            assertThat(history.count(new History.Filter(SECOND, null))).isEqualTo(2);
            assertThat(history.folderOf("old")).isEmpty();
            assertThat(history.folderOf("moved")).contains("hr");
        }
    }
}
