package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** An inbox meets a file that was imported by hand and not kept, so that only the table shows which rows it had. */
@ParameterizedClass
@EnumSource(Server.class)
class RepeatedRowsContractTest extends ContractTest {
    private static final String HEADER = "id,day,total,paid,seen,sent,opens,ratio,note\n";
    private static final String FIRST =
            "1,2026-03-25,19.90,true,2026-03-25 08:30:15.5,2026-03-25T08:30:00+02:00,08:30,1.5e-40,é\n";
    private static final String SECOND =
            "2,2026-03-26,5.00,false,2026-03-26 00:00:00,2026-03-26T00:00:00Z,09:00,2.5,\n";
    private static final String THIRD = "3,2026-03-27,1.00,true,,,,,\n";

    private Path file;

    RepeatedRowsContractTest(Server server) {
        super(server);
    }

    @BeforeEach
    void importByHand() throws IOException {
        load(HEADER + FIRST.replaceFirst("1", "0") + SECOND.replaceFirst("2", "-1"))
                .ok();
        file = Files.createDirectory(folder.resolve("drop")).resolve("log.csv");
        on("import", Files.writeString(file, HEADER + FIRST + SECOND).toString(), "--table", "t")
                .ok();
        json("connection", "add", "db", database.url()).ok();
        json("inbox", "add", "in", file.getParent().toString(), "--table", "t", "-c", "db", "--quiet", "0s")
                .ok();
    }

    /** What the history says of it. */
    private Run arrive(String text) throws IOException {
        Files.writeString(file, text);
        json("inbox", "run", "in");
        return json("history");
    }

    @Test
    void rowsThatTheTableHoldsAreNotLoadedAgain() throws IOException {
        assertThat(arrive(HEADER + SECOND + THIRD).json().at("/error/code").asString())
                .isEqualTo("already_imported");
        Run grown =
                arrive((HEADER + FIRST + SECOND + THIRD).replace("\n", "\r\n").replace("19.90", "19.9"));
        assertThat(counts(grown)).as(grown.out()).containsExactly(3L, 1L, 0L, 2L, 0L);
    }

    @Test
    void aFileWithOtherRowsIsLoadedWhole() throws IOException {
        assertThat(counts(arrive(HEADER + THIRD))).containsExactly(1L, 1L, 0L, 0L, 0L);
        assertThat(json("history").lines()).hasSize(3);
    }
}
