package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loadbay.core.Job;
import dev.loadbay.core.load.Destination;
import dev.loadbay.core.table.TableName;
import dev.loadbay.workspace.Home;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several imports that are taken back together. */
class IcebergUndoTest extends IcebergTest {
    private Destination.Undone undo(Run... newestFirst) {
        try (Destination destination = BuiltIn.ADAPTERS
                .connector(lake.url(), null, new Home(home()))
                .open(Destination.Access.WRITE, Duration.ZERO, Job.unattended())) {
            return destination.undo(
                    new TableName(lake.schema(), "t"),
                    Stream.of(newestFirst).map(Run::id).toList());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void importsThatBuildOnEachOtherAreUndoneTogether(boolean onServer) {
        lake = onServer ? Lake.onServer(Server.port("iceberg")) : lake;
        load("id,n\n1,5\n2,6\n", "--key", "id", "--no-provenance").ok();
        Run first = load("id,n,note\n2,6.5,x\n3,7,y\n", "--mode", "upsert").ok();
        Run second =
                load("id,n,note,more\n3,8,z,a\n4,9,z,b\n", "--mode", "upsert").ok();
        Run third = load("id,n,note,more\n1,0,z,c\n", "--mode", "upsert").ok();
        assertThat(undo(third, second, first)).isEqualTo(new Destination.Undone(2, 3, false, List.of("more", "note")));
        assertThat(exported()).containsExactlyInAnyOrder("1,5", "2,6");
    }

    @Test
    void theTableGoesWithTheImportsThatMadeIt() throws IOException {
        Run first = load("id\n1\n").ok();
        assertThat(undo(load("id\n2\n").ok(), first).droppedTable()).isTrue();
        assertThat(on("tables").ok().out()).isEmpty();
        assertThat(lake.dataFiles()).isEmpty();
    }

    @Test
    void ifOneIsRefusedNoneIsUndone() throws IOException {
        Run first = load("id,n\n1,5\n2,6\n", "--key", "id", "--no-provenance").ok();
        Run second = load("id,n\n2,7\n3,7\n", "--mode", "upsert").ok();
        load("id,n\n1,0\n", "--mode", "upsert").ok();
        List<Path> files = lake.dataFiles();
        assertThatThrownBy(() -> undo(second, first)).hasMessageContainingAll(first.id(), "changed since");
        assertThat(exported()).containsExactlyInAnyOrder("1,0", "2,7", "3,7");
        assertThat(lake.dataFiles()).isEqualTo(files);
        assertThat(undo(second).removed()).isOne();
    }
}
