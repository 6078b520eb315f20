package dev.loadbay.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A catalog that is set up as hosted ones are. */
class IcebergCatalogTest extends IcebergTest {
    private static final TableIdentifier TABLE = TableIdentifier.of("uploads", "t");

    private MockCatalog catalog;

    @BeforeEach
    void startCatalog() throws IOException {
        catalog = new MockCatalog();
        lake = catalog.lake();
        environment.put("LOADBAY_PASSWORD", "pass");
    }

    @AfterEach
    void stopCatalog() throws IOException {
        catalog.close();
    }

    @Test
    void dropAndUndoDoWithoutAPurgeAndSayWhereTheFilesStay() {
        load("id\n1\n").ok();
        String location = catalog.tables.loadTable(TABLE).location();
        assertThat(on("drop", "t", "--yes").ok().err()).contains("does not allow a purge", location);
        assertThat(on("tables").ok().out()).isEmpty();
        assertThat(on("undo", load("id\n1\n").ok().id()).ok().err()).contains("does not allow a purge");
        assertThat(on("tables").ok().out()).isEmpty();
    }

    @Test
    void aTableThatMayNotBeDroppedKeepsItsName() {
        load("id\n1\n", "--no-provenance").ok();
        forbid("DELETE /v1");
        on("drop", "t", "--yes").refused("permission");
        assertThat(exported()).containsExactly("1");
    }

    @Test
    void whereNothingCanBeRenamedUndoLeavesTheEmptyTableToDrop() {
        Run run = load("id\n1\n").ok();
        forbid("POST /v1/tables/rename");
        assertThat(on("undo", run.id()).ok().err()).contains("The empty table uploads.t stays", "loadbay drop");
        assertThat(exported()).isEmpty();
        on("drop", "t", "--yes").ok();
        assertThat(on("tables").ok().out()).isEmpty();
    }

    private void forbid(String start) {
        catalog.beforeRequest = request -> {
            if (request.startsWith(start)) {
                throw new ForbiddenException("No");
            }
        };
    }

    @Test
    void aTableWhoseDropWasKilledHalfwayGetsItsNameBack() {
        load("id\n1\n", "--no-provenance").ok();
        catalog.tables.renameTable(TABLE, TableIdentifier.of("uploads", "t_loadbay_dropping"));
        load("id\n2\n").ok();
        assertThat(exported()).containsExactly("1", "2");
    }

    @ParameterizedTest
    @EnumSource
    void keysThatExpireDuringAnImportAreRenewed(MockCatalog.Vending vending) {
        catalog.vending = vending;
        catalog.keyLife = Duration.ofMillis(200);
        expireKeysAtTheDataFile("second");
        load("id\n1\n", "--no-provenance").ok();
        assertThat(catalog.session).isEqualTo("second");
        catalog.session = "first";
        expireKeysAtTheDataFile("third");
        load("id\n2\n").ok();
        assertThat(catalog.session).isEqualTo("third");
        catalog.session = "first";
        assertThat(exported()).containsExactly("1", "2");
    }

    private void expireKeysAtTheDataFile(String next) {
        catalog.beforeRequest = request -> {
            if (request.matches("PUT .*parquet")) {
                Instant expiry = Instant.now().plus(catalog.keyLife);
                while (!Instant.now().isAfter(expiry)) {
                    LockSupport.parkUntil(expiry.toEpochMilli() + 1);
                }
                catalog.session = next;
            }
        };
    }
}
