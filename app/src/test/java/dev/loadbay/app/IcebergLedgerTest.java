package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.iceberg.UpdateProperties;
import org.junit.jupiter.api.Test;

/** Tables that have taken many imports. */
class IcebergLedgerTest extends IcebergTest {
    /** As 0.1.0 writes it. */
    private static String entry(int id) {
        return """
            {"id":"old%d","serial":%1$d,"state":"LIVE","part":"","size":%d,"sha256":"%s",\
            "loadedAt":"2026-03-31T10:00:00Z","rows":{"read":1,"inserted":1,"updated":0,"skipped":0,"rejected":0},\
            "undoUntil":1777543200,"snapshotId":1,"createdTable":false,"addedFields":[],"retypedFields":[]}""".formatted(id, text(id).length(), DigestUtils.sha256Hex(text(id)));
    }

    private static String text(int id) {
        return "id\n" + id + "\n";
    }

    /** Gives the table the entries of imports of these ids, but not their rows. */
    private void addEntries(int from, int to) {
        lake.change("t", table -> {
            UpdateProperties update = table.updateProperties();
            IntStream.range(from, to).forEach(id -> update.set("loadbay.import.old" + id, entry(id)));
            update.commit();
        });
    }

    private Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>();
        lake.change("t", table -> properties.putAll(table.properties()));
        return properties;
    }

    private List<Path> archives() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.getFileName().toString().startsWith("_loadbay-ledger-"))
                    .toList();
        }
    }

    @Test
    void thePropertiesStaySmallAndEveryFileIsStillKnown() throws IOException {
        load(text(0), "--no-provenance").ok();
        assertThat(properties()).containsEntry("loadbay.format", "1");
        for (int round = 1; round <= 2; round++) {
            addEntries(round * 1000, round * 1000 + 500);
            load(text(round)).ok();
            assertThat(properties().toString()).hasSizeLessThan(30_000).contains("loadbay.format=2");
            assertThat(archives()).hasSize(1);
        }
        for (int id : List.of(0, 1, 2, 1000, 1499, 2000, 2499)) {
            load(text(id)).refused("already_imported", "already holds this file");
        }
        assertThat(load(text(0), "--skip-imported").ok().json().get("status").asString())
                .isEqualTo("skipped");
        assertThat(exported()).containsExactly("0", "1", "2");
        on("drop", "t", "--yes").ok();
        assertThat(archives()).isEmpty();
    }

    @Test
    void archivedImportsAreUndoneSupersededAndReplaced() {
        load(text(0), "--no-provenance").ok();
        Run undone = load(text(1)).ok();
        Run superseded = load(text(2)).ok();
        addEntries(1000, 1100);
        load(text(3)).ok();
        assertThat(properties())
                .doesNotContainKeys("loadbay.import." + undone.id(), "loadbay.import." + superseded.id());

        on("undo", undone.id()).ok();
        load(text(4), "--supersede", superseded.id()).ok();
        assertThat(exported()).containsExactly("0", "3", "4");
        Run replace = load(text(5), "--mode", "replace", "--yes").ok();
        on("undo", load(text(0)).ok().id()).ok();
        on("undo", replace.id()).ok();
        assertThat(properties()).hasSizeLessThan(45);
        load(text(0)).refused("already_imported");
        load(text(1)).ok();
        load(text(2)).ok();
        assertThat(exported()).containsExactlyInAnyOrder("0", "1", "2", "3", "4");
    }

    @Test
    void anOldFileIsStillAQuestionAfterTheArchiveWasDeleted() throws IOException {
        load(text(0), "--no-provenance").ok();
        for (int round = 1; round <= 3; round++) {
            addEntries(round * 1000, round * 1000 + 100);
            load(text(round)).ok();
            load(text(0)).refused("already_imported");
            Files.delete(archives().getFirst());
            load(text(0), "--skip-imported").refused("already_imported", "probably holds this file", "--again");
            load(text(round * 1000)).refused("already_imported", "probably holds this file");
        }
        load(text(4)).ok();
        load(text(1000), "--again").ok();
        assertThat(exported()).containsExactly("0", "1", "2", "3", "4", "1000");
    }

    @Test
    void anImportReadsNoRowsOfOtherFilesOfItsSize() throws IOException {
        load(text(1)).ok();
        load(text(2)).ok();
        for (Path file : lake.dataFiles()) {
            Files.writeString(file, "unreadable");
        }
        load(text(3)).ok();
    }
}
